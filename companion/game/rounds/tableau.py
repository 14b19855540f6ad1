"""The tiles on the table: a tree with open slots. A plain line is its simplest case."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from companion.game.events import Play
from companion.game.reasons import Answer, FaultKind, Reason, Refusal, because
from companion.game.rules import Rules
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class Tableau:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.placed: list[Placed] = []  # in the order of play
        self.slots: list[Slot] = []
        self.tiles: set[Tile] = set()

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
        return sum(self._count(slot) for slot in set(self.slots))

    def _count(self, slot: Slot) -> int:
        return 0 if slot.is_tip else slot.value * (2 if self.placed[slot.parent].tile.is_double else 1)

    @property
    def joints(self) -> frozenset[frozenset[Tile]]:
        """Each pair of tiles that touch."""
        return frozenset(frozenset((one.tile, self.placed[one.slot.parent].tile)) for one in self.placed if one.slot)

    def find(self, event: int) -> Placed:
        return next(placed for placed in self.placed if placed.event == event)

    def parent(self, placed: Placed) -> Placed | None:
        return self.placed[placed.slot.parent] if placed.slot else None

    def neighbours(self, placed: Placed) -> list[Placed]:
        """Its parent first."""
        parent = self.parent(placed)
        return [*([parent] if parent else []), *(other for other in self.placed if self.parent(other) is placed)]

    def open_values(self, placed: Placed) -> set[int]:
        return {slot.value for slot in self.slots if self.placed[slot.parent] is placed}

    def fits(self, tile: Tile) -> list[Slot]:
        return [slot for slot in self.slots if slot.value in tile]

    @property
    def duty(self) -> list[Slot]:
        """The slots that must be filled before any other: a double's, unless the tiles off the table cannot do it."""
        unfinished = self.rules.shape.unfinished(self.placed, self.slots) if self.rules.is_refereed else []
        return [slot for slot in unfinished if self._unplayed(slot.value) >= unfinished.count(slot)]

    def _unplayed(self, value: int) -> int:
        return sum(Tile(value, other) not in self.tiles for other in range(self.rules.highest + 1))

    def can_play(self, tile: Tile, usable: Sequence[Slot] | None = None) -> Answer:
        """`usable` are the slots open to the player, where that is known."""
        if tile in self.tiles:
            return Answer(False, because("already-played", tile=tile))
        if not self.placed:
            return Answer(False, because("no-chain"))
        slots = self.duty or (self.slots if usable is None else usable)
        if fitting := sorted({slot.value for slot in slots if slot.value in tile}):
            return Answer(True, because("fits", tile=tile, ends=fitting))
        if self.duty and self.fits(tile):
            return Answer(False, because("cover-first", tile=self.placed[self.duty[0].parent].tile))
        return Answer(False, because("does-not-fit", tile=tile, ends=sorted({slot.value for slot in slots})))

    def faults_of(self, placed: Placed) -> Iterator[tuple[FaultKind, Reason]]:
        """What anyone can see to be wrong with a tile, without knowing who laid it."""
        tile, parent = placed.tile, self.parent(placed)
        if tile not in self.rules.tiles:
            yield FaultKind.NOT_IN_SET, because("not-in-set", tile=tile, highest=self.rules.highest)
        if next(other for other in self.placed if other.tile == tile) is not placed:
            yield FaultKind.DUPLICATE, because("duplicate", tile=tile)
        if parent and placed.slot and placed.slot.is_branch:
            yield FaultKind.BRANCH, because("branch", tile=parent.tile)
        if placed.slot and placed.is_mismatch:
            yield FaultKind.MISMATCH, because("mismatch", first=placed.touching, second=placed.slot.value)

    def place(self, event: int, play: Play, is_strict: bool = True, preferred: Sequence[Slot] = ()) -> Placed:
        """Lay a tile, fault or not, in the first of the `preferred` slots that the play can mean.

        Unless strict, a play that a correction has orphaned goes where it best can.
        """
        slot = self._slot_for(play, is_strict, preferred) if self.placed else None
        if slot and not slot.parent and self.rules.shape.has_owners and play.train is not None:
            slot = replace(slot, train=play.train)
        touching, free = play.pips
        if slot and free == slot.value and not play.backwards:
            touching, free = free, touching
        return self._add(Placed(event, touching, free, slot))

    def lay(self, event: int, pips: tuple[int, int], parent: int | None = None, on: int = 0) -> Placed:
        """Lay a tile as it was seen to lie: its first half against the number `on` of the event `parent`."""
        if parent is None:
            return self._add(Placed(event, *pips, None))
        index = self.placed.index(self.find(parent))
        slots = [slot for slot in self.slots if (slot.parent, slot.value) == (index, on)]
        return self._add(Placed(event, *pips, slots[-1] if slots else Slot(on, index, is_branch=True)))

    def revised(self, gone: Collection[int] = (), reread: dict[int, tuple[int, int]] | None = None) -> "Tableau":
        """A copy without some end tiles, and with other pips on some. Every tile stays against the same half."""
        copy, reread = Tableau(self.rules), reread or {}
        for placed in (placed for placed in self.placed if placed.event not in gone):
            pips, parent = reread.get(placed.event, placed.pips), self.parent(placed)
            if parent is None or placed.slot is None or parent.event in gone:
                copy.lay(placed.event, pips)
            else:
                halves = copy.find(parent.event).pips
                # Either half of what was taken for a double may be the one that it touches.
                is_either = parent.tile.is_double and pips[0] in halves
                on = pips[0] if is_either else halves[placed.slot.value == parent.free]
                copy.lay(placed.event, pips, parent.event, on)
        return copy

    def spelled_out(self, play: Play, placed: Placed) -> Play:
        """The same play, leaving nothing to be worked out."""
        if placed.slot is None:
            return replace(play, pips=placed.pips, on=None, of=None, backwards=False)
        return replace(
            play,
            pips=placed.pips,
            on=placed.slot.value,
            of=self.placed[placed.slot.parent].tile,
            backwards=placed.is_mismatch and placed.free == placed.slot.value,
        )

    def end_to_end(self) -> list[tuple[Placed, tuple[int, int]]]:
        """For drawing: a walk from one end, with each tile's pips turned as it lies along the way."""
        stack: list[tuple[Placed, Placed | None]] = [(p, None) for p in self.placed if len(self.neighbours(p)) < 2]
        del stack[1:]
        walk = []
        while stack:
            placed, before = stack.pop()
            onward = [other for other in self.neighbours(placed) if other is not before]
            if before:
                leading = self.shown(placed, before)
            else:
                leading = placed.tile.other(self.shown(placed, onward[0])) if onward else placed.touching
            walk.append((placed, (leading, placed.tile.other(leading))))
            stack += [(other, placed) for other in onward]
        return walk

    def shown(self, placed: Placed, neighbour: Placed) -> int:
        """The number with which a tile touches its neighbour."""
        return neighbour.slot.value if neighbour.slot and self.parent(neighbour) is placed else placed.touching

    def _add(self, placed: Placed) -> Placed:
        self.placed.append(placed)
        self.tiles.add(placed.tile)
        if placed.slot and not placed.slot.is_branch:
            # A slot at the engine has no owner until it is used.
            self.slots.remove(placed.slot if placed.slot in self.slots else replace(placed.slot, train=None))
        self.slots += self.rules.shape.slots_opened(self.placed)
        return placed

    def meant(self, play: Play, slots: Sequence[Slot]) -> list[Slot]:
        """Those of the slots that a play could mean."""
        showing = (slot for slot in slots if (slot.value in play.tile if play.on is None else slot.value == play.on))
        return [slot for slot in showing if play.of in (None, self.placed[slot.parent].tile)]

    def _slot_for(self, play: Play, is_strict: bool, preferred: Sequence[Slot]) -> Slot:
        if slots := self.meant(play, preferred)[::-1] or self.meant(play, self.slots):
            if is_strict and len({slot.value for slot in slots}) > 1:
                raise Refusal("needs-on", tile=play.tile, ends=sorted({slot.value for slot in slots}))
            if (
                is_strict
                and self.rules.fives
                and not self.rules.shape.has_engine
                and len({self._count(slot) for slot in slots}) > 1
            ):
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
