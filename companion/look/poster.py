"""A result as a picture to share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Protocol

from companion.look.palettes import DARK, INK, IVORY, PIPS
from companion.look.table.scene import Box, Scene, SceneTile
from vision.pips import PATTERNS

# All in pixels.
_WIDTH = 1080
_MARGIN = 64
_ROOM = _WIDTH - 2 * _MARGIN
_HEAD_HEIGHT, _FOOT_HEIGHT = 250, 170
_HEADING_HEIGHT = 84
_CARD_HEIGHT, _CARD_GAP, _CARD_PADDING, _CARD_RADIUS = 150, 18, 36, 32
_NUMBER_SIZE = 96
_STORY_SIZE, _STORY_LINE = 52, 68
_EMBLEM = (5, 3)  # the tile at the foot
_PIP_RADIUS, _PIP_REACH, _NUMERAL_SIZE = 0.11, 0.27, 0.68  # as shares of a half's side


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


def poster(
    title: str,
    subtitle: str,
    rows: Sequence[PosterRow],
    new_canvas: NewCanvas | None = None,
    table: Scene | None = None,
    story: Sequence[str] = (),
) -> bytes:
    """A result as a PNG, drawn by Pillow unless the platform has a canvas of its own.

    A `table` and the paragraphs of its `story` stand between the title and the rows.
    """
    if new_canvas is None:
        from companion.look.lettering import PillowCanvas  # a browser has no Pillow

        new_canvas = PillowCanvas
    story_top = _HEAD_HEIGHT + (round(_ROOM * table.size[1] / table.size[0]) + 2 * _CARD_GAP if table else 0)
    lines = [line for paragraph in story for line in _wrapped(new_canvas(1, 1), paragraph)]
    rows_top = story_top + _STORY_LINE * len(lines) + (2 * _CARD_GAP if lines else 0)
    *tops, bottom = accumulate(map(_height_of, rows), initial=rows_top)
    height = bottom + _FOOT_HEIGHT
    canvas = new_canvas(_WIDTH, height)
    canvas.fill(0, 0, _WIDTH, height, radius=0, colour=DARK.background)
    _write(canvas, title, _MARGIN, top=64, size=72, colour=DARK.text)
    _write(canvas, subtitle, _MARGIN, top=160, size=40, colour=DARK.muted, is_bold=False)
    if table:
        _draw_table(canvas, table)
    for place, line in enumerate(lines):
        _write(canvas, line, _MARGIN, top=story_top + place * _STORY_LINE, size=_STORY_SIZE, colour=DARK.highlight)
    for top, row in zip(tops, rows, strict=True):
        if row.number:
            _draw_card(canvas, row, top)
        else:
            _write(canvas, row.name, _MARGIN, top=top + 16, size=46, colour=DARK.muted)
    _draw_tile(canvas, SceneTile(_EMBLEM, (_MARGIN + 60, height - 86), is_upright=False, half=60))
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


def _wrapped(canvas: Canvas, text: str) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and canvas.width_of(f"{lines[-1]} {word}", _STORY_SIZE, True) < _ROOM - _STORY_SIZE:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _draw_table(canvas: Canvas, table: Scene) -> None:
    scale = _ROOM / table.size[0]

    def moved(x: float, y: float) -> tuple[float, float]:
        return (_MARGIN + x * scale, _HEAD_HEIGHT + y * scale)

    for patch in table.patches:
        left, top, right, bottom = patch.box
        canvas.fill(*moved(left, top), *moved(right, bottom), patch.radius * scale, patch.colour)
    for tile in table.tiles:
        _draw_tile(canvas, replace(tile, at=moved(*tile.at), half=tile.half * scale), table.has_numerals)
    for caption in table.captions:
        _write_round(canvas, caption.text, moved(*caption.at), round(caption.size * scale), caption.colour)


def _write_round(canvas: Canvas, text: str, middle: tuple[float, float], size: int, colour: str) -> None:
    x, y = middle
    canvas.write(x - canvas.width_of(text, size, True) / 2, y - 0.58 * size, text, size, colour, True)


def _draw_tile(canvas: Canvas, tile: SceneTile, has_numerals: bool = False) -> None:
    half = tile.half

    def at(along: float, across: float) -> tuple[float, float]:
        right, down = (across, along) if tile.is_upright else (along, across)
        return (tile.at[0] + right * half, tile.at[1] + down * half)

    canvas.fill(*tile.box, half / 7, IVORY)
    canvas.fill(*at(-0.02, -0.38), *at(0.02, 0.38), 0, INK)
    radius = _PIP_RADIUS * half
    for middle, value in zip((-0.5, 0.5), tile.pips, strict=True):
        if has_numerals:
            _write_round(canvas, str(value), at(middle, 0), round(_NUMERAL_SIZE * half), INK)
            continue
        for along, across in PATTERNS[value][0]:
            pip = Box.around(at(middle + along * _PIP_REACH, across * _PIP_REACH), 2 * radius, 2 * radius)
            canvas.fill(*pip, radius, PIPS[value])
