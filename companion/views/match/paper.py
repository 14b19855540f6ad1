"""The score sheet as blocks, with its legend; and the totals as a chart."""

from collections.abc import Iterator, Sequence

from companion.game.matches import sheet as paper
from companion.game.matches.results import totals_by_round
from companion.game.matches.sheet import Mark, PartKind
from companion.i18n import sheet as wording
from companion.i18n import words
from companion.i18n.language import _
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Cell, Chart, Group, ScoreSheet, SheetRow, Text
from companion.views.parts import flow, note

_ICONS = {Mark.BLOCKED: "stop", Mark.FOUL: "warning", Mark.UNFINISHED: "clock", Mark.UNCOUNTED: "minus"}
_MOST_COLUMNS_WITH_WORDS = 4  # narrower ones have signs, which the legend explains


def sheet_with_legend(table: TableState, newest: int | None = None) -> tuple[ScoreSheet, Group | None]:
    """The whole score sheet with its totals; or only its `newest` rows, the last of them first."""
    sheet = paper.score_sheet(table.match)
    written = sheet.rows[: -newest - 1 : -1] if newest else sheet.rows
    columns = tuple((_column_name(sheet, column), column.seats[0]) for column in sheet.columns)
    rows = [_row(table, sheet, row) for row in written]
    if newest is None:
        rows.append(SheetRow(_("Total"), tuple(map(_total, sheet.columns)), is_total=True))
    return ScoreSheet(columns, tuple(rows), is_whole=newest is None), flow(*_legend(sheet, written))


def chart(table: TableState) -> Chart:
    setup = table.setup
    sides = tuple((words.side_name(setup, side[0]), side[0]) for side in setup.sides)
    return Chart(sides, tuple(tuple(totals_by_round(table.match, side)) for side in setup.sides), setup.limit)


def _has_words(sheet: paper.MatchSheet) -> bool:
    return len(sheet.columns) <= _MOST_COLUMNS_WITH_WORDS


def _column_name(sheet: paper.MatchSheet, column: paper.ScoreColumn) -> str:
    name = words.side_name(sheet.setup, column.seats[0])
    return _("{player} (left)").format(player=name) if column.has_left else name


def _total(column: paper.ScoreColumn) -> Cell:
    total = wording.number(column.total)
    return Cell(f"({total})" if column.has_left else total)


def _legend(sheet: paper.MatchSheet, rows: Sequence[paper.ScoreRow]) -> Iterator[Text | None]:
    for line in wording.legend(sheet, tuple(rows)):
        if isinstance(line.of, Mark):
            yield note(line.meaning, icon=_ICONS[line.of])
        elif not _has_words(sheet):
            yield note(_("“{sign}” after a number: {meaning}").format(sign=line.sign, meaning=line.meaning))
        elif line.of is PartKind.PENALTY:
            yield note(line.meaning, icon="scales")  # the cell does not say against whom


def _row(table: TableState, sheet: paper.MatchSheet, row: paper.ScoreRow) -> SheetRow:
    tap = () if row.index is None else (places.RoundDetail(table.id, row.index),)
    icons = tuple(_ICONS[mark] for mark in row.marks)
    cell_of = _cell_in_words if _has_words(sheet) else _cell_with_signs
    return SheetRow(wording.row_label(row), tuple(map(cell_of, row.cells)), tap=tap, icons=icons)


def _cell_in_words(cell: paper.ScoreCell | None) -> Cell:
    if cell is None:
        return Cell(wording.cell_text(cell))
    return Cell(wording.number(cell.total), parts=wording.cell_words(cell))


def _cell_with_signs(cell: paper.ScoreCell | None) -> Cell:
    written = wording.cell_text(cell, with_marks=True)
    if cell and len(cell.parts) > 1:
        return Cell(wording.number(cell.total), parts=written)
    return Cell(written)
