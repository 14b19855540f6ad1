"""Matches, their photos, house rules and preferences, in one file."""

import json
import os
import uuid
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from companion.game.log import Entry, Log
from companion.game.reasons import Refusal
from companion.game.rules import PRESETS, Rules
from companion.game.seating import LONGEST_NAME, Setup, tidy_name
from companion.storage import codec
from companion.storage.database import Database, StorageError, data_folder

MOST_PHOTO_BYTES = 50_000_000


@dataclass(frozen=True)
class StoredMatch:
    id: int
    started: datetime
    setup: Setup
    log: Log


class Store:
    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._database = Database(data_folder() if folder is None else Path(folder))
        self.path = self._database.path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def together(self) -> AbstractContextManager[object]:
        """Everything written inside the block is saved, or none of it."""
        return self._database.transaction()

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._database.transaction() as sql:
            return sql.execute(statement, values).fetchall()

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, KeyError, TypeError) as error:
            raise StorageError("damaged-file", path=str(self.path)) from error

    def create_match(self, setup: Setup) -> int:
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        with self._database.transaction() as sql:
            row = sql.execute("INSERT INTO matches VALUES (NULL, ?, ?)", (started, codec.setup_to_text(setup)))
            return row.lastrowid or 0

    def match_ids(self) -> list[int]:
        """Newest first."""
        return [row[0] for row in self._run("SELECT id FROM matches ORDER BY id DESC")]

    def load_match(self, match_id: int) -> StoredMatch:
        found = self._run("SELECT started, setup FROM matches WHERE id = ?", match_id)
        if not found:
            raise Refusal("no-such-match")
        rows = self._run("SELECT place, body, checksum FROM entries WHERE match = ? ORDER BY place", match_id)
        with self._decoding():
            if any((place, checksum) != (due, _checksum(body)) for due, (place, body, checksum) in enumerate(rows)):
                raise ValueError("an entry is missing or altered")
            log = Log(codec.entry_from_text(body) for _, body, _ in rows)
            return StoredMatch(match_id, datetime.fromisoformat(found[0][0]), codec.setup_from_text(found[0][1]), log)

    def entry_count(self, match_id: int) -> int | None:
        """None for a match that is no longer stored."""
        statement = (
            "SELECT (SELECT coalesce(max(place) + 1, 0) FROM entries WHERE match = id) FROM matches WHERE id = ?"
        )
        return next((row[0] for row in self._run(statement, match_id)), None)

    def append(self, match_id: int, place: int, entry: Entry) -> None:
        body = codec.entry_to_text(entry)
        self._run("INSERT INTO entries VALUES (?, ?, ?, ?)", match_id, place, body, _checksum(body))

    def delete_match(self, match_id: int) -> None:
        with self.together():
            self._run("DELETE FROM matches WHERE id = ?", match_id)
            self._run("DELETE FROM preferences WHERE name LIKE ?", f"match/{match_id}/%")

    def add_photo(self, match_id: int | None, jpeg: bytes) -> str:
        """Returns its name. The oldest photos give way once all of them pass MOST_PHOTO_BYTES."""
        name = uuid.uuid4().hex
        with self._database.transaction() as sql:
            sql.execute("INSERT INTO photos VALUES (?, ?, ?)", (name, match_id, jpeg))
            kept = 0
            for row, size in sql.execute("SELECT rowid, length(jpeg) FROM photos ORDER BY rowid DESC").fetchall():
                if (kept := kept + size) > MOST_PHOTO_BYTES:
                    sql.execute("DELETE FROM photos WHERE rowid <= ?", (row,))
                    break
        return name

    def photo(self, name: str | None) -> bytes | None:
        return next((row[0] for row in self._run("SELECT jpeg FROM photos WHERE name = ?", name)), None)

    def delete_photo(self, name: str) -> None:
        self._run("DELETE FROM photos WHERE name = ?", name)

    def save_house_rules(self, name: str, rules: Rules) -> None:
        name = tidy_name(name)
        if not 0 < len(name) <= LONGEST_NAME:
            raise Refusal("bad-name", longest=LONGEST_NAME)
        if name.casefold() in PRESETS:
            raise Refusal("name-is-a-preset", name=name)
        self._run("INSERT OR REPLACE INTO house_rules VALUES (?, ?)", name, codec.dump(codec.rules_to_json(rules)))

    def house_rules(self) -> dict[str, Rules]:
        rows = self._run("SELECT name, rules FROM house_rules ORDER BY name")
        with self._decoding():
            return {name: codec.rules_from_json(json.loads(rules)) for name, rules in rows}

    def preference(self, name: str, default: Any = None) -> Any:
        rows = self._run("SELECT value FROM preferences WHERE name = ?", name)
        with self._decoding():
            return json.loads(rows[0][0]) if rows else default

    def set_preference(self, name: str, value: Any) -> None:
        if value is None:
            self._run("DELETE FROM preferences WHERE name = ?", name)
        elif value != self.preference(name):
            self._run("INSERT OR REPLACE INTO preferences VALUES (?, ?)", name, codec.dump(value))


def _checksum(body: str) -> int:
    """SQLite's own check finds broken structure, but not a changed digit."""
    return zlib.crc32(str(body).encode())
