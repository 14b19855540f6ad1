"""The buttons with which a round is ended, on whichever screen."""

from companion.i18n.language import _
from companion.table.aims import Aim, Subject
from companion.table.table import Table
from companion.views import places
from companion.views.blocks import Block, Button, Look, Tap, Text
from companion.views.parts import main, name_buttons
from companion.views.ui import Ui


def end_round(ui: Ui, table: Table, first: Tap = ()) -> Button:
    """In the way that the match last used. A player with a phone of their own shows it their own hand."""
    counting, seat = table.counter.counting, ui.seat(table)
    if seat in counting.unknown_seats:
        return ui.shoot(_("Count my hand"), Aim(Subject.HAND, table.id, table.round, seat), look=Look.MAIN, first=first)
    if counting.count.is_begun:
        return main(_("Finish counting"), (*first, places.Review(table.id, table.round)), "camera")
    if table.counter.way is Subject.HAND:
        return hand_by_hand(ui, table, _("End round"), first, look=Look.MAIN)
    return ui.shoot(_("End round"), Aim(table.counter.way, table.id, table.round), look=Look.MAIN, first=first)


def who_went_out(ui: Ui, table: Table) -> tuple[Block, ...]:
    """A tap on that player ends the round: it opens the camera, and it names every seat."""
    counting, way = table.counter.counting, table.counter.way
    if counting.count.is_begun or ui.seat(table) is not None or way is Subject.HAND:
        return ()

    def button(seat: int) -> Button:
        return ui.shoot(counting.setup.players[seat], Aim(way, table.id, table.round, out=seat), "", Look.MAIN)

    names = name_buttons([*map(button, counting.setup.order)])
    return Text(_("Who went out?"), is_bold=True, icon="camera"), names


def whole_table(ui: Ui, table: Table, label: str, first: Tap = ()) -> Button:
    return ui.shoot(label, Aim(Subject.HANDS, table.id, table.round), first=first)


def hand_by_hand(
    ui: Ui, table: Table, label: str, first: Tap, icon: str = "camera", look: Look = Look.PLAIN, out: int | None = None
) -> Button:
    counting = table.counter.counting
    seat = next((seat for seat in counting.unknown_seats if seat != out), counting.setup.order[0])
    return ui.shoot(label, Aim(Subject.HAND, table.id, table.round, seat, goes_on=True), icon, look, first)
