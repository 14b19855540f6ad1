"""Tells tiles that stand on edge, in a hand, from those that lie flat."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.geometry import axes, half_size, narrowest, on_tile, transformed, widest
from vision.reading import SeenTile
from vision.table.plane import table_plane

_SURELY_FLAT, _LIKELY_FLAT, _LIKELY_STANDING, _SURELY_STANDING = 0.1, 0.3, 0.7, 0.95
_MUCH_FULLER = 1.35
_FROM_ABOVE = 0.93  # a fullness; only from about 45 degrees can a standing face have the shape of a flat one
_OUT_OF_SHAPE = 0.2  # the log of the worst stretch
_HALF_CENTRES = np.array([(-0.5, 0), (0.5, 0)])
_ABUTTING = 1.2  # tile widths between the centres of two halves


def with_postures(tiles: Sequence[SeenTile]) -> tuple[SeenTile, ...]:
    """Settles each posture by the other tiles."""
    flat = [tile for tile in tiles if tile.standing < _SURELY_FLAT and tile.sure]
    if len(flat) == len(tiles):
        return tuple(tiles)
    return _with_neighbours(_against_the_standing(tiles) if len(flat) < 2 else _against_the_flat(tiles, flat))


def _against_the_flat(tiles: Sequence[SeenTile], flat: Sequence[SeenTile]) -> tuple[SeenTile, ...]:
    """Where enough tiles surely lie flat, they have the last word: a standing one is out of shape in their plane."""
    frames = np.stack(axes(transformed(np.array([tile.corners for tile in tiles]), table_plane(flat))), 1)
    misfits = np.abs(np.log(np.maximum(1e-6, np.linalg.svd(frames, compute_uv=False)))).max(1)
    judged = []
    for tile, misfit in zip(tiles, misfits, strict=True):
        if tile.standing >= _SURELY_FLAT and misfit > _OUT_OF_SHAPE:
            # A doubtful tile may be out of shape only because its outline is wrong.
            tile = replace(tile, standing=1.0 if tile.sure else max(tile.standing, _LIKELY_STANDING))
        elif misfit < _OUT_OF_SHAPE / 2 and (tile.standing < _SURELY_STANDING or _fullness(tile) > _FROM_ABOVE):
            tile = replace(tile, standing=min(tile.standing, _SURELY_FLAT))
        judged.append(tile)
    return tuple(judged)


def _with_neighbours(tiles: Sequence[SeenTile]) -> tuple[SeenTile, ...]:
    """From 45 degrees shape tells nothing; but a doubtful tile that goes on from a flat one lies flat too."""
    judged = list(tiles)
    doubtful = {index for index, tile in enumerate(tiles) if tile.is_standing and tile.standing < _SURELY_STANDING}
    flat = [tile for tile in tiles if tile.standing < _LIKELY_FLAT]
    while reached := {index for index in doubtful if any(_abuts(tiles[index], tile) for tile in flat)}:
        doubtful, flat = doubtful - reached, [tiles[index] for index in reached]
        for index in reached:
            judged[index] = replace(tiles[index], standing=_SURELY_FLAT)
    return tuple(judged)


def _abuts(tile: SeenTile, other: SeenTile) -> bool:
    ours, theirs = (on_tile(one.outline, _HALF_CENTRES) for one in (tile, other))
    return bool(np.linalg.norm(ours[:, None] - theirs, axis=-1).min() < _ABUTTING * widest(other.outline))


def _fullness(tile: SeenTile) -> float:
    return float(narrowest(tile.outline) / half_size(tile.outline))


def _against_the_standing(tiles: Sequence[SeenTile]) -> tuple[SeenTile, ...]:
    """From above, standing faces are foreshortened; so one that shows much fuller than they do lies flat."""
    fullness = [_fullness(tile) for tile in tiles]
    standing = [full for tile, full in zip(tiles, fullness, strict=True) if tile.standing >= _SURELY_STANDING]
    least = _MUCH_FULLER * max(standing, default=np.inf)
    return tuple(
        replace(tile, standing=min(tile.standing, _SURELY_FLAT)) if full > least else tile
        for tile, full in zip(tiles, fullness, strict=True)
    )
