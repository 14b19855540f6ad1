"""The foul that waits for the table's word. It is read from the log, so it outlasts a restart and follows an undo."""

from dataclasses import dataclass

from companion.game.reasons import FaultKind, Reason, because
from companion.game.slots import Placed
from companion.scorekeeper import Scorekeeper


@dataclass(frozen=True)
class Foul:
    kind: FaultKind
    reason: Reason
    suspects: tuple[Placed, ...]  # the tile at fault; or both of a joint, where the order of play was not seen

    @property
    def event(self) -> int:
        return self.suspects[-1].event


def open_foul(keeper: Scorekeeper) -> Foul | None:
    table, plays = keeper.round.table, keeper.plays
    for placed in (placed for placed in table.placed if not plays[placed.event].stands):
        for kind, reason in reversed(list(table.faults_of(placed))):
            photo, parent = plays[placed.event].photo, table.parent(placed)
            was_in_first_sight = photo is not None and photo == plays[table.placed[0].event].photo
            if parent and kind is FaultKind.MISMATCH and was_in_first_sight:
                reason = because("mismatch-unordered", tiles=[parent.tile, placed.tile], **reason.values)
                return Foul(kind, reason, (parent, placed))
            return Foul(kind, _cause(placed, reason), (placed,))
    return _left_uncovered(keeper)


def _cause(placed: Placed, reason: Reason) -> Reason:
    if reason.code != "mismatch" or placed.slot is None:
        return reason
    is_backwards = placed.free == placed.slot.value
    return because("wrong-way-round" if is_backwards else "does-not-belong", tile=placed.tile, **reason.values)


def _left_uncovered(keeper: Scorekeeper) -> Foul | None:
    """A tile that was seen to come after a double which still lacks its cover, and went elsewhere."""
    table, plays = keeper.round.table, keeper.plays
    for index in sorted({slot.parent for slot in table.duty})[:1]:
        double = table.placed[index]
        for placed in table.placed[index + 1 :]:
            is_later = plays[placed.event].photo != plays[double.event].photo
            if is_later and table.parent(placed) is not double and not plays[placed.event].stands:
                reason = because("left-uncovered", played=placed.tile, tile=double.tile)
                return Foul(FaultKind.MUST_COVER, reason, (placed,))
    return None


def to_take_back(keeper: Scorekeeper, foul: Foul, event: int) -> set[int]:
    """That suspect, and every tile on its side of the faulty joint."""
    table, beyond = keeper.round.table, {foul.event}
    for placed in table.placed:
        if (parent := table.parent(placed)) and parent.event in beyond:
            beyond.add(placed.event)
    return beyond if event == foul.event else {placed.event for placed in table.placed} - beyond
