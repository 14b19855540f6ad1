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

_GRID = np.mgrid[0:1:13j, 0:1:13j].reshape(2, -1).T
_NOTICED, _READ = 8, 14  # pixels of a half, from which a tile is found at all, and from which it is found for sure
_REACH = 45  # tile widths from the middle of a frame; beyond it is the room
_CLEAR_OF_THE_EDGE = 1.2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])  # a square that holds a tile at any angle
_WEIGHTS = 32  # cells to a side


@dataclass(frozen=True)
class PlacedFrame:
    """One frame. The table's coordinates are tile widths."""

    image: Image  # perhaps reduced
    size: tuple[int, int]  # to which the matrix refers
    to_table: Floats

    @cached_property
    def to_frame(self) -> Floats:
        return facing(np.linalg.inv(self.to_table), self.middle)

    @cached_property
    def middle(self) -> Floats:
        return transformed(np.divide(self.size, 2), self.to_table)

    @cached_property
    def seen(self) -> Floats:
        """Points of the table, spread over all the part in which this frame would show a tile."""
        pixels, matrix = _GRID * self.size, facing(self.to_table, np.divide(self.size, 2))
        points = transformed(pixels[is_ahead(pixels, matrix)], matrix)
        points = points[np.linalg.norm(points - self.middle, axis=1) < _REACH]
        return np.asarray(points[narrowest(transformed(points[:, None] + UNIT_TILE, self.to_frame)) > _NOTICED])

    def shows(self, point: Point) -> bool:
        """Whether a tile there would be whole in this frame, and large enough to be read."""
        around = np.add(point, _CLEAR_OF_THE_EDGE)
        if not is_ahead(around, self.to_frame).all():
            return False
        pixels, tile = transformed(around, self.to_frame), transformed(np.add(point, UNIT_TILE), self.to_frame)
        return bool(((pixels > 0) & (pixels < self.size)).all() and narrowest(tile) > _READ)


def facing(matrix: Floats, point: Floats) -> Floats:
    """The same homography, with the sign by which this point lies ahead."""
    return matrix if is_ahead(point, matrix) else -matrix


def is_ahead(points: Floats, matrix: Floats) -> Floats:
    return np.asarray(points @ matrix[2, :2] + matrix[2, 2] > 1e-9)


def footprints(pieces: Sequence[PlacedFrame], to_picture: Floats) -> tuple[tuple[Point, ...], ...]:
    """The clockwise outline of what each has seen, in another picture of the table."""
    outlines = []
    for piece in pieces:
        points = transformed(piece.seen[is_ahead(piece.seen, to_picture)], to_picture).clip(-1e6, 1e6)
        hull = cv2.convexHull(points.astype(np.float32))[:, 0] if len(points) > 2 else points
        if len(hull) > 2:
            is_clockwise = cross(hull, np.roll(hull, -1, 0)).sum() > 0
            outlines.append(tuple((x, y) for x, y in (hull if is_clockwise else hull[::-1]).tolist()))
    return tuple(outlines)


def painted(pieces: Sequence[PlacedFrame], to_picture: Floats, size: tuple[int, int]) -> Image:
    """Each pixel is from the frame that has it nearest to its middle."""
    picture, best = np.full((size[1], size[0], 3), BACKDROP, np.uint8), np.zeros(size[::-1], np.float32)
    inwards = np.minimum(np.arange(_WEIGHTS), np.arange(_WEIGHTS)[::-1]).astype(np.float32)
    for piece in pieces:
        if not (outlines := footprints([piece], to_picture)):
            continue
        from_frame = to_picture @ piece.to_table
        from_weights = from_frame @ np.diag([*np.divide(piece.size, _WEIGHTS - 1), 1])
        reach = cv2.fillConvexPoly(np.zeros_like(best), np.rint(outlines[0]).astype(np.int32), (1,))
        weights = cv2.warpPerspective(np.outer(inwards, inwards), from_weights, size) * reach
        from_image = from_frame @ enlargement(piece.size[0] / piece.image.shape[1])
        cv2.copyTo(cv2.warpPerspective(piece.image, from_image, size), (weights > best).astype(np.uint8), picture)
        best = np.maximum(best, weights)
    return picture
