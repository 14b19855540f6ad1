"""Two ends, and no branch. The other layouts differ from this one only at their doubles."""

from collections.abc import Mapping, Sequence

from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class Layout:
    most_arms = 2  # how many tiles can touch one double
    first_arms = 2  # how many slots a double opens as the first tile
    later_arms = 1  # and as a later one
    follows_turns = True

    def slots_opened(self, placed: Sequence[Placed]) -> list[Slot]:
        """By the last of these tiles."""
        last, index = placed[-1], len(placed) - 1
        if last.tile.is_double:
            return [Slot(last.free, index)] * (self.later_arms if index else self.first_arms)
        return [Slot(value, index) for value in ((last.free,) if index else last.pips)]

    def hubs(self, arms: Mapping[Tile, int]) -> list[Tile]:
        """Given how many tiles touch each double in a picture: those from which the layout may have grown."""
        return []
