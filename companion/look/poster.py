"""A result as a picture to share."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageColor, ImageDraw

from companion.look import lettering
from companion.look.palettes import DARK, INK, IVORY, PIPS
from vision.pips import PATTERNS

_WIDTH, _MARGIN, _HEAD, _ROW, _GAP, _FOOT = 1080, 64, 250, 150, 18, 170


@dataclass(frozen=True)
class Row:
    name: str
    number: str
    note: str = ""
    is_first: bool = False


def poster(title: str, subtitle: str, rows: Sequence[Row]) -> bytes:
    """A PNG."""
    height = _HEAD + len(rows) * (_ROW + _GAP) + _FOOT
    image, room = Image.new("RGBA", (_WIDTH, height), DARK.background), _WIDTH - 2 * _MARGIN

    def write(x: float, y: float, text: str, size: int, colour: str, width: float, is_bold: bool = True) -> None:
        """Smaller, and then shortened, if it must be."""
        fitted = max(size * 2 // 3, min(size, int(size * width / max(1, lettering.width_of(text, size, is_bold))) - 1))
        shown = lettering.shortened(text, fitted, width, is_bold)
        lettering.draw(image, (x, y + (size - fitted) / 2), shown, fitted, ImageColor.getrgb(colour), is_bold)

    write(_MARGIN, 64, title, 72, DARK.text, room)
    write(_MARGIN, 160, subtitle, 40, DARK.muted, room, False)
    for place, row in enumerate(rows):
        top = _HEAD + place * (_ROW + _GAP)
        fill, ink, muted = (DARK.accent, INK, INK) if row.is_first else (DARK.card, DARK.text, DARK.muted)
        ImageDraw.Draw(image).rounded_rectangle((_MARGIN, top, _WIDTH - _MARGIN, top + _ROW), 32, fill)
        digits = lettering.width_of(row.number, 96, True)
        write(_WIDTH - _MARGIN - 36 - digits, top + 18, row.number, 96, ink, digits + 4)
        write(_MARGIN + 36, top + (18 if row.note else 40), row.name, 58, ink, room - digits - 108)
        write(_MARGIN + 36, top + 90, row.note, 34, muted, room - digits - 108, False)
    _draw_tile(ImageDraw.Draw(image), _MARGIN, height - 116, 60)
    write(_MARGIN + 144, height - 108, "Domino Companion", 38, DARK.muted, room, False)
    file = io.BytesIO()
    image.convert("RGB").save(file, "PNG")
    return file.getvalue()


def _draw_tile(pen: ImageDraw.ImageDraw, left: int, top: int, half: int) -> None:
    pen.rounded_rectangle((left, top, left + 2 * half, top + half), half / 7, IVORY)
    pen.line((left + half, top + half * 0.12, left + half, top + half * 0.88), INK, 3)
    for place, value in enumerate((5, 3)):
        for along, across in PATTERNS[value][0]:
            pen.circle((left + half * (place + 0.5 + along * 0.27), top + half * (0.5 + across * 0.27)), 6, PIPS[value])
