"""One match of format 2: its players get their ids, its pardons enter its log, and its notes become one document."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from companion.converter import UNDECODABLE
from companion.game.matches.log import Log
from companion.game.matches.match import Match, replay
from companion.game.matches.results import Summary, summarise
from companion.game.names import tidy_name
from companion.storage.formats import codec, format_2
from companion.storage.formats.format_3.counts import count_of
from companion.storage.formats.format_3.directory import Directory
from companion.storage.formats.tables import ENTRIES, MATCHES, NOTES, Row

Json = dict[str, Any]
_NOTES = {
    "before-the-gap": "before_the_gap", "check": "check", "count-serial": "count_serial", "dismissed": "dismissed",
    "hands-in-photos": "hands_in_photos", "ignores-arms": "ignores_arms",
    "known-set": "known_set", "last-line": "last_line", "left-to-people": "left_to_people", "nearest": "nearest",
    "opening": "start", "turns": "follows_turns", "unowned-trains": "unowned_trains",
}  # fmt: skip


def convert_match(sql: sqlite3.Connection, row: Row, notes: Json, people: Directory) -> None:
    """A match whose log is damaged is left as it is, so that it goes on being reported."""
    match_id, started, setup_text, details_text, entry_count, summary_text = row
    stored = ENTRIES.read(sql, "WHERE match = ? ORDER BY place", match_id)
    if [entry and entry[1] for entry in stored] != list(range(entry_count)):
        return
    details = json.loads(details_text)
    try:
        entries = [format_2.entry_for_today(json.loads(entry[2])) for entry in stored if entry]
        players = _Players(json.loads(setup_text)["players"], details, people)
        for joins in _joinings(entries):
            players.identify(joins)
        # A stored summary has the names of its day, and a draft does not say which round it is of.
        needs_replay = players.were_renamed or "draft" in notes or not summary_text
        match = _replayed(setup_text, players, entries) if needs_replay else None
        summary = players.by_id(summarise(match) if match else codec.summary_from_text(summary_text))
    except UNDECODABLE:
        return
    _add_pardons(entries, notes)
    for place, entry in enumerate(entries):
        ENTRIES.write(sql, (match_id, place, codec.dump(entry)))
    fixed = (match_id, started, setup_text, codec.dump(players.first), details["evening"], details.get("table", 1))
    MATCHES.write(sql, (*fixed, len(entries), codec.summary_to_text(summary), int(summary.is_over)))
    NOTES.write(sql, (match_id, codec.dump(_notes(notes, match))))


class _Players:
    """Format 2 told the columns of a match apart by the names that it showed. Each of those now gets one id."""

    def __init__(self, written: list[str], details: Json, people: Directory) -> None:
        self._people, self._evening = people, details["evening"]
        self._linked = {name: people.current(key) for name, key in details.get("people", {}).items() if key in people}
        self._shown = self._present_names(written)
        self._ids: dict[str, int] = {}
        self.first = [self._id_of(name) for name in written]
        self.first_names = tuple(self._shown.get(name, name) for name in written)
        self.were_renamed = any(name != people.name_of(person) for name, person in self._linked.items())

    def identify(self, joins: Json) -> None:
        joins["person"] = self._id_of(joins["name"])
        joins["name"] = self._shown.get(joins["name"], joins["name"])
        self.were_renamed |= joins["name"] not in self._linked

    def by_id(self, summary: Summary[Any]) -> Summary[int]:
        return summary.renamed({name: self._ids[name.casefold()] for name in summary.players})

    def _present_names(self, written: list[str]) -> dict[str, str]:
        """Nobody was shown under a new name in a match in which two would then have shared one."""
        present = {name: self._people.name_of(person) for name, person in self._linked.items()}
        everyone = {(present.get(name, name).casefold(), self._linked.get(name)) for name in (*written, *present)}
        return present if len({name for name, _person in everyone}) == len(everyone) else {}

    def _id_of(self, written: str) -> int:
        shown = tidy_name(self._shown.get(written, written))
        if shown.casefold() not in self._ids:
            person = self._linked.get(tidy_name(written))
            if person is None or person in self._ids.values():
                person = self._people.unnamed(shown, self._evening)
            self._ids[shown.casefold()] = person
        return self._ids[shown.casefold()]


def _joinings(entries: list[Json]) -> Iterator[Json]:
    events = (edit["event"] for entry in entries for edit in entry.get("edits", ()))
    return (event for event in events if event and event["kind"] == "joins")


def _replayed(setup_text: str, players: _Players, entries: list[Json]) -> Match:
    setup = replace(codec.setup_from_text(setup_text), players=players.first_names, order=())
    return replay(setup, Log(map(codec.entry_from_json, entries)).events(), strict=False)


def _add_pardons(entries: list[Json], notes: Json) -> None:
    """They were no steps, so they go before every other: Undo and Redo then act on what they did before."""
    pardons = list(notes.get("pardons", ()))
    for name, faults in notes.items():
        if name.startswith("standing/"):
            pardons += [{"round": int(name.removeprefix("standing/")), "tiles": tiles} for tiles in faults]
    if pardons:
        entries.insert(0, {"kind": "step", "by": "", "edits": [], "pardons": pardons})


def _notes(old: Json, match: Match | None) -> Json:
    notes = {_NOTES[name]: value for name, value in old.items() if name in _NOTES}
    notes["counts"] = [[number, count_of(count)] for number, count in old.get("counts", ())]
    if old.get("draft") and match:
        number = match.open_round.state.number if match.open_round else match.next_number
        count = count_of(old["draft"] | {"order": match.setup.order})
        notes |= {"counts": [[number, count]], "count_serial": count["serial"]}
    if old.get("one-pile"):
        notes["way"] = "pile"
    elif old.get("by-hand"):
        notes["way"] = "hand"
    return notes
