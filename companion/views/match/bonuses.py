"""The sheets on which a bonus is given: to the round in play, to the one just scored, or to any on the sheet."""

from collections.abc import Iterator, Mapping
from functools import partial

from companion.game import Setup
from companion.game.rounds.bonuses import FOR_GOING_OUT, OUT
from companion.i18n import words
from companion.i18n.language import _
from companion.table.commands import AddBonus, GiveBonus
from companion.table.sheet.written import WrittenRound
from companion.table.state import TableState
from companion.views.blocks import Arrangement, Block, Button, Group, Ink, Item, Keypad, Sheet, Tap
from companion.views.parts import ask_number, loud, option, present, side_button
from companion.views.ui import Ui

_FIVES = "fives"
_SIDES_ABREAST = 2


def bonus_button(ui: Ui, table: TableState) -> Button | None:
    """For the points that are won while a round goes on, and for any that the last round can still be given."""
    late = tuple(_late_bonuses(table))
    if table.bonuses_in_play == [_FIVES] and not late:
        return Button(words.award_name(_FIVES), ui.sheet(_FIVES, partial(_ask_fives, table)), "star")
    if not (table.bonuses_in_play or late):
        return None

    def sheet() -> Sheet:
        return Sheet(_("Who earned it?"), (*_bonuses_in_play(ui, table), *late))

    return Button(_("Bonus"), ui.sheet("bonus", sheet), "star")


def bonus_for_a_written_round(ui: Ui, table: TableState, written: WrittenRound) -> Item | None:
    """A line for the menu of a round's page, if that round can be given any."""
    setup = written.played.state.setup
    add = partial(AddBonus, table.id, table.entries, written.index)
    taps: dict[str, dict[int, Tap]] = {}
    for seat, *_partner in setup.sides:
        for name in written.bonus_choices(seat):
            taps.setdefault(name, {})[seat] = (add(seat, name),)
    out = written.may_get_bonus_for_going_out
    if not taps and out is None:
        return None

    def sheet() -> Sheet:
        offers = [_offer(setup, words.award_name(name), by_seat) for name, by_seat in taps.items()]
        if out is not None:
            label = _("Bonus for going out")
            ask = partial(ask_number, label, (add(out, OUT),), may_be_negative=True)
            offers.append(_offer(setup, label, {out: ui.sheet("out", ask)}))
        return Sheet(_("Who earned it?"), tuple(offers))

    return option(_("Add a bonus"), ui.sheet("bonus", sheet), "star")


def _offer(setup: Setup, label: str, taps: Mapping[int, Tap]) -> Block:
    """A bonus's name, over a button for each side that may have it."""
    buttons = tuple(side_button(setup, seat, tap) for seat, tap in taps.items())
    arrangement = Arrangement.ROW if len(buttons) <= _SIDES_ABREAST else Arrangement.GRID
    return Group(Arrangement.COLUMN, present(loud(label, Ink.TEXT), Group(arrangement, buttons)))


def _giving(table: TableState, name: str, points: int | None = None) -> dict[int, Tap]:
    return {seat: (GiveBonus(table.id, table.entries, seat, name, points),) for seat, *_partner in table.setup.sides}


def _bonuses_in_play(ui: Ui, table: TableState) -> Iterator[Block]:
    setup, rules = table.setup, table.setup.rules
    for name in table.bonuses_in_play:
        label = words.award_name(name)
        if name == _FIVES:
            yield option(label, ui.sheet(name, partial(_ask_fives, table)), "keypad")
            continue
        points = rules.bonuses[name]
        yield _offer(setup, f"{label}: {points}", _giving(table, name))
        if name == "pase_de_salida" and rules.double_pase_de_salida:
            doubled = _("{points}, for opening with no double").format(points=2 * points)
            yield _offer(setup, f"{label}: {doubled}", _giving(table, name, 2 * points))


def _ask_fives(table: TableState) -> Sheet:
    takers = tuple(side_button(table.setup, seat, tap) for seat, tap in _giving(table, _FIVES).items())
    return Sheet(words.award_name(_FIVES), controls=(Keypad(takers, digits=2),))


def _late_bonuses(table: TableState) -> Iterator[Block]:
    """The bonuses for going out that the round just scored can still be given, until the next begins."""
    if not table.match.rounds or table.match.open_round:
        return
    last = WrittenRound(table, len(table.match.rounds) - 1)
    state, leaders = last.played.state, last.played.outcome.leaders
    if not leaders:
        return
    seat = leaders[0]
    for name in last.bonus_choices(seat):
        if name in FOR_GOING_OUT:
            label = _("{bonus} in round {number}").format(bonus=words.award_name(name), number=state.number)
            give = AddBonus(table.id, table.entries, last.index, seat, name)
            yield option(label, (give,), "star", detail=words.side_name(state.setup, seat))
