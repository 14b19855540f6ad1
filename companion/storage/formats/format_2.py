"""Brings what format 1 stored to format 2, so that every match keeps the totals that it showed."""

import json
import re
import sqlite3
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from companion.converter import UNDECODABLE
from companion.game.events import Bonus
from companion.game.matches.log import Log
from companion.game.matches.match import Match, PlayedRound, replay
from companion.game.matches.results import summarise
from companion.game.rounds.bonuses import awards, seen_in_play
from companion.game.rounds.scoring import Ending
from companion.game.seating import Setup
from companion.storage.formats import codec
from companion.storage.formats.tables import ENTRIES, HOUSE_RULES, PHOTOS, SqlTable

# The tables that format 3 has changed or dropped.
MATCHES = SqlTable("matches", ("id", "started", "setup", "details", "entries", "summary"))
PEOPLE = SqlTable("people", ("id", "name", "merged_into", "is_removed"))
PREFERENCES = SqlTable("preferences", ("name", "value"))

_ONE_SITTING = timedelta(hours=5)  # between the starts of two matches
_UNNAMED = re.compile(r"(?:Player|Jugador) \d")


def convert(sql: sqlite3.Connection) -> Iterator[None]:
    notes = sql.execute("SELECT name FROM preferences").fetchall()
    demos = {int(name.split("/")[1]) for (name,) in notes if _is_demo_note(name)}
    people: dict[str, int] = {}
    sitting: tuple[int, datetime, set[str]] | None = None
    for match_id, started, setup_text in sql.execute("SELECT id, started, setup FROM matches ORDER BY id").fetchall():
        yield
        try:
            began = datetime.fromisoformat(started)
            setup, entries = _read(sql, match_id, setup_text)
            summary = summarise(_replayed(setup, entries))
        except UNDECODABLE:
            continue  # Left without a checksum, it goes on being reported as damaged, and the others open.
        details: dict[str, object] = {"evening": match_id, "is_demo": match_id in demos}
        if match_id not in demos:
            names = {name.casefold() for name in setup.players}
            goes_on = sitting is not None and began - sitting[1] < _ONE_SITTING and bool(names & sitting[2])
            sitting = (sitting[0], began, names | sitting[2]) if sitting and goes_on else (match_id, began, names)
            details |= {"evening": sitting[0], "people": dict(_people(sql, setup, people))}
        for place, entry in enumerate(entries):
            ENTRIES.write(sql, (match_id, place, codec.dump(entry)))
        fixed = (match_id, started, codec.setup_to_text(setup), codec.dump(details))
        MATCHES.write(sql, (*fixed, len(entries), codec.summary_to_text(summary)))
    for (name,) in sql.execute("SELECT name FROM photos").fetchall():
        PHOTOS.write(sql, sql.execute("SELECT name, match, jpeg FROM photos WHERE name = ?", (name,)).fetchone())
    for table in (HOUSE_RULES, PREFERENCES):
        for row in sql.execute(f"SELECT {', '.join(table.columns)} FROM {table.name}").fetchall():
            table.write(sql, row)


def _is_demo_note(name: str) -> bool:
    return re.fullmatch(r"match/\d+/demo", name) is not None


def _read(sql: sqlite3.Connection, match_id: int, setup_text: str) -> tuple[Setup, list[Any]]:
    rows = sql.execute(
        "SELECT place, body, checksum FROM entries WHERE match = ? ORDER BY place", (match_id,)
    ).fetchall()
    if any(
        (place, checksum) != (due, zlib.crc32(str(body).encode())) for due, (place, body, checksum) in enumerate(rows)
    ):
        raise ValueError("an entry is missing or altered")
    stored = json.loads(setup_text)
    # Turns were not followed in a train or foot game, and its log may not bear them.
    stored["rules"]["turns"] = stored["rules"]["layout"] in ("line", "spinner")
    setup = codec.setup_from_text(json.dumps(stored))
    entries = [json.loads(body) for _, body, _ in rows]
    points = dict(change for played in _replayed(setup, entries).rounds for change in _bonus_points(played))
    for edit in (edit for entry in entries if isinstance(entry, list) for edit in entry):
        if edit["id"] in points and edit["event"] and edit["event"]["kind"] == "bonus":
            edit["event"]["points"] = points[edit["id"]]
    return setup, entries


def entry_for_today(stored: str | list[Any]) -> dict[str, Any]:
    """In formats 1 and 2 an entry was "undo", "redo", or a list of edits."""
    if isinstance(stored, str):
        return {"kind": stored, "by": ""}
    return {"kind": "step", "by": "", "edits": stored, "pardons": []}


def _replayed(setup: Setup, entries: list[Any]) -> Match:
    log = Log(codec.entry_from_json(entry_for_today(entry)) for entry in entries)
    return replay(setup, log.events(), strict=False)


def _bonus_points(played: PlayedRound) -> Iterator[tuple[int, int | None]]:
    """Format 1 paid every declared bonus, but for one that the moves also showed, which it paid as they showed it."""
    state, outcome = played.state, played.outcome
    seen = [award for award in seen_in_play(state) if award.name != "fives"]
    paid_now = [award.name for award in awards(state, outcome.leaders[0] if outcome.ended is Ending.OUT else None)]
    paid_then = [award.name for award in seen]
    unclaimed = list(seen)
    extra = {}
    for event_id, bonus in played.events.items():
        if isinstance(bonus, Bonus):
            side = state.setup.side(bonus.player)
            if shown := next((award for award in unclaimed if award.name == bonus.name and award.seat in side), None):
                unclaimed.remove(shown)
                if bonus.points is not None and bonus.name in state.rules.bonuses:
                    yield event_id, None
            else:
                paid_then.append(bonus.name)
                extra[event_id] = bonus
    for event_id, bonus in extra.items():
        if bonus.points is None and paid_now.count(bonus.name) < paid_then.count(bonus.name):
            yield event_id, state.rules.bonuses[bonus.name]


def _people(sql: sqlite3.Connection, setup: Setup, known: dict[str, int]) -> Iterator[tuple[str, int]]:
    for name in (name for name in setup.players if not _UNNAMED.fullmatch(name)):
        if name.casefold() not in known:
            known[name.casefold()] = len(known) + 1
            PEOPLE.write(sql, (len(known), name, None, 0))
        yield name, known[name.casefold()]
