"""Draws a line of text in as many fonts as its letters need."""

import io
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw, ImageFont

from companion.look import fonts

Colour = tuple[int, ...]
BASELINE, LINE_HEIGHT = 0.93, 1.18  # as shares of the size, as Roboto has them
_LAYER_HEIGHT = 1.6  # of the size: room for the deepest tails of any script
_FROM_THE_RIGHT = ("R", "AL")  # Unicode's directions for Hebrew letters and Arabic ones


@dataclass(frozen=True)
class _Run:
    """A stretch of a line that is drawn in one font."""

    text: str
    font: ImageFont.FreeTypeFont
    scale: float  # for a font that has one size only

    @property
    def width(self) -> float:
        return float(self.font.getlength(self.text)) * self.scale

    def drawn(self, colour: Colour) -> Image.Image:
        """Its letters, on a transparent layer of their own colour, against which their edges do not darken."""
        font_size = self.font.size
        width = round(self.width / self.scale + font_size)
        height = round(font_size * _LAYER_HEIGHT)
        layer = Image.new("RGBA", (width, height), (*colour[:3], 0))
        pen = ImageDraw.Draw(layer)
        pen.text((0, font_size * BASELINE), self.text, colour, self.font, anchor="ls", embedded_color=True)
        if self.scale == 1:
            return layer
        return layer.resize((round(width * self.scale), round(height * self.scale)), Image.Resampling.LANCZOS)


def width_of(text: str, size: int, is_bold: bool = False) -> int:
    """The width of a line, in pixels."""
    return round(sum(run.width for run in _runs(text, size, is_bold)))


def draw(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: Colour, is_bold: bool = False
) -> None:
    """Writes a line on an RGBA image, with its top left corner `at` that point."""
    left, top = at
    for run in _runs(text, size, is_bold):
        corner = (max(0, round(left)), max(0, round(top)))
        image.alpha_composite(run.drawn(colour), corner)
        left += run.width


class PillowCanvas:
    """What a poster is drawn on, outside a browser."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width, height))

    def width_of(self, text: str, size: int, is_bold: bool) -> float:
        return width_of(text, size, is_bold)

    def write(self, left: float, top: float, text: str, size: int, colour: str, is_bold: bool) -> None:
        draw(self._image, (left, top), text, size, ImageColor.getrgb(colour), is_bold)

    def fill(self, left: float, top: float, right: float, bottom: float, radius: float, colour: str) -> None:
        ImageDraw.Draw(self._image).rounded_rectangle((left, top, right, bottom), radius, colour)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.convert("RGB").save(file, "PNG")
        return file.getvalue()


@lru_cache(512)
def _runs(text: str, size: int, is_bold: bool) -> list[_Run]:
    runs = []
    for fallback, piece in _split_by_font(text):
        if font := fonts.load(fallback or fonts.roboto(is_bold), size):
            runs.append(_Run(_in_drawing_order(piece, font), font, size / font.size))
    return runs


def _split_by_font(text: str) -> list[tuple[str | None, str]]:
    """The stretches of a line, each with the path of its system font, or with None for Roboto."""
    pieces: list[tuple[str | None, str]] = []
    for letter, next_letter in pairwise(text + " "):
        if pieces and _continues(pieces[-1][0], letter, next_letter):
            fallback, piece = pieces.pop()
            pieces.append((fallback, piece + letter))
        else:
            pieces.append((fonts.fallback_for(letter), letter))
    return pieces


def _continues(fallback: str | None, letter: str, next_letter: str) -> bool:
    """Whether a letter joins the stretch before it, which is drawn in that font."""
    if fonts.is_attached(letter) or fonts.fallback_for(letter) == fallback:
        return True
    # A space between two words of one script stays with them, so that they keep their order.
    return letter == " " and fonts.fallback_for(next_letter) == fallback


def _in_drawing_order(text: str, font: ImageFont.FreeTypeFont) -> str:
    """A stretch as Pillow must be given it. Without Raqm, Pillow neither joins letters nor writes from the right."""
    runs_from_the_right = any(unicodedata.bidirectional(letter) in _FROM_THE_RIGHT for letter in text)
    if not runs_from_the_right or font.layout_engine == ImageFont.Layout.RAQM:
        return text
    # The first screen must not wait for these, and most never need them.
    from arabic_reshaper import reshape
    from bidi.algorithm import get_display

    # python-bidi refuses some invisible marks, such as those that a phone puts round a copied name.
    visible = "".join(filter(str.isprintable, reshape(text)))
    return str(get_display(visible))
