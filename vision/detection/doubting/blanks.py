"""Finds the 0-0 of a set with no painted bar. It is a bare slab, which the networks take for a back."""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.tensors import BODY, CROP_WIDTH, MARKS
from vision.geometry import UNIT_TILE, half_size, on_tile, transformed
from vision.reading import Doubt, DoubtKind

_PAINTED = 0.3  # a bar's contrast, against that of the pips
_BAR_ROWS = slice(20, 44)  # of a crop
_BAR_COLUMNS = slice(CROP_WIDTH // 2 - 5, CROP_WIDTH // 2 + 5)
_HALF = 8  # pixels, at which the picture is searched
_OF_THE_SET = 0.3  # how far a colour may be from the set's, as a share of how far the table's is
_WITH_SIDES = UNIT_TILE * (1.1, 1.2)
# A slab is a tile's face, with or without its sides.
_LEAST_AREA, _MOST_AREA = 1.3, 3.2  # halves
_LEAST_LENGTH, _MOST_LENGTH = 1.5, 2.6  # of its widths
_LEAST_FILL = 0.8  # of the rectangle around it
_CHANCE = 0.6  # that a lone slab is a tile: worth a question, and no more


def has_painted_bars(crops: Image, colours: Floats) -> bool:
    """Whether the set that these tiles are from has a painted bar between the halves."""
    bodies = colours[:, :, BODY].mean(1)  # tiles x BGR
    columns = np.median(crops[:, _BAR_ROWS, _BAR_COLUMNS], axis=1)  # tiles x columns x BGR
    bar_contrasts = np.abs(columns - bodies[:, None]).max((1, 2))
    pip_contrasts = np.abs(colours[:, :, MARKS] - colours[:, :, BODY]).max((1, 2))
    return bool(np.median(bar_contrasts) > _PAINTED * np.median(pip_contrasts))


def lone_slab_doubts(pyramid: Pyramid, tiles: Floats, body: Floats) -> list[Doubt]:
    """A doubt about the one unread thing of a tile's shape and the set's `body` colour. Several are a boneyard."""
    image, to_picture = pyramid.region(pyramid.whole, _HALF / float(np.median(half_size(tiles))))
    unlikeness = np.linalg.norm(image - body.astype(np.float32), axis=2)
    is_of_the_set = (unlikeness < _OF_THE_SET * np.median(unlikeness)).astype(np.uint8)
    for outline in transformed(tiles, np.linalg.inv(to_picture)):
        cv2.fillConvexPoly(is_of_the_set, np.rint(on_tile(outline, _WITH_SIDES)).astype(np.int32), (0,))
    solid = cv2.morphologyEx(is_of_the_set, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    slabs = [contour for contour in contours if _is_a_slab(contour)]
    if len(slabs) != 1:
        return []
    middle, _, _ = cv2.minAreaRect(slabs[0])
    x, y = transformed(np.array(middle), to_picture).tolist()
    return [Doubt(DoubtKind.MISSED, at=(x, y), chance=_CHANCE)]


def _is_a_slab(contour: Floats) -> bool:
    _, sides, _ = cv2.minAreaRect(contour)
    width, length = sorted(side + 1 for side in sides)  # a contour runs through the middles of the outer pixels
    has_the_size = _LEAST_AREA < width * length / _HALF**2 < _MOST_AREA
    has_the_proportions = _LEAST_LENGTH < length / width < _MOST_LENGTH
    is_a_rectangle = cv2.contourArea(contour) > _LEAST_FILL * np.prod(sides)
    return bool(has_the_size and has_the_proportions and is_a_rectangle)
