"""All Fives: the first double is the spinner, whose two tips open once both its sides are filled."""

from collections.abc import Mapping, Sequence

from companion.game.layouts.line import Layout
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class Spinner(Layout):
    most_arms = 4

    def slots_opened(self, placed: Sequence[Placed]) -> list[Slot]:
        slots = super().slots_opened(placed)
        taken = placed[-1].slot
        spinner = next((index for index, laid in enumerate(placed) if laid.tile.is_double), None)
        if spinner is None or taken is None:
            return slots
        is_side_of_spinner = taken == Slot(taken.value, spinner)
        if not is_side_of_spinner:
            return slots
        sides_filled = sum(laid.slot == taken for laid in placed)
        if spinner > 0:
            sides_filled += 1  # by the tile against which the spinner was laid
        if sides_filled == 2:
            tip = Slot(taken.value, spinner, is_tip=True)
            slots += [tip, tip]
        return slots

    def hubs(self, arms: Mapping[Tile, int]) -> list[Tile]:
        busiest_first = sorted(arms, key=lambda double: -arms[double])
        has_branched = any(count > 2 for count in arms.values())
        return busiest_first[:1] if has_branched else busiest_first
