"""Lets the line settle whether a tile stands: one that goes on from it, and has its shape, lies flat as it does.

The pips of a standing hand are secret. So what surely stands, is beside such a tile, or is part of a row that does
not match, is left standing.
"""

import math
from collections.abc import Collection
from dataclasses import replace

from companion.game.layouts import Layout
from companion.referee.live.geometry import SightGeometry
from vision.geometry import narrowest
from vision.reading import SURELY_STANDING, Reading, SeenTile
from vision.tracking.sight import Sight

_SAME_SHAPE = 1.15  # the largest ratio between the extents of two neighbours that both lie flat
_SQUARE = 0.97  # a half's narrowest against its mean extent
_TIGHT = 1.0  # looseness


def flat_by_the_line(sight: Sight, shape: Layout, line: Collection[int]) -> set[int]:
    """The tiles that were taken to stand, and that tight joints lead to from these tiles of the `line`."""
    reading = sight.reading
    if _is_alone_and_seen_from_above(reading):
        return {0}
    doubtful = {index for index in range(len(reading.tiles)) if _may_lie_flat(reading, index, line)}
    if not doubtful:
        return set()
    as_if_flat = SightGeometry(laid_flat(sight, doubtful), shape)
    in_a_hand = {index for index in doubtful if _mismatches_one_of(as_if_flat, index, doubtful)}
    return doubtful & _joined_to(as_if_flat, line, without=in_a_hand)


def laid_flat(sight: Sight, indexes: Collection[int]) -> Sight:
    """The sight, with these of its tiles known to lie flat."""
    tiles = list(sight.reading.tiles)
    for index in indexes:
        tiles[index] = replace(tiles[index], standing=0.0)
    return replace(sight, reading=replace(sight.reading, tiles=tuple(tiles)))


def _is_alone_and_seen_from_above(reading: Reading) -> bool:
    """Whether the only tile in view was taken to stand, which is a guess, though its halves show square."""
    if len(reading.tiles) != 1:
        return False
    (tile,) = reading.tiles
    shows_square = float(narrowest(tile.outline)) > _SQUARE * tile.half
    return tile.is_standing and tile.standing < SURELY_STANDING and shows_square


def _may_lie_flat(reading: Reading, index: int, line: Collection[int]) -> bool:
    """Whether this tile was taken to stand, though it looks like the nearest tile of the line."""
    tile = reading.tiles[index]
    if not line or not tile.is_standing:
        return False
    surely_standing = [other for other, seen in enumerate(reading.tiles) if seen.standing >= SURELY_STANDING]
    if index in surely_standing or reading.is_beside(tile.center, surely_standing):
        return False
    tiles_of_the_line = (reading.tiles[other] for other in line)
    nearest = min(tiles_of_the_line, key=lambda other: math.dist(other.center, tile.center))
    return _has_the_shape_of(tile, nearest)


def _has_the_shape_of(tile: SeenTile, other: SeenTile) -> bool:
    """Whether the two show as large as each other, and as foreshortened."""
    sizes = tile.half / other.half
    narrowest_extents = float(narrowest(tile.outline) / narrowest(other.outline))
    return all(1 / _SAME_SHAPE < ratio < _SAME_SHAPE for ratio in (sizes, narrowest_extents))


def _mismatches_one_of(geometry: SightGeometry, index: int, others: set[int]) -> bool:
    """Whether this tile is next to one of the others with no joint that matches, as the tiles of a hand are."""
    joints = [joint for joint in geometry.joints[index] if joint.looseness < _TIGHT]
    touching = {joint.beyond(index) for joint in joints}
    matching = {joint.beyond(index) for joint in joints if joint.matches}
    return not others.isdisjoint(touching - matching)


def _joined_to(geometry: SightGeometry, line: Collection[int], without: set[int]) -> set[int]:
    """The line, and each tile that a run of tight joints leads to from it."""
    joined = set(line)
    to_visit = list(line)
    while to_visit:
        index = to_visit.pop()
        touching = {joint.beyond(index) for joint in geometry.joints[index] if joint.looseness < _TIGHT}
        reached = touching - joined - without
        joined |= reached
        to_visit += reached
    return joined
