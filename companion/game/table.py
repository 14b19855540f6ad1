"""The tiles on the table: a tree with open slots. A plain line is its simplest case."""

from dataclasses import dataclass, replace

from companion.game.events import Play
from companion.game.reasons import Refusal
from companion.game.rules import Rules
from companion.game.tiles import Tile

_MOST_TRAINS = 9


@dataclass(frozen=True)
class Slot:
    value: int
    parent: int  # index into Table.placed
    is_tip: bool = False  # of the spinner
    is_branch: bool = False  # no slot at all: a tile was pushed against a closed one


@dataclass(frozen=True)
class Placed:
    touching: int
    free: int
    slot: Slot | None

    @property
    def tile(self) -> Tile:
        return Tile(self.touching, self.free)

    @property
    def is_mismatch(self) -> bool:
        return self.slot is not None and self.slot.value != self.touching


class Table:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.placed: list[Placed] = []
        self.slots: list[Slot] = []
        self.tiles: set[Tile] = set()
        self._spinner: int | None = None

    @property
    def ends(self) -> list[int]:
        return [slot.value for slot in self.slots]

    @property
    def is_locked(self) -> bool:
        values = range(self.rules.highest + 1)
        return bool(self.placed) and all(Tile(end, other) in self.tiles for end in set(self.ends) for other in values)

    @property
    def end_sum(self) -> int:
        """As All Fives counts: a double at an end gives both halves, once; the spinner's bare tips give nothing."""
        counted = {slot for slot in self.slots if not slot.is_tip}
        return sum(self._count(slot) for slot in counted)

    def _count(self, slot: Slot) -> int:
        return 0 if slot.is_tip else slot.value * (2 if self.placed[slot.parent].tile.is_double else 1)

    def fits(self, tile: Tile) -> list[Slot]:
        return [slot for slot in self.slots if slot.value in tile]

    def place(self, play: Play, is_strict: bool = True) -> Placed:
        """Lay a tile, fault or not. Unless strict, a play that a correction has orphaned goes where it best can."""
        slot = self._slot_for(play, is_strict) if self.placed else None
        touching, free = play.pips
        if slot and free == slot.value and not play.backwards:
            touching, free = free, touching
        placed = Placed(touching, free, slot)
        self.placed.append(placed)
        self.tiles.add(placed.tile)
        if slot and not slot.is_branch:
            self.slots.remove(slot)
        self._open_slots(placed, len(self.placed) - 1)
        return placed

    def spelled_out(self, play: Play, placed: Placed) -> Play:
        """The same play, leaving nothing to be worked out."""
        if placed.slot is None:
            return replace(play, on=None, of=None, backwards=False)
        return replace(
            play,
            pips=(placed.touching, placed.free),
            on=placed.slot.value,
            of=self.placed[placed.slot.parent].tile,
            backwards=placed.is_mismatch and placed.free == placed.slot.value,
        )

    def _open_slots(self, placed: Placed, index: int) -> None:
        is_first, layout = placed.slot is None, self.rules.layout
        if is_first and not placed.tile.is_double:
            self.slots.append(Slot(placed.touching, index))
        count = 1
        if placed.tile.is_double:
            count = {"trains": (1, _MOST_TRAINS), "chicken-foot": (3, 4)}.get(layout, (1, 2))[is_first]
            if layout == "spinner" and self._spinner is None:
                self._spinner = index
        self.slots += [Slot(placed.free, index)] * count
        closed = placed.slot
        if (
            closed
            and closed.parent == self._spinner
            and not (closed.is_tip or closed.is_branch or closed in self.slots)
        ):
            self.slots += [Slot(closed.value, closed.parent, is_tip=True)] * 2

    def _slot_for(self, play: Play, is_strict: bool) -> Slot:
        slots = self.fits(play.tile) if play.on is None else [slot for slot in self.slots if slot.value == play.on]
        slots = [slot for slot in slots if play.of in (None, self.placed[slot.parent].tile)]
        if slots:
            if is_strict and len({slot.value for slot in slots}) > 1:
                raise Refusal("needs-on", tile=play.tile, ends=sorted({slot.value for slot in slots}))
            if is_strict and self.rules.fives and len({self._count(slot) for slot in slots}) > 1:
                parents = sorted({self.placed[slot.parent].tile for slot in slots})
                raise Refusal("needs-of", tile=play.tile, end=slots[0].value, parents=parents)
            return slots[-1]
        if play.on is not None and (is_strict or play.of):
            for index in reversed(range(len(self.placed))):
                if play.on in self.placed[index].tile and play.of in (None, self.placed[index].tile):
                    return Slot(play.on, index, is_branch=True)
        if not is_strict:
            return max(reversed(self.slots), key=lambda slot: self._likeness(slot, play))
        if play.on is None:
            raise Refusal("fits-nowhere", tile=play.tile, ends=sorted(set(self.ends)))
        raise Refusal("no-such-end", end=play.on, ends=sorted(set(self.ends)))

    def _likeness(self, slot: Slot, play: Play) -> tuple[bool, bool, bool]:
        parent = self.placed[slot.parent].tile
        is_akin = play.of is not None and (play.of.high in parent or play.of.low in parent)
        return (slot.value == play.on, is_akin, slot.value in play.tile)
