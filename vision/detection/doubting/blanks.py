"""Of stage five: in a set with no painted bar, the 0-0 is a bare slab. To the networks it is a back."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.geometry import UNIT_TILE, half_size, on_tile, transformed
from vision.reading import Doubt, DoubtKind

_PAINTED = 0.3  # a bar's contrast, against that of the pips
_HALF = 8  # pixels, at which the picture is searched
_OF_THE_SET = 0.3  # how far a colour may be from the set's, as a share of how far the table's is
_WITH_SIDES = UNIT_TILE * (1.1, 1.2)
_AREA, _LENGTH, _FILL = (1.3, 3.2), (1.5, 2.6), 0.8  # of a slab: in halves; in its widths; of its rectangle
_CHANCE = 0.6


def has_painted_bars(crops: Image, colours: Floats) -> bool:
    """Of the set that these tiles are from."""
    middle = tensors.CROP_WIDTH // 2
    columns = np.median(crops[:, 20:44, middle - 5 : middle + 5], axis=1)  # tiles x columns x 3
    bars = np.abs(columns - colours[:, :, 0].mean(1)[:, None]).max((1, 2))
    pips = np.abs(colours[:, :, 1] - colours[:, :, 0]).max((1, 2))
    return bool(np.median(bars) > _PAINTED * np.median(pips))


def lone_slabs(pyramid: Pyramid, tiles: Floats, body: Floats) -> Iterator[Doubt]:
    """The one thing of a tile's shape and of the set's `body` colour that was not read. Several are a boneyard."""
    image, to_picture = pyramid.region(pyramid.whole, _HALF / float(np.median(half_size(tiles))))
    unlikeness = np.linalg.norm(image - body.astype(np.float32), axis=2)
    is_of_the_set = (unlikeness < _OF_THE_SET * np.median(unlikeness)).astype(np.uint8)
    for outline in transformed(tiles, np.linalg.inv(to_picture)):
        cv2.fillConvexPoly(is_of_the_set, np.rint(on_tile(outline, _WITH_SIDES)).astype(np.int32), (0,))
    solid = cv2.morphologyEx(is_of_the_set, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    slabs = []
    for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        middle, sides, _angle = cv2.minAreaRect(contour)
        width, length = sorted(side + 1 for side in sides)
        has_the_size = _AREA[0] < width * length / _HALF**2 < _AREA[1]
        has_the_shape = _LENGTH[0] < length / width < _LENGTH[1] and cv2.contourArea(contour) > _FILL * np.prod(sides)
        if has_the_size and has_the_shape:
            slabs.append(transformed(np.array(middle), to_picture))
    if len(slabs) == 1:
        x, y = slabs[0].tolist()
        yield Doubt(DoubtKind.MISSED, at=(x, y), chance=_CHANCE)
