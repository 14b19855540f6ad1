"""The only writer of a match's log. Every change is checked, then put on disk, and only then shown."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from companion.game.events import Draw, Event, NewRound, Pass, Penalty, Play
from companion.game.log import Edit, Entry
from companion.game.match import replay
from companion.game.reasons import Refusal
from companion.game.round import Round
from companion.game.seating import Setup
from companion.game.tiles import Tile
from companion.storage.database import StorageError
from companion.storage.settings import MatchNotes
from companion.storage.store import Store


class Scorekeeper:
    def __init__(self, store: Store, match_id: int, changed: Callable[[], object] = lambda: None) -> None:
        """`changed` is called after every change to the match or its notes."""
        self.store, self.id, self.changed = store, match_id, changed
        self.notes = MatchNotes(store, match_id, changed)
        self.reload()

    @classmethod
    def start(cls, store: Store, setup: Setup) -> "Scorekeeper":
        return cls(store, store.create_match(setup))

    @property
    def can_undo(self) -> bool:
        return self._log.can_undo

    @property
    def can_redo(self) -> bool:
        return self._log.can_redo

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
        versions = {key: [v for v in self._log.versions(key) if isinstance(v, Play)] for key in self.plays}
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
        self.setup, self.started, self._log = stored.setup, stored.started, stored.log
        self.events = self._log.events()
        self.match = replay(self.setup, self.events, strict=False)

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
        later = list(self.events)[list(self.events).index(event_id) + 1 :]
        return next((other for other in later if isinstance(self.events[other], NewRound)), None)

    def undo(self) -> None:
        with self.writing():
            if self.can_undo:
                self._commit("undo")

    def redo(self) -> None:
        with self.writing():
            if self.can_redo:
                self._commit("redo")

    def _commit(self, entry: Entry) -> None:
        log = self._log.with_entry(entry)
        events = log.events()
        match = replay(self.setup, events, strict=False)
        self.store.append(self.id, len(self._log.entries), entry)
        self._log, self.events, self.match = log, events, match
        self.changed()
