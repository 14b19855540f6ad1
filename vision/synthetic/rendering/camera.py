"""A pinhole camera that looks at a point of the table."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats


@dataclass(frozen=True)
class Pinhole:
    """A camera with no lens faults, and a picture of `width` by `height` pixels."""

    width: int
    height: int
    half: float  # pixels that a tile's width spans at the target
    tilt: float = 0.0  # degrees away from looking straight down
    yaw: float = 0.0  # degrees around the table
    distance: float = 25.0
    target: tuple[float, float] = (0.0, 0.0)

    @cached_property
    def _axes(self) -> Floats:
        """Three rows: the picture's right, its down, and the way that the camera looks."""
        tilt, yaw = math.radians(self.tilt), math.radians(self.yaw)
        right = np.array([math.cos(yaw), math.sin(yaw), 0])
        nearer = np.array([-math.sin(yaw), math.cos(yaw), 0])
        forward = -nearer * math.sin(tilt) + (0, 0, math.cos(tilt))
        return np.array([right, np.cross(forward, right), forward])

    @cached_property
    def position(self) -> Floats:
        _right, _down, forward = self._axes
        position: Floats = np.array([*self.target, 0]) - forward * self.distance
        return position

    @cached_property
    def _matrix(self) -> Floats:
        focal = self.half * self.distance
        lens = np.array([[focal, 0, self.width / 2], [0, focal, self.height / 2], [0, 0, 1]])
        matrix: Floats = lens @ self._axes
        return matrix

    def project(self, points: Floats) -> Floats:
        """The pixels at which points in space show: ... x 3 to ... x 2."""
        seen = (points - self.position) @ self._matrix.T
        depths = np.maximum(seen[..., 2:], 0.1)  # what is behind the camera goes far off, and does not flip over
        pixels: Floats = seen[..., :2] / depths
        return pixels

    def depth(self, point: Floats) -> float:
        """How far ahead of the camera a point is."""
        return float((point - self.position) @ self._axes[2])

    @cached_property
    def table_to_image(self) -> Floats:
        """The homography from the table's plane to the picture."""
        return np.column_stack([self._matrix[:, 0], self._matrix[:, 1], -self._matrix @ self.position])

    def table_point(self, x: float, y: float) -> Floats:
        """The point of the table that shows at a pixel."""
        point = np.linalg.solve(self.table_to_image, (x, y, 1))
        on_table: Floats = point[:2] / point[2]
        return on_table
