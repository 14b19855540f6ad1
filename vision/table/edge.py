"""Finds the edge of the table in a picture, by its colour. It needs no tile, and shows nothing of one."""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.table.masking import shrunk

_SIDE = 80  # pixels
_GRAIN = 7  # pixels; what is smaller lies on the table, as a tile does
# From the colour in the middle of the picture, within which a pixel is of the table.
_SAME_HUE = 0.07  # in each channel's share of the light
_SAME_LIGHT = 0.75  # in its logarithm, which a shadow or a lamp changes far more
_LEAST_SHARE = 0.15  # of the picture
_LEAST_FILLED = 0.7  # the share of its outline that a table's colour fills; a pattern fills less
_STRAIGHT = 1.0  # pixels by which an edge may bend and be drawn straight


def table_edge(image: Image) -> Floats | None:
    """The outline of as much of the table as shows, in shares of the picture's sides: corners x 2.

    None if the middle of the picture is not of one colour.
    """
    small = cv2.medianBlur(shrunk(image, _SIDE), _GRAIN)
    height, width = small.shape[:2]
    lifted = small.astype(np.float32) + 8  # so that the noise in black has no hue
    light = lifted.sum(2, keepdims=True)
    looks = np.concatenate([lifted / light / _SAME_HUE, np.log(light) / _SAME_LIGHT], 2)  # height x width x 4
    middle = looks[height // 4 : -height // 4, width // 4 : -width // 4].reshape(-1, 4)
    is_alike = np.abs(looks - np.median(middle, 0)).max(2) < 1
    is_table = cv2.morphologyEx(is_alike.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    regions, _ = cv2.findContours(is_table, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    largest = max(regions, key=cv2.contourArea, default=None)
    if largest is None or cv2.contourArea(largest) < _LEAST_SHARE * width * height:
        return None
    hull = cv2.convexHull(largest)
    if cv2.contourArea(largest) < _LEAST_FILLED * cv2.contourArea(hull):
        return None
    corners = cv2.approxPolyDP(hull, _STRAIGHT, True).reshape(-1, 2)
    return np.asarray(corners / (width - 1, height - 1))
