"""The tables of the current format. Every row carries a checksum of all its values.

SQLite's own check finds broken structure, but not a changed digit.
"""

import json
import sqlite3
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Row = tuple[Any, ...]


@dataclass(frozen=True)
class SqlTable:
    name: str
    columns: tuple[str, ...]
    key_columns: int = 1

    def checksum(self, row: Sequence[object]) -> int:
        values = [zlib.crc32(value) if isinstance(value, bytes) else value for value in row]
        return zlib.crc32(json.dumps([self.name, *values]).encode())

    def read(self, sql: sqlite3.Connection, clause: str = "", *values: object) -> list[Row | None]:
        """None stands for a row that has been altered."""
        # All at once: a cursor left half-read in a traceback would keep the file locked after it is closed.
        rows = sql.execute(f"SELECT {', '.join(self.columns)}, checksum FROM {self.name} {clause}", values).fetchall()
        return [row[:-1] if row[-1] == self.checksum(row[:-1]) else None for row in rows]

    def write(self, sql: sqlite3.Connection, row: Sequence[object], checksum: int | None = None) -> None:
        columns = (*self.columns, "checksum")
        updates = ", ".join(f"{column} = excluded.{column}" for column in columns[self.key_columns :])
        sql.execute(
            f"INSERT INTO {self.name} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))}) "
            f"ON CONFLICT ({', '.join(columns[: self.key_columns])}) DO UPDATE SET {updates}",
            (*row, self.checksum(row) if checksum is None else checksum),
        )


# `entries` is their count, so that a lost one shows. `summary` and `is_over` spare the lists the replay of every match.
MATCHES = SqlTable(
    "matches", ("id", "started", "setup", "persons", "evening", "table_number", "entries", "summary", "is_over")
)
ENTRIES = SqlTable("entries", ("match", "place", "body"), key_columns=2)
MATCH_KEYS = SqlTable("keys", ("match", "key"))  # by which a match is known in any file
DELETED = SqlTable("deleted", ("match", "at"))  # those that can still be brought back
NOTES = SqlTable("notes", ("match", "body"))
PHOTOS = SqlTable("photos", ("name", "match", "jpeg"))
HOUSE_RULES = SqlTable("house_rules", ("name", "rules"))
PEOPLE = SqlTable("people", ("id", "name", "merged_into", "is_removed", "is_unnamed"))
DEVICES = SqlTable("devices", ("actor", "body"))
EVENINGS = SqlTable("evenings", ("id", "body"))
