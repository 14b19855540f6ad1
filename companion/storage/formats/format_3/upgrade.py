"""The whole conversion. It works on the stored JSON, so that it does not change when today's classes do."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from companion.storage.formats import codec, format_2
from companion.storage.formats.format_3.devices import device_of
from companion.storage.formats.format_3.directory import Directory
from companion.storage.formats.format_3.matches import convert_match
from companion.storage.formats.tables import DEVICES, EVENINGS, MATCH_KEYS, Row, SqlTable

Json = dict[str, Any]


def convert(sql: sqlite3.Connection) -> Iterator[None]:
    people = Directory(_sound_rows(sql, format_2.PEOPLE))
    preferences = _by_owner(_sound_rows(sql, format_2.PREFERENCES))
    rows = sql.execute(
        "SELECT id, started, setup, persons, entries, summary, checksum FROM matches ORDER BY id"
    ).fetchall()
    evening_of = {}
    for *row, checksum in rows:
        yield
        if checksum != format_2.MATCHES.checksum(row):
            continue  # Left as it is, it goes on being reported as damaged, and the others open.
        match_id, _started, _setup, details_text, *_rest = row
        details = json.loads(details_text)
        if details.get("is_demo"):
            sql.execute("DELETE FROM matches WHERE id = ?", (match_id,))
        else:
            evening_of[match_id] = details["evening"]
            convert_match(sql, tuple(row), preferences["match", str(match_id)], people)
    # Every older backup of this file gives the same match the same key.
    for row in sql.execute("SELECT id, started || '/' || id FROM matches").fetchall():
        MATCH_KEYS.write(sql, row)
    for (kind, key), notes in preferences.items():
        if kind == "evening":
            EVENINGS.write(sql, (int(key), codec.dump(_evening_notes(int(key), notes, people))))
    host = preferences["host", ""]
    if host:
        DEVICES.write(sql, ("host", codec.dump(device_of(host, people, evening_of))))
    for came, guest in enumerate(host.get("guests", ()), 1):
        device = device_of(preferences["guest", guest], people, evening_of)
        DEVICES.write(sql, (guest, codec.dump(device | {"came": came})))
    people.write(sql)


def _sound_rows(sql: sqlite3.Connection, table: SqlTable) -> list[Row]:
    rows = table.read(sql)
    if None in rows:
        raise ValueError(f"a row of {table.name} has been altered")
    return [row for row in rows if row]


def _by_owner(preferences: list[Row]) -> dict[tuple[str, str], Json]:
    """A name such as "match/7/nearest" says whose the preference is. One with no slash is the host's."""
    owned: dict[tuple[str, str], Json] = defaultdict(dict)
    for full_name, value in preferences:
        kind, key, name = full_name.split("/", 2) if "/" in full_name else ("host", "", full_name)
        owned[kind, key][name] = json.loads(value)
    return owned


def _evening_notes(evening: int, notes: Json, people: Directory) -> Json:
    def ids(names: list[str]) -> list[int]:
        return [person for name in names if (person := people.find(name, evening)) is not None]

    return {
        "came": notes.get("people", []),
        "gone": ids(notes.get("gone", [])),
        "returned": ids(notes.get("returned", [])),
        "arrivals": notes.get("arrivals", []),
        "pairing": notes.get("pairing"),
    }
