"""The sheet: a column for each side, and a row for each round, under names that stay in sight."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kivy.graphics import PopMatrix, PushMatrix, Rotate
from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.lists import LongList
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, WrappedText, note, width_of
from companion.views.blocks import Cell, ScoreSheet, SheetRow

_FEW_COLUMNS = 4
_MARGIN_SHARE = 1 / 4  # of the width, at most, beside few columns
_MARGIN_SHARE_OF_MANY = 1 / 6.5
_MOST_MARKS_ABREAST = 2  # under a row's label
_INSET = 1.5  # tight spaces, before a row's label, and round a total
_SLACK = 1.05  # on a name's measured width
# Widths of a column, up to which the longest name stands across it on two lines, and on three.
_TWO_LINES, _THREE_LINES = 1.5, 2.2
_TURNED_LENGTH = 0.8  # of a close-up's side: what a name that runs up its column may always take
_TURNED_SHARE = 0.65  # of the longest name's width, which then fits on two lines


@dataclass(frozen=True)
class _Measures:
    """The measures that all rows share, in pixels."""

    margin: float  # the width for a row's label and marks
    column: float  # the width of each
    height: float  # the least that a row has
    size: float  # of the totals' font
    is_dense: bool  # a row is a single line, and lower than a fingertip


def _measure(sheet: ScoreSheet, width: float, height_in_sight: float) -> _Measures:
    """The measures for a sheet in that room. A whole sheet in a wide window is dense, if it is then all in sight."""
    rows = sheet.rows
    columns = max(1, len(sheet.columns))
    height_under_names = height_in_sight - theme.small * LINE_HEIGHT - theme.tight
    row_height = height_under_names / max(1, len(rows)) - theme.hair  # at which all are in sight
    smallest_line = theme.smallest * LINE_HEIGHT
    fits_only_densely = smallest_line <= row_height < theme.touch + theme.tight
    is_dense = sheet.is_whole and theme.is_wide and fits_only_densely

    margin_share = _MARGIN_SHARE if columns <= _FEW_COLUMNS else _MARGIN_SHARE_OF_MANY
    margin = min(_wanted_margin(rows, is_dense), width * margin_share)
    column = (width - margin - theme.tight) / columns
    size = _size_of_totals(rows, column)
    if not is_dense:
        return _Measures(margin, column, theme.touch, int(size), is_dense=False)

    tall_rows = [row for row in rows if any(_needs_two_lines(cell, column, row_height) for cell in row.cells)]
    height_of_second_lines = len(tall_rows) * (smallest_line + theme.hair)
    row_height = max(smallest_line, row_height - height_of_second_lines / len(rows))
    size = min(size, row_height / LINE_HEIGHT)
    return _Measures(margin, column, int(row_height), int(size), is_dense=True)


def _wanted_margin(rows: Sequence[SheetRow], is_dense: bool) -> float:
    """The width that the labels need, with their marks: beside them in a dense sheet, and otherwise under them."""
    longest_label = max((row.label for row in rows), key=len, default="")
    label_width = width_of(longest_label, theme.small, False)
    most_marks = max((len(row.icons) for row in rows), default=0)
    if is_dense:
        width = label_width + theme.tight + theme.mark * most_marks
    else:
        width = max(label_width, theme.mark * min(most_marks, _MOST_MARKS_ABREAST))
    return width + theme.gap + theme.hair


def _size_of_totals(rows: Sequence[SheetRow], column: float) -> float:
    """The size of font at which the longest total fits its column."""
    longest = max((cell.total for row in rows for cell in row.cells), key=len, default="0")
    width_as_a_title = max(1, width_of(longest, theme.title, True))
    fitting = theme.title * (column - _INSET * theme.tight) / width_as_a_title
    return min(theme.title, max(theme.smallest, fitting))


def _needs_two_lines(cell: Cell, column: float, row_height: float) -> bool:
    """Whether a cell's parts, such as "38 + 25", are too long to stand beside its total in a dense row."""
    if not cell.parts:
        return False
    total_size = int(min(theme.title, row_height / LINE_HEIGHT))
    total_width = width_of(cell.total, total_size, True)
    parts_width = width_of(f"{cell.parts} =", theme.smallest, False)
    return parts_width + total_width + theme.tight > column


