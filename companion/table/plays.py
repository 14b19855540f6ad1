"""Changes to the plays of the open round, which leave the tiles that lie against them where they are."""

from collections.abc import Collection

from companion.game.events import Event, NewRound
from companion.game.rounds.tableau import Tableau
from companion.scorekeeper import Scorekeeper


def respelled(keeper: Scorekeeper, table: Tableau) -> dict[int, Event | None]:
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


def correct(keeper: Scorekeeper, event: int, pips: tuple[int, int]) -> None:
    """Gives a tile other pips, touching half first."""
    table = keeper.round.table
    slot = table.find(event).slot
    is_turned = slot is not None and pips[1] == slot.value and table.find(event).pips != pips
    keeper.amend(respelled(keeper, table.revised(reread={event: pips[::-1] if is_turned else pips})))
