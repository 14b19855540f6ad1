"""Reads the written record of a match. docs/records.md gives the format."""

import os
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from companion.game.events import EndsMatch, Event, Joins, Leaves, NewRound, Reseats, Scores, SetsRule, Swept
from companion.game.matches.match import Match, replay
from companion.game.reasons import Reason, Refusal, because
from companion.game.rules import Rules
from companion.game.seating import MOST_COLUMNS, Setup
from companion.storage.records import acts as record_acts
from companion.storage.records import words
from companion.storage.records.names import NOBODY, QUOTED, Names, Sentence, listed_names, plain, sentences, unquoted
from companion.storage.records.text import decode, lines

MOST_BYTES = 5_000_000
_LONGEST_LINE = 2000
_CLOSING_MARKS = " \t\u00a0.,;!…"
# A word processor's file, or no document at all.
_NOT_PLAIN_TEXT = re.compile(r"\A\s*(?:\{\\rtf|%PDF|<!doctype|<html|<\?xml)|\0", re.IGNORECASE)
_ARRIVING = ("joins", "replaces")


class RecordError(Refusal):
    def __init__(self, reason: Reason, line: int | None = None) -> None:
        super().__init__(reason.code, **reason.values)
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}" if self.line else str(self.reason)


@dataclass(frozen=True)
class Record:
    setup: Setup
    events: dict[int, Event]  # by line number

    def replay(self) -> Match:
        try:
            return replay(self.setup, self.events)
        except Refusal as refusal:
            raise RecordError(refusal.reason, refusal.event) from None


def read_record(path: str | os.PathLike[str]) -> Record:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RecordError(because("file-unreadable", cause=error.strerror)) from None
    if len(data) > MOST_BYTES:
        raise RecordError(because("record-too-large"))
    try:
        return parse_record(decode(data))
    except UnicodeError:
        raise RecordError(because("record-not-text")) from None


def parse_record(text: str) -> Record:
    if len(text) > MOST_BYTES:
        raise RecordError(because("record-too-large"))
    if _NOT_PLAIN_TEXT.search(text):
        raise RecordError(because("record-not-text"))
    parser = _Parser(all_lines := lines(text))
    for number, line in enumerate(all_lines, 1):
        try:
            parser.take(number, line)
        except RecordError:
            raise
        except Refusal as refusal:
            raise RecordError(refusal.reason, number) from None
    return parser.record()


