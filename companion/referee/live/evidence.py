"""What a sight adds to the evidence: that a tile of the line has gone, or that a new one lies there.

Unseen never means removed. Each frame counts by its weight, so a blurred one shows nothing.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from companion.game.slots import Placed
from companion.game.tiles import Tile
from companion.referee.live.geometry import ASKEW
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Earlier, LinePlace, LooseFace, Memory, Role, is_unmoved
from vision.arrays import Floats
from vision.geometry import overlap
from vision.reading import SeenTile
from vision.tracking.sight import AS_A_PHOTO

# Log-odds for a tile, from one good frame.
PLAIN = 6.0  # the most
_DOUBTFUL = 3.5  # and the most for one that was not read for sure
_BLANK = -2.5  # a pattern of the cloth passes for a 0-0 far more easily than for pips
_ARRIVED, _WAS_THERE = 1.5, -3.0  # by whether the picture has changed there

_BARE, _STREWN = 0.7, 0.15  # the share of a place that looks like the table, with its tile taken away or shuffled
_IN_ITS_PLACE = 0.3  # the overlap of two outlines
_AT_THE_EDGE = 3  # tile widths, within which a tile's neighbour may be cut off
_AT_REST, _UNMOVED = 0.15, 0.4  # tile widths: from one frame to the next, and over a round


def note_absences(line: JudgedLine) -> None:
    """Of the tiles of the line that are not found."""
    view, weight = line.view, line.view.sight.weight
    # Once the phone has been turned aside, one tile at the picture's edge may be all that shows of the line.
    logged = (view.tiles[index] for index in view.flat if Tile(*view.tiles[index].pips) in line.table.tiles)
    if line.is_lost and any(not view.contains(tile.center, _AT_THE_EDGE * tile.half) for tile in logged):
        return
    for placed in line.unseen:
        place = line.places.get(placed.event)
        bareness = _bareness(line, place) if place else 0.0
        is_supplanted = _is_supplanted(line, placed)
        if place:
            gone = place.gone + weight if is_supplanted or bareness > _BARE else 0.0
            swept = place.swept + weight if is_supplanted or bareness > _STREWN else 0.0
            line.places[placed.event] = replace(place, gone=gone, swept=swept)
        elif is_supplanted and weight >= 1:
            line.supplanted[placed.event] = AS_A_PHOTO


def _bareness(line: JudgedLine, place: LinePlace) -> float:
    view, tile = line.view, place.seen
    may_show = any(d.at and math.dist(d.at, tile.center) < 0.8 * tile.half for d in view.reading.doubts)
    if may_show or not all(view.contains(corner, -0.2 * tile.half) for corner in tile.corners):
        return 0.0
    changes = (view.change_since(*then, tile) for then in (place.shown_in.latest, place.shown_in.lasting) if then)
    return next((change.bareness(tile.outline) for change in changes if change.is_vacated(tile.outline)), 0.0)


def _is_supplanted(line: JudgedLine, placed: Placed) -> bool:
    """Whether another tile clearly lies in its place, or against the very half that this one was joined to."""
    view, place, taken = line.view, line.places.get(placed.event), line.taken
    for neighbour in (other for other in line.table.neighbours(placed) if other.event in line.found):
        index = line.found[neighbour.event].index
        for joint in view.joints[index]:
            tile = view.tiles[joint.beyond(index)]
            if place:
                is_there = overlap(place.seen.outline, tile.outline) > _IN_ITS_PLACE
            else:
                is_there = joint.value_of(index) == line.table.shown(neighbour, placed) and not neighbour.tile.is_double
            if is_there and tile.sure and joint.looseness < ASKEW and joint.beyond(index) not in taken:
                return True
    return placed.event in line.replaced


def note_faces(line: JudgedLine, memory: Memory, motion: Floats, earlier: Earlier) -> list[LooseFace]:
    """Gives each tile in view that is not the line's its `Face`. Returns the known faces that are not in view."""
    view, sight = line.view, line.view.sight
    last = memory.earlier.latest
    # The camera may have moved, or only the line.
    motions = [motion, sight.to_picture @ np.linalg.pinv(last[0].to_picture) if last else np.eye(3)]
    known = [*(LooseFace(memory.places[event].seen, Role.STRUCK) for event in line.struck), *memory.faces]
    for index in sorted(set(view.flat) - line.taken):
        tile = view.tiles[index]
        face = next((face for face in known if _is_still(tile, face, motions)), None)
        known = [other for other in known if other is not face]
        face = face or LooseFace(tile, since=sight.time, arrived=_arrival(line, earlier, tile))
        support = face.support + sight.weight * _odds_of_a_tile(tile, face.arrived)
        seen = tile if tile.sure or not face.seen.sure else replace(_along(face.seen, tile), corners=tile.corners)
        weight = face.weight + sight.weight
        line.faces[index] = replace(face, seen=seen, support=support, weight=weight, is_unseen=False)
    return list(_out_of_view(line, known, motions[1]))


def _out_of_view(line: JudgedLine, faces: list[LooseFace], motion: Floats) -> Iterator[LooseFace]:
    """A bystander may be hidden for long. A struck tile that is not there, with the line in plain view, was moved."""
    in_view = {tile.key for tile in line.view.tiles if tile.sure}
    for face in faces:
        is_hidden = face.role is Role.BYSTANDER or (face.role is Role.STRUCK and bool(line.unseen))
        if face.seen.key not in in_view and (is_hidden or line.view.sight.weight < 1):
            yield replace(face, seen=face.seen.moved(motion), is_unseen=True)


def _arrival(line: JudgedLine, earlier: Earlier, tile: SeenTile) -> float:
    if earlier.lasting is None:
        return 0.0
    return _ARRIVED if line.view.change_since(*earlier.lasting, tile).has_changed(tile.outline) else _WAS_THERE


def _odds_of_a_tile(tile: SeenTile, arrived: float) -> float:
    chance = min(max(tile.confidence if tile.sure else tile.presence, 1e-3), 1 - 1e-6)
    odds = math.log(chance / (1 - chance)) + 1 + arrived + _BLANK * (tile.pips == (0, 0))
    return max(-PLAIN / AS_A_PHOTO, min(odds, PLAIN if tile.sure else _DOUBTFUL))


def _is_still(tile: SeenTile, face: LooseFace, motions: list[Floats]) -> bool:
    """Whether this is the tile that lay there, and the same way round."""
    is_new = face.role is Role.NEW
    # Glare may change how a known tile reads; but one that has been out of sight may have been taken away.
    if tile.key != face.seen.key and (is_new or face.is_unseen):
        return False
    for earlier in map(face.seen.moved, motions):
        if is_unmoved(tile, earlier, _AT_REST if is_new else _UNMOVED):
            return _along(earlier, tile).pips == tile.pips or not (tile.sure or is_new)
    return False


def _along(tile: SeenTile, other: SeenTile) -> SeenTile:
    return tile.turned() if tile.is_opposed_to(other) else tile
