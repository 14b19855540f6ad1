"""What the scoreboard and the result share: the recent rounds, the evening's tally, and Undo."""

from companion.game.matches.results import summarise
from companion.i18n import results
from companion.i18n.language import _
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Blocks, Button, Look
from companion.views.match.paper import sheet_with_legend
from companion.views.parts import link, present
from companion.views.ui import Ui

_RECENT_ROUNDS = 3


def hero_share(rows: int) -> float:
    """How much of the screen the totals take, with so many rows of them."""
    return min(0.8, 0.4 + 0.06 * rows)


def undo_button(table: TableState) -> Button:
    return Button(_("Undo"), present(table.undo), "undo", Look.QUIET)


def tally(ui: Ui, table: TableState) -> str:
    """The matches that each side has won this evening, in the order in which the sides are shown."""
    evening = ui.club.evening_of(table)
    summary = summarise(table.match)
    won = evening.tally(table.id) if evening else ()
    wins = dict(zip(summary.sides, won, strict=False))
    sides = summary.ranked if summary.is_over else summary.sides
    return results.tally_line([wins.get(side, 0) for side in sides], [*map(results.name_of, sides)])


def recent_rounds(table: TableState) -> Blocks:
    sheet, legend = sheet_with_legend(table, newest=_RECENT_ROUNDS)
    if not sheet.rows:
        return ()
    return present(sheet, legend, link(_("All rounds"), (places.AllRounds(table.id),), "chart"))
