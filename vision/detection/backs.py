"""Of stage three: two face-down tiles, side by side, look like a 0-0 whose bar is the seam between them.

To lie where another tile's side would show is no sign of that: a true 0-0 that touches the tile lies there too.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.read import Candidates

_TWO_BACKS = 0.35  # how far from a tile's shape on the plane, as a share of its width
_FAINTEST_SEAM = 10  # levels


def are_backs(candidates: Candidates, is_blank: Floats) -> Floats:
    is_backs, view = np.zeros(len(is_blank), bool), candidates.view
    for index in np.flatnonzero(is_blank):
        outline, is_flat = candidates.outlines[index : index + 1], candidates.standing[index] < 0.5
        is_out_of_shape = view is not None and is_flat and not view.explains(outline, _TWO_BACKS)
        is_backs[index] = is_out_of_shape or _is_a_seam(candidates.crops[index])
    return is_backs


def _is_a_seam(crop: Image) -> bool:
    """Whether the bar runs on unbroken past the outline, as the gap between two face-down tiles does."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    bar, beside = grey[:, 50:62], np.minimum(grey[:, 40:52], grey[:, 60:72])
    depth = (beside - bar).max(1)  # by row
    across_an_edge = max(depth[5:20].min(), depth[44:59].min())
    return bool(across_an_edge > max(_FAINTEST_SEAM, 0.5 * np.median(depth[24:40])))
