"""What a drawn table is made of. A front scales it to the room that it has, and paints it in order.

Lengths are in widths of a full-sized tile, from the top left. Colours are written as in CSS, and suit both themes.
"""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]
_LETTER_WIDTH, _WIDE_LETTER_WIDTH = 0.6, 1.0  # of the size, in bold, and on the safe side
_MOST_SHRINKING = 0.75


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: Point, width: float, height: float) -> "Box":
        x, y = middle
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def holding(cls, boxes: "list[Box]") -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return ((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


@dataclass(frozen=True)
class Patch:
    """A box of one colour, with round corners."""

    box: Box
    radius: float
    colour: str


@dataclass(frozen=True)
class SceneTile:
    pips: tuple[int, int]  # the first is at the left, or at the top
    at: Point  # its middle
    is_upright: bool
    half: float  # the side of a half

    @property
    def box(self) -> Box:
        sides = (self.half, 2 * self.half)
        return Box.around(self.at, *(sides if self.is_upright else sides[::-1]))


@dataclass(frozen=True)
class Caption:
    """A line of bold text."""

    text: str
    at: Point  # its middle
    size: float
    colour: str

    @classmethod
    def within(cls, width: float, text: str, at: Point, size: float, colour: str) -> "Caption":
        """Smaller, and then shorter, if the text would be wider than that."""
        size = max(size * _MOST_SHRINKING, min(size, width / max(1, width_of(text))))
        shown = text
        while text and width_of(shown) * size > width + 0.01:
            text = text[:-1].rstrip()
            shown = text + "…"
        return cls(shown, at, size, colour)


@dataclass(frozen=True)
class Scene:
    size: Point
    patches: tuple[Patch, ...]
    tiles: tuple[SceneTile, ...]
    captions: tuple[Caption, ...]
    has_numerals: bool = False  # in place of pips


def width_of(text: str) -> float:
    """About how wide a text is, in sizes of its letters. Each front has its own fonts, so none can be asked."""
    return sum(_width_of_a_letter(letter) for letter in text)


def _width_of_a_letter(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw…":
        return _WIDE_LETTER_WIDTH
    return _LETTER_WIDTH / 2 if letter in " ijlí" else _LETTER_WIDTH
