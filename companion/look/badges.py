"""A player's badge: a disc in the colour of their seat, with their initial on it. It is the same in both themes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.look import palettes


@dataclass(frozen=True)
class Badge:
    initial: str  # one letter; or two, where that tells it from another's
    seat: int  # whose colour it takes


def colour_of(seat: int) -> str:
    return palettes.DARK.players[seat % len(palettes.DARK.players)]


def badges(names: Sequence[str]) -> list[Badge]:
    """A badge for each of those who play together, by seat."""
    return [Badge(initial, seat) for seat, initial in enumerate(initials(names))]


def initials(names: Sequence[str]) -> list[str]:
    first_letters = [name[:1].upper() for name in names]
    chosen: list[str] = []
    for name, letter in zip(names, first_letters, strict=True):
        longer = () if first_letters.count(letter) == 1 else _longer_initials(name)
        chosen.append(next((initial for initial in longer if initial not in chosen), letter))
    return chosen


def _longer_initials(name: str) -> Iterator[str]:
    """The plainest first: "P2" for Player 2, "MJ" for María José, and "An" for Andrés."""
    letter = name[:1].upper()
    for word in reversed(name.split()[1:]):
        word = word.strip("()")
        yield letter + (word[-2:] if word.isdecimal() else word[:1].upper())
    yield from (letter + later for later in name[1:] if later.isalnum())
