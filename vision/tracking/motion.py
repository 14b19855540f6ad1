"""Says when something moves on the table. The camera's own shake, and its exposure, do not count."""

import functools
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.geometry import UNIT_TILE, on_tile, transformed
from vision.tracking.steadying import Thumbnail, camera_motion, overlaid

_SIDE = 192
_NOISE = 13  # levels of a channel
_NOISE_AT_EDGES = 0.2  # a share of the local contrast, for what steadying leaves over
_BURNT_OUT = 240  # a level at which the true brightness is unknown
_LEAST_CELLS = 5
_MOST_DRIFT = 0.04  # of the picture's width; beyond it, other things may be in view
_MOST_GAIN = 1.35  # a larger change of exposure is a lamp, under which the table is worth reading again
_SURROUNDINGS = UNIT_TILE * (4, 7)
_KERNEL = np.ones((3, 3), np.uint8)


class MotionGate:
    def __init__(self) -> None:
        self.moved_at = 0.0
        self.watched: Sequence[Quad] = ()  # only the surroundings of these tiles are heeded; with none, everything
        self.to_picture: Floats = np.eye(3)  # from the steadied scene to the latest frame
        self._anchor: Thumbnail | None = None  # the frame in which motion last showed
        self._motion: Floats = np.eye(3)  # from there to the latest
        self._anchored: Floats = np.eye(3)  # `to_picture` as it was there
        self._stirring: Image = np.zeros((1, 1), np.uint8)

    def has_moved(self, image: Image, time: float) -> bool:
        now, anchor = Thumbnail(image, _SIDE), self._anchor
        if anchor is None or (anchor.size, anchor.scale) != (now.size, now.scale):
            self._stirring, has_moved = np.zeros(now.size[::-1], np.uint8), True
        else:
            self._motion = camera_motion(anchor, now, self._motion)
            self.to_picture = np.linalg.inv(now.from_picture) @ self._motion @ now.from_picture @ self._anchored
            has_moved = self._differs(anchor, now)
        if has_moved:
            self._anchor, self._motion, self._anchored, self.moved_at = now, np.eye(3), self.to_picture, time
        return has_moved

    def is_stirring(self, outline: Quad) -> bool:
        """Whether the latest frame shows motion on this tile."""
        place = self._filled([on_tile(outline, UNIT_TILE * 1.1)])
        return bool(np.count_nonzero(place & self._stirring) > 0.08 * np.count_nonzero(place))

    @property
    def stirs_anywhere(self) -> bool:
        return cv2.countNonZero(self._stirring) >= _LEAST_CELLS

    @property
    def stirring_share(self) -> float:
        return cv2.countNonZero(self._stirring) / self._stirring.size

    def _differs(self, anchor: Thumbnail, now: Thumbnail) -> bool:
        before, reach = overlaid(anchor, now, self._motion)
        gain = np.median((now.image[::6, ::6] + 4.0) / (before[::6, ::6] + 4.0), axis=(0, 1))
        expected = cv2.transform(before, np.diag(gain))
        contrast = cv2.morphologyEx(expected, cv2.MORPH_GRADIENT, _KERNEL)
        excess = cv2.addWeighted(cv2.absdiff(now.image, expected), 1, contrast, -_NOISE_AT_EDGES, 0)
        is_burnt = cv2.dilate(cv2.max(before, now.image), _KERNEL) > _BURNT_OUT
        allowed = _NOISE + is_burnt * np.uint8(min(200, 255 * np.abs(gain - 1).max()))
        self._stirring = functools.reduce(cv2.max, cv2.split((excess > allowed).view(np.uint8))) & reach
        corners = np.array([(0, 0), now.size], float)
        has_drifted = np.abs(transformed(corners, self._motion) - corners).max() > _MOST_DRIFT * now.size[0]
        has_new_light = np.abs(np.log(gain)).max() > np.log(_MOST_GAIN)
        if has_drifted or has_new_light:
            return True
        if not self.stirs_anywhere:
            return False
        heeded = self._filled([on_tile(outline, _SURROUNDINGS) for outline in self.watched]) if self.watched else 1
        return bool(np.count_nonzero(self._stirring & heeded) >= _LEAST_CELLS)

    def _filled(self, areas: Sequence[Floats]) -> Image:
        mask, scale = np.zeros_like(self._stirring), self._anchor.scale if self._anchor else 1
        for area in areas:
            cv2.fillConvexPoly(mask, cv2.convexHull(np.rint(area * scale).astype(np.int32)), (1,))
        return mask
