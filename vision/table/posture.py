"""Tells tiles that stand on edge, in a hand, from those that lie flat."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Floats
from vision.geometry import HALF_CENTRES, axes, distances, half_size, narrowest, on_tile, transformed, widest
from vision.reading import SURELY_STANDING, SeenTile
from vision.table.plane import outlines_of, table_plane

# Chances that a tile stands.
_SURELY_FLAT = 0.1
_PROBABLY_FLAT = 0.3
_PROBABLY_STANDING = 0.7

_ENOUGH_FOR_A_PLANE = 2  # tiles that surely lie flat
_MUCH_FULLER = 1.35  # one tile's fullness against another's, beyond which the two cannot both stand
_FROM_ABOVE = 0.93  # a fullness; only from about 45 degrees can a standing face have the shape of a flat one
_OUT_OF_SHAPE = 0.2  # the logarithm of a tile's worst stretch on the plane
_ABUTTING = 1.2  # tile widths between the centres of two halves


def with_postures(tiles: Sequence[SeenTile]) -> tuple[SeenTile, ...]:
    """The tiles, each with its chance of standing settled by the others."""
    flat = [tile for tile in tiles if tile.standing < _SURELY_FLAT and tile.sure]
    if len(flat) == len(tiles):
        return tuple(tiles)
    if len(flat) >= _ENOUGH_FOR_A_PLANE:
        return _settled_by_neighbours(_settled_by_the_flat(tiles, flat))
    return _settled_by_neighbours(_settled_by_the_standing(tiles))


def _settled_by_the_flat(tiles: Sequence[SeenTile], flat: Sequence[SeenTile]) -> list[SeenTile]:
    """Where enough tiles surely lie flat, they have the last word: a standing one is out of shape in their plane."""
    on_their_plane = transformed(outlines_of(tiles), table_plane(flat))
    frames = np.stack(axes(on_their_plane), 1)  # tiles x (along, across) x 2
    stretches = np.linalg.svd(frames, compute_uv=False)  # tiles x 2
    misfits = np.abs(np.log(np.maximum(1e-6, stretches))).max(1)
    return [_settled_by_its_shape(tile, misfit) for tile, misfit in zip(tiles, misfits, strict=True)]


def _settled_by_its_shape(tile: SeenTile, misfit: float) -> SeenTile:
    if misfit > _OUT_OF_SHAPE and tile.standing >= _SURELY_FLAT:
        if tile.sure:
            return replace(tile, standing=1.0)
        # A doubtful tile may be out of shape only because its outline is wrong.
        return replace(tile, standing=max(tile.standing, _PROBABLY_STANDING))
    is_in_shape = misfit < _OUT_OF_SHAPE / 2
    if is_in_shape and (tile.standing < SURELY_STANDING or _fullness(tile) > _FROM_ABOVE):
        return _laid_flat(tile)
    return tile


def _settled_by_the_standing(tiles: Sequence[SeenTile]) -> list[SeenTile]:
    """From above, standing faces are foreshortened; so a tile that shows much fuller than they do lies flat."""
    standing = [tile for tile in tiles if tile.standing >= SURELY_STANDING]
    if not standing:
        return list(tiles)
    too_full_to_stand = _MUCH_FULLER * max(map(_fullness, standing))
    return [_laid_flat(tile) if _fullness(tile) > too_full_to_stand else tile for tile in tiles]


def _settled_by_neighbours(tiles: Sequence[SeenTile]) -> tuple[SeenTile, ...]:
    """From 45 degrees shape tells nothing; but a doubtful tile that goes on from a flat one lies flat too."""
    settled = list(tiles)
    doubtful = {index for index, tile in enumerate(tiles) if tile.is_standing and tile.standing < SURELY_STANDING}
    newly_flat = [tile for tile in tiles if tile.standing < _PROBABLY_FLAT]
    while newly_flat:
        reached = {index for index in doubtful if any(_abuts(tiles[index], tile) for tile in newly_flat)}
        for index in reached:
            settled[index] = _laid_flat(tiles[index])
        doubtful -= reached
        newly_flat = [tiles[index] for index in reached]
    return tuple(settled)


def _laid_flat(tile: SeenTile) -> SeenTile:
    return replace(tile, standing=min(tile.standing, _SURELY_FLAT))


def _abuts(tile: SeenTile, other: SeenTile) -> bool:
    return bool(distances(_sockets(tile), _sockets(other)).min() < _ABUTTING * widest(other.outline))


def _sockets(tile: SeenTile) -> Floats:
    """The points from which a neighbour goes on: the middles of the halves, and of a double, which may lie across."""
    halves = on_tile(tile.outline, HALF_CENTRES)
    return np.vstack([halves, tile.center]) if tile.is_double else halves


def _fullness(tile: SeenTile) -> float:
    """How square a tile's halves show: 1 from straight on, and towards 0 as the tile turns edge-on."""
    return float(narrowest(tile.outline) / half_size(tile.outline))
