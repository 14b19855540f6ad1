"""The append-only history of a match. Corrections, undo and redo are entries like any other."""

from collections.abc import Iterable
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


class Log:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = tuple(entries)
        self._done: list[tuple[Edit, ...]] = []
        self._undone: list[tuple[Edit, ...]] = []
        self.next_id = 1
        for entry in self.entries:
            if isinstance(entry, tuple):
                self._done.append(entry)
                self._undone.clear()
                self.next_id = max([self.next_id, *(edit.id + 1 for edit in entry)])
            elif entry == "undo" and self._done:
                self._undone.append(self._done.pop())
            elif entry == "redo" and self._undone:
                self._done.append(self._undone.pop())

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def with_entry(self, entry: Entry) -> "Log":
        return Log((*self.entries, entry))

    def versions(self, event_id: int) -> list[Event]:
        """All that an event has been, oldest first."""
        return [edit.event for step in self._done for edit in step if edit.id == event_id and edit.event]

    def events(self) -> dict[int, Event]:
        events: dict[int, Event] = {}
        for edit in (edit for step in self._done for edit in step):
            if edit.event is None:
                events.pop(edit.id, None)
            elif edit.id in events or edit.before not in events:
                events[edit.id] = edit.event
            else:
                items = list(events.items())
                items.insert(list(events).index(edit.before), (edit.id, edit.event))
                events = dict(items)
        return events
