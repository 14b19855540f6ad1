"""Numerals, letters and ornaments, stamped from a font."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.synthetic.painting.noise import Colour, veiled

_SIZE = 72  # pixels of the font from which every stamp is scaled


class SixMark(StrEnum):
    """How a maker tells 6 from 9."""

    NONE = "none"
    UNDERLINE = "underline"
    STOP = "stop"
    DOT_BELOW = "dot-below"


@dataclass(frozen=True)
class Numerals:
    """How a set prints its values as figures."""

    font: str | None = None  # a file's name among the system's fonts; None for Pillow's own
    height: float = 0.55  # in tile widths, mark included
    stretch: float = 1.0
    weight: int = 0  # pixels added to each stroke, at the font's size
    turns: tuple[int, int] = (0, 0)  # quarter turns on each half
    mark: SixMark = SixMark.UNDERLINE
    marks_all: bool = False
    has_blanks: bool = False  # a zero is left bare
    is_reversed: bool = False  # the figure is left bare in a painted disc


@cache
def glyph(font: str | None, text: str, weight: int = 0, mark: SixMark = SixMark.NONE) -> Image:
    """A mask of this text, with its mark, cropped to the ink."""
    # A browser has no Pillow, and the demo that it renders has no numerals.
    from PIL import Image as Pillow
    from PIL import ImageDraw, ImageFont

    typeface = ImageFont.truetype(font, _SIZE) if font else ImageFont.load_default(_SIZE)
    sheet = Pillow.new("L", (_SIZE * (len(text) + 2), _SIZE * 3))
    pen = ImageDraw.Draw(sheet)
    pen.text((_SIZE / 2, _SIZE / 2), text, 255, typeface, stroke_width=weight)
    left, _, right, bottom = sheet.getbbox() or (0, 0, 1, 1)
    stroke = 5 + weight
    if mark is SixMark.UNDERLINE:
        pen.rectangle((left, bottom + 5, right, bottom + 5 + stroke), 255)
    elif mark is SixMark.STOP:
        pen.circle((right + 3 + stroke, bottom - stroke), stroke + 1, 255)
    elif mark is SixMark.DOT_BELOW:
        pen.circle(((left + right) / 2, bottom + 4 + stroke), stroke + 1, 255)
    return np.asarray(sheet.crop(sheet.getbbox() or (0, 0, 1, 1)))


def stamp(image: Image, mask: Image, middle: Floats, size: tuple[float, float], degrees: float, colour: Colour) -> None:
    """Prints a mask at `size` pixels (width, height), in place."""
    width, height = (max(1, round(length)) for length in size)
    small = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    centre = ((width - 1) / 2, (height - 1) / 2)
    placing: Floats = cv2.getRotationMatrix2D(centre, degrees, 1)
    placing[:, 2] += middle - centre
    image[:] = veiled(image, colour, cv2.warpAffine(small, placing, image.shape[1::-1]) / 255)
