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
from companion.storage.records import acts, words
from companion.storage.records.names import NOBODY, QUOTED, Names, Sentence, listed_names, plain, sentences, unquoted
from companion.storage.records.text import decode, lines

MOST_BYTES = 5_000_000
_LONGEST_LINE = 2000
_LONGEST_EXCERPT = 40
_CLOSING_MARKS = " \t\u00a0.,;!…"
# A word processor's file, or no document at all.
_NOT_PLAIN_TEXT = re.compile(r"\A\s*(?:\{\\rtf|%PDF|<!doctype|<html|<\?xml)|\0", re.IGNORECASE)
_ARRIVING = ("joins", "replaces")


class RecordError(Refusal):
    """A record that cannot be read or replayed, with the line at fault if there is one."""

    def __init__(self, reason: Reason, line: int | None = None) -> None:
        super().__init__(reason.code, **reason.values)
        self.line = line

    @property
    def reason_with_line(self) -> Reason:
        return because("at-line", line=self.line, message=self.reason) if self.line else self.reason

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}" if self.line else str(self.reason)


@dataclass(frozen=True)
class Record:
    """A record that has been read, and not yet replayed."""

    setup: Setup
    events: dict[int, Event]  # by line number

    def replay(self) -> Match:
        try:
            return replay(self.setup, self.events)
        except Refusal as refusal:
            raise RecordError(refusal.reason, refusal.event) from None


