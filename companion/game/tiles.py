"""A tile, and a set of them."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, order=True, init=False)
class Tile:
    """A domino. Tile(3, 6) and Tile(6, 3) are the same tile."""

    high: int
    low: int

    def __init__(self, one: int, other: int) -> None:
        if min(one, other) < 0:
            raise ValueError(f"a tile cannot have {min(one, other)} pips")
        object.__setattr__(self, "high", max(one, other))
        object.__setattr__(self, "low", min(one, other))

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    def __contains__(self, value: int) -> bool:
        return value in (self.high, self.low)

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def opening_rank(self) -> tuple[bool, int, int]:
        """The tile's claim to open: any double beats any other tile; then more pips, then the larger half."""
        return (self.is_double, self.pips, self.high)

    def other(self, value: int) -> int:
        """The half that is left when one shows `value`."""
        return self.pips - value


@cache
def full_set(highest: int) -> frozenset[Tile]:
    return frozenset(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))
