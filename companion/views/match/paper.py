"""The score sheet as blocks, with its legend."""

from companion.game.matches import sheet as paper
from companion.game.matches.sheet import Mark
from companion.i18n import sheet as wording
from companion.i18n import words
from companion.i18n.language import _
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Cell, Group, ScoreSheet, SheetRow
from companion.views.parts import flow, note

_ICONS = {Mark.BLOCKED: "stop", Mark.FOUL: "warning", Mark.UNFINISHED: "clock", Mark.UNCOUNTED: "minus"}


def sheet_with_legend(table: TableState, newest: int | None = None) -> tuple[ScoreSheet, Group | None]:
    """The whole score sheet with its totals, or only its `newest` rows; and the legend of their marks."""
    sheet = paper.score_sheet(table.match)
    written = sheet.rows[-newest:] if newest else sheet.rows
    columns = tuple((words.side_name(sheet.setup, column.seats[0]), column.seats[0]) for column in sheet.columns)
    rows = [_row(table, row) for row in written]
    if newest is None:
        totals = tuple(Cell(wording.number(column.total)) for column in sheet.columns)
        rows.append(SheetRow(_("Total"), totals, is_total=True))
    legend = (
        note(line.meaning, icon=_ICONS[line.of]) if isinstance(line.of, Mark) else note(f"{line.sign}: {line.meaning}")
        for line in wording.legend(sheet, written)
    )
    return ScoreSheet(columns, tuple(rows), is_whole=newest is None), flow(*legend)


def _row(table: TableState, row: paper.ScoreRow) -> SheetRow:
    tap = () if row.index is None else (places.RoundDetail(table.id, row.index),)
    icons = tuple(_ICONS[mark] for mark in row.marks)
    return SheetRow(wording.row_label(row), tuple(map(_cell, row.cells)), tap=tap, icons=icons)


def _cell(cell: paper.ScoreCell | None) -> Cell:
    written = wording.cell_text(cell, with_marks=True)
    if cell and len(cell.parts) > 1:
        return Cell(wording.number(cell.total), parts=written)
    return Cell(written)
