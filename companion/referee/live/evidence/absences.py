"""The evidence that a tile of the line has left its place. Unseen never means removed."""

import math
from collections.abc import Iterator
from dataclasses import replace

from companion.game.slots import Placed
from companion.referee.live.geometry import ASKEW, SightGeometry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import LinePlace
from vision.geometry import overlap
from vision.tracking.occlusion import Change
from vision.tracking.sight import AS_A_PHOTO

# The share of a place that looks like the table.
_BARE = 0.7  # once its tile is taken away
_STREWN = 0.15  # once the tiles are shuffled

_IN_ITS_PLACE = 0.3  # the overlap of two outlines
# Tile widths.
_OVER_THE_EDGE = 0.2  # by which a place may leave the picture, and still be judged
_OVER_THE_PLACE = 0.8  # from a place to a doubt that may be its own tile


def note_absences(line: JudgedLine) -> None:
    """Adds this sight to the evidence that each tile of the line that is not found has gone."""
    sight = line.geometry.sight
    for placed in line.unseen:
        place = line.places.get(placed.event)
        is_supplanted = _is_supplanted(line, placed)
        if place:
            bareness = 1.0 if is_supplanted else _bareness(line.geometry, place)
            line.places[placed.event] = replace(
                place,
                gone=place.gone + sight.weight if bareness > _BARE else 0.0,
                gone_since=place.gone_since if place.gone else sight.time,
                swept=place.swept + sight.weight if bareness > _STREWN else 0.0,
            )
        elif is_supplanted and line.geometry.is_good:
            line.supplanted[placed.event] = AS_A_PHOTO


def has_left_its_place(line: JudgedLine, placed: Placed) -> bool:
    """Whether this tile, which is not found, is seen not to be where it was, whatever shows there now."""
    place = line.places.get(placed.event)
    return _is_supplanted(line, placed) or (place is not None and _vacating(line.geometry, place) is not None)


def _vacating(geometry: SightGeometry, place: LinePlace) -> Change | None:
    """The change from an earlier sight that shows that a tile has left this place, if there is one."""
    tile = place.seen
    doubtful_places = (doubt.at for doubt in geometry.reading.doubts if doubt.at)
    may_still_be_there = any(math.dist(at, tile.center) < _OVER_THE_PLACE * tile.half for at in doubtful_places)
    is_in_view = all(geometry.contains(corner, -_OVER_THE_EDGE * tile.half) for corner in tile.corners)
    if may_still_be_there or not is_in_view:
        return None
    return next((change for change in _changes_at(geometry, place) if change.is_vacated(tile.outline)), None)


def _bareness(geometry: SightGeometry, place: LinePlace) -> float:
    """The share of a place that is bare table; 0 unless its tile is seen to have left it."""
    change = _vacating(geometry, place)
    outline = place.seen.outline
    # An arm in one of the earlier sights makes the table itself seem a cover.
    if change is None or all(each.is_covered(outline) for each in _changes_at(geometry, place)):
        return 0.0
    return change.bareness(outline)


def _changes_at(geometry: SightGeometry, place: LinePlace) -> Iterator[Change]:
    """The changes since the sights that showed a tile in this place."""
    for then in (place.shown_in.latest, place.shown_in.lasting):
        if then:
            yield geometry.change_since(*then, place.seen)


def _is_supplanted(line: JudgedLine, placed: Placed) -> bool:
    """Whether another tile clearly lies in its place, or against the very half that this one was joined to."""
    if placed.event in line.replaced:
        return True
    place = line.places.get(placed.event)
    taken = line.taken
    for neighbour in line.tableau.neighbours(placed):
        if neighbour.event not in line.found:
            continue
        at = line.found[neighbour.event].index
        for joint in line.geometry.joints[at]:
            tile = line.geometry.tiles[joint.beyond(at)]
            is_clearly_another = tile.sure and joint.looseness < ASKEW and joint.beyond(at) not in taken
            if not is_clearly_another:
                continue
            if place:
                is_there = overlap(place.seen.outline, tile.outline) > _IN_ITS_PLACE
            else:
                is_on_the_same_half = joint.value_of(at) == line.tableau.shown(neighbour, placed)
                is_there = is_on_the_same_half and not neighbour.tile.is_double
            if is_there:
                return True
    return False
