"""The keypads that end a round with one number or two, and the points that are won while it goes on."""

from functools import partial

from companion.game.choices import Block
from companion.i18n import words
from companion.i18n.language import _
from companion.table.commands import GiveBonus
from companion.table.count.commands import ScoreBlock, ScoreSide
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Button, Keypad, Look, Sheet, Tap
from companion.views.parts import ask_number, choose, main, option, present, row, toggle
from companion.views.ui import Ui


def type_the_round(ui: Ui, table: TableState, seat: int | None = None) -> Tap:
    """For that side; or else for whichever is tapped under the number."""
    review = table.review
    if review.rules.low_wins or review.count.is_begun:
        own = ui.seat(table) if seat is None else seat
        return (places.Review(table.id, table.round), *ui.opening("next" if own is None else f"type/{own}"))
    return ui.sheet(f"score/{seat}", partial(_one_number, ui, table, seat))


def bonus_button(ui: Ui, table: TableState, name: str) -> Button:
    setup, label = table.setup, words.award_name(name)

    def give(seat: int, points: int | None = None) -> Tap:
        return (GiveBonus(table.id, table.entries, seat, name, points),)

    def ask() -> Sheet:
        sides = {seat: words.side_name(setup, seat) for seat, *_partner in setup.sides}
        if name == "fives":
            takers = tuple(Button(side, give(seat), look=Look.MAIN) for seat, side in sides.items())
            return Sheet(label, (), (Keypad(takers, digits=2),))
        points = setup.rules.bonuses[name]
        options = [option(side, give(seat), "star") for seat, side in sides.items()]
        if name == "pase_de_salida" and setup.rules.double_pase_de_salida:
            doubled = _("{points}, for opening with no double").format(points=2 * points)
            options += [option(side, give(seat, 2 * points), "star", doubled) for seat, side in sides.items()]
        return choose(_("Who earned it?"), options, f"{label}: {points}")

    return Button(label, ui.sheet(f"bonus/{name}", ask), "star")


def _one_number(ui: Ui, table: TableState, seat: int | None) -> Sheet:
    review, setup = table.review, table.setup
    claimed = {name for name in review.bonuses_for_going_out if name in ui.opened.marks}
    bonuses = (
        toggle(words.award_name(name), name in claimed, ui.marked(claimed ^ {name}))
        for name in review.bonuses_for_going_out
    )

    def taker(seat: int, label: str) -> Button:
        return main(label, (ScoreSide(table.id, table.round, seat, tuple(sorted(claimed))),))

    if seat is None:
        title = _("Points, and for whom")
        takers = [taker(first, words.side_name(setup, first)) for first, *_partner in setup.sides]
    else:
        title, takers = _("Points for {player}").format(player=words.side_name(setup, seat)), [taker(seat, _("OK"))]
    each_hand = Button(_("Each hand"), (places.Review(table.id, table.round), *ui.opening("next")))
    return Sheet(title, (), present(row(*bonuses), row(block_button(ui, table), each_hand), Keypad(tuple(takers))))


def block_button(ui: Ui, table: TableState) -> Button | None:
    """A block in pairs takes the pips of each pair."""
    setup = table.setup
    if not setup.rules.pairs or setup.rules.low_wins:
        return None
    names = {seat: words.side_name(setup, seat) for seat, *_partner in setup.sides}
    titles = [_("Pips left: {player}").format(player=name) for name in names.values()]

    def second() -> Sheet | None:
        if not isinstance(first := ui.opened.entry, int):
            return None
        if setup.rules.block == Block.PAIR_TOTAL:
            return ask_number(titles[1], (ScoreBlock(table.id, table.round, first),))
        takers = (
            main(_("Won by {player}").format(player=name), (ScoreBlock(table.id, table.round, first, seat),))
            for seat, name in names.items()
        )
        return Sheet(titles[1], (), (Keypad(tuple(takers)),))

    tap = ui.sheet("block", lambda: ask_number(titles[0], ui.sheet("second", second)))
    return Button(_("Blocked round"), tap, "stop")
