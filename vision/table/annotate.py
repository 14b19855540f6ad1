"""Draws a reading on its picture."""

from collections.abc import Collection

import cv2
import numpy as np

from vision.arrays import Image
from vision.geometry import on_tile
from vision.reading import Reading

_SURE, _UNSURE, _FAULT = (80, 200, 60), (0, 190, 255), (50, 50, 240)


def annotate(image: Image, reading: Reading, faulty: Collection[int] = ()) -> Image:
    """`image` may be a reduced copy of the picture that was read."""
    drawn, scale = image.copy(), image.shape[1] / reading.size[0]
    for index, tile in enumerate(reading.tiles):
        outline, half = tile.outline * scale, tile.half * scale
        colour, mark = (_FAULT, "!") if index in faulty else (_SURE, "") if tile.sure else (_UNSURE, "?")
        cv2.polylines(drawn, [outline.astype(np.int32)], True, colour, max(2, int(half / 22)), cv2.LINE_AA)
        for value, place in zip(tile.pips, on_tile(outline, np.array([[-0.5, 0], [0.5, 0]])), strict=True):
            text, size = f"{value}{mark}", max(0.4, half / 75)
            (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, 2)
            left, base = int(place[0] - width / 2), int(place[1] + height / 2)
            cv2.rectangle(drawn, (left - 2, base + 3), (left + width + 2, base - height - 2), colour, -1)
            cv2.putText(drawn, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, size, (0, 0, 0), 2, cv2.LINE_AA)
    for x, y in (doubt.at for doubt in reading.doubts if doubt.at):
        cv2.circle(drawn, (int(x * scale), int(y * scale)), max(image.shape) // 30, _UNSURE, 3, cv2.LINE_AA)
    return drawn