class ScoreSheetBlock(LongList[SheetRow]):
    """The rows of the sheet, under the sides' names."""

    def __init__(self, block: ScoreSheet, setting: Setting) -> None:
        super().__init__()
        self._setting = setting
        self._names = _Names(block, theme.card if setting.is_on_card else theme.background)
        self._measured_for: tuple[float, float] | None = None
        self.add_widget(self._names, canvas="after")  # over the rows that scroll beneath them

    def show(self, block: ScoreSheet) -> None:
        self._sheet = block
        self._measured_for = None
        self.place_soon()

    def new_row(self) -> Widget:
        return RoundRow(len(self._sheet.columns), self._setting)

    def fill_row(self, row: "RoundRow", entry: SheetRow) -> None:
        row.show(entry, self._measures)

    def place_rows(self, *_: object) -> None:
        height_in_sight = self.scroll.height if self.scroll else 0
        room = (self.width, height_in_sight)
        if room != self._measured_for:
            self._measured_for = room
            self._measures = _measure(self._sheet, *room)
            self.spacing = theme.hair if self._measures.is_dense else theme.tight
            self.head_room = self._names.fit(self._measures)
            self.enlist(self._sheet.rows, self._measures.height)
        super().place_rows()
        self._place_names()

    def _place_names(self) -> None:
        """Puts the names over the first row; or, as a whole sheet scrolls, at the top of what is in sight."""
        top = self.top
        if self.scroll and self._sheet.is_whole:
            _lowest, highest = self.scroll.sight
            top = min(top, highest)
        self._names.size = (self.width, self.head_room)
        self._names.pos = (self.x, max(self.y, top - self.head_room))

    def on_touch_down(self, touch: Any) -> Any:
        if self._names.collide_point(*touch.pos):
            return False  # it is not meant for the row beneath them
        return super().on_touch_down(touch)


class SheetName(WrappedText):
    """A side's name. Where it cannot stand across its column, it runs up it."""

    def __init__(self, name: str, seat: int) -> None:
        super().__init__(name, theme.small, theme.player(seat), lines=1, bold=True)
        with self.canvas.before:
            PushMatrix()
            self.turn = Rotate()
        with self.canvas.after:
            PopMatrix()


def _least_width(pieces: Iterable[str]) -> float:
    """The width that the widest of some names needs, in the smallest letters."""
    return max((width_of(piece, theme.smallest, True) for piece in pieces), default=0) * _SLACK


class _Names(Surface):
    """The head of the sheet, with a name over each column."""

    def __init__(self, sheet: ScoreSheet, fill: Colour) -> None:
        super().__init__()
        self.paint(fill, 0)
        self._names = [SheetName(name, seat) for name, seat in sheet.columns]
        for name in self._names:
            self.add_widget(name)
        self.bind(pos=self._arrange, size=self._arrange)

    def fit(self, measures: _Measures) -> float:
        """Fits the names to their columns. Returns the height that they need."""
        self._measures = measures
        room = measures.column - theme.hair
        widest_name = _least_width(name.text for name in self._names)
        widest_word = _least_width(word for name in self._names for word in name.text.split())
        self._is_turned = widest_word > room or widest_name > _THREE_LINES * room
        if self._is_turned:
            longest_allowed = max(theme.close_up * _TURNED_LENGTH, widest_word, widest_name * _TURNED_SHARE)
            height = self._run_up(room, longest_allowed)
        elif widest_name <= room:
            height = self._stand_across(room, lines=1)
        elif widest_name <= _TWO_LINES * room:
            height = self._stand_across(room, lines=2)
        else:
            height = self._stand_across(room, lines=3)
        self._arrange()
        return height + theme.tight

    def _run_up(self, room: float, longest_allowed: float) -> float:
        """Shapes the names to be turned. Returns the height that they will take."""
        length = min(max(name.natural_width for name in self._names), longest_allowed)
        for name in self._names:
            name.lines = 2
            name.size = (length, room)
            name.halign, name.valign = "left", "middle"
        return length

    def _stand_across(self, room: float, lines: int) -> float:
        """Shapes the names to stand on so many lines. Returns the height that they take."""
        height = lines * (theme.small * LINE_HEIGHT)
        for name in self._names:
            name.lines = lines
            name.size = (room, height)
            name.halign, name.valign = "center", "bottom"
        return height

    def _arrange(self, *_: object) -> None:
        for place, name in enumerate(self._names):
            middle_x = self.x + self._measures.margin + self._measures.column * (place + 0.5)
            name.center = name.turn.origin = (round(middle_x), round(self.center_y))
            name.turn.angle = 90 if self._is_turned else 0


