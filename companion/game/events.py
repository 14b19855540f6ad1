"""What can happen in a match. A player is an index into its players, which at the start is the order of turns."""

from dataclasses import dataclass, field

from companion.game.choices import Remedy
from companion.game.tiles import Tile

SHARED = -1  # stands for the owner of the shared train


@dataclass(frozen=True)
class NewRound:
    """The tiles are shuffled and dealt."""


@dataclass(frozen=True)
class Play:
    """A tile is laid. The player is None where nobody knows who laid it."""

    player: int | None
    pips: tuple[int, int]  # on a mismatch, the first is the half that touches
    on: int | None = None  # the number that it was laid against
    of: Tile | None = None  # the tile that shows that number
    backwards: bool = False  # the first half touches, although the second would match
    assumed: bool = False  # the player is inferred from the turn, not known
    stands: bool = False  # the table has let its fault stand
    photo: str | None = None
    train: int | None = None  # the train that it starts or joins, where that is not the obvious one

    @property
    def tile(self) -> Tile:
        return Tile(*self.pips)


@dataclass(frozen=True)
class Draw:
    """A player takes a tile from the boneyard."""

    player: int | None
    assumed: bool = False


@dataclass(frozen=True)
class Pass:
    """A player lets the turn go by."""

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
class Scores:
    """One number for all the hands of a round, where high wins."""

    player: int
    points: int
    pooled: bool = False  # it is not said which of the pair went out
    photo: str | None = None


@dataclass(frozen=True)
class Blocks:
    """Names the player whose tile blocked the round."""

    player: int


@dataclass(frozen=True)
class Bonus:
    """Points that the table declares for a player's side."""

    player: int
    name: str  # one of rules.BONUSES, or "fives"
    points: int | None = None  # None for what the rules give


@dataclass(frozen=True)
class Penalty:
    """A penalty against a player. With no points given, it is worth what the rules say."""

    player: int
    points: int | None = None


@dataclass(frozen=True)
class Ruling:
    """What a player's false pass or draw costs. While the remedy is still to be chosen, the round is not scored."""

    player: int
    remedy: Remedy


@dataclass(frozen=True)
class Swept:
    """The table was cleared before the round was scored. The points that were won during it count."""


@dataclass(frozen=True)
class Joins:
    """A newcomer sits down, or someone comes back."""

    name: str
    total: int | None = None  # None for the worst at the table, which then follows corrections
    after: int | None = None  # None to sit last
    replaces: int | None = None  # whose seat and total they take over
    person: int | None = field(default=None, compare=False)  # their id, in a stored match


@dataclass(frozen=True)
class Leaves:
    """A player goes home. Their total stays on the sheet."""

    player: int


@dataclass(frozen=True)
class Reseats:
    """The players take a new order of turns."""

    order: tuple[int, ...]


@dataclass(frozen=True)
class SetsRule:
    """A house rule changes, in the words that `Rules.with_setting` takes."""

    name: str
    value: str


@dataclass(frozen=True)
class EndsMatch:
    """The table stops early, and whoever leads wins."""


Move = Play | Draw | Pass
RosterChange = Joins | Leaves | Reseats | SetsRule | EndsMatch  # these stand between rounds
Event = NewRound | Play | Draw | Pass | Holds | Scores | Blocks | Bonus | Penalty | Ruling | Swept | RosterChange
