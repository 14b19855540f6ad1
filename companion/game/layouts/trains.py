"""Mexican Train: every train leaves the engine, which is the first double."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from companion.game.events import SHARED
from companion.game.layouts.line import Layout
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class TrainLayout(Layout):
    most_arms = first_arms = 9  # eight players, and the shared train
    has_engine = has_owners = True

    def hubs(self, arms: Mapping[Tile, int]) -> list[Tile]:
        # Engines count down from the top, so of doubles with no more than two arms the highest is the likeliest.
        return sorted(arms, key=lambda double: (max(2, arms[double]), double))[-1:]

    def unfinished(self, placed: Sequence[Placed], slots: Sequence[Slot]) -> list[Slot]:
        return [slot for slot in slots if slot.parent and placed[slot.parent].tile.is_double]

    def open_to(
        self, seat: int, placed: Sequence[Placed], slots: Sequence[Slot], marked: Collection[int]
    ) -> list[Slot]:
        """A slot at the engine is given with the train that it would start."""
        begun, engine = {one.train for one in placed}, [slot for slot in slots if not slot.parent]
        usable = []
        for train in (seat, SHARED):
            starts = [replace(slot, train=train) for slot in dict.fromkeys(engine) if train not in begun]
            usable += [slot for slot in slots if slot.train == train] or starts
        # Nobody can be kept off a train whose owner is not known.
        return usable + [slot for slot in slots if slot.parent and slot.train in (None, *marked) and slot.train != seat]