class _Parser:
    def __init__(self, all_lines: list[str]) -> None:
        self._lines = all_lines
        self._preset: Rules | None = None
        self._settings: dict[str, str] = {}
        self._names, self._first_players, self._players_line = Names(), 0, 0
        self._starts: dict[int, int] = {}
        self._teams: dict[int, str] = {}
        self._events: dict[int, Event] = {}
        self._highest: int | None = None  # of the set in play, once a round has begun

    @property
    def _rules(self) -> Rules:
        return (self._preset or Rules()).with_settings(self._settings)

    @cached_property
    def _subjects(self) -> set[str]:
        """Whatever some line starts with, before a verb."""
        starts = {_without_comment(line[:_LONGEST_LINE]).rstrip(_CLOSING_MARKS) for line in self._lines}
        return {plain(sentence.subject) for line in starts for sentence in sentences(line)}

    def record(self) -> Record:
        if not self._first_players:
            raise RecordError(because("players-missing"))
        seats = range(self._first_players)
        starts, teams = tuple(self._starts.get(s, 0) for s in seats), tuple(self._teams.get(s, "") for s in seats)
        try:
            return Record(Setup(self._rules, tuple(self._names.players[: len(seats)]), starts, teams), self._events)
        except Refusal as refusal:
            raise RecordError(refusal.reason, self._players_line) from None

    def take(self, number: int, raw: str) -> None:
        if len(raw.partition("#")[0].strip()) > _LONGEST_LINE:
            raise Refusal("not-understood", text=_excerpt(raw))
        line = _without_comment(raw)
        if line.rstrip(_CLOSING_MARKS) and (event := self._event(number, line)):
            self._events[number] = event

    def _event(self, number: int, written: str) -> Event | None:
        key, colon, value = written.partition(":")
        if colon and plain(key) in words.HEADER_OF:
            return self._header(number, key.strip(), value)
        line = written.rstrip(_CLOSING_MARKS)
        text = plain(line)
        if words.ROUND.fullmatch(text):
            return NewRound()
        if words.END.fullmatch(text):
            return EndsMatch()
        if words.SWEPT.fullmatch(text):
            return Swept()
        readings = list(sentences(line))
        if sentence := next(filter(self._has_known_subject, readings), None):
            return self._act(sentence)
        if setting := words.SETTING.fullmatch(text):
            return self._setting(setting[1], setting[2])
        if not self._first_players:
            raise Refusal("players-missing")
        if (team := words.TEAM.match(line)) and colon:
            return self._team(line[team.end() :])
        if sentence := next((sentence for sentence in readings if sentence.verb in _ARRIVING), None):
            return self._arrival(sentence)
        if readings:
            raise Refusal("unknown-player", name=_excerpt(readings[-1].subject), players=self._names.players)
        raise Refusal("not-understood", text=_excerpt(line))

    def _before_play(self) -> None:
        if self._events:
            raise Refusal("header-too-late")

    def _header(self, number: int, written: str, listed: str) -> Event | None:
        key, value = words.HEADER_OF[plain(written)], listed.rstrip(_CLOSING_MARKS)
        if key == "seats":
            return Reseats(tuple(self._seats(value)))
        self._before_play()
        if self._preset if key == "rules" else self._first_players:
            raise Refusal("header-twice", name=written)
        if key == "rules":
            self._preset = Rules.from_preset(words.english_name(plain(value)))
            return None
        names = listed_names(value, lambda name: plain(name) in self._subjects)
        # As in "Ana M.", whose lines start with the full stop too.
        if (dotted := names[-1] + listed[len(value) :][:1].strip(" ,;")) and plain(dotted) in self._subjects:
            names[-1] = dotted
        if len(names) > MOST_COLUMNS:
            raise Refusal("too-many-people", most=MOST_COLUMNS)
        for name in names:
            self._names.add(name)
        self._first_players, self._players_line = len(names), number
        return None

    def _setting(self, typed_name: str, typed_value: str) -> Event | None:
        name, value = words.english_setting(typed_name), words.english_setting(typed_value)
        try:
            changed = Rules().with_setting(name, value)
        except Refusal as refusal:
            as_typed = refusal.reason.values | {"name": typed_name, "value": typed_value}
            raise Refusal(refusal.reason.code, **as_typed) from None
        if not self._events:
            self._settings[name] = value
            return None
        self._highest = changed.highest if name in ("highest", "set") else self._highest
        return SetsRule(name, value)

    def _team(self, text: str) -> Event | None:
        self._before_play()
        quoted = re.match(rf"\s*({QUOTED})\s*:", text)
        name, members = (unquoted(quoted[1]), text[quoted.end() :]) if quoted else text.partition(":")[::2]
        seats = self._seats(members)
        if not self._rules.pairs or len({seat % 2 for seat in seats}) != 1:
            raise Refusal("not-a-pair")
        self._teams |= dict.fromkeys(seats, name.strip())
        return None

    def _seats(self, text: str) -> list[int]:
        return [self._seat(name) for name in listed_names(text, lambda name: self._names.seat(name) is not None)]

    def _seat(self, name: str) -> int:
        if (seat := self._names.seat(unquoted(name.strip()), is_exact=True)) is None:
            raise Refusal("unknown-player", name=_excerpt(name), players=self._names.players)
        return seat

    def _team_member(self, sentence: Sentence) -> int | None:
        members = (seat for seat, team in self._teams.items() if plain(team) == plain(sentence.subject))
        return next(members, None) if sentence.verb in ("scores", "bonus") else None

    def _has_known_subject(self, sentence: Sentence) -> bool:
        is_player = self._names.seat(sentence.subject, sentence.is_quoted) is not None
        return is_player or sentence.subject == NOBODY or self._team_member(sentence) is not None

    def _act(self, sentence: Sentence) -> Event | None:
        seat, verb, rest = self._names.seat(sentence.subject, sentence.is_quoted), sentence.verb, sentence.rest
        if seat is not None and verb in _ARRIVING:
            return self._arrival(replace(sentence, subject=self._names.players[seat]))
        if seat is not None and verb == "leaves" and not rest:
            return Leaves(seat)
        if seat is not None and verb == "starts" and (start := record_acts.total(plain(rest))) is not None:
            self._before_play()
            self._starts[seat] = start
            return None
        member = self._team_member(sentence) if seat is None else None
        rest, *owner = words.FOR.split(rest, 1) if verb == "plays" else [rest]
        self._highest = self._highest or self._rules.highest
        train = self._seat(owner[0]) if owner else None
        event = record_acts.act(seat if member is None else member, verb, plain(rest), self._highest, train)
        if event is None:
            raise Refusal("not-understood", text=_excerpt(sentence.predicate))
        return replace(event, pooled=True) if isinstance(event, Scores) and member is not None else event

    def _arrival(self, sentence: Sentence) -> Event:
        if sentence.verb == "replaces":
            joins = Joins(sentence.subject, replaces=self._seat(sentence.rest))
        else:
            points, *neighbour = words.AFTER.split(sentence.rest, 1)
            if (total := record_acts.total(plain(points))) is None and points.strip():
                raise Refusal("not-understood", text=_excerpt(sentence.predicate))
            joins = Joins(sentence.subject, total, self._seat(neighbour[0]) if neighbour else None)
        if joins.name.casefold() not in map(str.casefold, self._names.players):
            if len(self._names.players) >= MOST_COLUMNS:
                raise Refusal("too-many-people", most=MOST_COLUMNS)
            self._names.add(joins.name)
        return joins


def _without_comment(line: str) -> str:
    kept = re.match(rf"(?:{QUOTED}|[^#])*", line[: _LONGEST_LINE * 2].strip()) if '"' in line else None
    return (kept[0] if kept else line.partition("#")[0]).strip()


def _excerpt(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:41])
    return printable if len(printable) <= 40 else printable[:40] + "…"
