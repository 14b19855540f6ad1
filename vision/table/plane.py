"""Recovers the table's plane from the tiles themselves: all are the same size, and twice as long as wide.

This fit assumes no camera, so it serves for tiles that were gathered from many frames, and it is solved in one step.
It holds only among the tiles that it was given. To say how large a tile would be elsewhere takes a `Viewpoint`.
"""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.geometry import axes, half_size, transformed
from vision.reading import SeenTile

_MOST_DEPTH_CHANGE = 0.7  # as a share of the middle's depth; at 1, a corner would lie on the horizon


def table_plane(tiles: Sequence[SeenTile]) -> Floats:
    """The homography from the picture to the table, in tile widths. Standing tiles count only if none lies flat."""
    if not tiles:
        return np.eye(3)
    flat = [tile for tile in tiles if not tile.is_standing]
    outlines = outlines_of(flat or tiles)
    levelled = _without_perspective(outlines)
    plane: Floats = _without_stretch(transformed(outlines, levelled)) @ levelled
    return plane


def on_table(tiles: Sequence[SeenTile]) -> Floats:
    """The tiles' outlines in the table's plane."""
    return transformed(outlines_of(tiles), table_plane(tiles))


def outlines_of(tiles: Sequence[SeenTile]) -> Floats:
    """The tiles' outlines in the picture: tiles x 4 corners x 2."""
    return np.array([tile.corners for tile in tiles]).reshape(-1, 4, 2)


def _without_perspective(outlines: Floats) -> Floats:
    """The homography that puts the outlines about the origin, and gives them all one size."""
    centres = outlines.mean(1)
    sizes = half_size(outlines)
    origin = centres.mean(0)
    unit = float(np.median(sizes))
    centred = np.array([[1 / unit, 0, -origin[0] / unit], [0, 1 / unit, -origin[1] / unit], [0, 0, 1]])
    # Under perspective, a tile's size to the power 2/3 is linear in its place in the picture.
    places = (centres - origin) / unit  # outlines x 2
    nearness = (sizes / unit) ** (2 / 3)
    slope = np.linalg.solve(places.T @ places + np.eye(2), places.T @ (nearness / nearness.mean() - 1))
    depth_change = float(np.abs(transformed(outlines, centred) @ slope).max())
    if depth_change > _MOST_DEPTH_CHANGE:
        slope *= _MOST_DEPTH_CHANGE / depth_change
    return np.asarray(np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ centred)


def _without_stretch(outlines: Floats) -> Floats:
    """The homography that makes each half a unit square, for outlines that all share one stretch."""
    sides = np.vstack(axes(outlines))  # two for each outline x 2
    squared_lengths, directions = np.linalg.eigh(sides.T @ sides / len(outlines))
    shrinking = np.diag(np.maximum(squared_lengths, 1e-6) ** -0.5)
    matrix = np.eye(3)
    matrix[:2, :2] = directions @ shrinking @ directions.T
    return matrix
