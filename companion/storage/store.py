"""Matches, their photos, people, house rules and settings, in one file."""

import json
import os
import uuid
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import astuple, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from companion.converter import converter
from companion.game.matches.book import Scorebook
from companion.game.matches.listing import DeletedMatch, Listed
from companion.game.matches.log import Log
from companion.game.people import People, Person
from companion.game.reasons import Refusal
from companion.game.rules import Rules, house_rules_name
from companion.storage.database import Database, StorageError, data_folder
from companion.storage.formats import codec
from companion.storage.formats.tables import (
    DELETED,
    DEVICES,
    ENTRIES,
    EVENINGS,
    HOUSE_RULES,
    MATCH_KEYS,
    MATCHES,
    NOTES,
    PEOPLE,
    Row,
)
from companion.storage.photos import Photos

T = TypeVar("T")
_NOT_DELETED = "id NOT IN (SELECT match FROM deleted)"


@dataclass(frozen=True)
class StoredMatch:
    listed: Listed
    book: Scorebook


@dataclass(frozen=True)
class MatchRows:
    matches: list[Listed]  # oldest first
    damaged: int  # how many more cannot be read


class Store:
    """Whatever does not decode, or fails its checksum, raises StorageError. Nothing falls back on a default."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.database = Database(data_folder() if folder is None else Path(folder))
        self.path = self.database.path
        self.backups = self.database.backups
        self.photos = Photos(self.database)
        try:
            # A damaged key would hide its row from every later look-up, so these are read through once.
            for table in (DELETED, DEVICES, EVENINGS, HOUSE_RULES, PEOPLE):
                self.database.rows(table)
        except StorageError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def together(self) -> AbstractContextManager[object]:
        """Everything written inside the block is saved, or none of it."""
        return self.database.transaction()

    def back_up(self) -> None:
        """Keeps a copy beside the file. Not to be called inside `together`."""
        self.database.back_up()

    def as_bytes(self) -> bytes:
        """The whole file, for a backup that goes elsewhere."""
        return self.database.as_bytes()

    # Matches

    def match_ids(self) -> list[int]:
        """Newest first."""
        return [row[0] for row in self.database.run(f"SELECT id FROM matches WHERE {_NOT_DELETED} ORDER BY id DESC")]

    def match_keys(self) -> dict[int, str]:
        """By id. One that is damaged is left out."""
        with self.database.transaction() as sql:
            return {row[0]: row[1] for row in MATCH_KEYS.read(sql) if row}

    def next_match_id(self) -> int:
        """No id is used twice, also after its match was deleted."""
        used = self.database.run("SELECT seq FROM sqlite_sequence WHERE name = 'matches'")
        return int(used[0][0]) + 1 if used else 1

    def load_match(self, match_id: int, people: People) -> StoredMatch:
        row = self._match_row(match_id)
        _, _, setup, persons, _, _, entry_count, _, _ = row
        entries = self.database.rows(ENTRIES, "WHERE match = ? ORDER BY place", match_id)
        with self.database.decoding():
            if [entry[:2] for entry in entries] != [(match_id, place) for place in range(entry_count)]:
                raise ValueError("an entry is missing")
            log = Log(codec.entry_from_text(body) for _, _, body in entries)
            book = Scorebook.open(codec.setup_from_text(setup), json.loads(persons), people, log)
            return StoredMatch(_listed(row), book)

    def add_match(self, listed: Listed, book: Scorebook) -> None:
        """A match that has no entries yet."""
        setup = codec.setup_to_text(book.match.first_setup)
        fixed = (listed.id, listed.started.isoformat(), setup, codec.dump(book.first_persons))
        with self.together():
            self.database.put(MATCHES, *fixed, listed.evening, listed.table, *_progress(book))
            self.database.put(MATCH_KEYS, listed.id, uuid.uuid4().hex)
            self.database.put(NOTES, listed.id, "{}")

    def append(self, match_id: int, book: Scorebook, first_place: int) -> None:
        """Stores the book's entries from that place on. The stored log must end just there."""
        with self.together():
            *fixed, entry_count, _summary, _is_over = self._match_row(match_id)
            if entry_count != first_place:
                raise Refusal("changed-meanwhile")
            for place, entry in enumerate(book.log.entries[first_place:], first_place):
                self.database.put(ENTRIES, match_id, place, codec.entry_to_text(entry))
            self.database.put(MATCHES, *fixed, *_progress(book))

    def entry_count(self, match_id: int) -> int | None:
        """None for a match that is no longer stored."""
        return next((row[0] for row in self.database.run("SELECT entries FROM matches WHERE id = ?", match_id)), None)

    def notes(self, match_id: int, kind: type[T]) -> T:
        """What a table keeps beside its log."""
        with self.database.decoding():
            ((_, body),) = self.database.rows(NOTES, "WHERE match = ?", match_id)
            return converter.structure(json.loads(body), kind)

    def put_notes(self, match_id: int, notes: object) -> None:
        self.database.put(NOTES, match_id, codec.dump(notes))

    # Deleting

    def set_aside(self, match_id: int, at: datetime) -> None:
        """Deletes it so that it can be brought back."""
        self.database.put(DELETED, match_id, at.isoformat())

    def bring_back(self, match_id: int) -> None:
        self.database.run("DELETE FROM deleted WHERE match = ?", match_id)

    def deleted_matches(self) -> list[DeletedMatch]:
        """Those that were set aside, and are not damaged."""
        times: dict[int, str] = dict(self.database.rows(DELETED))
        matches = self._listing("id IN (SELECT match FROM deleted)").matches
        with self.database.decoding():
            return [DeletedMatch(match, datetime.fromisoformat(times[match.id])) for match in matches]

    def delete_match(self, match_id: int) -> None:
        """Wipes it for good, photos and all, also from the automatic backups."""
        self._wipe(match_id, deleted_at=None)

    def expire(self, deleted: DeletedMatch) -> None:
        """The same, but a backup keeps it if it shows that the match was in use again after this deletion."""
        self._wipe(deleted.listed.id, deleted.at)

    def _wipe(self, match_id: int, deleted_at: datetime | None) -> None:
        keys = self.database.run("SELECT key FROM keys WHERE match = ?", match_id)
        self.database.run("DELETE FROM matches WHERE id = ?", match_id)
        for (key,) in keys:
            self.backups.forget_match(key, deleted_at)

    # Lists of matches

    def all_matches(self) -> MatchRows:
        return self._listing(_NOT_DELETED)

    def current_matches(self, newest: int) -> MatchRows:
        """So many of the newest, and every one that is unfinished."""
        unfinished = "SELECT id FROM matches WHERE is_over = 0"
        latest = f"SELECT id FROM (SELECT id FROM matches WHERE {_NOT_DELETED} ORDER BY started DESC, id DESC LIMIT ?)"
        return self._listing(f"id IN ({unfinished} UNION {latest}) AND {_NOT_DELETED}", newest)

    def matches_of(self, evening: int) -> MatchRows:
        return self._listing(f"evening = ? AND {_NOT_DELETED}", evening)

    # Evenings and devices

    def evening_ids(self) -> list[int]:
        return [row[0] for row in self.database.run("SELECT DISTINCT evening FROM matches WHERE evening NOT NULL")]

    def evening_notes(self, evening: int, kind: type[T]) -> T | None:
        with self.database.decoding():
            rows = self.database.rows(EVENINGS, "WHERE id = ?", evening)
            return converter.structure(json.loads(rows[0][1]), kind) if rows else None

    def put_evening_notes(self, evening: int, notes: object) -> None:
        self.database.put(EVENINGS, evening, codec.dump(notes))

    def devices(self, kind: type[T]) -> dict[str, T]:
        """What is kept for each device, by actor."""
        with self.database.decoding():
            return {actor: converter.structure(json.loads(body), kind) for actor, body in self.database.rows(DEVICES)}

    def put_device(self, actor: str, device: object) -> None:
        self.database.put(DEVICES, actor, codec.dump(device))

    def delete_device(self, actor: str) -> None:
        self.database.run("DELETE FROM devices WHERE actor = ?", actor)

    # People and house rules

    def people(self) -> People:
        rows = self.database.rows(PEOPLE)
        known = (Person(key, name, into, bool(removed), bool(unnamed)) for key, name, into, removed, unnamed in rows)
        return People({person.id: person for person in known})

    def put_people(self, people: Iterable[Person]) -> None:
        for person in people:
            # SQLite gives a truth value back as a number, which is what the checksum must cover.
            key, name, merged_into, is_removed, is_unnamed = astuple(person)
            self.database.put(PEOPLE, key, name, merged_into, int(is_removed), int(is_unnamed))

    def save_house_rules(self, name: str, rules: Rules) -> None:
        self.database.put(HOUSE_RULES, house_rules_name(name), codec.dump(rules))

    def house_rules(self) -> dict[str, Rules]:
        rows = self.database.rows(HOUSE_RULES, "ORDER BY name")
        with self.database.decoding():
            return {name: converter.structure(json.loads(rules), Rules) for name, rules in rows}

    def _match_row(self, match_id: int) -> Row:
        if not (rows := self.database.rows(MATCHES, f"WHERE id = ? AND {_NOT_DELETED}", match_id)):
            raise Refusal("no-such-match")
        return rows[0]

    def _listing(self, condition: str, *values: object) -> MatchRows:
        with self.database.transaction() as sql:
            rows = MATCHES.read(sql, f"WHERE {condition} ORDER BY id", *values)
        with self.database.decoding():
            return MatchRows([_listed(row) for row in rows if row], rows.count(None))


def _listed(row: Row) -> Listed:
    match_id, started, _, _, evening, table, _, summary, _ = row
    return Listed(match_id, datetime.fromisoformat(started), evening, table, codec.summary_from_text(summary))


def _progress(book: Scorebook) -> tuple[Any, ...]:
    """The last three columns of a match, which follow its log."""
    return len(book.log.entries), codec.summary_to_text(book.summary), int(book.summary.is_over)
