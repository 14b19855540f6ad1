"""Counts the pips of a crowded half one by one, as a second opinion.

Makers lay out ten to fifteen pips in many ways, and the counter may take a new layout for one that it knows.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.geometry import half_size

_CROWDED = slice(10, tensors.FOREIGN)  # values
_KNOWN_LAYOUT = 0.99  # the counter's chance, from which it needs no second opinion
_SCALE = 2  # of the counter's own input, so that touching pips can be parted
_CORE = 0.7  # how deep in a mark its core begins, as a share of a pip's radius
_AGREEMENT = 30  # the odds factor of the value that was counted one by one
_OPEN_MIND = 0.02  # the chance added to each crowded value, so that one which the counter ruled out can still win
_NEAR_THE_RIM = [3, -4]  # rows and columns of a face


def with_crowds_counted(pyramid: Pyramid, outlines: Floats, counted: Floats) -> Floats:
    """The counter's chances, outlines x 2 halves x classes, with a second opinion where it hesitates over a crowd."""
    counted = counted.copy()
    likeliest_crowd = counted[..., _CROWDED].max(2)  # outlines x 2 halves
    is_crowded = likeliest_crowd == counted.max(2)
    for index, half in np.argwhere(is_crowded & (likeliest_crowd < _KNOWN_LAYOUT)).tolist():
        pips = _pips_in(_face(pyramid, outlines[index], half))
        if _CROWDED.start <= pips < _CROWDED.stop:
            chances = counted[index, half]
            chances[_CROWDED] += _OPEN_MIND
            chances[pips] *= _AGREEMENT
            chances /= chances.sum()
    return counted


def _face(pyramid: Pyramid, outline: Floats, half: int) -> Image:
    """One half of a tile, straightened, with nothing around it."""
    side = _SCALE * tensors.HALF_SIDE
    span = _SCALE * tensors.HALF_SPAN
    to_picture = tensors.half_to_image(outline, half) @ np.diag([1 / _SCALE, 1 / _SCALE, 1])
    level, to_level = pyramid.seen_through(to_picture, float(half_size(outline)) / span)
    image = tensors.straightened(level, to_level, (side, side))
    rim = round((side - span) / 2)
    return image[rim : side - rim, rim : side - rim]


def _body_colour(face: Image) -> Floats:
    """The colour of a face near its rim, since so many pips may cover more of the middle than they leave."""
    top_and_bottom = face[_NEAR_THE_RIM].reshape(-1, 3)
    left_and_right = face[:, _NEAR_THE_RIM].reshape(-1, 3)
    return np.asarray(np.median(np.vstack([top_and_bottom, left_and_right]), axis=0))


def _pips_in(face: Image) -> int:
    """Counts pips by their cores, which lie apart even where pips touch. Gives 0 for strokes, as of a numeral."""
    unlikeness = np.linalg.norm(face - _body_colour(face), axis=2).clip(0, 255).astype(np.uint8)
    _, is_mark = cv2.threshold(cv2.GaussianBlur(unlikeness, (3, 3), 0), 0, 1, cv2.THRESH_OTSU)
    depth = cv2.distanceTransform(np.pad(is_mark, 1), cv2.DIST_L2, 5)
    radius = float(depth.max())
    _, _, statistics, _ = cv2.connectedComponentsWithStats((depth > _CORE * radius).astype(np.uint8))
    core_sides = statistics[1:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]]  # the first row is the background
    has_a_stroke = (core_sides > 2 * radius).any()
    return 0 if has_a_stroke else len(core_sides)
