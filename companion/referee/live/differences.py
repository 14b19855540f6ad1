"""The third stage: lists how a view differs from the log. Unseen never means removed."""

import math
from dataclasses import dataclass

import numpy as np

from companion.game.slots import Placed
from companion.game.table import Table
from companion.game.tiles import Tile
from companion.referee.live.alignment import Alignment
from companion.referee.live.memory import Glimpse, Place
from companion.referee.live.view import ASKEW, View
from vision.geometry import overlap
from vision.reading import SeenTile
from vision.tracking.occlusion import Change
from vision.tracking.sight import Sight

_BARE = 0.7  # the share of a place that must look like the table, for its tile to have been taken away
_SWEPT = 0.25  # the same for a whole line, whose place is strewn with other tiles
_AT_THE_EDGE = 3  # tile widths, within which a tile's neighbour may be cut off
_IN_ITS_PLACE = 0.3  # the overlap of two outlines


@dataclass(frozen=True)
class Differences:
    gone: frozenset[int]  # events whose tiles were seen to have left their places
    hidden: frozenset[int]  # those that are neither found nor gone
    strangers: tuple[int, ...]  # flat tiles in view that are not the log's
    is_lost: bool  # too little of the line is found to go on with
    is_swept: bool  # and where the rest lay, the table shows


def differences(view: View, table: Table, alignment: Alignment) -> Differences:
    taken = alignment.taken
    strangers = tuple(index for index in view.flat if index not in taken)
    missing = [placed for placed in table.placed if placed.event not in alignment.found]
    is_lost = len(table.placed) > 1 and len(alignment.found) * 3 <= len(table.placed)
    if is_lost and any(_is_logged_and_at_the_edge(view.tiles[index], view, table) for index in strangers):
        return Differences(frozenset(), frozenset(placed.event for placed in missing), strangers, True, False)
    comparison = Comparison(view)
    bareness = {placed.event: comparison.bareness(alignment.places.get(placed.event)) for placed in missing}
    vacated = {event: share for event, share in bareness.items() if share is not None}
    gone = {event for event, share in vacated.items() if share > _BARE}
    gone |= {placed.event for placed in missing if _is_supplanted(view, table, alignment, placed)}
    is_mostly_gone = len(vacated) * 2 > len(missing) and np.mean(list(vacated.values())) > _SWEPT
    hidden = frozenset(placed.event for placed in missing) - gone
    is_swept = is_lost and len(missing) > 1 and bool(is_mostly_gone)
    return Differences(frozenset(gone), hidden, strangers, is_lost, is_swept)


def _is_logged_and_at_the_edge(tile: SeenTile, view: View, table: Table) -> bool:
    """All that may show of the line, once the phone has been turned aside."""
    return Tile(*tile.pips) in table.tiles and not view.contains(tile.center, _AT_THE_EDGE * tile.half)


class Comparison:
    """The present sight against earlier ones. Each is compared once, and only when asked."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._changes: dict[Sight, Change] = {}

    def bareness(self, place: Place | None) -> float | None:
        """How much of a tile's place looks like the table; None while the tile may still be there."""
        if place is None or not self._is_in_plain_view(place.seen):
            return None
        changes = (self._since(glimpse, place.seen) for glimpse in place.glimpses)
        change = next((change for change in changes if change.is_vacated(place.seen.outline)), None)
        return change.bareness(place.seen.outline) if change else None

    def is_in_a_hand(self, tile: SeenTile, before: Glimpse) -> bool:
        return self._since(before, tile).is_held(tile.outline)

    def _since(self, glimpse: Glimpse, tile: SeenTile) -> Change:
        if glimpse.sight not in self._changes:
            self._changes[glimpse.sight] = Change(glimpse.sight, self._view.sight, glimpse.motion, tile.half)
        return self._changes[glimpse.sight]

    def _is_in_plain_view(self, tile: SeenTile) -> bool:
        view = self._view
        may_show = any(d.at and math.dist(d.at, tile.center) < 0.8 * tile.half for d in view.reading.doubts)
        return all(view.contains(corner, -0.2 * tile.half) for corner in tile.corners) and not may_show


def _is_supplanted(view: View, table: Table, alignment: Alignment, placed: Placed) -> bool:
    """Whether another tile clearly lies in its place, or against the very half that this one was joined to."""
    if placed.event in alignment.replaced:
        return True
    place, taken = alignment.places.get(placed.event), alignment.taken
    for neighbour in table.neighbours(placed):
        if (at := alignment.found.get(neighbour.event)) is None:
            continue
        for joint in view.joints[at.index]:
            tile = view.tiles[joint.beyond(at.index)]
            if place:
                is_there = overlap(place.seen.outline, tile.outline) > _IN_ITS_PLACE
            else:
                is_there = joint.value_of(at.index) == table.shown(neighbour, placed) and not neighbour.tile.is_double
            if is_there and tile.sure and joint.looseness < ASKEW and joint.beyond(at.index) not in taken:
                return True
    return False
