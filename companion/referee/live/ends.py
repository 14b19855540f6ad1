"""What keeps the referee from seeing an end of the line, and so from ruling out a play there."""

import math
from collections.abc import Iterator

import numpy as np

from companion.game.reasons import Reason, because
from companion.game.slots import Placed
from companion.referee.live.evidence import PLAIN
from companion.referee.live.findings import Worry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Earlier
from companion.referee.verdict import doubt_reason
from vision.geometry import on_tile
from vision.reading import DoubtKind

# Tile widths.
_ROOM = 0.3  # that must show beyond the middle of an end's edge
_AT_AN_END = 2.2  # the middle of a tile that turns a corner is 1.6 away


def blind_ends(line: JudgedLine, earlier: Earlier) -> Iterator[Worry]:
    for placed in line.table.placed:
        if line.table.open_values(placed) and (reason := _hindrance(line, placed, earlier)):
            yield Worry(reason, subject=placed.event)


def _hindrance(line: JudgedLine, placed: Placed, earlier: Earlier) -> Reason | None:
    view, found, place = line.view, line.found.get(placed.event), line.places.get(placed.event)
    if place is None:
        return because("end-hidden")
    halves = [half for half in (0, 1) if placed.pips[half] in line.table.open_values(placed)]
    tips = on_tile(place.seen.outline, np.array([(0 if placed.tile.is_double else half * 2 - 1, 0) for half in halves]))
    if not all(view.contains(tip, _ROOM * place.seen.half) for tip in tips):
        return because("end-out-of-view")
    names, flaw = (placed.pips, place.seen.pips), found and view.reading.flaw(found.index)
    is_unlike = found and flaw and any(all(found.oriented(view).pips[h] != pips[h] for pips in names) for h in halves)
    # A train's marker may stand on its end for as long as it likes.
    if found is None or (is_unlike and not line.table.rules.shape.has_owners):
        return because("end-hidden")
    for doubt in view.reading.doubts:
        if doubt.at and any(math.dist(doubt.at, tip) < _AT_AN_END * place.seen.half for tip in tips):
            spot = (place.seen.outline - place.seen.center) / 4 + doubt.at
            change = earlier.lasting and view.change_since(*earlier.lasting, place.seen)
            # Print on the cloth comes and goes as a missed tile, where the picture has not changed; so do fingers.
            is_print = change and (not change.has_changed(spot) or change.is_held(spot))
            leads_on = view.reading.is_beside(doubt.at, (i for i, face in line.faces.items() if face.odds >= PLAIN))
            if doubt.kind is not DoubtKind.MISSED or leads_on or not is_print:
                return because("end-out-of-view") if doubt.edge else doubt_reason(doubt)
    return None
