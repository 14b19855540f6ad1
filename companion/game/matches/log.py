"""The append-only history of a match. Corrections, undo and redo are entries like any other."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Literal

from companion.game.events import Event


@dataclass(frozen=True)
class Edit:
    """Adds, replaces or (with no event) removes the event with this id."""

    id: int
    event: Event | None
    before: int | None = None  # where a new event goes; None for the end


Entry = tuple[Edit, ...] | Literal["undo", "redo"]  # the edits of one entry are undone together


@dataclass(frozen=True)
class Step:
    """What one undo takes back."""

    id: int  # the place of its entry
    edits: tuple[Edit, ...]


class Log:
    """Never changed once made; `with_entry` gives the next one."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: tuple[Entry, ...] = ()
        self.next_id = 1
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._events: dict[int, Event] = {}
        self._earlier: dict[int, tuple[Event, ...]] = {}
        self._take(tuple(entries))

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def to_undo(self) -> Step | None:
        return self._done[-1] if self._done else None

    @property
    def to_redo(self) -> Step | None:
        return self._undone[-1] if self._undone else None

    def with_entry(self, entry: Entry) -> "Log":
        log = copy(self)
        log._done, log._undone = list(self._done), list(self._undone)
        log._events, log._earlier = dict(self._events), dict(self._earlier)
        log._take((entry,))
        return log

    def earlier_versions(self, event_id: int) -> tuple[Event, ...]:
        """What an event was before it was corrected."""
        return self._earlier.get(event_id, ())

    def events(self) -> dict[int, Event]:
        return dict(self._events)

    def _take(self, entries: tuple[Entry, ...]) -> None:
        first_place, applied = len(self.entries), len(self._done)
        self.entries += entries
        for place, entry in enumerate(entries, first_place):
            if isinstance(entry, tuple):
                self._done.append(Step(place, entry))
                self._undone.clear()
                self.next_id = max([self.next_id, *(edit.id + 1 for edit in entry)])
            elif entry == "undo" and self._done:
                self._undone.append(self._done.pop())
                applied, self._events, self._earlier = 0, {}, {}
            elif entry == "redo" and self._undone:
                self._done.append(self._undone.pop())
        for edit in (edit for step in self._done[applied:] for edit in step.edits):
            self._apply(edit)

    def _apply(self, edit: Edit) -> None:
        if edit.event is None:
            self._events.pop(edit.id, None)
        elif edit.id in self._events:
            self._earlier[edit.id] = (*self.earlier_versions(edit.id), self._events[edit.id])
            self._events[edit.id] = edit.event
        elif edit.before in self._events:
            items = list(self._events.items())
            items.insert(list(self._events).index(edit.before), (edit.id, edit.event))
            self._events = dict(items)
        else:
            self._events[edit.id] = edit.event
