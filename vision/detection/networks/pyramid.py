"""One picture at any smaller size, without aliasing."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.reading import Edge

Box = tuple[float, float, float, float]  # left, top, right, bottom


def enlargement(gain: float) -> Floats:
    """From a picture's pixels to those of the same picture, `gain` times as large."""
    return np.array([[gain, 0, (gain - 1) / 2], [0, gain, (gain - 1) / 2], [0, 0, 1]])


class Pyramid:
    def __init__(self, image: Image) -> None:
        self._levels = [image]
        height, width = image.shape[:2]
        self.whole: Box = (0, 0, width, height)
        # A strip of a picture is sized by its long side, or it would come out enormous.
        self.side = max(math.sqrt(width * height), max(width, height) / 2.5)

    @cached_property
    def mean_colour(self) -> tuple[float, ...]:
        return tuple(cv2.mean(self.level(self.side / 64)[0]))

    def around(self, points: Floats, margin: float) -> Box:
        (left, top), (right, bottom) = np.clip([points.min(0) - margin, points.max(0) + margin], 0, self.whole[2:])
        return (left, top, right, bottom)

    def at(self, points: Floats) -> Image:
        columns, rows = np.clip(np.rint(points), 0, np.subtract(self.whole[2:], 1)).astype(int).T
        return self._levels[0][rows, columns]

    def edge_within(self, distance: float, points: Floats) -> Edge | None:
        """The picture's edge that the points come nearest to, if they come nearer than this."""
        margins = np.concatenate([points.min(0), np.subtract(self.whole[2:], 1) - points.max(0)])
        return list(Edge)[int(margins.argmin())] if margins.min() < distance else None

    def level(self, reduction: float) -> tuple[Image, int]:
        """The smallest halving that is reduced by no more than `reduction`, and its own factor."""
        index = max(0, int(math.log2(max(reduction, 1e-6))))
        while len(self._levels) <= index and min(self._levels[-1].shape[:2]) >= 2:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        index = min(index, len(self._levels) - 1)
        return self._levels[index], 1 << index

    def region(self, box: Box, zoom: float) -> tuple[Image, Floats]:
        """The box at `zoom`, and the matrix from its pixels to the picture's."""
        image, factor = self.level(1 / zoom)
        left, top = (max(0, int(edge / factor)) for edge in box[:2])
        part = image[top : max(top + 1, math.ceil(box[3] / factor)), left : max(left + 1, math.ceil(box[2] / factor))]
        size = np.maximum(1, np.rint(np.array(part.shape[1::-1]) * factor * zoom)).astype(int)
        step_x, step_y = np.array(part.shape[1::-1]) * factor / size
        to_picture = np.array(
            [[step_x, 0, left * factor + (step_x - 1) / 2], [0, step_y, top * factor + (step_y - 1) / 2], [0, 0, 1]]
        )
        return cv2.resize(part, size.tolist()), to_picture

    def seen_through(self, to_picture: Floats, reduction: float) -> tuple[Image, Floats]:
        """The level to sample at that reduction, and `to_picture` made to lead to it."""
        image, factor = self.level(reduction)
        return image, enlargement(1 / factor) @ to_picture
