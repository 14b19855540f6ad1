"""Two face-down tiles, side by side, look like a 0-0 whose bar is the seam between them. This tells them apart.

To lie where another tile's side would show is no sign of backs: a true 0-0 that touches the tile lies there too.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.candidates import Candidates

_TWO_BACKS = 0.35  # how far from a tile's shape on the plane, as a share of its width
_FAINTEST_SEAM = 10  # levels
# Columns of a crop, and then rows.
_BAR = slice(50, 62)
_LEFT_OF_THE_BAR = slice(40, 52)
_RIGHT_OF_THE_BAR = slice(60, 72)
_ACROSS_THE_TOP_EDGE = slice(5, 20)
_MIDDLE = slice(24, 40)
_ACROSS_THE_BOTTOM_EDGE = slice(44, 59)


def are_backs(candidates: Candidates, is_blank: Floats) -> Floats:
    """For each candidate, whether it is the halves of two face-down tiles. Only one that `is_blank` can be."""
    is_backs = np.zeros(len(is_blank), bool)
    for index in np.flatnonzero(is_blank).tolist():
        is_backs[index] = _is_out_of_shape(candidates, index) or _has_a_seam(candidates.crops[index])
    return is_backs


def _is_out_of_shape(candidates: Candidates, index: int) -> bool:
    if candidates.viewpoint is None or not candidates.is_flat[index]:
        return False
    return not candidates.viewpoint.explains(candidates.outlines[[index]], _TWO_BACKS)


def _has_a_seam(crop: Image) -> bool:
    """Whether the bar runs on unbroken past the outline, as the gap between two face-down tiles does."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    beside = np.minimum(grey[:, _LEFT_OF_THE_BAR], grey[:, _RIGHT_OF_THE_BAR])
    depths = (beside - grey[:, _BAR]).max(1)  # by row, how much darker the bar is
    across_an_edge = max(depths[_ACROSS_THE_TOP_EDGE].min(), depths[_ACROSS_THE_BOTTOM_EDGE].min())
    return bool(across_an_edge > max(_FAINTEST_SEAM, np.median(depths[_MIDDLE]) / 2))
