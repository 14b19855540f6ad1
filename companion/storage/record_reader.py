"""Reads the written record of a match. docs/records.md gives the format."""

import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from companion.game.events import Blocks, Bonus, Draw, Event, Holds, NewRound, Pass, Penalty, Play
from companion.game.match import Match, replay
from companion.game.reasons import Reason, Refusal, because
from companion.game.rules import Rules
from companion.game.seating import LONGEST_NAME, Setup
from companion.game.tiles import Tile
from companion.storage.text import decode, folded, lines, without_accents

MOST_BYTES = 5_000_000
NOBODY = "?"
_LONGEST_LINE = 2000
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_TILE = r"\d{1,2} ?[-|:/] ?\d{1,2}"
_PLAY = re.compile(rf"({_TILE})(?: on (\d{{1,2}})(?: of ({_TILE}))?)?((?: (?:backwards|assumed|stands))*)")
_VERBS = ("plays", "draws", "passes", "holds", "blocks", "bonus", "penalty", "starts")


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
    except UnicodeDecodeError:
        raise RecordError(because("record-not-text")) from None


def parse_record(text: str) -> Record:
    if len(text) > MOST_BYTES:
        raise RecordError(because("record-too-large"))
    parser = _Parser()
    for number, line in enumerate(lines(text), 1):
        try:
            parser.take(number, line)
        except RecordError:
            raise
        except Refusal as refusal:
            raise RecordError(refusal.reason, number) from None
    return parser.record()


class _Parser:
    def __init__(self) -> None:
        self._preset: Rules | None = None
        self._settings: dict[str, str] = {}
        self._players: list[str] = []
        self._players_line = 0
        self._seats: dict[str, int] = {}
        self._starts: dict[int, int] = {}
        self._events: dict[int, Event] = {}

    def record(self) -> Record:
        if not self._players:
            raise RecordError(because("players-missing"))
        rules = (self._preset or Rules()).with_settings(self._settings)
        starts = tuple(self._starts.get(seat, 0) for seat in range(len(self._players)))
        try:
            return Record(Setup(rules, tuple(self._players), starts), self._events)
        except Refusal as refusal:
            raise RecordError(refusal.reason, self._players_line) from None

    def take(self, number: int, raw: str) -> None:
        if len(raw.partition("#")[0].strip()) > _LONGEST_LINE:
            raise Refusal("not-understood", text=_excerpt(raw))
        line = _without_comment(raw)
        words = folded(line)
        if not words:
            return
        if header := re.match(r"(rules|players) ?:", words):
            self._header(number, header[1], line.partition(":")[2])
        elif re.fullmatch(r"round(?: \d{1,6})? ?[:.]?", words):
            self._events[number] = NewRound()
        elif act := self._player_and_rest(line):
            self._act(number, *act)
        elif setting := re.fullmatch(r"set ([a-z_-]+) ?[:= ] ?(.+)", words):
            self._before_play()
            Rules().with_setting(setting[1], setting[2])
            self._settings[setting[1]] = setting[2]
        elif not self._players:
            raise Refusal("players-missing")
        elif stranger := re.match(rf"(.+?)\s+(?:{'|'.join(_VERBS)})\b", line, re.IGNORECASE):
            raise Refusal("unknown-player", name=_excerpt(stranger[1]), players=self._players)
        else:
            raise Refusal("not-understood", text=_excerpt(line))

    def _before_play(self) -> None:
        if self._events:
            raise Refusal("header-too-late")

    def _header(self, number: int, key: str, value: str) -> None:
        self._before_play()
        if self._preset if key == "rules" else self._players:
            raise Refusal("header-twice", name=key)
        if key == "rules":
            self._preset = Rules.from_preset(folded(value))
            return
        names = re.findall(rf"\s*({_QUOTED}|[^,;]*)\s*[,;]", value.strip().rstrip(",;") + ",")
        self._players, self._players_line = [_unquoted(name.strip()) for name in names], number
        self._seats = {folded(name): seat for seat, name in enumerate(self._players)}
        bare = [without_accents(folded(name)) for name in self._players]
        self._seats |= {name: seat for seat, name in enumerate(bare) if bare.count(name) == 1}

    def _seat(self, name: str) -> int | None:
        return self._seats.get(name, self._seats.get(without_accents(name)))

    def _player_and_rest(self, line: str) -> tuple[int | None, str, str] | None:
        """A name may hold spaces, even a verb, so the longest one that is followed by a verb wins."""
        if (quoted := re.match(_QUOTED, line)) and _unquoted(quoted[0]) in self._players:
            verb, _, rest = folded(line[quoted.end() :]).partition(" ")
            return self._players.index(_unquoted(quoted[0])), verb, rest
        words = folded(line).removesuffix(".").split()
        for length in range(min(len(words) - 1, LONGEST_NAME), 0, -1):
            if (verb := words[length].rstrip(":")) in _VERBS:
                name = " ".join(words[:length])
                if (seat := self._seat(name)) is not None or name == NOBODY:
                    return seat, verb, " ".join(words[length + 1 :])
        return None

    def _act(self, number: int, seat: int | None, verb: str, rest: str) -> None:
        if verb == "starts" and seat is not None and re.fullmatch(r"\d{1,4}", rest):
            self._before_play()
            self._starts[seat] = int(rest)
            return
        event = _move(seat, verb, rest) or (None if seat is None else _declaration(seat, verb, rest))
        if event is None:
            raise Refusal("not-understood", text=_excerpt(f"{verb} {rest}"))
        self._events[number] = event


