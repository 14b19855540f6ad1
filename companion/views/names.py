"""Changing a player's name where a match shows it."""

from functools import partial

from companion.club.commands import RenamePerson
from companion.i18n import words
from companion.i18n.language import _
from companion.table.state import TableState
from companion.views.blocks import Accessory, Button, Item, Sheet, Tap
from companion.views.parts import ask_text, badge, choose
from companion.views.ui import Ui


def rename_button(ui: Ui, table: TableState, seat: int) -> Button | None:
    """For the side of that seat."""
    if not _may_rename(ui, table):
        return None
    label = f"{_('Change the name')}: {words.side_name(table.setup, seat)}"
    sheet = _ask_which_partner if table.setup.side(seat)[1:] else _ask_name
    return Button(label, ui.sheet(f"name/{seat}", partial(sheet, ui, table, seat)), "pencil", is_icon_only=True)


def renaming(ui: Ui, table: TableState, seat: int) -> Tap:
    """Opens the box for one player's name; or is empty, where it cannot be changed."""
    return ui.sheet(f"player/{seat}", partial(_ask_name, ui, table, seat)) if _may_rename(ui, table) else ()


def _may_rename(ui: Ui, table: TableState) -> bool:
    return ui.may(RenamePerson) and not table.is_demo  # whose players are nobody


def _ask_name(ui: Ui, table: TableState, seat: int) -> Sheet:
    person = ui.club.people[table.book.persons[seat]]
    title = _("The name of {player}").format(player=table.setup.players[seat])
    return ask_text(title, (RenamePerson(person.id),), "" if person.is_unnamed else person.name)


def _ask_which_partner(ui: Ui, table: TableState, first: int) -> Sheet:
    setup = table.setup

    def partner(seat: int) -> Item:
        tap = ui.sheet(str(seat), partial(_ask_name, ui, table, seat))
        return Item(setup.players[seat], tap, badge=badge(setup, seat), ending=Accessory.PENCIL)

    return choose(_("Change the name"), map(partner, setup.side(first)))
