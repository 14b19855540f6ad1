"""The tiles on the table: a tree with open slots. A plain line is its simplest case."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from companion.game.events import Play
from companion.game.reasons import Answer, FaultKind, Reason, Refusal, because
from companion.game.rules import Rules
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


class Tableau:
    """The tiles laid on the table, each in a slot of an earlier one, and the slots that are still open."""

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
        """Whether every tile that would fit an end is already on the table."""
        if not self.placed:
            return False
        halves = range(self.rules.highest + 1)
        return all(Tile(end, half) in self.tiles for end in set(self.ends) for half in halves)

    @property
    def end_sum(self) -> int:
        """The sum of the ends, as All Fives counts it."""
        return sum(self._pips_at(slot) for slot in set(self.slots))

    def _pips_at(self, slot: Slot) -> int:
        """What an end adds to the sum. A double gives both halves; the spinner's bare tips give nothing."""
        if slot.is_tip:
            return 0
        return 2 * slot.value if self.tile_showing(slot).is_double else slot.value

    def tile_showing(self, slot: Slot) -> Tile:
        """The tile to which a slot belongs."""
        return self.placed[slot.parent].tile

    @property
    def joints(self) -> frozenset[frozenset[Tile]]:
        """Each pair of tiles that touch."""
        return frozenset(
            frozenset((placed.tile, self.tile_showing(placed.slot))) for placed in self.placed if placed.slot
        )

    def find(self, event: int) -> Placed:
        """The tile that this event laid."""
        return next(placed for placed in self.placed if placed.event == event)

    def parent(self, placed: Placed) -> Placed | None:
        """The tile against which this one was laid."""
        return self.placed[placed.slot.parent] if placed.slot else None

    def neighbours(self, placed: Placed) -> list[Placed]:
        """The tiles that touch this one, its parent first."""
        parent = self.parent(placed)
        children = [other for other in self.placed if self.parent(other) is placed]
        return [parent, *children] if parent else children

    def spoiled_by(self, placed: Placed) -> list[Placed]:
        """The tiles laid against this one that mismatch only because it lies backwards."""
        if not placed.is_backwards:
            return []
        mismatched = (other for other in self.placed if other.is_mismatch and self.parent(other) is placed)
        return [other for other in mismatched if other.touching in placed.tile]

    def open_values(self, placed: Placed) -> set[int]:
        """The numbers of this tile against which another can still be laid."""
        return {slot.value for slot in self.slots if self.placed[slot.parent] is placed}

    def fits(self, tile: Tile) -> list[Slot]:
        """The open slots that this tile matches, whoever may use them."""
        return [slot for slot in self.slots if slot.value in tile]

    @property
    def duty(self) -> list[Slot]:
        """The slots that must be filled before any other: a double's, unless the tiles off the table cannot do it."""
        if not self.rules.is_refereed:
            return []
        unfinished = self.rules.shape.unfinished(self.placed, self.slots)
        return [slot for slot in unfinished if self._count_unplayed(slot.value) >= unfinished.count(slot)]

    def _count_unplayed(self, value: int) -> int:
        return sum(Tile(value, other) not in self.tiles for other in range(self.rules.highest + 1))

    def can_play(self, tile: Tile, usable: Sequence[Slot] | None = None) -> Answer:
        """Does this tile fit? `usable` are the slots open to the player, where that is known."""
        if tile in self.tiles:
            return Answer(False, because("already-played", tile=tile))
        if not self.placed:
            return Answer(False, because("no-chain"))
        slots = self.duty or (self.slots if usable is None else usable)
        if fitting := sorted({slot.value for slot in slots if slot.value in tile}):
            return Answer(True, because("fits", tile=tile, ends=fitting))
        if self.duty and self.fits(tile):
            return Answer(False, because("cover-first", tile=self.tile_showing(self.duty[0])))
        return Answer(False, because("does-not-fit", tile=tile, ends=sorted({slot.value for slot in slots})))

    def faults_of(self, placed: Placed) -> Iterator[tuple[FaultKind, Reason]]:
        """What anyone can see to be wrong with a tile, without knowing who laid it."""
        tile = placed.tile
        if tile not in self.rules.tiles:
            yield FaultKind.NOT_IN_SET, because("not-in-set", tile=tile, highest=self.rules.highest)
        first_of_its_kind = next(other for other in self.placed if other.tile == tile)
        if first_of_its_kind is not placed:
            yield FaultKind.DUPLICATE, because("duplicate", tile=tile)
        if placed.slot and placed.slot.is_branch:
            yield FaultKind.BRANCH, because("branch", tile=self.tile_showing(placed.slot))
        parent = self.parent(placed)
        is_innocent = parent is not None and placed in self.spoiled_by(parent)
        at_its_joints = self.spoiled_by(placed) if is_innocent else [placed, *self.spoiled_by(placed)]
        for laid in at_its_joints:
            if laid.slot and laid.is_mismatch:
                yield FaultKind.MISMATCH, because("mismatch", first=laid.touching, second=laid.slot.value)
                return

    def place(self, event: int, play: Play, is_strict: bool = True, preferred: Sequence[Slot] = ()) -> Placed:
        """Lay a tile, fault or not, in the first of the `preferred` slots that the play can mean.

        Unless strict, a play that a correction has orphaned goes where it best can.
        """
        if not self.placed:
            return self._add(Placed(event, *play.pips, None, play.backwards))
        slot = self._slot_for(play, is_strict, preferred)
        starts_a_train = slot.is_on_first_tile and self.rules.shape.has_owners
        if starts_a_train and play.train is not None:
            slot = replace(slot, train=play.train)
        touching, free = play.pips
        if free == slot.value and not play.backwards:
            touching, free = free, touching
        return self._add(Placed(event, touching, free, slot, play.backwards))

    def lay(
        self, event: int, pips: tuple[int, int], parent: int | None = None, on: int = 0, is_backwards: bool = False
    ) -> Placed:
        """Lay a tile as it was seen to lie: its first half against the number `on` of the event `parent`."""
        if parent is None:
            return self._add(Placed(event, *pips, None, is_backwards))
        index = self.placed.index(self.find(parent))
        open_there = [slot for slot in self.slots if slot.parent == index and slot.value == on]
        slot = open_there[-1] if open_there else Slot(on, index, is_branch=True)
        return self._add(Placed(event, *pips, slot, is_backwards))

    def revised(self, gone: Collection[int] = (), reread: dict[int, tuple[int, int]] | None = None) -> "Tableau":
        """A copy without some end tiles, and with other pips on some. Every tile stays against the same half."""
        reread = reread or {}
        revised = Tableau(self.rules)
        for placed in self.placed:
            if placed.event in gone:
                continue
            pips = reread.get(placed.event, placed.pips)
            parent = self.parent(placed)
            if parent is None or placed.slot is None or parent.event in gone:
                revised.lay(placed.event, pips)
                continue
            new_parent = revised.find(parent.event)
            if parent.tile.is_double and pips[0] in new_parent.pips:
                # Either half of what was taken for a double may be the one that it touches.
                on = pips[0]
            elif placed.slot.value == parent.free:
                on = new_parent.free
            else:
                on = new_parent.touching
            revised.lay(placed.event, pips, parent.event, on)
        revised._note_backwards({placed.event for placed in self.placed if placed.is_backwards})
        return revised

    def turned(self, event: int) -> "Tableau":
        """A copy with one tile turned round where it lies."""
        turned = self.revised(reread={event: self.find(event).pips[::-1]})
        turned._note_backwards({event})
        return turned

    def _note_backwards(self, suspects: Collection[int]) -> None:
        """Marks each of these tiles that would match some neighbour with its other half, and does not now."""
        for index, placed in enumerate(self.placed):
            if placed.event in suspects and any(self._is_wrong_half(placed, each) for each in self.neighbours(placed)):
                self.placed[index] = replace(placed, is_backwards=True)

    def _is_wrong_half(self, placed: Placed, neighbour: Placed) -> bool:
        wanted = self.shown(neighbour, placed)
        return wanted != self.shown(placed, neighbour) and wanted in placed.tile

    def spelled_out(self, play: Play, placed: Placed) -> Play:
        """The same play, leaving nothing to be worked out."""
        if placed.slot is None:
            return replace(play, pips=placed.pips, on=None, of=None, backwards=placed.is_backwards)
        return replace(
            play,
            pips=placed.pips,
            on=placed.slot.value,
            of=self.tile_showing(placed.slot),
            backwards=placed.is_backwards or (placed.is_mismatch and placed.free == placed.slot.value),
        )

    def end_to_end(self) -> list[tuple[Placed, tuple[int, int]]]:
        """For drawing: a walk from one end, with each tile's pips turned as it lies along the way."""
        at_the_ends = [placed for placed in self.placed if len(self.neighbours(placed)) < 2]
        # Each tile that is still to be visited, with the one from which the walk comes to it.
        stack: list[tuple[Placed, Placed | None]] = [(start, None) for start in at_the_ends[:1]]
        walk = []
        while stack:
            placed, before = stack.pop()
            onward = [other for other in self.neighbours(placed) if other is not before]
            if before:
                leading = self.shown(placed, before)
            elif onward:
                leading = placed.tile.other(self.shown(placed, onward[0]))
            else:
                leading = placed.touching
            walk.append((placed, (leading, placed.tile.other(leading))))
            stack += [(other, placed) for other in onward]
        return walk

    def shown(self, placed: Placed, neighbour: Placed) -> int:
        """The number with which a tile touches its neighbour."""
        if neighbour.slot and self.parent(neighbour) is placed:
            return neighbour.slot.value
        return placed.touching

    def _add(self, placed: Placed) -> Placed:
        self.placed.append(placed)
        self.tiles.add(placed.tile)
        if placed.slot and not placed.slot.is_branch:
            # A slot at the engine has no owner until it is used.
            filled = placed.slot if placed.slot in self.slots else replace(placed.slot, train=None)
            self.slots.remove(filled)
        self.slots += self.rules.shape.slots_opened(self.placed)
        return placed

    def meant(self, play: Play, slots: Sequence[Slot]) -> list[Slot]:
        """The slots, among these, that a play could mean."""
        if play.on is None:
            showing = [slot for slot in slots if slot.value in play.tile]
        else:
            showing = [slot for slot in slots if slot.value == play.on]
        return [slot for slot in showing if play.of is None or play.of == self.tile_showing(slot)]

    def _slot_for(self, play: Play, is_strict: bool, preferred: Sequence[Slot]) -> Slot:
        # The last of these is taken: the first that is preferred, or else the newest on the table.
        if slots := self.meant(play, preferred)[::-1] or self.meant(play, self.slots):
            if is_strict:
                self._refuse_if_ambiguous(play, slots)
            return slots[-1]
        may_be_a_branch = is_strict or play.of is not None
        if may_be_a_branch and (branch := self._branch_for(play)):
            return branch
        if not is_strict:
            return max(reversed(self.slots), key=lambda slot: self._likeness(slot, play))
        if play.on is None:
            raise Refusal("fits-nowhere", tile=play.tile, ends=sorted(set(self.ends)))
        raise Refusal("no-such-end", end=play.on, ends=sorted(set(self.ends)))

    def _refuse_if_ambiguous(self, play: Play, slots: list[Slot]) -> None:
        """Raises Refusal if it matters which of these slots the play means."""
        ends = {slot.value for slot in slots}
        if len(ends) > 1:
            raise Refusal("needs-on", tile=play.tile, ends=sorted(ends))
        do_ends_score = self.rules.fives and not self.rules.shape.has_engine
        if do_ends_score and len({self._pips_at(slot) for slot in slots}) > 1:
            parents = sorted({self.tile_showing(slot) for slot in slots})
            raise Refusal("needs-of", tile=play.tile, end=slots[0].value, parents=parents)

    def _branch_for(self, play: Play) -> Slot | None:
        """The place against the newest tile that the play could name, although no slot is open there."""
        if play.on is None:
            return None
        for index in reversed(range(len(self.placed))):
            tile = self.placed[index].tile
            if play.on in tile and play.of in (None, tile):
                return Slot(play.on, index, is_branch=True)
        return None

    def _likeness(self, slot: Slot, play: Play) -> tuple[bool, bool, bool]:
        """How like a slot is to the one that an orphaned play names; the weightiest sign comes first."""
        parent = self.tile_showing(slot)
        shares_a_half = play.of is not None and (play.of.high in parent or play.of.low in parent)
        return (slot.value == play.on, shares_a_half, slot.value in play.tile)
