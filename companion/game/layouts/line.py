"""Two ends, and no branch. The other layouts differ from this one only at their doubles."""

from collections.abc import Collection, Mapping, Sequence

from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class Layout:
    """The plain line, and what a layout that branches may change of it."""

    most_arms = 2  # how many tiles can touch one double
    first_arms = 2  # how many slots a double opens as the first tile
    later_arms = 1  # and as a later one
    has_engine = False  # the round's double may come from the boneyard, and may sit in a plastic hub
    has_owners = False  # each arm of the first double is somebody's train

    def slots_opened(self, placed: Sequence[Placed]) -> list[Slot]:
        """The slots that the last of these tiles has opened."""
        last = placed[-1]
        index = len(placed) - 1
        is_first = index == 0
        if last.tile.is_double:
            arms = self.first_arms if is_first else self.later_arms
            return [Slot(last.free, index, train=last.train)] * arms
        open_halves = last.pips if is_first else (last.free,)
        return [Slot(value, index, train=last.train) for value in open_halves]

    def hubs(self, arms: Mapping[Tile, int]) -> list[Tile]:
        """The doubles from which a layout in a picture may have grown. `arms` says how many tiles touch each."""
        return []

    def unfinished(self, placed: Sequence[Placed], slots: Sequence[Slot]) -> list[Slot]:
        """The slots of the doubles that must be covered before any other play."""
        return []

    def open_to(
        self, seat: int, placed: Sequence[Placed], slots: Sequence[Slot], marked: Collection[int]
    ) -> list[Slot]:
        """The slots that this player may use, in the order in which a record means them."""
        return list(slots)