class _Cell(Widget):
    """A side's total in one row. Its parts stand over it; or before it, in a dense row that has the room."""

    def __init__(self) -> None:
        super().__init__()
        self._total = WrappedText(lines=1, halign="center")
        self._has_parts = False
        self.add_widget(self._total)

    @cached_property
    def _parts(self) -> WrappedText:
        parts = note("", halign="center")
        self.add_widget(parts)
        return parts

    def show(self, cell: Cell, measures: _Measures, is_total: bool) -> float:
        """Shows a total and its parts. Returns the height that they need."""
        total = self._total
        total.text = cell.total
        total.wanted_size = measures.size
        total.bold = is_total or bool(cell.parts)
        total.size = (measures.column, measures.size * LINE_HEIGHT)
        if self._has_parts and not cell.parts:
            self._parts.text = ""
        self._has_parts = bool(cell.parts)
        if not cell.parts:
            return float(total.height)
        return self._show_parts(cell.parts, measures)

    def _show_parts(self, text: str, measures: _Measures) -> float:
        total, parts = self._total, self._parts
        parts.text = f"{text} =" if measures.is_dense else text
        parts.wanted_size = theme.smallest if measures.size < theme.title else theme.small
        is_beside = measures.is_dense and parts.natural_width + total.natural_width <= measures.column
        if is_beside:
            parts.width = parts.natural_width
            total.width = total.natural_width
        else:
            parts.width = measures.column
        parts.texture_update()  # now, since its height is needed
        if is_beside:
            return float(total.height)
        padding = 0 if measures.is_dense else theme.tight
        return float(total.height + parts.height + padding)

    def place(self, left: float, middle: float, column: float) -> None:
        """Centres it in a column that starts at `left`, on the level `middle`."""
        total = self._total
        if not self._has_parts:
            total.pos = (left, middle - total.height / 2)
            return
        parts = self._parts
        is_beside = total.width < column
        if is_beside:
            indent = (column - parts.width - total.width) / 2
            parts.pos = (left + indent, middle - parts.height / 2)
            total.pos = (parts.right, middle - total.height / 2)
        else:
            total.pos = (left, middle - (total.height + parts.height) / 2)
            parts.pos = (left, total.top)


class RoundRow(Tappable, Surface):
    """A row of the sheet: its label and its marks in the margin, and then a cell for each side."""

    def __init__(self, columns: int, setting: Setting) -> None:
        super().__init__(size_hint_y=None)
        self._setting = setting
        self._label = note("", lines=1)
        self._cells = [_Cell() for _ in range(columns)]
        self._marks: list[Icon] = []
        self.paint(setting.fill, theme.gap)
        for part in (self._label, *self._cells):
            self.add_widget(part)
        self._arrange_soon = once_a_frame(self._arrange)
        self.bind(pos=self._arrange_soon, size=self._arrange_soon)

    def show(self, row: SheetRow, measures: _Measures) -> None:
        self._row, self._measures = row, measures
        self.is_dense = measures.is_dense
        self.label = self._label.text = row.label
        self.action = self._setting.action(row.tap)
        self.fill = theme.raised if row.is_total else self._setting.fill
        self._label.wanted_size = min(theme.small, measures.size)
        self._show_marks(row.icons)
        height = max(measures.height, self._margin_height())
        for widget, cell in zip(self._cells, row.cells, strict=True):
            cell_height = widget.show(cell, measures, row.is_total)
            height = max(height, cell_height)
        self.height = height
        self._arrange_soon()

    def _show_marks(self, icons: Sequence[str]) -> None:
        while len(self._marks) < len(icons):
            mark = Icon("", theme.doubt, theme.mark)
            self._marks.append(mark)
            self.add_widget(mark)
        for place, mark in enumerate(self._marks):
            mark.name = icons[place] if place < len(icons) else ""

    def _margin_height(self) -> float:
        """The height of the label with the marks under it. In a dense row they stand beside it, and ask for none."""
        if self.is_dense:
            return 0
        lines_of_marks = math.ceil(len(self._row.icons) / self._marks_abreast())
        return theme.small * LINE_HEIGHT + lines_of_marks * theme.mark + theme.tight

    def _marks_abreast(self) -> int:
        return max(1, int((self._measures.margin - theme.gap) / theme.mark))

    def _arrange(self, *_: object) -> None:
        margin, column = self._measures.margin, self._measures.column
        middle = self.y + self.height / 2
        for place, cell in enumerate(self._cells):
            cell.place(self.x + margin + column * place, middle, column)
        left = self.x + _INSET * theme.tight
        room = self.x + margin - left
        self._label.height = self._label.wanted_size * LINE_HEIGHT
        if self.is_dense:
            self._marks_beside_label(left, middle, room)
        else:
            self._marks_under_label(left, middle, room)

    def _marks_beside_label(self, left: float, middle: float, room: float) -> None:
        label = self._label
        label.width = min(label.natural_width, room - theme.mark * len(self._row.icons))
        label.pos = (left, middle - label.height / 2)
        side = min(theme.mark, self.height)
        for place, mark in enumerate(self._marks):
            mark.size = (side, side)
            mark.pos = (label.right + place * theme.mark, middle - side / 2)

    def _marks_under_label(self, left: float, middle: float, room: float) -> None:
        label = self._label
        top = middle + (self._margin_height() - theme.tight) / 2
        label.pos = (left, top - label.height)
        label.width = room
        for place, mark in enumerate(self._marks):
            line, along = divmod(place, self._marks_abreast())
            mark.pos = (left + along * theme.mark, label.y - (line + 1) * theme.mark)
            mark.size = (theme.mark, theme.mark)
