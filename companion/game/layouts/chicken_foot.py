"""Chicken Foot: the opening double takes four tiles, and each later one three toes."""

from collections.abc import Mapping, Sequence

from companion.game.layouts.line import Layout
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class ChickenFoot(Layout):
    most_arms = first_arms = 4
    later_arms = 3
    has_engine = True

    def hubs(self, arms: Mapping[Tile, int]) -> list[Tile]:
        # Every double ends up with four arms, so any one will do.
        return sorted(arms, key=lambda double: (arms[double], double))[-1:]

    def unfinished(self, placed: Sequence[Placed], slots: Sequence[Slot]) -> list[Slot]:
        return [slot for slot in slots if placed[slot.parent].tile.is_double]
