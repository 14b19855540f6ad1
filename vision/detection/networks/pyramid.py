"""One picture at any smaller size, without aliasing."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.reading import Edge

Box = tuple[float, float, float, float]  # left, top, right, bottom

_LONGEST_SHAPE = 2.5  # a picture's long side against its `side`, at most: a strip would otherwise be enlarged hugely
_THUMBNAIL = 64  # pixels a side, which is enough for a mean colour


def enlargement(gain: float) -> Floats:
    """The homography from a picture's pixels to those of the same picture, `gain` times as large."""
    shift = (gain - 1) / 2  # a pixel's coordinates are those of its middle
    return np.array([[gain, 0, shift], [0, gain, shift], [0, 0, 1]])


class Pyramid:
    """A picture and its halvings, each made when it is first needed."""

    def __init__(self, image: Image) -> None:
        self._levels = [image]
        height, width = image.shape[:2]
        self.size = (width, height)
        self.whole: Box = (0, 0, width, height)
        self.side = max(math.sqrt(width * height), max(width, height) / _LONGEST_SHAPE)  # as if it were square

    @cached_property
    def mean_colour(self) -> tuple[float, ...]:
        thumbnail, _ = self.level(self.side / _THUMBNAIL)
        return tuple(cv2.mean(thumbnail))

    def around(self, points: Floats, margin: float) -> Box:
        """The box that holds the points with a margin, as far as the picture goes."""
        left, top = np.clip(points.min(0) - margin, 0, self.size)
        right, bottom = np.clip(points.max(0) + margin, 0, self.size)
        return (left, top, right, bottom)

    def colours_at(self, points: Floats) -> Image:
        """The colour of the nearest pixel to each point: points x BGR."""
        last_pixel = np.subtract(self.size, 1)
        columns, rows = np.clip(np.rint(points), 0, last_pixel).astype(int).T
        return self._levels[0][rows, columns]

    def edge_within(self, distance: float, points: Floats) -> Edge | None:
        """The picture's edge that the points come nearest to, if they come nearer than this."""
        last_pixel = np.subtract(self.size, 1)
        margins = np.concatenate([points.min(0), last_pixel - points.max(0)])  # in the order of Edge
        if margins.min() < distance:
            return list(Edge)[int(margins.argmin())]
        return None

    def level(self, reduction: float) -> tuple[Image, int]:
        """The smallest halving that is reduced by no more than `reduction`, and its own factor."""
        halvings = max(0, int(math.log2(max(reduction, 1e-6))))
        while len(self._levels) <= halvings and min(self._levels[-1].shape[:2]) >= 2:
            self._levels.append(_halved(self._levels[-1]))
        halvings = min(halvings, len(self._levels) - 1)
        return self._levels[halvings], 2**halvings

    def region(self, box: Box, zoom: float) -> tuple[Image, Floats]:
        """The box at `zoom`, and the homography from its pixels to the picture's."""
        image, factor = self.level(1 / zoom)
        left = max(0, int(box[0] / factor))
        top = max(0, int(box[1] / factor))
        right = max(left + 1, math.ceil(box[2] / factor))
        bottom = max(top + 1, math.ceil(box[3] / factor))
        part = image[top:bottom, left:right]
        size_in_picture = np.array(size_of(part)) * factor
        size = np.maximum(1, np.rint(size_in_picture * zoom)).astype(int)
        step_x, step_y = size_in_picture / size
        shift_x = left * factor + (step_x - 1) / 2
        shift_y = top * factor + (step_y - 1) / 2
        to_picture = np.array([[step_x, 0, shift_x], [0, step_y, shift_y], [0, 0, 1]])
        return cv2.resize(part, size.tolist()), to_picture

    def seen_through(self, to_picture: Floats, reduction: float) -> tuple[Image, Floats]:
        """The level to sample at that reduction, and `to_picture` made to lead to it."""
        image, factor = self.level(reduction)
        return image, enlargement(1 / factor) @ to_picture


def size_of(image: Image) -> tuple[int, int]:
    """The width and height of a picture or a map, in the order that OpenCV and points have them."""
    height, width = image.shape[:2]
    return width, height


def _halved(image: Image) -> Image:
    width, height = size_of(image)
    even = image[: height // 2 * 2, : width // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