def read_record(path: str | os.PathLike[str]) -> Record:
    """Reads a record from a file in any usual encoding. Raises RecordError."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RecordError(because("file-unreadable", cause=error.strerror)) from None
    return decode_record(data)


def decode_record(data: bytes) -> Record:
    """Reads a record from the bytes of its file. Raises RecordError."""
    if len(data) > MOST_BYTES:
        raise RecordError(because("record-too-large"))
    try:
        return parse_record(decode(data))
    except UnicodeError:
        raise RecordError(because("record-not-text")) from None


def parse_record(text: str) -> Record:
    """Reads a record from its text. Raises RecordError."""
    if len(text) > MOST_BYTES:
        raise RecordError(because("record-too-large"))
    if _NOT_PLAIN_TEXT.search(text):
        raise RecordError(because("record-not-text"))
    all_lines = lines(text)
    parser = _Parser(all_lines)
    for number, line in enumerate(all_lines, 1):
        try:
            parser.take(number, line)
        except RecordError:
            raise
        except Refusal as refusal:
            raise RecordError(refusal.reason, number) from None
    return parser.record()


class _Parser:
    """Takes a record line by line. A line is an event, or else a part of the setup, which comes before any event."""

    def __init__(self, all_lines: list[str]) -> None:
        self._lines = all_lines
        self._preset: Rules | None = None
        self._settings: dict[str, str] = {}
        self._names = Names()
        self._first_players = 0  # how many the line of players names
        self._players_line = 0
        self._starts: dict[int, int] = {}
        self._teams: dict[int, str] = {}
        self._events: dict[int, Event] = {}
        self._highest: int | None = None  # of the set in play, once a round has begun

    @property
    def _rules(self) -> Rules:
        return (self._preset or Rules()).with_settings(self._settings)

    @cached_property
    def _subjects(self) -> set[str]:
        """Every name with which some line starts, before a verb."""
        bare_lines = {_without_comment(line[:_LONGEST_LINE]).rstrip(_CLOSING_MARKS) for line in self._lines}
        return {plain(sentence.subject) for line in bare_lines for sentence in sentences(line)}

    def record(self) -> Record:
        if not self._first_players:
            raise RecordError(because("players-missing"))
        seats = range(self._first_players)
        players = tuple(self._names.players[: self._first_players])
        starts = tuple(self._starts.get(seat, 0) for seat in seats)
        teams = tuple(self._teams.get(seat, "") for seat in seats)
        try:
            return Record(Setup(self._rules, players, starts, teams), self._events)
        except Refusal as refusal:
            raise RecordError(refusal.reason, self._players_line) from None

    def take(self, number: int, raw: str) -> None:
        if len(raw.partition("#")[0].strip()) > _LONGEST_LINE:
            raise Refusal("not-understood", text=_excerpt(raw))
        line = _without_comment(raw)
        if line.rstrip(_CLOSING_MARKS) and (event := self._event(number, line)):
            self._events[number] = event

    def _event(self, number: int, written: str) -> Event | None:
        """The event that a line means. A line of the setup is noted, and gives None."""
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
            return self._event_of_known_subject(sentence)
        if setting := words.SETTING.fullmatch(text):
            return self._setting(setting[1], setting[2])
        if not self._first_players:
            raise Refusal("players-missing")
        if (team := words.TEAM.match(line)) and colon:
            self._take_team(line[team.end() :])
            return None
        if sentence := next((sentence for sentence in readings if sentence.verb in _ARRIVING), None):
            return self._arrival(sentence)
        if readings:
            raise Refusal("unknown-player", name=_excerpt(readings[-1].subject), players=self._names.players)
        raise Refusal("not-understood", text=_excerpt(line))

    def _check_before_play(self) -> None:
        if self._events:
            raise Refusal("header-too-late")

    def _header(self, number: int, written: str, value: str) -> Event | None:
        """Takes a line of rules, of players or of seats. Only the last is an event."""
        header = words.HEADER_OF[plain(written)]
        if header == "seats":
            return Reseats(tuple(self._seats(value.rstrip(_CLOSING_MARKS))))
        self._check_before_play()
        if header == "rules" and not self._preset:
            self._preset = Rules.from_preset(words.english_name(plain(value.rstrip(_CLOSING_MARKS))))
        elif header == "players" and not self._first_players:
            self._take_players(number, value)
        else:
            raise Refusal("header-twice", name=written)
        return None

    def _take_players(self, number: int, written: str) -> None:
        listed = written.rstrip(_CLOSING_MARKS)
        names = listed_names(listed, lambda name: plain(name) in self._subjects)
        # The mark that closes the line may belong to the last name, as in "Ana M.", whose lines then start with it too.
        closing_mark = written.removeprefix(listed)[:1].strip(" ,;")
        with_the_mark = names[-1] + closing_mark
        if with_the_mark and plain(with_the_mark) in self._subjects:
            names[-1] = with_the_mark
        if len(names) > MOST_COLUMNS:
            raise Refusal("too-many-people", most=MOST_COLUMNS)
        for name in names:
            self._names.add(name)
        self._first_players = len(names)
        self._players_line = number

    def _setting(self, typed_name: str, typed_value: str) -> Event | None:
        """Takes a house rule. Once play has begun, it is an event."""
        name = words.english_setting(typed_name)
        value = words.english_setting(typed_value)
        try:
            changed = Rules().with_setting(name, value)
        except Refusal as refusal:
            as_typed = refusal.reason.values | {"name": typed_name, "value": typed_value}
            raise Refusal(refusal.reason.code, **as_typed) from None
        if not self._events:
            self._settings[name] = value
            return None
        if name in ("highest", "set"):
            self._highest = changed.highest
        return SetsRule(name, value)

    def _take_team(self, text: str) -> None:
        self._check_before_play()
        if quoted := re.match(rf"\s*({QUOTED})\s*:", text):
            name = unquoted(quoted[1])
            members = text[quoted.end() :]
        else:
            name, _colon, members = text.partition(":")
        seats = self._seats(members)
        are_partners = len({seat % 2 for seat in seats}) == 1
        if not (self._rules.pairs and are_partners):
            raise Refusal("not-a-pair")
        self._teams |= dict.fromkeys(seats, name.strip())

    def _seats(self, text: str) -> list[int]:
        return [self._seat(name) for name in listed_names(text, lambda name: self._names.seat(name) is not None)]

    def _seat(self, name: str) -> int:
        if (seat := self._names.seat(unquoted(name.strip()), is_exact=True)) is None:
            raise Refusal("unknown-player", name=_excerpt(name), players=self._names.players)
        return seat

    def _team_member(self, sentence: Sentence) -> int | None:
        """A player of the team that is the sentence's subject. A team can only score, or get a bonus."""
        if sentence.verb not in ("scores", "bonus"):
            return None
        return next((seat for seat, team in self._teams.items() if plain(team) == plain(sentence.subject)), None)

    def _has_known_subject(self, sentence: Sentence) -> bool:
        is_player = self._names.seat(sentence.subject, sentence.is_quoted) is not None
        return is_player or sentence.subject == NOBODY or self._team_member(sentence) is not None

    def _event_of_known_subject(self, sentence: Sentence) -> Event | None:
        """What a player, a team or "?" does. A player's start is noted, and gives None."""
        seat = self._names.seat(sentence.subject, sentence.is_quoted)
        if seat is None:
            return self._act_of_team_or_nobody(sentence)
        if sentence.verb in _ARRIVING:
            return self._arrival(replace(sentence, subject=self._names.players[seat]))
        if sentence.verb == "leaves" and not sentence.rest:
            return Leaves(seat)
        if sentence.verb == "starts" and (start := acts.total(plain(sentence.rest))) is not None:
            self._check_before_play()
            self._starts[seat] = start
            return None
        return self._act(seat, sentence)

    def _act_of_team_or_nobody(self, sentence: Sentence) -> Event:
        event = self._act(self._team_member(sentence), sentence)
        # A team's score does not say which of the pair went out.
        return replace(event, pooled=True) if isinstance(event, Scores) else event

    def _act(self, seat: int | None, sentence: Sentence) -> Event:
        if self._highest is None:
            self._highest = self._rules.highest
        rest = sentence.rest
        train = None
        if sentence.verb == "plays" and (for_ := words.FOR.search(rest)):
            train = self._seat(rest[for_.end() :])
            rest = rest[: for_.start()]
        event = acts.act(seat, sentence.verb, plain(rest), self._highest, train)
        if event is None:
            raise Refusal("not-understood", text=_excerpt(sentence.predicate))
        return event

    def _arrival(self, sentence: Sentence) -> Joins:
        if sentence.verb == "replaces":
            joins = Joins(sentence.subject, replaces=self._seat(sentence.rest))
        else:
            joins = self._joins(sentence)
        is_new = joins.name.casefold() not in map(str.casefold, self._names.players)
        if is_new:
            if len(self._names.players) >= MOST_COLUMNS:
                raise Refusal("too-many-people", most=MOST_COLUMNS)
            self._names.add(joins.name)
        return joins

    def _joins(self, sentence: Sentence) -> Joins:
        points, *neighbour = words.AFTER.split(sentence.rest, maxsplit=1)
        total = acts.total(plain(points))
        if total is None and points.strip():
            raise Refusal("not-understood", text=_excerpt(sentence.predicate))
        after = self._seat(neighbour[0]) if neighbour else None
        return Joins(sentence.subject, total, after)


def _without_comment(line: str) -> str:
    """The line up to its first "#" that is not inside a quoted name."""
    if '"' in line and (kept := re.match(rf"(?:{QUOTED}|[^#])*", line[: _LONGEST_LINE * 2].strip())):
        return kept[0].strip()
    return line.partition("#")[0].strip()


def _excerpt(text: str) -> str:
    """The start of a text, fit to be quoted in a message."""
    text = text.strip()
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST_EXCERPT])
    return f"{printable}…" if len(text) > _LONGEST_EXCERPT else printable