def _move(seat: int | None, verb: str, rest: str) -> Event | None:
    if verb == "plays" and (play := _PLAY.fullmatch(rest)):
        flags = dict.fromkeys(play[4].split(), True)
        on, of = int(play[2]) if play[2] else None, Tile(*_pips(play[3])) if play[3] else None
        return Play(seat, _pips(play[1]), on, of, "backwards" in flags, "assumed" in flags, "stands" in flags)
    if verb in ("draws", "passes") and rest in ("", "assumed"):
        return (Draw if verb == "draws" else Pass)(seat, bool(rest))
    return None


def _declaration(seat: int, verb: str, rest: str) -> Event | None:
    if verb == "holds":
        hand = _hand(seat, rest.removesuffix(" with partner"))
        return hand and replace(hand, pooled=rest.endswith(" with partner"))
    if verb == "blocks" and not rest:
        return Blocks(seat)
    if verb == "penalty" and re.fullmatch(r"\d{0,4}", rest):
        return Penalty(seat, int(rest) if rest else None)
    if verb == "bonus" and (bonus := re.fullmatch(r"([a-z][a-z _-]*?)(?: (\d{1,4}))?", without_accents(rest))):
        return Bonus(seat, re.sub("[ -]", "_", bonus[1]), int(bonus[2]) if bonus[2] else None)
    return None


def _hand(seat: int, text: str) -> Holds | None:
    if text in ("nothing", "none"):
        return Holds(seat)
    if total := re.fullmatch(r"(\d{1,4})(?: pips?)?", text):
        return Holds(seat, pips=int(total[1]))
    if re.fullmatch(rf"{_TILE}(?:[ ,;]+{_TILE})*[ ,;]*", text):
        return Holds(seat, tuple(Tile(*_pips(tile)) for tile in re.findall(_TILE, text)))
    return None


def _pips(text: str) -> tuple[int, int]:
    first, second = map(int, re.findall(r"\d+", text))
    return first, second


def _without_comment(line: str) -> str:
    kept = re.match(rf"(?:{_QUOTED}|[^#])*", line[: _LONGEST_LINE * 2].strip()) if '"' in line else None
    return (kept[0] if kept else line.partition("#")[0]).strip()


def _unquoted(name: str) -> str:
    try:
        return str(json.loads(name)) if re.fullmatch(_QUOTED, name) else name
    except ValueError:
        return name


def _excerpt(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:41])
    return printable if len(printable) <= 40 else printable[:40] + "…"
