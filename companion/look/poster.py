"""A result as a picture to share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Protocol

from companion.look.palettes import DARK, INK, IVORY, PIPS
from vision.pips import PATTERNS

_WIDTH, _MARGIN, _HEAD, _ROW, _GAP, _FOOT = 1080, 64, 250, 150, 18, 170
_HEADING = 84
_PIP = 6  # its radius


@dataclass(frozen=True)
class PosterRow:
    """With no number, it is a heading."""

    name: str
    number: str
    note: str = ""
    is_first: bool = False


class Canvas(Protocol):
    """Pillow's, or a browser's. Colours are written as in CSS."""

    def width_of(self, text: str, size: int, is_bold: bool) -> float: ...

    def write(self, left: float, top: float, text: str, size: int, colour: str, is_bold: bool) -> None: ...

    def fill(self, left: float, top: float, right: float, bottom: float, radius: float, colour: str) -> None:
        """A box with round corners."""

    def png(self) -> bytes: ...


NewCanvas = Callable[[int, int], Canvas]  # from a width and a height


def poster(title: str, subtitle: str, rows: Sequence[PosterRow], new_canvas: NewCanvas | None = None) -> bytes:
    """A PNG, drawn by Pillow unless the platform has a canvas of its own."""
    if new_canvas is None:
        from companion.look.lettering import PillowCanvas

        new_canvas = PillowCanvas
    *tops, bottom = accumulate((_ROW + _GAP if row.number else _HEADING for row in rows), initial=_HEAD)
    height = bottom + _FOOT
    canvas, room = new_canvas(_WIDTH, height), _WIDTH - 2 * _MARGIN

    def write(x: float, y: float, text: str, size: int, colour: str, width: float, is_bold: bool = True) -> None:
        """Smaller, and then shortened, if it must be."""
        fitted = max(size * 2 // 3, min(size, int(size * width / max(1, canvas.width_of(text, size, is_bold))) - 1))
        shown = text
        while text and canvas.width_of(shown, fitted, is_bold) > width:
            text = text[:-1]
            shown = text + "…"
        canvas.write(x, y + (size - fitted) / 2, shown, fitted, colour, is_bold)

    canvas.fill(0, 0, _WIDTH, height, 0, DARK.background)
    write(_MARGIN, 64, title, 72, DARK.text, room)
    write(_MARGIN, 160, subtitle, 40, DARK.muted, room, False)
    for top, row in zip(tops, rows, strict=True):
        if not row.number:
            write(_MARGIN, top + 16, row.name, 46, DARK.muted, room)
            continue
        fill, ink, muted = (DARK.accent, INK, INK) if row.is_first else (DARK.card, DARK.text, DARK.muted)
        canvas.fill(_MARGIN, top, _WIDTH - _MARGIN, top + _ROW, 32, fill)
        digits = canvas.width_of(row.number, 96, True)
        write(_WIDTH - _MARGIN - 36 - digits, top + 18, row.number, 96, ink, digits + 4)
        write(_MARGIN + 36, top + (18 if row.note else 40), row.name, 58, ink, room - digits - 108)
        write(_MARGIN + 36, top + 90, row.note, 34, muted, room - digits - 108, False)
    _draw_tile(canvas, _MARGIN, height - 116, 60)
    write(_MARGIN + 144, height - 108, "Domino Companion", 38, DARK.muted, room, False)
    return canvas.png()


def _draw_tile(canvas: Canvas, left: int, top: int, half: int) -> None:
    canvas.fill(left, top, left + 2 * half, top + half, half / 7, IVORY)
    canvas.fill(left + half - 1, top + half * 0.12, left + half + 1, top + half * 0.88, 0, INK)
    for place, value in enumerate((5, 3)):
        for along, across in PATTERNS[value][0]:
            x, y = left + half * (place + 0.5 + along * 0.27), top + half * (0.5 + across * 0.27)
            canvas.fill(x - _PIP, y - _PIP, x + _PIP, y + _PIP, _PIP, PIPS[value])
