"""Tells a tile that is gone from one that is only hidden.

Whatever hides a tile, an arm or a body, reaches in from beyond the picture. So a tile is gone only if its place
has changed since it was last seen, and the changed area does not run on to the picture's edge.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.geometry import UNIT_TILE, on_tile
from vision.table.masking import shrunk

_SIDE = 320
_LEVELS = 11
_FAINT_LEVELS = 6
_CORE = UNIT_TILE * 0.8
_RING = (UNIT_TILE * (1.4, 1.8), UNIT_TILE * (2, 3))  # beyond the tile's own shadow


class Snapshot:
    """A small copy of a view, too coarse to show a pip."""

    def __init__(self, image: Image) -> None:
        self.image = cv2.blur(shrunk(image, _SIDE), (3, 3))
        self.scale = self.image.shape[1] / image.shape[1]


class Change:
    def __init__(self, earlier: Snapshot, now: Snapshot, camera_motion: Floats) -> None:
        self._scale = now.scale
        height, width = now.image.shape[:2]
        motion = np.diag([now.scale, now.scale, 1]) @ camera_motion @ np.diag([1 / earlier.scale] * 2 + [1])
        before, valid = (
            cv2.warpPerspective(image, motion, (width, height))
            for image in (earlier.image, np.full(earlier.image.shape[:2], 255, np.uint8))
        )
        is_valid = valid == 255
        samples = [image[::4, ::4][is_valid[::4, ::4]] + 1.0 for image in (now.image, before)]
        lamp = np.median(samples[0] / samples[1], axis=0) if is_valid[::4, ::4].any() else np.ones(3)
        # No lamp changes a table this much: something is in front of the lens.
        self._is_blocked = bool(lamp.max() > 2.2 or lamp.min() < 0.4 or lamp.max() > 1.6 * lamp.min())
        difference = cv2.absdiff(now.image, cv2.transform(before, np.diag(lamp))).max(2)
        self._is_changed = (difference > _LEVELS) & is_valid
        self._is_touched = (difference > _FAINT_LEVELS) & is_valid
        _, self._areas = cv2.connectedComponents(
            cv2.morphologyEx(self._is_changed.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        )
        inner = cv2.erode(is_valid.astype(np.uint8), np.ones((5, 5), np.uint8), borderValue=(0,))
        self._reaching_in = set(np.unique(self._areas[inner == 0]).tolist()) - {0}
        self.share = float(self._is_changed.sum() / max(1, is_valid.sum()))

    def is_vacated(self, outline: Quad, is_alone: bool = True) -> bool:
        """`is_alone` says that its neighbours are still there, so that its surroundings should be as they were."""
        is_inside = self._within(outline, _CORE)
        if self._is_blocked or not is_inside.any() or self._is_changed[is_inside].mean() < 0.12:
            return False
        # An arm of the table's own colour leaves no clear trail to the edge, but it does disturb the surroundings.
        is_around = self._within(outline, _RING[1]) & ~self._within(outline, _RING[0])
        if is_alone and is_around.any() and self._is_touched[is_around].mean() > 0.3:
            return False
        return not self._reaching_in.intersection(np.unique(self._areas[is_inside]).tolist())

    def _within(self, outline: Quad, shape: Floats) -> Floats:
        place = np.zeros(self._areas.shape, np.uint8)
        cv2.fillConvexPoly(place, np.rint(on_tile(outline, shape) * self._scale).astype(np.int32), (1,))
        return place > 0
