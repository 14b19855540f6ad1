"""Changes to the plays of the open round, which leave the tiles that lie against them where they are."""

from collections.abc import Collection

from companion.game.events import Event, NewRound
from companion.game.matches.book import Scorebook
from companion.game.rounds.tableau import Tableau
from companion.table.change import TableChange


def respelled(book: Scorebook, tableau: Tableau) -> dict[int, Event | None]:
    """The changes that make the open round's plays into those of `tableau`, apart from new ones."""
    old = book.round.table
    kept = {placed.event: placed for placed in tableau.placed}
    changes: dict[int, Event | None] = {}
    for event, play in book.plays.items():
        if event not in kept:
            changes[event] = None
        elif (spelled := tableau.spelled_out(play, kept[event])) != old.spelled_out(play, old.find(event)):
            changes[event] = spelled
    return changes


def without_empty_round(book: Scorebook, changes: dict[int, Event | None]) -> dict[int, Event | None]:
    """A round goes with the last thing that happened in it."""
    played = book.match.open_round
    events = played.events if played and changes else {}
    is_emptied = all(isinstance(event, NewRound) or changes.get(key, event) is None for key, event in events.items())
    return dict.fromkeys(events) | changes if is_emptied else changes


def take_back(change: TableChange, events: Collection[int]) -> None:
    book = change.book
    change.amend(without_empty_round(book, respelled(book, book.round.table.revised(events))))


def correct(change: TableChange, event: int, pips: tuple[int, int]) -> None:
    """Gives a tile other pips, touching half first."""
    tableau = change.book.round.table
    placed = tableau.find(event)
    is_turned = placed.slot is not None and pips[1] == placed.slot.value and placed.pips != pips
    change.amend(respelled(change.book, tableau.revised(reread={event: pips[::-1] if is_turned else pips})))
