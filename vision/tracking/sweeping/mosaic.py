"""Frames of one table, each with its place on the table's plane, and one picture of them all, as if from above."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks.pyramid import enlargement
from vision.geometry import UNIT_TILE, cross, narrowest, transformed
from vision.reading import Point
from vision.table.masking import BACKDROP

_GRID = np.mgrid[0:1:13j, 0:1:13j].reshape(2, -1).T  # points x 2, evenly over a frame whose sides are 1
_NOTICED = 8  # pixels of a half, from which a tile is found at all
_READ = 14  # and from which it is found for sure
_REACH = 45  # tile widths from the middle of a frame; beyond it is the room
_CLEAR_OF_THE_EDGE = 1.2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])  # a square that holds a tile at any angle
_WEIGHT_CELLS = 32  # to a side of the grid that says how near to a frame's middle a pixel is


@dataclass(frozen=True)
class PlacedFrame:
    """A frame, with its place on the table's plane. The table's coordinates are tile widths."""

    image: Image  # perhaps reduced
    size: tuple[int, int]  # to which the matrix refers
    to_table: Floats

    @cached_property
    def to_frame(self) -> Floats:
        return facing(np.linalg.inv(self.to_table), self.middle)

    @cached_property
    def middle(self) -> Floats:
        """The point of the table at which the frame is aimed."""
        return transformed(np.divide(self.size, 2), self.to_table)

    @cached_property
    def seen(self) -> Floats:
        """Points of the table, spread over all the part in which this frame would show a tile."""
        pixels = _GRID * self.size
        to_table = facing(self.to_table, np.divide(self.size, 2))
        below_the_horizon = pixels[is_ahead(pixels, to_table)]
        points = transformed(below_the_horizon, to_table)
        on_the_table = points[np.linalg.norm(points - self.middle, axis=1) < _REACH]
        tiles_there = transformed(on_the_table[:, None] + UNIT_TILE, self.to_frame)  # points x 4 x 2
        return np.asarray(on_the_table[narrowest(tiles_there) > _NOTICED])

    def shows(self, point: Point) -> bool:
        """Whether a tile there would be whole in this frame, and large enough to be read."""
        around = np.add(point, _CLEAR_OF_THE_EDGE)
        if not is_ahead(around, self.to_frame).all():
            return False
        tile_there = transformed(np.add(point, UNIT_TILE), self.to_frame)
        return self.contains(transformed(around, self.to_frame)) and bool(narrowest(tile_there) > _READ)

    def contains(self, pixels: Floats) -> bool:
        """Whether all these pixels are inside the frame."""
        return bool(((pixels > 0) & (pixels < self.size)).all())


def facing(matrix: Floats, point: Floats) -> Floats:
    """The same homography, with the sign by which this point lies ahead."""
    return matrix if is_ahead(point, matrix) else -matrix


def is_ahead(points: Floats, matrix: Floats) -> Floats:
    """Whether each point lies on the near side of a homography's horizon."""
    depths = points @ matrix[2, :2] + matrix[2, 2]
    return np.asarray(depths > 1e-9)


def footprints(frames: Sequence[PlacedFrame], to_picture: Floats) -> tuple[tuple[Point, ...], ...]:
    """The outline of what each frame has seen, in another picture of the table."""
    outlines = (_footprint(frame, to_picture) for frame in frames)
    return tuple(outline for outline in outlines if outline)


def _footprint(frame: PlacedFrame, to_picture: Floats) -> tuple[Point, ...]:
    """The clockwise outline of what a frame has seen; empty where that has no area."""
    in_front = frame.seen[is_ahead(frame.seen, to_picture)]
    if len(in_front) < 3:
        return ()
    pixels = transformed(in_front, to_picture).clip(-1e6, 1e6)
    hull = cv2.convexHull(pixels.astype(np.float32))[:, 0]
    if len(hull) < 3:
        return ()
    is_clockwise = cross(hull, np.roll(hull, -1, 0)).sum() > 0
    if not is_clockwise:
        hull = hull[::-1]
    return tuple((x, y) for x, y in hull.tolist())


def painted(frames: Sequence[PlacedFrame], to_picture: Floats, size: tuple[int, int]) -> Image:
    """One picture of the table. Each pixel is from the frame that has it nearest to its middle."""
    width, height = size
    picture = np.full((height, width, 3), BACKDROP, np.uint8)
    best_weights = np.zeros((height, width), np.float32)
    cells = np.arange(_WEIGHT_CELLS)
    from_the_edge = np.minimum(cells, cells[::-1]).astype(np.float32)
    weights_of_a_frame = np.outer(from_the_edge, from_the_edge)
    for frame in frames:
        outline = _footprint(frame, to_picture)
        if not outline:
            continue
        from_frame = to_picture @ frame.to_table
        from_cells = from_frame @ np.diag([*np.divide(frame.size, _WEIGHT_CELLS - 1), 1])
        from_image = from_frame @ enlargement(frame.size[0] / frame.image.shape[1])
        coverage = cv2.fillConvexPoly(np.zeros_like(best_weights), np.rint(outline).astype(np.int32), (1,))
        weights = cv2.warpPerspective(weights_of_a_frame, from_cells, size) * coverage
        is_better = weights > best_weights
        cv2.copyTo(cv2.warpPerspective(frame.image, from_image, size), is_better.astype(np.uint8), picture)
        best_weights = np.maximum(best_weights, weights)
    return picture
