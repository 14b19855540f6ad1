"""Of stage two: makers lay out ten to fifteen pips in many ways, and the counter may take a new one for one it knows.

So where it hesitates over such a half, the pips are also counted one by one.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.geometry import half_size

_CROWDED = slice(10, tensors.FOREIGN)
_KNOWN_LAYOUT = 0.99  # the counter's chance, from which it needs no second opinion
_SCALE = 2  # of the counter's own view
_CORE = 0.7  # how deep in a mark it begins, as a share of a pip's radius
_AGREEMENT, _OPEN_MIND = 30, 0.02  # the odds factor of the counted value; and the least chance of each


def with_crowds_counted(pyramid: Pyramid, outlines: Floats, counted: Floats) -> Floats:
    """`counted` has the counter's chances, by outline and half."""
    counted, likeliest = counted.copy(), counted[..., _CROWDED].max(2)
    is_crowded = likeliest == counted.max(2)
    for index, half in np.argwhere(is_crowded & (likeliest < _KNOWN_LAYOUT)).tolist():
        chances, pips = counted[index, half], _pips_in(_face(pyramid, outlines[index], half))
        if _CROWDED.start <= pips < _CROWDED.stop:
            chances[_CROWDED] += _OPEN_MIND
            chances[pips] *= _AGREEMENT
            chances /= chances.sum()
    return counted


def _face(pyramid: Pyramid, outline: Floats, half: int) -> Image:
    side, span = _SCALE * tensors.HALF_SIDE, _SCALE * tensors.HALF_SPAN
    to_image = tensors.half_to_image(outline, half) @ np.diag([1 / _SCALE, 1 / _SCALE, 1])
    image = tensors.straightened(*pyramid.seen_through(to_image, float(half_size(outline)) / span), (side, side))
    rim = round((side - span) / 2)
    return image[rim : side - rim, rim : side - rim]


def _body(face: Image) -> Floats:
    """From near its rim, since so many pips may cover more of the middle than they leave."""
    rim = np.vstack([face[[3, -4]].reshape(-1, 3), face[:, [3, -4]].reshape(-1, 3)])
    return np.asarray(np.median(rim, axis=0))


def _pips_in(face: Image) -> int:
    """By their cores, which lie apart even where the pips touch. 0 if the marks are no pips, as a numeral's are."""
    unlikeness = np.linalg.norm(face - _body(face), axis=2).clip(0, 255).astype(np.uint8)
    marks = cv2.threshold(cv2.GaussianBlur(unlikeness, (3, 3), 0), 0, 1, cv2.THRESH_OTSU)[1]
    depth = cv2.distanceTransform(np.pad(marks, 1), cv2.DIST_L2, 5)
    radius = float(depth.max())
    cores = cv2.connectedComponentsWithStats((depth > _CORE * radius).astype(np.uint8))[2][1:]
    return 0 if (cores[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]] > 2 * radius).any() else len(cores)
