"""Mexican Train: every train leaves the engine, which is the first double."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from companion.game.events import SHARED
from companion.game.layouts.line import Layout
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class TrainLayout(Layout):
    most_arms = first_arms = 9  # eight players, and the shared train
    has_engine = True
    has_owners = True

    def hubs(self, arms: Mapping[Tile, int]) -> list[Tile]:
        # Engines count down from the top, so of doubles with no more than two arms the highest is the likeliest.
        return sorted(arms, key=lambda double: (max(2, arms[double]), double))[-1:]

    def unfinished(self, placed: Sequence[Placed], slots: Sequence[Slot]) -> list[Slot]:
        return [slot for slot in slots if not slot.is_on_first_tile and placed[slot.parent].tile.is_double]

    def open_to(
        self, seat: int, placed: Sequence[Placed], slots: Sequence[Slot], marked: Collection[int]
    ) -> list[Slot]:
        """The player's own train, the shared one, and the marked ones. A slot at the engine names its new train."""
        begun = {laid.train for laid in placed}
        at_the_engine = dict.fromkeys(slot for slot in slots if slot.is_on_first_tile)
        usable = []
        for train in (seat, SHARED):
            if ends := [slot for slot in slots if slot.train == train]:
                usable += ends
            elif train not in begun:
                usable += [replace(slot, train=train) for slot in at_the_engine]
        # Nobody can be kept off a train whose owner is not known.
        open_to_all = {None, *marked} - {seat}
        return usable + [slot for slot in slots if not slot.is_on_first_tile and slot.train in open_to_all]
