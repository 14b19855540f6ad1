"""Between rounds: someone joins, leaves, is replaced or changes seats."""

from functools import partial

from companion.game.names import checked_name
from companion.game.people import Person
from companion.game.reasons import Refusal, because
from companion.i18n import say
from companion.i18n.language import _
from companion.i18n.sheet import number
from companion.table import commands as do
from companion.table.sheet.seats import is_between_rounds
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Arrangement, Button, Heading, Ink, Item, Screen, Sheet, Tap, Text
from companion.views.club.players import choose_person
from companion.views.match.board_parts import dealt_table
from companion.views.parts import ask_number, badge, choose, group, main, note, option, present, tell
from companion.views.ui import Ui


def screen(ui: Ui, place: places.Seats) -> Screen:
    table = ui.table(place.match)
    setup = table.setup
    may_join = len(setup.order) < setup.rules.player_range[1]

    def player(seat: int) -> Item:
        partners = [setup.players[other] for other in setup.side(seat) if other != seat]
        return Item(
            setup.players[seat],
            ui.sheet(f"seat/{seat}", partial(_seat_sheet, ui, table, seat)),
            detail=_("with {player}").format(player=partners[0]) if partners else "",
            value=number(table.match.running_totals[seat]),
            seat=seat,
            badge=badge(setup, seat),
            drag=(do.MoveSeat(table.id, table.entries, seat),),
        )

    joins = Button(_("Someone joins"), ui.sheet("join", partial(_who_joins, ui, table)), "joins")
    return Screen(
        _("Players and seats"),
        body=present(
            None if is_between_rounds(table) else Text(say(because("only-between-rounds")), ink=Ink.DOUBT),
            Heading(_("In the order of turns. Drag to change seats.")),
            group(Arrangement.COLUMN, *map(player, setup.order)),
            joins if may_join else note(_("The table is full. Tap a player to let someone take their seat.")),
        ),
        filler=dealt_table(setup),
        main=main(_("Done"), ui.back, "check"),
    )


def _seat_sheet(ui: Ui, table: TableState, seat: int) -> Sheet:
    setup, about = table.setup, (table.id, table.entries, seat)
    place = setup.order.index(seat)

    def substitute() -> Sheet:
        title = _("Who takes the seat?")
        return choose_person(ui, title, _candidates(ui, table), lambda person: (do.TakeOverSeat(*about, "", person),))

    may_leave = len(setup.order) > setup.rules.player_range[0]
    options = (
        option(_("Leaves"), (do.Leave(*about),), "leaves") if may_leave else None,
        option(_("Someone takes this seat"), ui.sheet("substitute", substitute), "swap"),
        option(_("Move up"), (do.MoveSeat(*about, place - 1),), "swap") if place else None,
    )
    return choose(setup.players[seat], options)


def _candidates(ui: Ui, table: TableState) -> list[Person]:
    """Who could take a seat: those who left, then the other known players who are free. A demo knows nobody."""
    evening, people = ui.club.evening_of(table), ui.club.people
    if evening is None:
        return []
    seated = {*evening.busy, *table.book.summary.seating}
    everyone = dict.fromkeys([*(people[person] for person in table.book.persons), *people.listed])
    return [person for person in everyone if person.id not in seated]


def _who_joins(ui: Ui, table: TableState) -> Sheet:
    def open_starting_total(person: int | None) -> Tap:
        return ui.sheet(f"as/{person}", partial(_ask_starting_total, ui, table, person))

    return choose_person(ui, _("Who joins?"), _candidates(ui, table), open_starting_total)


def _ask_starting_total(ui: Ui, table: TableState, person: int | None) -> Sheet:
    """Asks with what total someone joins: a known `person`, or else the one whose name has just been typed."""
    try:
        name = checked_name(str(ui.opened.entry or "")) if person is None else ui.club.people[person].name
    except Refusal as refusal:
        return tell(say(refusal.reason))
    usual = table.match.joining_total(name) if person is None else table.book.joining_total(person)
    join = partial(do.Join, table.id, table.entries, name, person=person)
    keypad = partial(ask_number, _("Starting total"), (join(),), digits=4, may_be_negative=True)
    options = (
        option(_("With {points}, the worst at the table").format(points=number(usual)), (join(usual),), "joins"),
        option(_("With another total"), ui.sheet("other", keypad), "keypad"),
    )
    return choose(name, options)
