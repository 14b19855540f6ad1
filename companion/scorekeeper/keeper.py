"""The only writer of a match's log. Every change is checked, then put on disk, and only then shown."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import Literal

from companion.game.events import Draw, Event, Joins, NewRound, Pass, Penalty, Play
from companion.game.matches.log import Edit, Entry, Log, Step
from companion.game.matches.match import replay
from companion.game.matches.results import summarise
from companion.game.reasons import Refusal
from companion.game.rounds.round import Round
from companion.game.seating import Setup
from companion.game.tiles import Tile
from companion.scorekeeper.steps import NamedStep, name_of_step
from companion.storage.database import StorageError
from companion.storage.store import Store

_Way = Literal["undo", "redo"]


class Scorekeeper:
    def __init__(self, store: Store, match_id: int) -> None:
        self.store, self.id = store, match_id
        self.reload()

    @classmethod
    def start(cls, store: Store, setup: Setup) -> "Scorekeeper":
        return cls(store, store.create_match(setup))

    @property
    def setup(self) -> Setup:
        """The table as it now is."""
        return self.match.setup

    @property
    def can_undo(self) -> bool:
        return self._log.can_undo

    @property
    def can_redo(self) -> bool:
        return self._log.can_redo

    @property
    def to_undo(self) -> NamedStep | None:
        return self._named("undo")

    @property
    def to_redo(self) -> NamedStep | None:
        return self._named("redo")

    @property
    def round(self) -> Round:
        """The round being played, or the one about to be."""
        if self.match.open_round:
            return self.match.open_round.state
        return Round(self.setup, self.match.next_number, self.match.next_openers)

    @property
    def plays(self) -> dict[int, Play]:
        """Those of the round being played."""
        events = self.match.open_round.events if self.match.open_round else {}
        return {event_id: event for event_id, event in events.items() if isinstance(event, Play)}

    @property
    def misread(self) -> dict[int, frozenset[Tile]]:
        """For each of those plays that was corrected, the tiles that it has been."""
        versions = {
            key: [play, *(v for v in self._log.earlier_versions(key) if isinstance(v, Play))]
            for key, play in self.plays.items()
        }
        corrected = {key: plays for key, plays in versions.items() if len({play.pips for play in plays}) > 1}
        return {key: frozenset(play.tile for play in plays) for key, plays in corrected.items()}

    @property
    def next_id(self) -> int:
        return self._log.next_id

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All that is written inside is saved, or none of it. What another keeper wrote before is first read."""
        try:
            with self.store.together():
                if self.store.entry_count(self.id) != len(self._log.entries):
                    self.reload()
                yield
        except StorageError:
            # What was taken for written may not have been.
            self.reload()
            raise

    def reload(self) -> None:
        stored = self.store.load_match(self.id)
        self.started, self.details, self._log = stored.started, stored.details, stored.log
        self._renamed = stored.renamed
        self._named_steps: dict[_Way, NamedStep] = {}
        self.events = self._events_of(self._log)
        players = tuple(self._renamed.get(name, name) for name in stored.setup.players)
        self.match = replay(replace(stored.setup, players=players, order=()), self.events, strict=False)

    def _events_of(self, log: Log) -> dict[int, Event]:
        """With everyone under the name that they have now."""
        events = log.events()
        for key, event in events.items() if self._renamed else ():
            if isinstance(event, Joins):
                events[key] = replace(event, name=self._renamed.get(event.name, event.name))
        return events

    def record(self, *events: Event) -> list[int]:
        """Append events as one step of undo, and return their ids."""
        return self.amend({}, events)

    def record_in_round(self, *events: Event) -> list[int]:
        """The same, first opening a round if none is being played."""
        with self.writing():
            opening = () if self.match.open_round else (NewRound(),)
            return self.record(*opening, *events)[len(opening) :]

    def amend(
        self, changes: Mapping[int, Event | None], added: Sequence[Event] = (), before: int | None = None
    ) -> list[int]:
        """In one step, replace events (None removes one) and add others, at the end or before a given one."""
        with self.writing():
            if any(key not in self.events for key in (*changes, *([] if before is None else [before]))):
                raise Refusal("no-such-event")
            new = [Edit(event_id, event, before) for event_id, event in zip(count(self._log.next_id), added)]
            if changes or new:
                self._commit((*(Edit(event_id, event) for event_id, event in changes.items()), *new))
        return [edit.id for edit in new]

    def correct(self, event_id: int, event: Event) -> None:
        self.amend({event_id: event})

    def take_back(self, event_id: int) -> None:
        self.amend({event_id: None})

    def let_stand(self, event_id: int, penalty_for: int | None = None, points: int | None = None) -> None:
        """Keep a faulty play, with penalty points for a player if the table wants them."""
        event = self.events.get(event_id)
        if event is None:
            raise Refusal("no-such-event")
        penalties = [] if penalty_for is None else [Penalty(penalty_for, points)]
        marked = replace(event, stands=True) if isinstance(event, Play) else event
        self.amend({event_id: marked}, penalties, self.end_of_round(event_id))

    def confirm_players(self, round_index: int) -> None:
        """The table agrees with who was assumed to have moved, so that proofs may rest on it."""
        events = self.match.rounds[round_index].events.items()
        moves = {event_id: event for event_id, event in events if isinstance(event, Play | Draw | Pass)}
        self.amend({event_id: replace(move, assumed=False) for event_id, move in moves.items() if move.assumed})

    def end_of_round(self, event_id: int) -> int | None:
        """The id before which to add an event to the round of this one."""
        played = next((played for played in reversed(self.match.rounds) if event_id in played.events), None)
        keys = list(self.events)
        return next(iter(keys[keys.index(next(reversed(played.events)) if played else event_id) + 1 :]), None)

    def undo(self, step: int | None = None) -> None:
        """Given the id of `to_undo`, it refuses to take back any other step, as a second tap would."""
        self._turn("undo", step)

    def redo(self, step: int | None = None) -> None:
        """The same, with the id of `to_redo`."""
        self._turn("redo", step)

    def _turn(self, way: _Way, meant: int | None) -> None:
        with self.writing():
            step = self._step(way)
            if meant is not None and (step is None or step.id != meant):
                raise Refusal("changed-meanwhile")
            if step:
                self._commit(way)

    def _step(self, way: _Way) -> Step | None:
        return self._log.to_undo if way == "undo" else self._log.to_redo

    def _named(self, way: _Way) -> NamedStep | None:
        if (step := self._step(way)) and way not in self._named_steps:
            other = self.match.revised(self._events_of(self._log.with_entry(way)))
            before, after = (other, self.match) if way == "undo" else (self.match, other)
            self._named_steps[way] = NamedStep(step.id, name_of_step(step, before, after))
        return self._named_steps.get(way)

    def _commit(self, entry: Entry) -> None:
        log = self._log.with_entry(entry)
        events = self._events_of(log)
        match = self.match.revised(events)
        self.store.append(self.id, len(self._log.entries), entry, summarise(match))
        newcomers = match.setup.players[len(self.setup.players) :]
        self.details = self.store.link_people(self.id, newcomers) if newcomers else self.details
        self._log, self.events, self.match, self._named_steps = log, events, match, {}
