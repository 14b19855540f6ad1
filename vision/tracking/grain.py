"""The table's own grain, which shows whether two pictures have the same surface at some place.

Colour cannot tell: one part of a cloth has the colour of any other, and so may a napkin.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Image

_FEWEST_PIXELS = 40


def grain_of(levels: Floats) -> Floats:
    """The finest detail of a picture whose levels are logarithms: height x width."""
    grey = levels.mean(2)
    return np.asarray(cv2.blur(grey, (3, 3)) - cv2.blur(grey, (5, 5)))


def grain_kept(before: Floats, now: Floats, area: Image) -> float:
    """The correlation of two grains within a mask. It is 0 where there is too little to compare."""
    if area.sum() < _FEWEST_PIXELS:
        return 0.0
    old, new = _without_edges(before[area]), _without_edges(now[area])
    return float(old @ new / (np.sqrt((old @ old) * (new @ new)) + 1e-12))


def _without_edges(grain: Floats) -> Floats:
    """The grain about its mean, with the edge of a shadow counting for no more than the nap of the cloth."""
    usual = np.median(np.abs(grain))
    clipped = np.clip(grain, -usual, usual)
    return np.asarray(clipped - clipped.mean())
