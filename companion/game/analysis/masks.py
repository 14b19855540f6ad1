"""A set of tiles as bits of a number, and the plays that each pair of ends allows. A search works on these."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from companion.game.rounds.bonuses import bonuses_for_last_tile
from companion.game.rules import Rules
from companion.game.tiles import Tile

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Mask = int  # some tiles, a bit for each
_HALVES = 16  # more than any half shows
KINDS_OF_ENDS = _HALVES**2


class Memo(dict[Key, Value]):
    """A function's results, each worked out when it is first asked for. It is about twice as fast as `cache`."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._function(key)
        return value


class Choice(NamedTuple):
    """A tile, and the number against which it is laid."""

    tile: Tile
    on: int


# A choice as a search needs it: its tile's bit; the tiles that fit after it, the options that those give, and a number
# for those ends; the bonuses for going out with it; and the choice. A plain tuple is unpacked faster than a named one.
Option = tuple[Mask, Mask, "Memo[Mask, Options]", int, tuple[str, ...], Choice]
Options = tuple[Option, ...]


class Masks:
    """The tiles of one game. It keeps the options of each hand that it meets, so it should not outlast a round."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # The heaviest come first, which is the order in which to try plays that seem as good as each other.
        self._tiles = sorted(rules.tiles, key=lambda tile: (rules.worth(tile), tile), reverse=True)
        self._bits = {tile: 1 << place for place, tile in enumerate(self._tiles)}
        self._worths = {bit: rules.worth(tile) for tile, bit in self._bits.items()}
        self._suits = [self.of(tile for tile in self._tiles if half in tile) for half in range(rules.highest + 1)]
        self._by_ends = Memo[tuple[int, ...], Memo[Mask, Options]](lambda ends: Memo(partial(self._options, ends)))
        self._by_tile = Memo[tuple[tuple[int, ...], Mask], Options](lambda key: tuple(self._options_of_a_tile(*key)))

    def of(self, tiles: Iterable[Tile]) -> Mask:
        return sum(self._bits[tile] for tile in tiles)

    def tiles_in(self, mask: Mask) -> list[Tile]:
        return [self._tiles[bit.bit_length() - 1] for bit in bits_of(mask)]

    def pips_in(self, mask: Mask) -> int:
        return sum(map(self._worths.__getitem__, bits_of(mask)))

    def fitting(self, numbers: Iterable[int]) -> Mask:
        """The tiles that show any of these numbers."""
        mask = 0
        for number in numbers:
            mask |= self._suits[number]
        return mask

    def options(self, ends: tuple[int, ...], hand: Mask) -> Options:
        """The different plays that this hand has. Two equal ends give one play."""
        return self._by_ends[tuple(sorted(ends))][hand & self.fitting(ends)]

    def _options(self, ends: tuple[int, ...], playable: Mask) -> Options:
        return tuple(option for bit in bits_of(playable) for option in self._by_tile[ends, bit])

    def _options_of_a_tile(self, ends: tuple[int, ...], bit: Mask) -> Iterator[Option]:
        (tile,) = self.tiles_in(bit)
        bonuses = tuple(bonuses_for_last_tile(self._rules, tile, ends))
        for on in dict.fromkeys(end for end in ends if end in tile):
            choice = Choice(tile, on)
            after = ends_after(ends, choice)
            yield bit, self.fitting(after), self._by_ends[after], after[0] * _HALVES + after[1], bonuses, choice


def bits_of(mask: Mask) -> Iterator[Mask]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


def ends_after(ends: tuple[int, ...], choice: Choice) -> tuple[int, ...]:
    """The two ends of a line after a play, the lower first."""
    untouched = sum(ends) - choice.on
    return tuple(sorted((untouched, choice.tile.other(choice.on))))


def choice_of(option: Option) -> Choice:
    return option[-1]
