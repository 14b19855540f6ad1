"""A tile on the table, and the places where the next one can go."""

from dataclasses import dataclass

from companion.game.tiles import Tile


@dataclass(frozen=True)
class Slot:
    """A place where a tile can be laid: one number of a tile on the table."""

    value: int
    parent: int  # index into Tableau.placed
    is_tip: bool = False  # of the spinner
    is_branch: bool = False  # no slot at all: a tile was pushed against a closed one
    train: int | None = None  # whose it is, or SHARED; None at the engine, and where nobody knows

    @property
    def is_on_first_tile(self) -> bool:
        return self.parent == 0


@dataclass(frozen=True)
class Placed:
    """A tile on the table, by the half that touches its slot and the half that does not."""

    event: int  # the id of its play
    touching: int
    free: int
    slot: Slot | None  # None for the first tile
    is_backwards: bool = False  # it is known to lie the wrong way round, so it answers for the joints at both halves

    @property
    def train(self) -> int | None:
        return self.slot.train if self.slot else None

    @property
    def pips(self) -> tuple[int, int]:
        return (self.touching, self.free)

    @property
    def tile(self) -> Tile:
        return Tile(self.touching, self.free)

    @property
    def is_mismatch(self) -> bool:
        return self.slot is not None and self.slot.value != self.touching
