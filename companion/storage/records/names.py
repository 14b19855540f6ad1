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
    """One way to read a line as a name, a verb and the rest."""

    subject: str  # as written
    is_quoted: bool
    verb: str  # in English
    rest: str  # as written
    predicate: str  # the verb and the rest, as written


def plain(text: str) -> str:
    """The text as it is compared: folded, and with no accents."""
    return without_accents(folded(text))


def unquoted(name: str) -> str:
    """A name without the quotes and escapes of a JSON string, if it is written as one."""
    if not re.fullmatch(QUOTED, name):
        return name
    try:
        return str(json.loads(name))
    except ValueError:
        return name


def sentences(line: str) -> Iterator[Sentence]:
    """Each way to read a line as a name and a verb, the longest name first."""
    if quoted := re.match(QUOTED, line):
        predicate = line[quoted.end() :].split()
        if sentence := _sentence(unquoted(quoted[0]), predicate, is_quoted=True):
            yield sentence
    tokens = line.split()
    longest_name = min(len(tokens) - 1, LONGEST_NAME)
    for length in range(longest_name, 0, -1):
        if sentence := _sentence(" ".join(tokens[:length]), tokens[length:], is_quoted=False):
            yield sentence


def _sentence(subject: str, predicate: list[str], is_quoted: bool) -> Sentence | None:
    """The sentence with the longest verb that these words start with. None if they start with none."""
    longest_verb = min(len(predicate), words.LONGEST_VERB)
    for length in range(longest_verb, 0, -1):
        written = plain(" ".join(predicate[:length])).rstrip(":")
        if verb := words.VERB_OF.get(written):
            return Sentence(subject, is_quoted, verb, " ".join(predicate[length:]), " ".join(predicate))
    return None


def listed_names(text: str, is_one_name: Callable[[str], bool]) -> list[str]:
    """The names in a list such as "A, B and C". An "and" parts two unless `is_one_name` says that it is inside one."""
    each_with_a_comma = text.strip().rstrip(",;") + ","
    names = []
    for part in re.findall(rf"\s*((?:{QUOTED}|[^,;])*)\s*[,;]", each_with_a_comma):
        tokens = re.findall(rf"{QUOTED}(?!\S)|\S+", part.strip())
        if tokens:
            names += _split_at_and(tokens, is_one_name)
        else:
            names.append("")
    return names


def _split_at_and(tokens: list[str], is_one_name: Callable[[str], bool]) -> list[str]:
    """The names in these words. Each is the longest that is known, or else it ends at the next "and"."""
    names = []
    while tokens:
        ands = [place for place, token in enumerate(tokens[:-1]) if token.casefold() in words.AND]
        stops = [*ands, len(tokens)]
        after_a_known_name = (stop for stop in reversed(stops) if stop and is_one_name(" ".join(tokens[:stop])))
        stop = next(after_a_known_name, stops[0])
        if stop:
            names.append(unquoted(" ".join(tokens[:stop])))
        tokens = tokens[stop + 1 :]
    return names


class Names:
    """The players so far. Case and spacing never matter, and accents only where they tell two apart."""

    def __init__(self) -> None:
        self.players: list[str] = []
        self._seats: dict[str, int] = {}  # by each form in which a name may be written

    def add(self, name: str) -> None:
        self.players.append(name)
        plain_names = [plain(player) for player in self.players]
        self._seats = {form: seat for seat, form in enumerate(plain_names) if plain_names.count(form) == 1}
        self._seats |= {folded(player): seat for seat, player in enumerate(self.players)}

    def seat(self, name: str, is_exact: bool = False) -> int | None:
        """The seat of the player of that name. If `is_exact`, one whose name is spelled just so comes first."""
        if is_exact and name in self.players:
            return self.players.index(name)
        # The full stop that ends a line may also end a name.
        for written in (name, name + "."):
            for simplified in (folded, plain):
                if (seat := self._seats.get(simplified(written))) is not None:
                    return seat
        return None
