"""The menus of the scoreboard and of the result, and the sheets that they open."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.club.commands import DeleteMatch, ExportMatch, Form, SitAs
from companion.game.matches.listing import KEPT_AFTER_DELETING
from companion.i18n import say
from companion.i18n.language import _
from companion.table import commands as do
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Button, Item, Sheet
from companion.views.counting.ending import whole_table
from companion.views.device import StartInviting
from companion.views.parts import (
    as_option,
    ask_penalty,
    choose,
    confirm,
    each_player,
    link,
    option,
    penalty_label,
    present,
)
from companion.views.sharing import ways_to_share
from companion.views.ui import Ui


def menu_in_play(ui: Ui, table: TableState, folded: Sequence[Button]) -> Iterator[Item]:
    """The menu of a match that is not yet over. `folded` are the buttons for which the scoreboard has no room."""
    yield from map(as_option, folded)
    penalty = partial(ask_penalty, table.setup, lambda seat: (do.GivePenalty(table.id, table.entries, seat),))
    yield option(penalty_label(table.setup), ui.sheet("penalty", penalty), "warning")
    if ui.seat(table) is not None:
        yield as_option(whole_table(ui, table, _("Count all the hands")))
    yield option(_("Players and seats"), (places.Seats(table.id),), "people")
    yield from _of_the_sheet(table)
    rarely = ui.sheet("match", lambda: choose(_("This match"), _rarely_used(ui, table)))
    yield link(_("This match"), rarely, "tile", detail=_("Rules, sharing, the evening, ending it"))


def result_menu(ui: Ui, table: TableState) -> Iterator[Item]:
    """The result has buttons of its own for sharing, and for the evening."""
    yield from _of_the_sheet(table)
    yield from _of_any_match(ui, table)
    yield from _deleting(ui, table)


def _of_the_sheet(table: TableState) -> Iterator[Item]:
    if step := table.book.to_redo:
        yield option(_("Redo"), present(table.redo), "redo", detail=say(step.what))
    if table.match.rounds:
        yield option(_("All rounds"), (places.AllRounds(table.id),), "chart")


def _rarely_used(ui: Ui, table: TableState) -> Iterator[Item]:
    if not ui.actor.is_host and not table.is_demo:
        yield option(_("Who are you?"), ui.sheet("who", partial(who_are_you, ui, table)), "person")
    yield option(_("House rules"), (places.HouseRules(table.id),), "settings")
    yield from _of_any_match(ui, table)
    yield option(_("Share"), ui.sheet("share", partial(exports, ui, table)), "share")
    if evening := ui.club.evening_of(table):
        yield option(_("The evening"), (places.EveningBoard(evening.id),), "trophy")
    yield option(_("End the match now"), (do.EndMatch(table.id, table.entries),), "flag")
    yield from _deleting(ui, table)


def _of_any_match(ui: Ui, table: TableState) -> Iterator[Item]:
    yield option(_("How to play"), (places.HowToPlay(table.id),), "book")
    if not table.is_demo and ui.actor.is_host and ui.facts.may_invite:
        yield option(_("Invite phones"), (StartInviting(), places.Invite()), "phone")


def _deleting(ui: Ui, table: TableState) -> Iterator[Item]:
    if not table.is_demo and ui.may(DeleteMatch):
        yield option(_("Delete this match"), ui.sheet("delete", partial(_confirm_deleting, table)), "bin")


def who_are_you(ui: Ui, table: TableState) -> Sheet:
    options = each_player(table.setup, lambda seat: (SitAs(table.book.persons[seat]),))
    if evening := ui.club.evening_of(table):
        options += [option(evening.labels[person], (SitAs(person),), "person") for person in evening.waiting]
    options.append(option(_("The scorekeeper, or an onlooker"), (SitAs(None),), "eye"))
    return choose(_("Who are you?"), options)


def exports(ui: Ui, table: TableState) -> Sheet:
    export = partial(ExportMatch, table.id)
    files = (
        option(_("Score sheet (CSV)"), (export(Form.SPREADSHEET),), "list"),
        option(_("Full record (text)"), (export(Form.RECORD),), "book"),
    )
    which_file = ui.sheet("file", partial(choose, _("Save a file"), files))
    return ways_to_share(export, link(_("Save a file"), which_file, "save"))


def _confirm_deleting(table: TableState) -> Sheet:
    return confirm(
        _("Delete this match?"),
        text=_("For {days} days you can bring it back, under History.").format(days=KEPT_AFTER_DELETING.days),
        label=_("Delete"),
        tap=(DeleteMatch(table.id), places.Home()),
    )
