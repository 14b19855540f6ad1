"""The buttons with which a round is ended, on whichever screen."""

from companion.i18n.language import _
from companion.table.aims import Aim, Subject
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Block, Button, Look, Tap, Text
from companion.views.parts import main, name_buttons
from companion.views.ui import Ui


def end_round(ui: Ui, table: TableState, first: Tap = ()) -> Button:
    """The button that ends a round as the match last did. A player with their own phone shows it their own hand."""
    review = table.review
    seat = ui.seat(table)
    if seat in review.unknown_seats:
        return ui.shoot(_("Count my hand"), Aim(Subject.HAND, table.id, table.round, seat), look=Look.MAIN, first=first)
    if review.count.is_begun:
        return main(_("Finish counting"), (*first, places.Review(table.id, table.round)), "camera")
    if table.way is Subject.HAND:
        return hand_by_hand(ui, table, _("End round"), first, look=Look.MAIN)
    return ui.shoot(_("End round"), Aim(table.way, table.id, table.round), look=Look.MAIN, first=first)


def who_went_out(ui: Ui, table: TableState) -> tuple[Block, ...]:
    """A button for each player. A tap on the one who went out opens the camera, and lets it name every seat."""
    review, way = table.review, table.way
    if review.count.is_begun or ui.seat(table) is not None or way is Subject.HAND:
        return ()

    def button(seat: int) -> Button:
        shoot = (places.Camera(Aim(way, table.id, table.round, out=seat)),)
        return Button(review.setup.players[seat], shoot, look=Look.MAIN, seat=seat)

    names = name_buttons([*map(button, review.setup.order)])
    return Text(_("Who went out?"), is_bold=True, icon="camera"), names


def whole_table(ui: Ui, table: TableState, label: str, first: Tap = ()) -> Button:
    """The button that opens the camera for one photo of all the hands."""
    return ui.shoot(label, Aim(Subject.HANDS, table.id, table.round), first=first)


def hand_by_hand(
    ui: Ui,
    table: TableState,
    label: str,
    first: Tap,
    icon: str = "camera",
    look: Look = Look.PLAIN,
    out: int | None = None,
) -> Button:
    """The button that opens the camera at the first hand still to count, from where it goes on to the others."""
    review = table.review
    seat = next((seat for seat in review.unknown_seats if seat != out), review.setup.order[0])
    return ui.shoot(
        label, Aim(Subject.HAND, table.id, table.round, seat, goes_on=True), icon=icon, look=look, first=first
    )
