"""What the scoreboard and the result share: the recent rounds, a picture of the match, its table, and Undo."""

from companion.game.choices import Direction
from companion.game.matches.match import PlayedRound
from companion.game.matches.results import summarise
from companion.game.matches.sheet import cell_of
from companion.game.seating import Setup
from companion.i18n import results, words
from companion.i18n.language import _
from companion.i18n.sheet import number
from companion.look.table.drawing import Sitter, drawn_table
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Block, Blocks, Button, DrawnTable, Look, Score, Totals
from companion.views.match.paper import chart, sheet_with_legend
from companion.views.parts import link, present, side_badges
from companion.views.ui import Ui

_RECENT_ROUNDS = 8


def with_its_table(ui: Ui, table: TableState, title: str) -> str:
    """A title that names the table, where there is more than one."""
    evening = ui.club.evening_of(table)
    is_alone = table.number == 1 and not (evening and len(evening.tables) > 1)
    return title if is_alone else f"{_('Table {number}').format(number=table.number)} · {title}"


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
    return present(legend, sheet, link(_("All rounds"), (places.AllRounds(table.id),), "chart"))


def gain(played: PlayedRound, seat: int) -> str:
    """What a round has brought a side. Nothing is worth saying only where the lowest total wins."""
    setup = played.state.setup
    if seat not in setup.order or not played.counts:
        return ""
    points = cell_of(setup, played.outcome, seat).total
    is_a_good_nothing = setup.rules.low_wins and played.outcome.is_scored
    if not (points or is_a_good_nothing):
        return ""
    return number(points) if points < 0 else f"+{points}"


def picture_of_the_match(table: TableState) -> Block:
    """Its chart; or, until that has something to show, the table as it is dealt."""
    return chart(table) if table.match.rounds else dealt_table(table.setup)


def dealt_table(setup: Setup) -> DrawnTable:
    """The players as they sit, each with their tiles face down."""
    first, *others = (Sitter(setup.players[seat], seat, face_down=setup.hand_size) for seat in setup.order)
    clockwise = [first, *(others if setup.rules.direction == Direction.LEFT else reversed(others))]
    return DrawnTable(drawn_table(clockwise), _("The players at the table"))


def totals_after(played: PlayedRound) -> Totals:
    """The scoreboard as a round left it."""
    setup = played.state.setup

    def score(seat: int) -> Score:
        name = words.side_name(setup, seat)
        return Score(name, played.totals[seat], seat, badges=side_badges(setup, seat), gain=gain(played, seat))

    return Totals(tuple(score(seat) for seat, *_partner in setup.sides), are_past=True)
