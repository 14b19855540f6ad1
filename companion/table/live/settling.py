"""Fives and pass bonuses can win a match in the middle of a round, so a doubt about them cannot wait for the hands."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import takewhile

from companion.game.choices import Remedy
from companion.game.events import Event, Move, Pass, Ruling
from companion.game.matches.book import Rewriting
from companion.game.reasons import because
from companion.game.reckoning.results import reckon
from companion.i18n import say
from companion.table.change import TableChange
from companion.table.effects import Announce
from companion.table.sheet.announcing import announce_round


def settle_the_points(change: TableChange, has_been_told: bool = False) -> None:
    """Rewrites the moves where points are won in play and the evidence now settles them, or the table has spoken.

    If it does not, and the match may be won, nobody wins until the table has said who played.
    """
    played = change.book.match.rounds[-1]
    rules = played.state.rules
    has_points_in_play = bool(rules.fives or rules.bonuses)
    change.notes = replace(change.notes, player_asked=None)
    if change.notes.ignores_arms or not (has_points_in_play or has_been_told):
        return
    reckoning = reckon(change.book.match, change.notes.arms)
    if reckoning is None or reckoning.is_lost:
        return
    may_be_won = bool(change.book.match.winners) or reckoning.may_win_the_match
    if reckoning.question is not None and may_be_won:
        change.notes = replace(change.notes, player_asked=reckoning.question)
        _withhold_the_win(change)
        question = because("who-played", tile=played.state.table.find(reckoning.question).tile)
        change.effects.append(Announce(change.state.id, partial(say, question)))
    elif reckoning.question is None or has_been_told:
        rewriting = reckoning.rewriting(played.events)
        if _changes_a_move(rewriting, played.events) or reckoning.may_win_the_match:
            change.rewrite(rewriting)
        _await_rulings(change)


def _withhold_the_win(change: TableChange) -> None:
    """The last play becomes nobody's, and the passes before it go, so that neither earns anything."""
    match = change.book.match
    if not match.winners:
        return
    *earlier, last = match.rounds[-1].state.steps
    passes = takewhile(lambda step: isinstance(step.move, Pass), reversed(earlier))
    changes: dict[int, Event | None] = {step.event: None for step in passes}
    change.amend(changes | {last.event: replace(last.move, player=None, assumed=False)})


def _await_rulings(change: TableChange) -> None:
    """A match that is won in the middle of a round waits for a ruling on each false pass that the plays prove."""
    outcome = change.book.match.rounds[-1].outcome
    if outcome.is_cut_short and outcome.offenders:
        change.record(*(Ruling(seat, Remedy.ASK) for seat in outcome.unruled))
        announce_round(change, change.book.match.rounds[-1])


def _changes_a_move(rewriting: Rewriting, events: Mapping[int, Event]) -> bool:
    """Whether it does more than make moves certain or assumed, which is not worth a step of undo."""

    def is_the_same(old: Event, new: Event | None) -> bool:
        return isinstance(old, Move) and isinstance(new, Move) and replace(old, assumed=new.assumed) == new

    return bool(rewriting.inserted) or not all(is_the_same(events[key], new) for key, new in rewriting.changes.items())
