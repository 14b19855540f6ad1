"""A written record that was opened to be replayed. It is only looked at: it joins no history, and is not stored."""

from datetime import datetime

from companion.game import Match, Refusal
from companion.game.matches.book import Scorebook
from companion.game.matches.log import Log
from companion.game.matches.match import PlayedRound
from companion.game.people import People
from companion.i18n import results, words
from companion.i18n.language import _
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Item, Listing, Screen
from companion.views.device import Facts
from companion.views.parts import loud, note, present
from companion.views.ui import Ui

RECORD_ID = 0  # stands where the id of a match does, and is that of none


def table_of_a_record(match: Match, opened: datetime) -> TableState:
    """Its players are known nowhere else, and it has no log to be corrected in."""
    return TableState(RECORD_ID, opened, evening=0, number=1, book=Scorebook(Log(), People(), (), match))


def opened_record(facts: Facts) -> TableState:
    """Raises Refusal once it has gone, as after a restart."""
    if facts.record is None:
        raise Refusal("changed-meanwhile")
    return facts.record


def screen(ui: Ui, _place: places.OpenedRecord) -> Screen:
    match = opened_record(ui.facts).match
    rounds = Listing(tuple(_round_item(index, played) for index, played in enumerate(match.rounds)))
    kept_out = note(_("A record is only looked at. It is not added to the history."))
    return Screen(words.game_name(match.setup.rules), body=present(loud(results.totals(match)), kept_out, rounds))


def _round_item(index: int, played: PlayedRound) -> Item:
    title = _("Round {number}").format(number=played.state.number)
    result = results.round_result(played.state.setup, played.outcome)
    if played.can_be_replayed:
        return Item(title, (places.Replay(RECORD_ID, index),), result, icon="play")
    return Item(
        title, detail=result if played.state.table.placed else _("Its plays were not written down."), icon="minus"
    )
