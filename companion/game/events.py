"""What can happen in a match. A player is a seat, counted from 0 in the order of turns."""

from dataclasses import dataclass

from companion.game.tiles import Tile


@dataclass(frozen=True)
class NewRound:
    pass


@dataclass(frozen=True)
class Play:
    player: int | None
    pips: tuple[int, int]  # on a mismatch, the first is the half that touches
    on: int | None = None  # the number that it was laid against
    of: Tile | None = None  # the tile that shows that number
    backwards: bool = False  # the first half touches, although the second would match
    assumed: bool = False  # the player is inferred from the turn, not known
    stands: bool = False  # the table has let its fault stand
    photo: str | None = None

    @property
    def tile(self) -> Tile:
        return Tile(*self.pips)


@dataclass(frozen=True)
class Draw:
    player: int | None
    assumed: bool = False


@dataclass(frozen=True)
class Pass:
    player: int | None
    assumed: bool = False


@dataclass(frozen=True)
class Holds:
    """A hand left at the end: its tiles, or only their pips. Neither means that the player is out."""

    player: int
    tiles: tuple[Tile, ...] = ()
    pips: int | None = None
    pooled: bool = False  # the partner's tiles are in the same pile
    photo: str | None = None

    @property
    def is_empty(self) -> bool:
        return not self.tiles and self.pips is None


@dataclass(frozen=True)
class Blocks:
    player: int


@dataclass(frozen=True)
class Bonus:
    player: int
    name: str  # one of rules.BONUSES, or "fives"
    points: int | None = None  # None for what the rules give


@dataclass(frozen=True)
class Penalty:
    player: int
    points: int | None = None


Move = Play | Draw | Pass
Event = NewRound | Play | Draw | Pass | Holds | Blocks | Bonus | Penalty
