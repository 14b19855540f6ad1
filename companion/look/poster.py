"""A result as a picture to share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Protocol

from companion.look.palettes import DARK, INK, IVORY, PIPS
from vision.pips import PATTERNS

# All in pixels.
_WIDTH = 1080
_MARGIN = 64
_ROOM = _WIDTH - 2 * _MARGIN
_HEAD_HEIGHT, _FOOT_HEIGHT = 250, 170
_HEADING_HEIGHT = 84
_CARD_HEIGHT, _CARD_GAP, _CARD_PADDING, _CARD_RADIUS = 150, 18, 36, 32
_NUMBER_SIZE = 96
_PIP_RADIUS = 6
_EMBLEM = (5, 3)  # the tile at the foot


@dataclass(frozen=True)
class PosterRow:
    """A side and its result; or, with no number, a heading."""

    name: str
    number: str
    note: str = ""
    is_first: bool = False


class Canvas(Protocol):
    """What a poster is drawn on: Pillow's canvas, or a browser's. Colours are written as in CSS."""

    def width_of(self, text: str, size: int, is_bold: bool) -> float: ...

    def write(self, left: float, top: float, text: str, size: int, colour: str, is_bold: bool) -> None: ...

    def fill(self, left: float, top: float, right: float, bottom: float, radius: float, colour: str) -> None:
        """Paints a box with round corners."""

    def png(self) -> bytes: ...


NewCanvas = Callable[[int, int], Canvas]  # from a width and a height


def poster(title: str, subtitle: str, rows: Sequence[PosterRow], new_canvas: NewCanvas | None = None) -> bytes:
    """A result as a PNG, drawn by Pillow unless the platform has a canvas of its own."""
    if new_canvas is None:
        from companion.look.lettering import PillowCanvas  # a browser has no Pillow

        new_canvas = PillowCanvas
    *tops, bottom = accumulate(map(_height_of, rows), initial=_HEAD_HEIGHT)
    height = bottom + _FOOT_HEIGHT
    canvas = new_canvas(_WIDTH, height)
    canvas.fill(0, 0, _WIDTH, height, radius=0, colour=DARK.background)
    _write(canvas, title, _MARGIN, top=64, size=72, colour=DARK.text)
    _write(canvas, subtitle, _MARGIN, top=160, size=40, colour=DARK.muted, is_bold=False)
    for top, row in zip(tops, rows, strict=True):
        if row.number:
            _draw_card(canvas, row, top)
        else:
            _write(canvas, row.name, _MARGIN, top=top + 16, size=46, colour=DARK.muted)
    _draw_tile(canvas, _MARGIN, top=height - 116, half=60)
    _write(canvas, "Domino Companion", _MARGIN + 144, top=height - 108, size=38, colour=DARK.muted, is_bold=False)
    return canvas.png()


def _height_of(row: PosterRow) -> int:
    return _CARD_HEIGHT + _CARD_GAP if row.number else _HEADING_HEIGHT


def _write(
    canvas: Canvas,
    text: str,
    left: float,
    top: float,
    size: int,
    colour: str,
    room: float = _ROOM,
    is_bold: bool = True,
) -> None:
    """Writes a line within a width: smaller by up to a third, and then shortened, if it must be."""
    full_width = max(1, canvas.width_of(text, size, is_bold))
    fitting_size = int(size * room / full_width) - 1
    fitted_size = max(size * 2 // 3, min(size, fitting_size))
    shown = text
    while text and canvas.width_of(shown, fitted_size, is_bold) > room:
        text = text[:-1]
        shown = text + "…"
    canvas.write(left, top + (size - fitted_size) / 2, shown, fitted_size, colour, is_bold)


def _draw_card(canvas: Canvas, row: PosterRow, top: int) -> None:
    if row.is_first:
        fill, ink, muted = DARK.accent, INK, INK
    else:
        fill, ink, muted = DARK.card, DARK.text, DARK.muted
    right = _WIDTH - _MARGIN
    canvas.fill(_MARGIN, top, right, top + _CARD_HEIGHT, _CARD_RADIUS, fill)
    number_width = canvas.width_of(row.number, _NUMBER_SIZE, True)
    number_left = right - _CARD_PADDING - number_width
    _write(canvas, row.number, number_left, top=top + 18, size=_NUMBER_SIZE, colour=ink, room=number_width + 4)
    left = _MARGIN + _CARD_PADDING
    room = _ROOM - number_width - 3 * _CARD_PADDING
    name_top = top + 18 if row.note else top + 40
    _write(canvas, row.name, left, top=name_top, size=58, colour=ink, room=room)
    _write(canvas, row.note, left, top=top + 90, size=34, colour=muted, room=room, is_bold=False)


def _draw_tile(canvas: Canvas, left: int, top: int, half: int) -> None:
    canvas.fill(left, top, left + 2 * half, top + half, half / 7, IVORY)
    bar = left + half
    bar_inset = half * 0.12
    canvas.fill(bar - 1, top + bar_inset, bar + 1, top + half - bar_inset, 0, INK)
    reach = 0.27  # of a half's side, from its middle to its outer pips
    radius = _PIP_RADIUS
    for place, value in enumerate(_EMBLEM):
        for along, across in PATTERNS[value][0]:
            x = left + half * (place + 0.5 + along * reach)
            y = top + half * (0.5 + across * reach)
            canvas.fill(x - radius, y - radius, x + radius, y + radius, radius, PIPS[value])
