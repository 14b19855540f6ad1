"""Which arms the line accounts for, so that they are not taken to have drawn a tile."""

from collections.abc import Iterator

from companion.referee.live.alignment import Alignment
from companion.referee.live.evidence.aim import came_to
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Memory, is_unmoved
from vision.reading import SeenTile

_SWUNG = 1.0  # tile widths by which the line moves in the picture, beyond which the camera may have turned


def arms_accounted_for(line: JudgedLine, alignment: Alignment, memory: Memory) -> frozenset[int]:
    """The numbers of the reaches that have moved a tile which lay face up, or that may be no arms at all.

    While the camera turns, whatever slides in at the picture's edge passes for an arm.
    """
    reaches = line.geometry.sight.reaches
    if _has_swung(line, alignment, memory):
        return frozenset(reach.number for reach in reaches)
    moved = list(_moved_from(line, alignment, memory))
    earlier = (reach for reach in reaches if reach.number in memory.arms_done_with)
    at_the_line = (reach for reach in reaches if any(came_to(reach, tile) for tile in moved))
    return frozenset(reach.number for reach in (*earlier, *at_the_line))


def _has_swung(line: JudgedLine, alignment: Alignment, memory: Memory) -> bool:
    """Whether the line has left the picture, come back into it, or moved far in it since the last sight."""
    if not line.logged.table.placed:
        return False
    if memory.lost_at is not None or not alignment.found:
        return True
    then_and_now = ((place.seen, alignment.places[event].seen) for event, place in memory.places.items())
    return any(not is_unmoved(now, then, _SWUNG) for then, now in then_and_now)


def _moved_from(line: JudgedLine, alignment: Alignment, memory: Memory) -> Iterator[SeenTile]:
    """Each tile that lay face up in the last sight and does not show there now, as it lay."""
    yield from (place.seen for event, place in alignment.places.items() if event not in alignment.in_place)
    still_there = {tile.key for tile in line.geometry.tiles}
    for face in memory.faces:
        if face.seen.sure and not face.is_unseen and face.seen.key not in still_there:
            yield face.seen.moved(alignment.motion)
