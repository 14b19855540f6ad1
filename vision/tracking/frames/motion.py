"""Says when something moves on the table. The camera's own shake, its exposure and its focus do not count."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.geometry import UNIT_TILE, on_tile, transformed
from vision.tracking.frames.likeness import difference
from vision.tracking.frames.steadying import Thumbnail, camera_motion

_LEAST_PIXELS = 5  # of a thumbnail, that must change for something to have moved
_MOST_DRIFT = 0.04  # of the picture's width; beyond it, other things may be in view
_MOST_GAIN = math.log(1.35)  # a larger change of exposure is a lamp, under which the table is worth reading again
_SURROUNDINGS = UNIT_TILE * (4, 7)  # of a tile, within which another may be played


class MotionGate:
    """Compares each frame with the last that showed motion, so that a slow arm adds up."""

    def __init__(self) -> None:
        self.moved_at = 0.0
        self.to_picture: Floats = np.eye(3)  # from the steadied scene to the latest frame
        self._anchor: Thumbnail | None = None  # the frame in which motion last showed
        self._motion: Floats = np.eye(3)  # from there to the latest
        self._anchored: Floats = np.eye(3)  # `to_picture` as it was there
        self._stirring: Image = np.zeros((1, 1), np.uint8)  # a mask of what changed in the latest frame

    def has_moved(self, now: Thumbnail, time: float, watched: Sequence[Quad]) -> bool:
        """Takes the next frame, and says whether something moved around the `watched` tiles; with none, anywhere."""
        anchor = self._anchor
        if anchor is None or (anchor.size, anchor.scale) != (now.size, now.scale):
            self._stirring = np.zeros(now.size[::-1], np.uint8)
            has_moved = True
        else:
            self._motion = camera_motion(anchor, now, self._motion)
            since_the_anchor = np.linalg.inv(now.from_picture) @ self._motion @ now.from_picture  # in full pixels
            self.to_picture = since_the_anchor @ self._anchored
            has_moved = self._differs(anchor, now, watched)
        if has_moved or self.stirs_anywhere:
            self._anchor = now
            self._motion = np.eye(3)
            self._anchored = self.to_picture
        if has_moved:
            self.moved_at = time
        return has_moved

    @property
    def stirs_anywhere(self) -> bool:
        return cv2.countNonZero(self._stirring) >= _LEAST_PIXELS

    @property
    def stirring_share(self) -> float:
        return cv2.countNonZero(self._stirring) / self._stirring.size

    def _differs(self, anchor: Thumbnail, now: Thumbnail, watched: Sequence[Quad]) -> bool:
        found = difference(anchor, now, self._motion)
        self._stirring = found.changed
        corners = np.array([(0, 0), now.size], float)
        drift = np.abs(transformed(corners, self._motion) - corners).max()
        if drift > _MOST_DRIFT * now.size[0] or found.gain > _MOST_GAIN:
            return True
        if not self.stirs_anywhere:
            return False
        if not watched:
            return True
        heeded = np.zeros_like(self._stirring)
        for outline in watched:
            area = np.rint(on_tile(outline, _SURROUNDINGS) * now.scale).astype(np.int32)
            cv2.fillConvexPoly(heeded, cv2.convexHull(area), (1,))
        return cv2.countNonZero(cv2.bitwise_and(self._stirring, heeded)) >= _LEAST_PIXELS
