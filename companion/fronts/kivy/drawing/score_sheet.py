"""The sheet: a column for each side, and a row for each round, under names that stay in sight."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kivy.clock import Clock
from kivy.graphics import PopMatrix, PushMatrix, Rotate
from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.lists import LongList
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, WrappedText, note, width_of
from companion.views.blocks import Cell, ScoreSheet, SheetRow


@dataclass(frozen=True)
class _Ruling:
    """The measures that all rows share."""

    margin: float  # for a row's label and marks
    column: float
    height: float
    size: float  # of the totals
    is_dense: bool  # a row is a single line, and lower than a fingertip


def _is_too_long(cell: Cell, column: float, height: float) -> bool:
    total = width_of(cell.total, int(min(theme.title, height / LINE_HEIGHT)), True)
    return bool(cell.parts) and width_of(f"{cell.parts} =", theme.smallest, False) + total + theme.tight > column


class ScoreSheetBlock(LongList[SheetRow]):
    def __init__(self, block: ScoreSheet, setting: Setting) -> None:
        super().__init__()
        self._setting, self._names = setting, _Names(block, theme.card if setting.is_on_card else theme.background)
        self._ruled_for: tuple[float, float] | None = None
        self.add_widget(self._names, canvas="after")

    def show(self, block: ScoreSheet) -> None:
        self._sheet, self._ruled_for = block, None
        self.place_soon()

    def new_row(self) -> Widget:
        return RoundRow(len(self._sheet.columns), self._setting)

    def fill_row(self, row: "RoundRow", entry: SheetRow) -> None:
        row.show(entry, self._ruling)

    def place_rows(self, *_: object) -> None:
        room = (self.width, self.scroll.height if self.scroll else 0)
        if room != self._ruled_for:
            self._ruled_for, self._ruling = room, self._rule(*room)
            self.spacing = theme.hair if self._ruling.is_dense else theme.tight
            self.head_room = self._names.rule(self._ruling)
            self.enlist(self._sheet.rows, self._ruling.height)
        super().place_rows()
        in_sight = min(self.top, self.scroll.sight[1]) if self.scroll and self._sheet.is_whole else self.top
        self._names.size = (self.width, self.head_room)
        self._names.pos = (self.x, max(self.y, in_sight - self.head_room))

    def _rule(self, width: float, sight: float) -> _Ruling:
        rows, columns = self._sheet.rows, max(1, len(self._sheet.columns))
        room, least = sight - theme.small * LINE_HEIGHT - theme.tight, theme.smallest * LINE_HEIGHT
        share = room / max(1, len(rows)) - theme.hair
        is_dense = self._sheet.is_whole and theme.is_wide and least <= share < theme.touch + theme.tight
        label = width_of(max((row.label for row in rows), key=len, default=""), theme.small, False)
        marks = theme.mark * max((len(row.icons) for row in rows), default=0)
        wanted = label + theme.tight + marks if is_dense else max(label, min(marks, 2 * theme.mark))
        margin = min(wanted + theme.gap + theme.hair, width / (4 if columns <= 4 else 6.5))
        column = (width - margin - theme.tight) / columns
        if is_dense:  # a cell whose parts do not fit beside its total takes a second line
            tall = sum(any(_is_too_long(cell, column, share) for cell in row.cells) for row in rows)
            share = max(least, share - tall * (least + theme.hair) / len(rows))
        longest = max((cell.total for row in rows for cell in row.cells), key=len, default="0")
        fitting = theme.title * (column - 1.5 * theme.tight) / max(1, width_of(longest, theme.title, True))
        size = min(theme.title, max(theme.smallest, fitting), share / LINE_HEIGHT if is_dense else theme.title)
        return _Ruling(margin, column, int(share) if is_dense else theme.touch, int(size), is_dense)

    def on_touch_down(self, touch: Any) -> Any:
        return not self._names.collide_point(*touch.pos) and super().on_touch_down(touch)


class SheetName(WrappedText):
    """Where it cannot stand across its column, it runs up it."""

    def __init__(self, name: str, seat: int) -> None:
        super().__init__(name, theme.small, theme.player(seat), 1, bold=True)
        with self.canvas.before:
            PushMatrix()
            self.turn = Rotate()
        with self.canvas.after:
            PopMatrix()


class _Names(Surface):
    def __init__(self, sheet: ScoreSheet, fill: Any) -> None:
        super().__init__()
        self.paint(fill, 0)
        self._names = [SheetName(*column) for column in sheet.columns]
        for name in self._names:
            self.add_widget(name)
        self.bind(pos=self._arrange, size=self._arrange)

    def rule(self, ruling: _Ruling) -> float:
        """Returns the height that they need."""
        self._ruling, room, line = ruling, ruling.column - theme.hair, theme.small * LINE_HEIGHT

        def widest(pieces: list[str]) -> float:
            return max((width_of(piece, theme.smallest, True) for piece in pieces), default=0) * 1.05

        whole = widest([name.text for name in self._names])
        word = widest([word for name in self._names for word in name.text.split()])
        self._is_turned = word > room or whole > 2.2 * room
        lines = 1 if whole <= room else 2 if whole <= 1.5 * room else 3
        length = min(max(name.natural_width for name in self._names), max(theme.close_up * 0.8, word, whole * 0.65))
        for name in self._names:
            name.lines, name.size = (2, (length, room)) if self._is_turned else (lines, (room, lines * line))
            name.halign, name.valign = ("left", "middle") if self._is_turned else ("center", "bottom")
        self._arrange()
        return float((length if self._is_turned else lines * line) + theme.tight)

    def _arrange(self, *_: object) -> None:
        for place, name in enumerate(self._names):
            middle = (round(self.x + self._ruling.margin + self._ruling.column * (place + 0.5)), round(self.center_y))
            name.center = name.turn.origin = middle
            name.turn.angle = 90 * self._is_turned


class _Cell(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.total, self.has_parts = WrappedText(lines=1, halign="center"), False
        self.add_widget(self.total)

    @cached_property
    def parts(self) -> WrappedText:
        self.add_widget(parts := note("", halign="center"))
        return parts


class RoundRow(Tappable, Surface):
    def __init__(self, columns: int, setting: Setting) -> None:
        super().__init__(size_hint_y=None)
        self._setting, self._label, self._cells = setting, note("", lines=1), [_Cell() for _ in range(columns)]
        self._marks: list[Icon] = []
        self.paint(setting.fill, theme.gap)
        for part in (self._label, *self._cells):
            self.add_widget(part)
        self._arrange_soon = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._arrange_soon, size=self._arrange_soon)

    def show(self, row: SheetRow, ruling: _Ruling) -> None:
        self._row, self._ruling, self.is_dense = row, ruling, ruling.is_dense
        self.label = self._label.text = row.label
        self.action, self.fill = self._setting.action(row.tap), theme.raised if row.is_total else self._setting.fill
        self._label.wanted_size = min(theme.small, ruling.size)
        for _icon in row.icons[len(self._marks) :]:
            self._marks.append(Icon("", theme.doubt, theme.mark))
            self.add_widget(self._marks[-1])
        for place, mark in enumerate(self._marks):
            mark.name = row.icons[place] if place < len(row.icons) else ""
        for widget, cell in zip(self._cells, row.cells, strict=True):
            widget.total.text, widget.total.wanted_size = cell.total, ruling.size
            widget.total.bold = row.is_total or bool(cell.parts)
            if cell.parts or widget.has_parts:
                widget.parts.text, widget.has_parts = cell.parts, bool(cell.parts)
                widget.parts.wanted_size = theme.smallest if ruling.size < theme.title else theme.small
        self.height = max(ruling.height, self._margin_height(), *map(self._size_cell, self._cells))
        self._arrange_soon()

    def _size_cell(self, cell: _Cell) -> float:
        """Returns its height. The parts stand over the total; or before it, in a dense row that has the room."""
        column, total = self._ruling.column, cell.total
        total.size = (column, self._ruling.size * LINE_HEIGHT)
        if not cell.has_parts:
            return float(total.height)
        parts = cell.parts
        if self.is_dense:
            parts.text += " ="
        is_beside = self.is_dense and parts.natural_width + total.natural_width <= column
        parts.width, total.width = (parts.natural_width, total.natural_width) if is_beside else (column, column)
        parts.texture_update()
        return float(total.height if is_beside else total.height + parts.height + theme.tight * (not self.is_dense))

    def _margin_height(self) -> float:
        lines = -(-len(self._row.icons) // self._marks_abreast())
        return 0 if self.is_dense else theme.small * LINE_HEIGHT + lines * theme.mark + theme.tight

    def _marks_abreast(self) -> int:
        return max(1, int((self._ruling.margin - theme.gap) / theme.mark))

    def _arrange(self, *_: object) -> None:
        ruling, middle = self._ruling, self.y + self.height / 2
        for place, cell in enumerate(self._cells):
            left, total = self.x + ruling.margin + ruling.column * place, cell.total
            if not cell.has_parts:
                total.pos = (left, middle - total.height / 2)
            elif total.width < ruling.column:
                cell.parts.pos = (
                    left + (ruling.column - cell.parts.width - total.width) / 2,
                    middle - cell.parts.height / 2,
                )
                total.pos = (cell.parts.right, middle - total.height / 2)
            else:
                total.pos = (left, middle - (total.height + cell.parts.height) / 2)
                cell.parts.pos = (left, total.top)
        self._arrange_margin(self.x + 1.5 * theme.tight, middle)

    def _arrange_margin(self, left: float, middle: float) -> None:
        label, room = self._label, self.x + self._ruling.margin - left
        label.height = label.wanted_size * LINE_HEIGHT
        if self.is_dense:
            label.width = min(label.natural_width, room - theme.mark * len(self._row.icons))
            label.pos = (left, middle - label.height / 2)
            for place, mark in enumerate(self._marks):
                mark.size = (min(theme.mark, self.height),) * 2
                mark.pos = (label.right + place * theme.mark, middle - mark.height / 2)
            return
        label.pos, label.width = (left, middle + (self._margin_height() - theme.tight) / 2 - label.height), room
        for place, mark in enumerate(self._marks):
            line, along = divmod(place, self._marks_abreast())
            mark.pos, mark.size = (left + along * theme.mark, label.y - (line + 1) * theme.mark), (theme.mark,) * 2
