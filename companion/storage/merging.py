"""Adds to one file the matches of another that it lacks. A match is known in both by its key."""

import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from companion.storage.database import StorageError
from companion.storage.formats import codec
from companion.storage.formats.tables import ENTRIES, MATCH_KEYS, MATCHES, NOTES, Row
from companion.storage.people_of_both import PeopleOfBoth
from companion.storage.store import Store


class Relation(Enum):
    """What a match of the other file is to this one."""

    MISSING = auto()  # or damaged here
    DELETED = auto()  # here, and not there
    FURTHER = auto()  # it has all the entries of this file's, and more
    KNOWN = auto()
    DIFFERENT = auto()  # each has entries that the other lacks


@dataclass(frozen=True)
class _StoredRows:
    match: Row
    bodies: list[str]  # of its entries


@dataclass(frozen=True)
class _Company:
    evening: int
    persons: list[int]  # of the first seats


class Merger:
    def __init__(self, here: Store, other: Store) -> None:
        self._here, self._other = here, other
        self._other_keys = other.match_keys()
        ids_here = {key: match_id for match_id, key in here.match_keys().items()}
        self._twins = {match_id: ids_here[key] for match_id, key in self._other_keys.items() if key in ids_here}
        self._deleted_here = {match.listed.id for match in here.deleted_matches()}
        self._evenings: dict[int, int] = {}  # from the other file's to this one's

    def relation(self, match_id: int) -> Relation:
        """`match_id` is that of a sound match in the other file."""
        if match_id not in self._twins:
            return Relation.MISSING
        ours = _rows_of(self._here, self._twins[match_id])
        theirs = _rows_of(self._other, match_id)
        if ours is None or theirs is None:
            return Relation.MISSING
        if self._twins[match_id] in self._deleted_here:
            return Relation.DELETED
        return _compared(ours, theirs)

    def merge(self, sound_matches: Sequence[int]) -> None:
        """All of it is saved, or none. `sound_matches` are those of the other file that are known to open."""
        here, other = self._here, self._other
        with here.together(), other.together():
            people = PeopleOfBoth(here.people(), other.people())
            for theirs, ours in self._companies_of_twins():
                self._evenings[theirs.evening] = ours.evening
                people.note_as_the_same(theirs.persons, ours.persons)
            for match_id in sorted(sound_matches):
                self._take(match_id, people)
            here.put_people(people.here.changed_since(here.people()))
            known_rules = here.house_rules()
            for name, rules in other.house_rules().items():
                if name not in known_rules:
                    here.save_house_rules(name, rules)
            here.photos.add_older(self._photos(sound_matches))

    def _take(self, match_id: int, people: PeopleOfBoth) -> None:
        relation = self.relation(match_id)
        if relation is Relation.DELETED:
            self._here.bring_back(self._twins[match_id])
            self._deleted_here.remove(self._twins[match_id])
            relation = self.relation(match_id)
        if relation in (Relation.MISSING, Relation.FURTHER):
            self._copy(match_id, people)

    def _copy(self, match_id: int, people: PeopleOfBoth) -> None:
        database = self._here.database
        theirs = _rows_of(self._other, match_id)
        assert theirs
        _, started, setup, persons, evening, table, entry_count, summary_text, is_over = theirs.match
        new_id = self._twins.get(match_id) or self._here.next_match_id()
        self._twins[match_id] = new_id
        summary = codec.summary_from_text(summary_text)
        ids = people.ids_here([*json.loads(persons), *_joiners(theirs.bodies), *summary.players])
        first_persons = codec.dump([ids[person] for person in json.loads(persons)])
        fixed = (new_id, started, setup, first_persons, self._evenings.setdefault(evening, new_id), table)
        database.put(MATCHES, *fixed, entry_count, codec.summary_to_text(summary.renamed(ids)), is_over)
        database.put(MATCH_KEYS, new_id, self._other_keys.get(match_id) or uuid.uuid4().hex)
        database.run("DELETE FROM entries WHERE match = ?", new_id)
        for place, body in enumerate(theirs.bodies):
            database.put(ENTRIES, new_id, place, _with_joiners(body, ids))
        ((_, notes),) = self._other.database.rows(NOTES, "WHERE match = ?", match_id)
        database.put(NOTES, new_id, notes)
        self._here.bring_back(new_id)

    def _companies_of_twins(self) -> Iterator[tuple[_Company, _Company]]:
        theirs = _companies(self._other)
        ours = _companies(self._here)
        for match_id, twin in self._twins.items():
            if match_id in theirs and twin in ours:
                yield theirs[match_id], ours[twin]

    def _photos(self, matches: Sequence[int]) -> Iterator[tuple[str, int, bytes]]:
        """Those that this file lacks, newest first."""
        wanted = set(matches)
        known = self._here.photos.names()
        for name, match_id in self._other.database.run("SELECT name, match FROM photos ORDER BY rowid DESC"):
            if match_id in wanted and name not in known and (jpeg := self._other.photos.jpeg(name)):
                yield name, self._twins[match_id], jpeg


def _companies(store: Store) -> dict[int, _Company]:
    with store.database.transaction() as sql:
        rows = filter(None, MATCHES.read(sql))
    return {match_id: _Company(evening, json.loads(persons)) for match_id, _, _, persons, evening, *_ in rows}


def _rows_of(store: Store, match_id: int) -> _StoredRows | None:
    """None if they are damaged."""
    try:
        (match,) = store.database.rows(MATCHES, "WHERE id = ?", match_id)
        entries = store.database.rows(ENTRIES, "WHERE match = ? ORDER BY place", match_id)
    except StorageError:
        return None
    *_, entry_count, _summary, _is_over = match
    return _StoredRows(match, [body for _, _, body in entries]) if len(entries) == entry_count else None


def _compared(ours: _StoredRows, theirs: _StoredRows) -> Relation:
    for our_body, their_body in zip(ours.bodies, theirs.bodies, strict=False):
        if our_body != their_body and _without_ids(our_body) != _without_ids(their_body):
            return Relation.DIFFERENT
    return Relation.FURTHER if len(theirs.bodies) > len(ours.bodies) else Relation.KNOWN


def _joiners(bodies: Sequence[str]) -> list[int]:
    """The ids of all who ever joined. Theirs are the only ids in a log."""
    entries = (json.loads(body) for body in bodies if '"joins"' in body)
    return [joins["person"] for entry in entries for joins in _joinings(entry)]


def _joinings(entry: dict[str, Any]) -> list[dict[str, Any]]:
    events = (edit["event"] for edit in entry.get("edits", ()))
    return [event for event in events if event and event["kind"] == "joins"]


def _with_joiners(body: str, ids: Mapping[int, int]) -> str:
    if not _joiners([body]):
        return body
    entry = json.loads(body)
    for joins in _joinings(entry):
        joins["person"] = ids[joins["person"]]
    return codec.dump(entry)


def _without_ids(body: str) -> str:
    return _with_joiners(body, dict.fromkeys(_joiners([body]), 0))
