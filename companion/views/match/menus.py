"""The menus of the scoreboard and of the result, and the sheets that they open."""

from collections.abc import Iterator
from functools import partial

from companion.club.commands import DeleteMatch, ExportMatch, Form, SitAs
from companion.game.matches.listing import KEPT_AFTER_DELETING
from companion.game.rounds.bonuses import FOR_GOING_OUT
from companion.i18n import say, words
from companion.i18n.language import _
from companion.table import commands as do
from companion.table.sheet.written import WrittenRound
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Item, Sheet
from companion.views.counting.ending import whole_table
from companion.views.device import StartInviting
from companion.views.parts import as_option, ask_penalty, choose, confirm, each_player, option, penalty_label, present
from companion.views.ui import Ui


def menu_in_play(ui: Ui, table: TableState) -> Iterator[Item]:
    """The menu of a match that is not yet over."""
    yield from _late_bonuses(table)
    penalty = partial(ask_penalty, table.setup, lambda seat: (do.GivePenalty(table.id, table.entries, seat),))
    yield option(penalty_label(table.setup), ui.sheet("penalty", penalty), "warning")
    if ui.seat(table) is not None:
        yield as_option(whole_table(ui, table, _("Count all the hands")))
    if not ui.actor.is_host and not table.is_demo:
        yield option(_("Who are you?"), ui.sheet("who", partial(who_are_you, ui, table)), "person")
    yield option(_("Players and seats"), (places.Seats(table.id),), "people")
    yield option(_("House rules"), (places.HouseRules(table.id),), "settings")
    yield option(_("End the match now"), (do.EndMatch(table.id, table.entries),), "flag")
    yield from match_menu(ui, table)


def match_menu(ui: Ui, table: TableState) -> Iterator[Item]:
    """What can be done with any match, over or not."""
    evening = ui.club.evening_of(table)  # a demo has none
    if step := table.book.to_redo:
        yield option(_("Redo"), present(table.redo), "redo", detail=say(step.what))
    if table.match.rounds:
        yield option(_("All rounds"), (places.AllRounds(table.id),), "chart")
    if evening:
        yield option(_("The evening"), (places.EveningBoard(evening.id),), "trophy")
    if evening and ui.actor.is_host and ui.facts.may_invite:
        yield option(_("Invite phones"), (StartInviting(), places.Invite()), "phone")
    yield option(_("How to play"), (places.HowToPlay(table.id),), "book")
    yield option(_("Share"), ui.sheet("share", partial(exports, table)), "share")
    if evening and ui.may(DeleteMatch):
        yield option(_("Delete this match"), ui.sheet("delete", partial(_confirm_deleting, table)), "bin")


def who_are_you(ui: Ui, table: TableState) -> Sheet:
    options = each_player(table.setup, lambda seat: (SitAs(table.book.persons[seat]),))
    if evening := ui.club.evening_of(table):
        options += [option(evening.labels[person], (SitAs(person),), "person") for person in evening.waiting]
    options.append(option(_("The scorekeeper, or an onlooker"), (SitAs(None),), "eye"))
    return choose(_("Who are you?"), options)


def exports(table: TableState) -> Sheet:
    forms = {
        Form.MESSAGE: (_("Share a message"), "speech"),
        Form.PICTURE: (_("Share a picture"), "picture"),
        Form.SPREADSHEET: (_("Score sheet (CSV)"), "save"),
        Form.RECORD: (_("Full record (text)"), "save"),
        Form.SHARED_RECORD: (_("Share the record"), "share"),
    }
    options = (option(label, (ExportMatch(table.id, form),), icon) for form, (label, icon) in forms.items())
    return choose(_("Share"), options)


def _late_bonuses(table: TableState) -> Iterator[Item]:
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
            give = do.AddBonus(table.id, table.entries, last.index, seat, name)
            yield option(label, (give,), "star", detail=words.side_name(state.setup, seat))


def _confirm_deleting(table: TableState) -> Sheet:
    return confirm(
        _("Delete this match?"),
        text=_("For {days} days you can bring it back, under History.").format(days=KEPT_AFTER_DELETING.days),
        label=_("Delete"),
        tap=(DeleteMatch(table.id), places.Home()),
    )
