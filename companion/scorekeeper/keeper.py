"""One stored match, for programs. Every change is checked, then put on disk, and only then shown."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from companion.game.events import Event, Joins, Penalty
from companion.game.matches.book import Changes, Scorebook
from companion.game.matches.listing import Listed
from companion.game.matches.match import Match
from companion.game.names import checked_name
from companion.game.people import People, Person
from companion.game.seating import Setup
from companion.storage.store import Store


class Scorekeeper:
    """Two keepers of one match may take turns: each change begins from what is stored."""

    def __init__(self, store: Store, match_id: int) -> None:
        self.id = match_id
        self._store = store
        self._book = store.load_match(match_id, store.people()).book

    @classmethod
    def start(cls, store: Store, setup: Setup) -> "Scorekeeper":
        """A name that is known means that person; any other becomes a known player."""
        with store.together():
            people, persons = store.people().with_names(setup.players)
            store.put_people(people[person] for person in persons)
            book = Scorebook.open(setup, persons, people)
            match_id = store.next_match_id()
            started = datetime.now().astimezone().replace(microsecond=0)
            store.add_match(Listed(match_id, started, match_id, 1, book.summary), book)
        return cls(store, match_id)

    @property
    def match(self) -> Match:
        return self._book.match

    @property
    def events(self) -> dict[int, Event]:
        return self._book.events

    def record(self, *events: Event) -> list[int]:
        """Appends events as one step of undo, and returns their ids. A hand or a score is not taken twice."""
        self._change(lambda book: _amended(book, {}, events))
        return self._last_ids(len(events))

    def record_in_round(self, *events: Event) -> list[int]:
        """The same, first opening a round if none is being played."""
        self._change(lambda book: _amended(book, {}, tuple(book.in_a_round(events))))
        return self._last_ids(len(events))

    def correct(self, event_id: int, event: Event) -> None:
        self._change(lambda book: _amended(book, {event_id: event}))

    def take_back(self, event_id: int) -> None:
        self._change(lambda book: book.amended({event_id: None}))

    def let_stand(self, event_id: int, penalty_for: int | None = None) -> None:
        """Keeps a faulty play, with penalty points for a player if the table wants them."""
        penalty = None if penalty_for is None else Penalty(penalty_for)
        self._change(lambda book: book.letting_stand(event_id, penalty))

    def undo(self) -> None:
        self._change(Scorebook.undone)

    def redo(self) -> None:
        self._change(Scorebook.redone)

    def _last_ids(self, count: int) -> list[int]:
        return list(range(self._book.next_id - count, self._book.next_id))

    def _change(self, change: Callable[[Scorebook], Scorebook]) -> None:
        store = self._store
        with store.together():
            people = store.people()
            if store.entry_count(self.id) == len(self._book.log.entries):
                before = self._book.with_people(people)
            else:
                before = store.load_match(self.id, people).book
            after = change(before)
            store.put_people(after.people.changed_since(people))
            store.append(self.id, after, len(before.log.entries))
        self._book = after


def _amended(book: Scorebook, changes: Changes, added: tuple[Event, ...] = ()) -> Scorebook:
    """A program names a joiner by their name, and the log knows them by id."""
    people = book.people

    def identified(event: Event) -> Event:
        nonlocal people
        if not isinstance(event, Joins):
            return event
        person = _joiner(book, people, event.name)
        people = people.welcoming(person)
        return replace(event, person=person.id)

    changes = {event_id: event and identified(event) for event_id, event in changes.items()}
    added = tuple(map(identified, added))
    return book.with_people(people).amended(changes, added)


def _joiner(book: Scorebook, people: People, name: str) -> Person:
    """Someone of that name who has been in this match comes back."""
    seat = book.setup.seat_called(name)
    return people.first_called(checked_name(name)) if seat is None else people[book.persons[seat]]
