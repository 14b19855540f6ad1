"""Finds the rest of a line beyond a tile that is missing from its middle."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from companion.referee.chain import Chain
from companion.referee.chance import PLAYED
from companion.referee.joints import Socket
from vision.arrays import Floats
from vision.geometry import axes
from vision.reading import SeenTile
from vision.table.contacts import MIDDLE
from vision.table.plane import on_table

# In tile widths, between the middles of the two halves that face each other.
_ONE_TILE = 3.6
_TWO_TILES = 5.8
_SQUARE = 12  # degrees of skew, within which a lone tile lies as if it had been played


@dataclass(frozen=True)
class Gap:
    """A break in a line, and the piece that lies beyond it."""

    near: Socket  # of the line as far as it was followed
    far: Socket  # of the piece beyond
    beyond: Chain


def gaps(
    tiles: Sequence[SeenTile], line: Chain, others: Sequence[Chain], played: Collection[int] = ()
) -> Iterator[Gap]:
    """Follows the line across each gap in turn, the narrowest first.

    `others` are the layouts in the picture besides the line. One with a tile that is known to have been `played` is a
    piece of the line, however far off it lies.
    """
    outlines = on_table(tiles)
    ends = line.open_sockets(tiles)
    pieces = list(others)
    while gap := _narrowest_gap(ends, pieces, tiles, outlines, played):
        ends.remove(gap.near)
        pieces.remove(gap.beyond)
        onward = gap.beyond.open_sockets(tiles)
        onward.remove(gap.far)
        ends += onward
        yield gap


def _narrowest_gap(
    ends: Sequence[Socket],
    pieces: Sequence[Chain],
    tiles: Sequence[SeenTile],
    outlines: Floats,
    played: Collection[int],
) -> Gap | None:
    """The narrowest gap from one of these ends to a piece that may be the rest of the line."""
    narrowest, least_width = None, math.inf
    for near, piece in product(ends, pieces):
        was_played = any(index in played for index in piece.order)
        for far in piece.open_sockets(tiles):
            width = math.dist(_middle(outlines, near), _middle(outlines, far))
            skew = _skew(outlines[near[0]], outlines[far[0]])
            allowed = math.inf if was_played else _widest_gap(piece, skew, is_the_only_piece=len(pieces) == 1)
            if width < min(allowed, least_width):
                narrowest, least_width = Gap(near, far, piece), width
    return narrowest


def _widest_gap(piece: Chain, skew: float, is_the_only_piece: bool) -> float:
    """How far off a piece may lie. Any tile may lie near an end by chance, but several that match do not."""
    if not piece.joints:
        return _ONE_TILE if is_the_only_piece and skew < _SQUARE else 0
    if piece.odds >= PLAYED and not piece.mismatches:
        return _TWO_TILES
    return _ONE_TILE if is_the_only_piece else 0


def _middle(outlines: Floats, socket: Socket) -> Floats:
    """The middle of a half, or of a whole double."""
    index, half = socket
    middle: Floats = outlines[index].mean(0)
    if half != MIDDLE:
        along, _across = axes(outlines[index])
        middle = middle + (half - 0.5) * along
    return middle


def _skew(one: Floats, other: Floats) -> float:
    """The degrees by which two outlines miss being parallel or at right angles."""
    first, second = (np.degrees(np.arctan2(*axes(outline)[0])) for outline in (one, other))
    return float(abs((first - second + 45) % 90 - 45))
