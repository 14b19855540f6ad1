"""Says when a frame is worth reading: the table has changed, and is still again."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Image, Quad
from vision.geometry import UNIT_TILE, on_tile

_WIDTH = 160
_LEVELS = 14  # of grey; a smaller difference is noise
_CELLS = 4
_STILL_SECONDS = 0.12
_RESTLESS_SECONDS = 2.5
_SURROUNDINGS = UNIT_TILE * (4, 7)


class MotionGate:
    def __init__(self) -> None:
        self._anchor: Image | None = None  # the frame at which motion last showed
        self._read: Image | None = None
        self._watched: Image | None = None
        self._moved_at = self._calm_at = 0.0

    def watch(self, outlines: Sequence[Quad], width: int) -> None:
        """Heed only the surroundings of these tiles, so that fidgeting elsewhere holds nothing up."""
        self._watched = None
        if outlines and self._anchor is not None:
            self._watched = np.zeros(self._anchor.shape[:2], np.uint8)
            for outline in outlines:
                around = cv2.convexHull(np.rint(on_tile(outline, _SURROUNDINGS) * _WIDTH / width).astype(np.int32))
                cv2.fillConvexPoly(self._watched, around, (1,))

    def forget(self) -> None:
        self._read = self._watched = None

    def mark_read(self) -> None:
        self._read = self._latest

    def wants(self, image: Image, time: float) -> bool:
        height = max(1, round(_WIDTH * image.shape[0] / image.shape[1]))
        self._latest = cv2.resize(cv2.resize(image, (_WIDTH * 2, height * 2)), (_WIDTH, height))
        if self._anchor is not None and self._anchor.shape != self._latest.shape:
            self._anchor = None
            self.forget()
        if self._differs(self._anchor):
            self._anchor, self._moved_at = self._latest, time
        if time - self._moved_at >= _STILL_SECONDS:
            self._calm_at = time
            return self._differs(self._read)
        # A table that never comes to rest (a hand-held phone, a flickering lamp) is still read now and then.
        return time - self._calm_at > _RESTLESS_SECONDS

    def rest(self, time: float) -> None:
        self._calm_at = time

    def _differs(self, other: Image | None) -> bool:
        if other is None:
            return True
        is_changed = cv2.cvtColor(cv2.absdiff(self._latest, other), cv2.COLOR_BGR2GRAY) > _LEVELS
        return int(np.count_nonzero(is_changed if self._watched is None else is_changed & self._watched)) >= _CELLS
