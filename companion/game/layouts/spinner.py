"""All Fives: the first double is the spinner, whose two tips open once both its sides are filled."""

from collections.abc import Mapping, Sequence

from companion.game.layouts.line import Layout
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class Spinner(Layout):
    most_arms = 4

    def slots_opened(self, placed: Sequence[Placed]) -> list[Slot]:
        slots, taken = super().slots_opened(placed), placed[-1].slot
        spinner = next((index for index, one in enumerate(placed) if one.tile.is_double), None)
        if spinner is None or taken is None or taken != Slot(taken.value, spinner):
            return slots
        sides_filled = sum(one.slot == taken for one in placed) + (spinner > 0)
        return slots + [Slot(taken.value, spinner, is_tip=True)] * 2 if sides_filled == 2 else slots

    def hubs(self, arms: Mapping[Tile, int]) -> list[Tile]:
        busiest = sorted(arms, key=lambda double: -arms[double])
        return busiest[:1] if busiest and arms[busiest[0]] > 2 else busiest
