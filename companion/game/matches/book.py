"""A match's log together with what it comes to. It is a value: each change gives the next book, or a Refusal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.game.events import Event, Joins, NewRound, Penalty, Play
from companion.game.matches.log import Edit, Entry, Log, Pardon, RedoEntry, Step, UndoEntry
from companion.game.matches.match import Match
from companion.game.matches.results import Summary, summarise
from companion.game.matches.steps import NamedStep, name_of_step
from companion.game.people import People
from companion.game.reasons import Refusal
from companion.game.rounds.round import Round
from companion.game.seating import Setup
from companion.game.tiles import Tile

Changes = Mapping[int, Event | None]  # by event id; None removes the event


@dataclass(frozen=True)
class Rewriting:
    """Changes to a round's moves, with new ones among them."""

    changes: Changes = field(default_factory=dict)
    inserted: Sequence[tuple[Event, int | None]] = ()  # each with the id before which it goes; None for the end


@dataclass(frozen=True, eq=False)
class Scorebook:
    """The log knows each player by id. In `match`, everyone has the label that `people` now gives them."""

    log: Log
    people: People
    persons: tuple[int, ...]  # the id of each seat's player
    match: Match

    @classmethod
    def open(cls, setup: Setup, first_persons: Sequence[int], people: People, log: Log | None = None) -> "Scorebook":
        """`first_persons` are the ids of the players of `setup`."""
        unplayed = cls(Log(), people, tuple(first_persons), Match(setup))
        return unplayed._replayed(log or Log(), people)

    @classmethod
    def for_strangers(cls, setup: Setup) -> "Scorebook":
        """The book of a match whose players are known nowhere else."""
        people, persons = People().with_names(setup.players)
        return cls.open(setup, persons, people)

    @property
    def setup(self) -> Setup:
        """The table as it now is."""
        return self.match.setup

    @property
    def first_persons(self) -> tuple[int, ...]:
        return self.persons[: len(self.match.first_setup.players)]

    @cached_property
    def events(self) -> dict[int, Event]:
        return self.match.events

    @cached_property
    def round(self) -> Round:
        """The round being played, or the one about to be."""
        if self.match.open_round:
            return self.match.open_round.state
        return Round(self.setup, self.match.next_number, self.match.next_openers)

    @cached_property
    def plays(self) -> dict[int, Play]:
        """The plays of the round being played, by event id."""
        events = self.match.open_round.events if self.match.open_round else {}
        return {event_id: event for event_id, event in events.items() if isinstance(event, Play)}

    @property
    def misread(self) -> dict[int, frozenset[Tile]]:
        """For each play of the open round that was corrected, the tiles that it has been."""
        misread = {}
        for event_id, play in self.plays.items():
            earlier = [each for each in self.log.earlier_versions(event_id) if isinstance(each, Play)]
            if any(each.pips != play.pips for each in earlier):
                misread[event_id] = frozenset(each.tile for each in (play, *earlier))
        return misread

    @property
    def next_id(self) -> int:
        return self.log.next_id

    @cached_property
    def summary(self) -> Summary[int]:
        return summarise(self.match).renamed(dict(zip(self.setup.players, self.persons, strict=True)))

    @cached_property
    def to_undo(self) -> NamedStep | None:
        if self.log.to_undo is None:
            return None
        before = self.undone().match
        return self._named(self.log.to_undo, before, self.match)

    @cached_property
    def to_redo(self) -> NamedStep | None:
        if self.log.to_redo is None:
            return None
        after = self.redone().match
        return self._named(self.log.to_redo, self.match, after)

    def seat_of(self, person: int | None) -> int | None:
        """Where that person now sits, if they do."""
        if person is None or person not in self.people.by_id:
            return None
        person = self.people[person].id
        return next((seat for seat in self.setup.order if self.persons[seat] == person), None)

    def joining_total(self, person: int) -> int:
        """The worst total at the table; for one who comes back, the worse of that and their own."""
        own_label = self.setup.players[self.persons.index(person)] if person in self.persons else ""
        return self.match.joining_total(own_label)

    def end_of_round(self, event_id: int) -> int | None:
        """The id before which to add an event to the round of this one."""
        played = self.match.round_of(event_id)
        last = next(reversed(played.events)) if played else event_id
        ids = list(self.events)
        return next(iter(ids[ids.index(last) + 1 :]), None)

    def in_a_round(self, events: Iterable[Event]) -> list[Event]:
        """These events, after one that opens a round if none is being played."""
        return [*events] if self.match.open_round else [NewRound(), *events]

    def with_people(self, people: People) -> "Scorebook":
        is_anyone_changed = any(people.by_id.get(each) != self.people.by_id[each] for each in self.persons)
        return self._replayed(self.log, people) if is_anyone_changed else replace(self, people=people)

    def amended(
        self,
        changes: Changes,
        added: Sequence[Event] = (),
        before: int | None = None,
        *,
        pardons: Sequence[Pardon] = (),
        author: str = "",
    ) -> "Scorebook":
        """One step: it changes events, and adds others from `next_id` on, at the end or before a given one."""
        if not self.events.keys() >= {*changes, before} - {None}:
            raise Refusal("no-such-event")
        edits = [Edit(event_id, event) for event_id, event in changes.items()]
        edits += [Edit(event_id, event, before) for event_id, event in enumerate(added, self.next_id)]
        return self._stepped(edits, pardons, author)

    def rewritten(self, rewriting: Rewriting, author: str = "") -> "Scorebook":
        """One step: it changes events, and adds others from `next_id` on, each in its own place."""
        edits = [Edit(event_id, event) for event_id, event in rewriting.changes.items()]
        for event_id, (event, before) in enumerate(rewriting.inserted, self.next_id):
            edits.append(Edit(event_id, event, before))
        return self._stepped(edits, (), author)

    def letting_stand(self, event_id: int, penalty: Penalty | None, author: str = "") -> "Scorebook":
        """One step: a faulty play is kept, with a penalty if the table wants one."""
        event = self.events.get(event_id)
        if event is None:
            raise Refusal("no-such-event")
        marked = replace(event, stands=True) if isinstance(event, Play) else event
        return self.amended(
            {event_id: marked}, [penalty] if penalty else [], self.end_of_round(event_id), author=author
        )

    def undone(self, author: str = "") -> "Scorebook":
        return self if self.log.to_undo is None else self._with_entry(UndoEntry(author))

    def redone(self, author: str = "") -> "Scorebook":
        return self if self.log.to_redo is None else self._with_entry(RedoEntry(author))

    def _stepped(self, edits: Sequence[Edit], pardons: Sequence[Pardon], author: str) -> "Scorebook":
        if not (edits or pardons):
            return self
        book = self._with_entry(Step(tuple(edits), tuple(pardons), author))
        for event_id in range(self.next_id, book.next_id):
            book._require_no_conflict(event_id)
        return book

    def _with_entry(self, entry: Entry) -> "Scorebook":
        return self._replayed(self.log.with_entry(entry), self.people)

    def _replayed(self, log: Log, people: People) -> "Scorebook":
        events = log.events()
        joinings = {event_id: event for event_id, event in events.items() if isinstance(event, Joins)}
        first = [people[person].id for person in self.first_persons]
        joiners = {event_id: people[joins.person or 0].id for event_id, joins in joinings.items()}
        labels = people.labels([*first, *joiners.values()])
        for event_id, person in joiners.items():
            events[event_id] = replace(joinings[event_id], name=labels[person])
        match = self.match
        first_labels = tuple(labels[person] for person in first)
        unnamed = frozenset(seat for seat, person in enumerate(first) if people[person].is_unnamed)
        if (first_labels, unnamed) != (match.first_setup.players, match.first_setup.unnamed):
            match = Match(replace(match.first_setup, players=first_labels, order=(), unnamed=unnamed))
        return Scorebook(log, people, tuple(labels), match.revised(events))

    def _require_no_conflict(self, event_id: int) -> None:
        """A second word on a hand or a score never replaces the first in silence: the first is to be corrected."""
        played = self.match.round_of(event_id)
        if played and event_id in played.state.conflicts:
            raise Refusal.of(played.state.conflicts[event_id])

    def _named(self, place: int, before: Match, after: Match) -> NamedStep:
        step = self.log.step(place)
        return NamedStep(place, name_of_step(step, before, after), step.author)
