"""Between the follower and a match's log: what the one is told, and how its findings enter the other."""

from collections.abc import Collection

from companion.flows.turns import next_to_play
from companion.game.events import Event, NewRound, Play
from companion.game.table import Table
from companion.referee.live.findings import Findings
from companion.referee.live.memory import Logged
from companion.scorekeeper import Scorekeeper

_FALSE_START = 2  # a line of no more tiles that is swept away was never a round


def logged(keeper: Scorekeeper) -> Logged:
    table = keeper.round.table
    scored = next((played for played in reversed(keeper.match.rounds) if played.outcome.is_scored), None)
    old = (scored.state.table.joints | keeper.notes.last_line) if scored and not table.placed else frozenset()
    return Logged(table, keeper.next_id, keeper.misread, old)


def respelled(keeper: Scorekeeper, table: Table) -> dict[int, Event | None]:
    """The changes that make the open round's plays into those of `table`, apart from new ones."""
    old, kept = keeper.round.table, {placed.event: placed for placed in table.placed}
    changes: dict[int, Event | None] = {}
    for event, play in keeper.plays.items():
        if event not in kept:
            changes[event] = None
        elif (spelled := table.spelled_out(play, kept[event])) != old.spelled_out(play, old.find(event)):
            changes[event] = spelled
    return changes


def without_empty_round(keeper: Scorekeeper, changes: dict[int, Event | None]) -> dict[int, Event | None]:
    """A round goes with the last thing that happened in it."""
    played = keeper.match.open_round
    events = played.events if played and changes else {}
    is_emptied = all(isinstance(event, NewRound) or changes.get(key, event) is None for key, event in events.items())
    return dict.fromkeys(events) | changes if is_emptied else changes


def take_back(keeper: Scorekeeper, events: Collection[int]) -> None:
    keeper.amend(without_empty_round(keeper, respelled(keeper, keeper.round.table.revised(events))))


def enter(keeper: Scorekeeper, findings: Findings, turn: int | None, jpeg: bytes | None) -> dict[int, int]:
    """Writes the findings as one step of undo. Returns the id that each proposed play was given."""
    plays, table = keeper.plays, findings.table
    is_next_round = findings.is_new_line and len(plays) > _FALSE_START
    changes = {} if is_next_round else respelled(keeper, table)
    new = [placed for placed in table.placed if placed.event not in plays]
    if not new:
        keeper.amend(without_empty_round(keeper, changes))
        return {}
    taken_back = [plays[event].player for event, change in changes.items() if change is None]
    turn = None if is_next_round else taken_back[0] if taken_back and turn is not None else turn
    added: list[Event] = [NewRound()] if is_next_round or not keeper.match.open_round else []
    photo = keeper.store.add_photo(keeper.id, jpeg) if jpeg else None
    for placed in new:
        added.append(table.spelled_out(Play(turn, placed.pips, assumed=turn is not None, photo=photo), placed))
        turn = None if turn is None else next_to_play(keeper.setup, turn, placed)
    ids = keeper.amend(changes, added)
    return dict(zip((placed.event for placed in new), ids[-len(new) :], strict=True))


def correct(keeper: Scorekeeper, event: int, pips: tuple[int, int]) -> None:
    """Gives a tile other pips, touching half first. The tiles that lie against it stay where they are."""
    table = keeper.round.table
    slot = table.find(event).slot
    is_turned = slot is not None and pips[1] == slot.value and table.find(event).pips != pips
    keeper.amend(respelled(keeper, table.revised(reread={event: pips[::-1] if is_turned else pips})))
