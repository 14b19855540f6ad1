"""The people of a format 2 file, by the names that it knew them by."""

import sqlite3
from dataclasses import dataclass

from companion.storage.formats.tables import PEOPLE, Row


@dataclass(frozen=True)
class _Entry:
    name: str
    merged_into: int | None = None
    is_removed: int = 0
    is_unnamed: int = 0


class Directory:
    def __init__(self, rows: list[Row]) -> None:
        self._entries = {key: _Entry(name, merged_into, is_removed) for key, name, merged_into, is_removed in rows}
        unmerged = {key: entry for key, entry in self._entries.items() if entry.merged_into is None}
        self._known = {entry.name.casefold(): key for key, entry in unmerged.items()}
        self._unnamed: dict[tuple[int, str], int] = {}
        self._last_id = max(self._entries, default=0)

    def __contains__(self, person: int) -> bool:
        return person in self._entries

    def current(self, person: int) -> int:
        """The id of someone who was merged leads to whoever they were merged into."""
        return self._entries[person].merged_into or person

    def name_of(self, person: int) -> str:
        return self._entries[self.current(person)].name

    def find(self, name: str, evening: int | None = None) -> int | None:
        """An unnamed player of that evening, or else a known one."""
        return self._unnamed.get((evening or 0, name)) or self._known.get(name.casefold())

    def unnamed(self, name: str, evening: int) -> int:
        """Format 2 gave "Player 1" no id. They become one person for each evening."""
        if (evening, name) not in self._unnamed:
            self._last_id += 1
            self._entries[self._last_id] = _Entry(name, is_unnamed=1)
            self._unnamed[evening, name] = self._last_id
        return self._unnamed[evening, name]

    def write(self, sql: sqlite3.Connection) -> None:
        for key, entry in self._entries.items():
            PEOPLE.write(sql, (key, entry.name, entry.merged_into, entry.is_removed, entry.is_unnamed))
