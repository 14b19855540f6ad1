"""Brings what format 1 stored to format 2, so that every match keeps the totals that it showed."""

import json
import re
import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from companion.game.events import Bonus
from companion.game.matches.log import Edit, Entry, Log
from companion.game.matches.match import PlayedRound, replay
from companion.game.matches.results import summarise
from companion.game.rounds.bonuses import awards, seen_in_play
from companion.game.rounds.scoring import Ending
from companion.game.seating import Setup
from companion.storage.formats import codec
from companion.storage.formats.tables import ENTRIES, HOUSE_RULES, MATCHES, PEOPLE, PHOTOS, PREFERENCES

_ONE_SITTING = timedelta(hours=5)  # between the starts of two matches
_UNNAMED = re.compile(r"(?:Player|Jugador) \d")


def convert(sql: sqlite3.Connection) -> None:
    notes = sql.execute("SELECT name FROM preferences").fetchall()
    demos = {int(name.split("/")[1]) for (name,) in notes if _is_demo_note(name)}
    people: dict[str, int] = {}
    sitting: tuple[int, datetime, set[str]] | None = None
    for match_id, started, setup_text in sql.execute("SELECT id, started, setup FROM matches ORDER BY id").fetchall():
        try:
            began, (setup, entries) = datetime.fromisoformat(started), _read(sql, match_id, setup_text)
            summary = summarise(replay(setup, Log(entries).events(), strict=False))
        except (ValueError, KeyError, TypeError):
            continue  # Left without a checksum, it goes on being reported as damaged, and the others open.
        details: dict[str, object] = {"evening": match_id, "is_demo": match_id in demos}
        if match_id not in demos:
            names = {name.casefold() for name in setup.players}
            goes_on = sitting is not None and began - sitting[1] < _ONE_SITTING and bool(names & sitting[2])
            sitting = (sitting[0], began, names | sitting[2]) if sitting and goes_on else (match_id, began, names)
            details |= {"evening": sitting[0], "people": dict(_people(sql, setup, people))}
        for place, entry in enumerate(entries):
            ENTRIES.write(sql, (match_id, place, codec.entry_to_text(entry)))
        texts = codec.setup_to_text(setup), codec.dump(details)
        MATCHES.write(sql, (match_id, started, *texts, len(entries), codec.summary_to_text(summary)))
    for (name,) in sql.execute("SELECT name FROM photos").fetchall():
        PHOTOS.write(sql, sql.execute("SELECT name, match, jpeg FROM photos WHERE name = ?", (name,)).fetchone())
    for table in (HOUSE_RULES, PREFERENCES):
        for row in sql.execute(f"SELECT {', '.join(table.columns)} FROM {table.name}").fetchall():
            table.write(sql, row)


def _is_demo_note(name: str) -> bool:
    return re.fullmatch(r"match/\d+/demo", name) is not None


def _read(sql: sqlite3.Connection, match_id: int, setup_text: str) -> tuple[Setup, list[Entry]]:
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
    setup, entries = codec.setup_from_text(json.dumps(stored)), [codec.entry_from_text(body) for _, body, _ in rows]
    rounds = replay(setup, Log(entries).events(), strict=False).rounds
    points = dict(change for played in rounds for change in _bonus_points(played))

    def spelled_out(edit: Edit) -> Edit:
        if edit.id in points and isinstance(edit.event, Bonus):
            return replace(edit, event=replace(edit.event, points=points[edit.id]))
        return edit

    return setup, [entry if isinstance(entry, str) else tuple(map(spelled_out, entry)) for entry in entries]


def _bonus_points(played: PlayedRound) -> Iterator[tuple[int, int | None]]:
    """Format 1 paid every declared bonus, but for one that the moves also showed, which it paid as they showed it."""
    state, outcome = played.state, played.outcome
    seen = [award for award in seen_in_play(state) if award.name != "fives"]
    paid_now = [award.name for award in awards(state, outcome.leaders[0] if outcome.ended is Ending.OUT else None)]
    paid_then, unclaimed, extra = [award.name for award in seen], list(seen), {}
    for event_id, bonus in played.events.items():
        if isinstance(bonus, Bonus):
            side = state.setup.side(bonus.player)
            if shown := next((award for award in unclaimed if award.name == bonus.name and award.seat in side), None):
                unclaimed.remove(shown)
                yield from [(event_id, None)] if bonus.points is not None and bonus.name in state.rules.bonuses else []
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
