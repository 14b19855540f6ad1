"""The keypads that end a round with one number or two."""

from functools import partial

from companion.game.choices import Block
from companion.i18n import words
from companion.i18n.language import _
from companion.table.count.commands import ScoreBlock, ScoreSide
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Button, Keypad, Sheet, Tap
from companion.views.parts import ask_number, main, present, row, side_button, toggle
from companion.views.ui import Ui


def type_the_round(ui: Ui, table: TableState, seat: int | None = None) -> Tap:
    """Opens the keypad that ends the round for the side of `seat`; with none, for the side that is then tapped."""
    review = table.review
    needs_each_hand = review.rules.low_wins or review.count.is_begun
    if not needs_each_hand:
        return ui.sheet(f"score/{seat}", partial(_one_number, ui, table, seat))
    if seat is None:
        seat = ui.seat(table)
    keypad = "next" if seat is None else f"type/{seat}"
    return (places.Review(table.id, table.round), *ui.opening(keypad))


def _side_names(table: TableState) -> dict[int, str]:
    """The name of each side, by its first seat."""
    return {seat: words.side_name(table.setup, seat) for seat, *_partner in table.setup.sides}


def _one_number(ui: Ui, table: TableState, seat: int | None) -> Sheet:
    """The keypad for a round's points, with the bonuses for going out as switches above it."""
    review, setup = table.review, table.setup
    claimed = {name for name in review.bonuses_for_going_out if name in ui.opened.marks}
    bonuses = (
        toggle(words.award_name(name), name in claimed, ui.marked(claimed ^ {name}))
        for name in review.bonuses_for_going_out
    )

    def score(seat: int) -> Tap:
        return (ScoreSide(table.id, table.round, seat, tuple(sorted(claimed))),)

    if seat is None:
        title = _("Points, and for whom")
        takers = [side_button(setup, first, score(first)) for first, *_partner in setup.sides]
    else:
        title = _("Points for {player}").format(player=words.side_name(setup, seat))
        takers = [main(_("OK"), score(seat))]
    each_hand = Button(_("Each hand"), (places.Review(table.id, table.round), *ui.opening("next")))
    other_ways = row(_block_button(ui, table), each_hand)
    return Sheet(title, controls=present(row(*bonuses), other_ways, Keypad(tuple(takers))))


def _block_button(ui: Ui, table: TableState) -> Button | None:
    """The button for a blocked round of pairs, which asks for the pips of one pair and then of the other."""
    setup = table.setup
    if not setup.rules.pairs or setup.rules.low_wins:
        return None
    names = _side_names(table)
    titles = [_("Pips left: {player}").format(player=name) for name in names.values()]

    def ask_first_pair() -> Sheet:
        return ask_number(titles[0], ui.sheet("second", ask_second_pair))

    def ask_second_pair() -> Sheet | None:
        if not isinstance(first := ui.opened.entry, int):
            return None
        if setup.rules.block == Block.PAIR_TOTAL:
            return ask_number(titles[1], (ScoreBlock(table.id, table.round, first),))
        # Single hands decide, and those were not typed, so the table says who won.
        takers = (
            main(_("Won by {player}").format(player=name), (ScoreBlock(table.id, table.round, first, seat),))
            for seat, name in names.items()
        )
        return Sheet(titles[1], controls=(Keypad(tuple(takers)),))

    return Button(_("Blocked round"), ui.sheet("block", ask_first_pair), "stop")
