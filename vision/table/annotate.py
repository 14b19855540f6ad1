"""Draws a reading on its picture."""

from collections.abc import Collection

import cv2
import numpy as np

from vision.arrays import Image
from vision.geometry import HALF_CENTRES, on_tile
from vision.reading import Reading, SeenTile

Colour = tuple[int, int, int]  # blue, green, red

_GREEN: Colour = (80, 200, 60)
_AMBER: Colour = (0, 190, 255)
_RED: Colour = (50, 50, 240)
_BLACK: Colour = (0, 0, 0)


def annotate(image: Image, reading: Reading, faulty: Collection[int] = ()) -> Image:
    """A copy of the image with each tile outlined and numbered, and each doubtful place ringed.

    `image` may be a reduced copy of the picture that was read. `faulty` are indexes of tiles to mark in red.
    """
    drawn = image.copy()
    scale = image.shape[1] / reading.size[0]
    for index, tile in enumerate(reading.tiles):
        if index in faulty:
            _draw_tile(drawn, tile, scale, _RED, "!")
        elif tile.sure:
            _draw_tile(drawn, tile, scale, _GREEN, "")
        else:
            _draw_tile(drawn, tile, scale, _AMBER, "?")
    radius = max(image.shape) // 30
    for doubt in reading.doubts:
        if doubt.at:
            x, y = doubt.at
            cv2.circle(drawn, (int(x * scale), int(y * scale)), radius, _AMBER, 3, cv2.LINE_AA)
    return drawn


def _draw_tile(image: Image, tile: SeenTile, scale: float, colour: Colour, mark: str) -> None:
    outline = tile.outline * scale
    half = tile.half * scale
    thickness = max(2, int(half / 22))
    cv2.polylines(image, [outline.astype(np.int32)], True, colour, thickness, cv2.LINE_AA)
    font_scale = max(0.4, half / 75)
    for value, (x, y) in zip(tile.pips, on_tile(outline, HALF_CENTRES), strict=True):
        text = f"{value}{mark}"
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, font_scale, 2)
        left = int(x - width / 2)
        base = int(y + height / 2)
        cv2.rectangle(image, (left - 2, base + 3), (left + width + 2, base - height - 2), colour, -1)
        cv2.putText(image, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, font_scale, _BLACK, 2, cv2.LINE_AA)
