"""Finds the names in a record. A name may hold spaces, a verb, or an "and"."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.game.names import LONGEST_NAME
from companion.storage.records import words
from companion.storage.records.text import folded, without_accents

NOBODY = "?"
QUOTED = r'"(?:[^"\\]|\\.)*"'


@dataclass(frozen=True)
class Sentence:
    subject: str  # as written
    is_quoted: bool
    verb: str  # in English
    rest: str  # as written
    predicate: str  # the verb and the rest, as written


def plain(text: str) -> str:
    return without_accents(folded(text))


def unquoted(name: str) -> str:
    try:
        return str(json.loads(name)) if re.fullmatch(QUOTED, name) else name
    except ValueError:
        return name


def sentences(line: str) -> Iterator[Sentence]:
    """Each way to read a line as a name and a verb, the longest name first."""
    quoted = re.match(QUOTED, line)
    if quoted and (found := _verb(line[quoted.end() :].split())):
        yield Sentence(unquoted(quoted[0]), True, *found)
    tokens = line.split()
    for length in range(min(len(tokens) - 1, LONGEST_NAME), 0, -1):
        if found := _verb(tokens[length:]):
            yield Sentence(" ".join(tokens[:length]), False, *found)


def _verb(tokens: list[str]) -> tuple[str, str, str] | None:
    for length in range(min(len(tokens), words.LONGEST_VERB), 0, -1):
        if verb := words.VERB_OF.get(plain(" ".join(tokens[:length])).rstrip(":")):
            return verb, " ".join(tokens[length:]), " ".join(tokens)
    return None


def listed_names(text: str, is_one_name: Callable[[str], bool]) -> list[str]:
    """ "A, B and C". An "and" parts two names unless `is_one_name` says that it lies inside one."""
    names = []
    for part in map(str.strip, re.findall(rf"\s*((?:{QUOTED}|[^,;])*)\s*[,;]", text.strip().rstrip(",;") + ",")):
        tokens = re.findall(rf"{QUOTED}(?!\S)|\S+", part)
        names += [] if tokens else [""]
        while tokens:
            stops = [at for at, token in enumerate(tokens[:-1]) if token.casefold() in words.AND] + [len(tokens)]
            stop = next((at for at in reversed(stops) if at and is_one_name(" ".join(tokens[:at]))), stops[0])
            names += [unquoted(" ".join(tokens[:stop]))] if stop else []
            tokens = tokens[stop + 1 :]
    return names


class Names:
    """The players so far. Case and spacing never matter, and accents only where they tell two apart."""

    def __init__(self) -> None:
        self.players: list[str] = []
        self._seats: dict[str, int] = {}

    def add(self, name: str) -> None:
        self.players.append(name)
        bare = [plain(player) for player in self.players]
        self._seats = {name: seat for seat, name in enumerate(bare) if bare.count(name) == 1}
        self._seats |= {folded(player): seat for seat, player in enumerate(self.players)}

    def seat(self, name: str, is_exact: bool = False) -> int | None:
        if is_exact and name in self.players:
            return self.players.index(name)
        # The full stop that ends a line may also end a name.
        forms = (form(name + stop) for stop in ("", ".") for form in (folded, plain))
        return next((self._seats[form] for form in forms if form in self._seats), None)
