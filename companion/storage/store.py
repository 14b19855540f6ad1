"""Matches, their photos, people, house rules and preferences, in one file."""

import json
import os
import uuid
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from companion.game.matches.log import Entry, Log
from companion.game.matches.match import Match, replay
from companion.game.matches.results import Summary, summarise
from companion.game.reasons import Refusal
from companion.game.rules import PRESETS, Rules
from companion.game.seating import Setup, checked_name
from companion.storage.database import Database, StorageError, data_folder
from companion.storage.formats import codec
from companion.storage.formats.tables import ENTRIES, HOUSE_RULES, MATCHES, PEOPLE, PHOTOS, PREFERENCES, Row
from companion.storage.people import People, Person

MOST_PHOTO_BYTES = 50_000_000


@dataclass(frozen=True)
class Details:
    """Where a match belongs."""

    evening: int = 0  # the id of the evening's first match; 0 begins an evening
    table: int = 1
    is_demo: bool = False
    people: Mapping[str, int] = field(default_factory=dict)  # by the name under which they were written


@dataclass(frozen=True)
class StoredMatch:
    id: int
    started: datetime
    setup: Setup
    log: Log
    details: Details
    renamed: dict[str, str]  # as written -> as now called


@dataclass(frozen=True)
class Listed:
    """A match as History lists it, with everyone under their present name."""

    id: int
    started: datetime
    details: Details
    summary: Summary


