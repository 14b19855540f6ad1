"""What keeps the referee from seeing an end of the line, and so from ruling out a play there."""

import math
from collections.abc import Iterator

import numpy as np

from companion.game.reasons import Reason, because
from companion.game.slots import Placed
from companion.referee.live.evidence.faces import PLAIN
from companion.referee.live.findings import Worry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Earlier
from companion.referee.verdict import doubt_reason
from vision.geometry import on_tile
from vision.reading import Doubt, DoubtKind, SeenTile

# Tile widths.
_ROOM = 0.3  # that must show beyond the middle of an end's edge
_AT_AN_END = 2.2  # the middle of a tile that turns a corner is 1.6 away

_SAME_MARKS = 0.9  # a correlation
_TIPS = ((-1, 0), (1, 0))  # on a tile, the middle of the outer edge of each half
_MIDDLE = (0, 0)  # which stands for the tips of a double, since that is played on at its sides


def blind_ends(line: JudgedLine, earlier: Earlier) -> Iterator[Worry]:
    """A worry for each end of the line at which a play could go unseen."""
    for placed in line.tableau.placed:
        if not line.tableau.open_values(placed) or line.weight_gone(placed):
            continue
        if reason := _hindrance(line, placed, earlier):
            yield Worry(reason, subject=placed.event)


def _hindrance(line: JudgedLine, placed: Placed, earlier: Earlier) -> Reason | None:
    """Why this end cannot be seen to be free, or None if it can."""
    place = line.places.get(placed.event)
    if place is None:
        return because("end-hidden")
    end = place.seen
    open_halves = [half for half in (0, 1) if placed.pips[half] in line.tableau.open_values(placed)]
    tips = on_tile(end.outline, np.array([_MIDDLE if placed.tile.is_double else _TIPS[half] for half in open_halves]))
    if not all(line.geometry.contains(tip, _ROOM * end.half) for tip in tips):
        return because("end-out-of-view")
    if _is_covered(line, placed, open_halves):
        return because("end-hidden")
    for doubt in line.geometry.reading.doubts:
        is_at_this_end = doubt.at and any(math.dist(doubt.at, tip) < _AT_AN_END * end.half for tip in tips)
        if is_at_this_end and not _is_harmless(doubt, end, line, earlier):
            return because("end-out-of-view") if doubt.edge else doubt_reason(doubt)
    return None


def _is_covered(line: JudgedLine, placed: Placed, open_halves: list[int]) -> bool:
    """Whether this end is not found at all, or is in doubt and has an open half that reads as it never did."""
    found = line.found.get(placed.event)
    if found is None:
        return True
    if line.tableau.rules.shape.has_owners:  # a train's marker may stand on its end for as long as it likes
        return False
    if not line.geometry.reading.flaw(found.index):
        return False
    now = found.oriented(line.geometry).pips
    as_last_seen = line.places[placed.event].seen.pips
    return any(now[half] not in (placed.pips[half], as_last_seen[half]) for half in open_halves)


def _is_harmless(doubt: Doubt, end: SeenTile, line: JudgedLine, earlier: Earlier) -> bool:
    """Whether a doubt at an end is only print on the cloth, or fingers. Both come and go as a missed tile."""
    assert doubt.at
    if earlier.lasting is None:
        return False
    change = line.geometry.change_since(*earlier.lasting, end)
    if doubt.kind is not DoubtKind.MISSED:
        return False
    plain_faces = (index for index, face in line.faces.items() if face.odds >= PLAIN)
    may_lead_to_another_tile = line.geometry.reading.is_beside(doubt.at, plain_faces)
    if may_lead_to_another_tile:
        return False
    spot = (end.outline - end.center) / 4 + doubt.at  # a small outline at the doubt's place
    # A swing of the exposure changes the colours of print, but not its marks.
    has_the_same_marks = change.sameness_of_the_marks(end.outline - end.center + doubt.at) > _SAME_MARKS
    return not change.has_changed(spot) or has_the_same_marks or change.is_held(spot)
