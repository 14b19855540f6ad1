"""The append-only history of a match. Corrections, undo and redo are entries like any other."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

from companion.game.events import Event
from companion.game.tiles import Tile


@dataclass(frozen=True)
class Edit:
    """Adds, replaces or (with no event) removes the event with this id."""

    id: int
    event: Event | None
    before: int | None = None  # where a new event goes; None for the end


@dataclass(frozen=True)
class Pardon:
    """A fault that the table has let stand, among tiles that only a photo has shown."""

    round: int
    tiles: frozenset[Tile]  # none for a wrong opening
    penalty: int | None = None  # it holds only while this event is in the log


@dataclass(frozen=True)
class Step:
    """What one undo takes back."""

    edits: tuple[Edit, ...] = ()
    pardons: tuple[Pardon, ...] = ()
    author: str = ""  # the device that made it; empty for the camera, and where that is not known


@dataclass(frozen=True)
class UndoEntry:
    author: str = ""


@dataclass(frozen=True)
class RedoEntry:
    author: str = ""


Entry = Step | UndoEntry | RedoEntry


class Log:
    """Never changed once made; `with_entry` gives the next one. A step is known by its place among the entries."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: tuple[Entry, ...] = ()
        self.next_id = 1
        self.pardons: tuple[Pardon, ...] = ()
        self._done: list[int] = []
        self._undone: list[int] = []
        self._events: dict[int, Event] = {}
        self._earlier: dict[int, tuple[Event, ...]] = {}
        self._take(tuple(entries))

    @property
    def to_undo(self) -> int | None:
        return self._done[-1] if self._done else None

    @property
    def to_redo(self) -> int | None:
        return self._undone[-1] if self._undone else None

    def step(self, place: int) -> Step:
        step = self.entries[place]
        assert isinstance(step, Step)
        return step

    def with_entry(self, entry: Entry) -> "Log":
        log = copy(self)
        log._done = list(self._done)
        log._undone = list(self._undone)
        log._events = dict(self._events)
        log._earlier = dict(self._earlier)
        log._take((entry,))
        return log

    def earlier_versions(self, event_id: int) -> tuple[Event, ...]:
        """What an event was before it was corrected."""
        return self._earlier.get(event_id, ())

    def events(self) -> dict[int, Event]:
        return dict(self._events)

    def _take(self, entries: tuple[Entry, ...]) -> None:
        first_place = len(self.entries)
        applied = len(self._done)
        self.entries += entries
        for place, entry in enumerate(entries, first_place):
            if isinstance(entry, Step):
                self._done.append(place)
                self._undone.clear()
                self.next_id = max([self.next_id, *(edit.id + 1 for edit in entry.edits)])
            elif isinstance(entry, UndoEntry) and self._done:
                self._undone.append(self._done.pop())
                # An edit does not know what it replaced, so all the steps that are left are applied anew.
                applied = 0
                self._events = {}
                self._earlier = {}
                self.pardons = ()
            elif isinstance(entry, RedoEntry) and self._undone:
                self._done.append(self._undone.pop())
        for step in map(self.step, self._done[applied:]):
            self.pardons += step.pardons
            for edit in step.edits:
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