class Store:
    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._database = Database(data_folder() if folder is None else Path(folder))
        self.path, self.people, self.backups = self._database.path, People(self._database), self._database.backups
        self._preference_changes = 0
        try:
            # A damaged key would hide its row from every later look-up, so these are read through once.
            for table in (PREFERENCES, HOUSE_RULES, PEOPLE):
                self._database.rows(table)
        except StorageError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def version(self) -> int:
        """Changes with every write, so that what was read can be kept until then."""
        return self._database.changes

    @property
    def records_version(self) -> int:
        """The same, but for preferences, which are written with every change of screen."""
        return self._database.changes - self._preference_changes

    def together(self) -> AbstractContextManager[object]:
        """Everything written inside the block is saved, or none of it."""
        return self._database.transaction()

    def back_up(self) -> None:
        """Keeps a copy beside the file. Not to be called inside `together`."""
        self._database.back_up()

    def as_bytes(self) -> bytes:
        """The whole file, for a backup that goes elsewhere."""
        return self._database.as_bytes()

    def create_match(self, setup: Setup, details: Details | None = None, unnamed: Iterable[str] = ()) -> int:
        """Its players become known people, but for the `unnamed` ones and those of a demo."""
        started, details = datetime.now().astimezone().isoformat(timespec="seconds"), details or Details()
        with self._database.transaction() as sql:
            match_id = sql.execute("INSERT INTO matches (started, setup) VALUES ('', '')").lastrowid or 0
            texts = (
                codec.setup_to_text(setup),
                codec.dump(asdict(replace(details, evening=details.evening or match_id))),
            )
            self._database.put(MATCHES, match_id, started, *texts, 0, codec.summary_to_text(summarise(Match(setup))))
            self.link_people(match_id, [name for name in setup.players if name not in set(unnamed)])
        return match_id

    def link_people(self, match_id: int, names: Iterable[str]) -> Details:
        with self.together():
            row = self._match_row(match_id)
            details = Details(**json.loads(row[3]))
            if not details.is_demo:
                details = replace(details, people={**details.people, **{n: self.people.add(n).id for n in names}})
                self._database.put(MATCHES, *row[:3], codec.dump(asdict(details)), *row[4:])
        return details

    def match_ids(self) -> list[int]:
        """Newest first."""
        return [row[0] for row in self._database.run("SELECT id FROM matches ORDER BY id DESC")]

    def load_match(self, match_id: int) -> StoredMatch:
        _, started, setup_text, details_text, count, _ = self._match_row(match_id)
        rows = self._database.rows(ENTRIES, "WHERE match = ? ORDER BY place", match_id)
        with self._database.decoding():
            if [row[:2] for row in rows] != [(match_id, place) for place in range(count)]:
                raise ValueError("an entry is missing")
            log, details = Log(codec.entry_from_text(row[2]) for row in rows), Details(**json.loads(details_text))
            setup = codec.setup_from_text(setup_text)
            renamed = _renamed(details, setup.players, self.people.by_id())
            return StoredMatch(match_id, datetime.fromisoformat(started), setup, log, details, renamed)

    def listed(self, since_id: int = 0) -> tuple[list[Listed], int]:
        """Every match from that id on but the demos, oldest first; and how many more are too damaged to list."""
        with self._database.transaction() as sql:
            rows = MATCHES.read(sql, "WHERE id >= ? ORDER BY id", since_id)
        people, found = self.people.by_id(), []
        with self._database.decoding():
            for match_id, started, _, details_text, _, summary_text in filter(None, rows):
                if not (details := Details(**json.loads(details_text))).is_demo:
                    summary = codec.summary_from_text(summary_text) if summary_text else self._summary(match_id)
                    summary = summary.renamed(_renamed(details, summary.players, people))
                    found.append(Listed(match_id, datetime.fromisoformat(started), details, summary))
        return found, rows.count(None)

    def entry_count(self, match_id: int) -> int | None:
        """None for a match that is no longer stored."""
        return next((row[0] for row in self._database.run("SELECT entries FROM matches WHERE id = ?", match_id)), None)

    def append(self, match_id: int, place: int, entry: Entry, summary: Summary | None = None) -> None:
        with self.together():
            row = self._match_row(match_id)
            if place != row[4]:
                raise Refusal("changed-meanwhile")
            self._database.put(ENTRIES, match_id, place, codec.entry_to_text(entry))
            self._database.put(MATCHES, *row[:4], place + 1, summary and codec.summary_to_text(summary))

    def delete_match(self, match_id: int) -> None:
        with self.together():
            for (started,) in self._database.run("SELECT started FROM matches WHERE id = ?", match_id):
                self.backups.forget_photos_of(match_id, started)
            self._database.run("DELETE FROM matches WHERE id = ?", match_id)
            self._database.run("DELETE FROM preferences WHERE name LIKE ?", f"match/{match_id}/%")

    def add_photo(self, match_id: int | None, jpeg: bytes) -> str:
        """Returns its name. The oldest photos give way once all of them pass MOST_PHOTO_BYTES."""
        name = uuid.uuid4().hex
        with self._database.transaction() as sql:
            if match_id is not None:
                self._match_row(match_id)
            PHOTOS.write(sql, (name, match_id, jpeg))
            kept = 0
            for row, size in sql.execute("SELECT rowid, length(jpeg) FROM photos ORDER BY rowid DESC").fetchall():
                if (kept := kept + size) > MOST_PHOTO_BYTES:
                    sql.execute("DELETE FROM photos WHERE rowid <= ?", (row,))
                    break
        return name

    def photo(self, name: str | None) -> bytes | None:
        """None for one that has given way, or is damaged."""
        with self._database.transaction() as sql:
            return next((row[2] for row in PHOTOS.read(sql, "WHERE name = ?", name) if row), None)

    def delete_photo(self, name: str) -> None:
        with self.together():
            if name:
                self.backups.forget_photo(name)
            self._database.run("DELETE FROM photos WHERE name = ?", name)

    def save_house_rules(self, name: str, rules: Rules) -> None:
        if (name := checked_name(name)).casefold() in PRESETS:
            raise Refusal("name-is-a-preset", name=name)
        self._database.put(HOUSE_RULES, name, codec.dump(codec.rules_to_json(rules)))

    def house_rules(self) -> dict[str, Rules]:
        rows = self._database.rows(HOUSE_RULES, "ORDER BY name")
        with self._database.decoding():
            return {name: codec.rules_from_json(json.loads(rules)) for name, rules in rows}

    def preference(self, name: str, default: Any = None) -> Any:
        rows = self._database.rows(PREFERENCES, "WHERE name = ?", name)
        with self._database.decoding():
            return json.loads(rows[0][1]) if rows else default

    def set_preference(self, name: str, value: Any) -> None:
        with self.together():
            before = self._database.changes
            if value is None:
                self._database.run("DELETE FROM preferences WHERE name = ?", name)
            elif json.loads(text := codec.dump(value)) != self.preference(name):
                self._database.put(PREFERENCES, name, text)
            self._preference_changes += self._database.changes - before

    def _match_row(self, match_id: int) -> Row:
        if not (rows := self._database.rows(MATCHES, "WHERE id = ?", match_id)):
            raise Refusal("no-such-match")
        return rows[0]

    def _summary(self, match_id: int) -> Summary:
        stored = self.load_match(match_id)
        return summarise(replay(stored.setup, stored.log.events(), strict=False))


def _renamed(details: Details, players: Iterable[str], people: Mapping[int, Person]) -> dict[str, str]:
    """Nobody is renamed in a match in which two would then share a name."""
    changed = {
        name: people[key].name for name, key in details.people.items() if key in people and people[key].name != name
    }
    if not changed:
        return {}
    who = {name: people[key].id for name, key in details.people.items() if key in people}
    now = {(changed.get(name, name).casefold(), who.get(name)) for name in (*players, *details.people)}
    return changed if len({name for name, _ in now}) == len(now) else {}
