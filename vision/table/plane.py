"""Recovers the table's plane from the tiles themselves: all are the same size, and twice as long as wide."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.geometry import axes, half_size, transformed
from vision.reading import SeenTile


def table_plane(tiles: Sequence[SeenTile]) -> Floats:
    """The homography from the picture to the table, in tile widths."""
    flat = [tile for tile in tiles if not tile.is_standing] or tiles
    return plane_of(np.array([tile.corners for tile in flat])) if flat else np.eye(3)


def plane_of(outlines: Floats) -> Floats:
    """The same, from the outlines of tiles that lie flat."""
    centres, sizes = outlines.mean(1), half_size(outlines)
    origin, unit = centres.mean(0), float(np.median(sizes))
    centred = np.array([[1 / unit, 0, -origin[0] / unit], [0, 1 / unit, -origin[1] / unit], [0, 0, 1]])
    # Under perspective, a tile's size to the power 2/3 is linear in its place in the picture.
    places, nearness = (centres - origin) / unit, (sizes / unit) ** (2 / 3)
    slope = np.linalg.solve(places.T @ places + np.eye(2), places.T @ (nearness / nearness.mean() - 1))
    slope *= min(1, 0.7 / max(1e-9, float(np.abs(transformed(outlines, centred) @ slope).max())))
    levelled = np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ centred
    # What is left is one stretch, the same everywhere.
    sides = np.vstack(axes(transformed(outlines, levelled)))
    lengths, directions = np.linalg.eigh(sides.T @ sides / len(outlines))
    unstretched = np.eye(3)
    unstretched[:2, :2] = directions @ np.diag(np.maximum(lengths, 1e-6) ** -0.5) @ directions.T
    plane: Floats = unstretched @ levelled
    return plane


def on_table(tiles: Sequence[SeenTile]) -> Floats:
    """The tiles' outlines in the table's plane."""
    return transformed(np.array([tile.corners for tile in tiles]).reshape(-1, 4, 2), table_plane(tiles))
