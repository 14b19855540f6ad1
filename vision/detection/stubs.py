"""The end of a tile at the picture's edge. With no bar in sight, the networks often take it for a die."""

import cv2
import numpy as np

from vision.arrays import Floats, Image

_HALF = 32  # pixels, in the picture that is searched
_SHORTEST, _LONGEST = 0.6, 1.45  # in halves: about a tile's width, or the diagonal of a half
_RIM = np.ones((5, 5), np.uint8)
_MARKED = 0.4  # of the contrast between the tiles and their marks
_SMALLEST_PIP, _WIDEST_PIP = 9, 13  # pixels in all, and across
_MOSTLY_PIPS = 0.6  # of all that is marked on it


def is_stub(remnant: Floats, image: Image, half: float, contrast: float) -> bool:
    """Whether a patch of the set's colour is as wide as a tile, and has pips and little else on it."""
    length = max(cv2.minAreaRect(remnant.astype(np.float32))[1])
    if not _SHORTEST < length / half < _LONGEST:
        return False
    (left, top), (right, bottom) = np.maximum(0, remnant.min(0)).astype(int), remnant.max(0).astype(int) + 1
    scale = _HALF / half
    crop = cv2.resize(image[top:bottom, left:right], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    outlined = np.zeros(crop.shape[:2], np.uint8)
    cv2.fillConvexPoly(outlined, np.rint((remnant - (left, top)) * scale).astype(np.int32), (1,))
    face = cv2.erode(outlined, _RIM, borderValue=(0,)) > 0
    if not face.any():
        return False
    marked = face & (np.abs(crop - np.median(crop[face], axis=0)).max(2) > _MARKED * contrast)
    marks = cv2.connectedComponentsWithStats(marked.astype(np.uint8))[2][1:]
    areas, widths = marks[:, cv2.CC_STAT_AREA], marks[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(1)
    is_pip = (areas >= _SMALLEST_PIP) & (widths <= _WIDEST_PIP)
    return bool(areas[is_pip].sum() > _MOSTLY_PIPS * areas.sum())
