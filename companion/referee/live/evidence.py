"""What a sight adds to the evidence: that a tile of the line has gone, or that a new one lies there.

Unseen never means removed. Each frame counts by its weight, so a blurred one shows nothing.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from companion.game.slots import Placed
from companion.game.tiles import Tile
from companion.referee.live.geometry import ASKEW, SightGeometry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Earlier, LinePlace, LooseFace, Memory, Role, is_unmoved
from vision.arrays import Floats
from vision.geometry import overlap
from vision.reading import SeenTile
from vision.tracking.sight import AS_A_PHOTO, Sight

# Log-odds for a tile, from one good frame.
PLAIN = 6.0  # the most
_DOUBTFUL = 3.5  # and the most for one that was not read for sure
_BLANK = -2.5  # a pattern of the cloth passes for a 0-0 far more easily than for pips
_ANY_TILE = 1.0  # added to the detector's own
_ARRIVED = 1.5  # the picture has changed there
_WAS_THERE = -3.0  # it has not

# The share of a place that looks like the table.
_BARE = 0.7  # once its tile is taken away
_STREWN = 0.15  # once the tiles are shuffled

_IN_ITS_PLACE = 0.3  # the overlap of two outlines
# Tile widths.
_AT_THE_EDGE = 3  # of the picture, within which a tile's neighbour may be cut off
_OVER_THE_EDGE = 0.2  # by which a place may leave the picture, and still be judged
_OVER_THE_PLACE = 0.8  # from a place to a doubt that may be its own tile
_AT_REST = 0.15  # that a new tile may move from one frame to the next
_UNMOVED = 0.4  # that any other may move over a round


def note_absences(line: JudgedLine) -> None:
    """Adds this sight to the evidence that each tile of the line that is not found has gone."""
    if line.is_lost and _may_go_on_out_of_view(line):
        return
    weight = line.geometry.sight.weight
    for placed in line.unseen:
        place = line.places.get(placed.event)
        is_supplanted = _is_supplanted(line, placed)
        if place:
            bareness = _bareness(line.geometry, place)
            gone = place.gone + weight if is_supplanted or bareness > _BARE else 0.0
            swept = place.swept + weight if is_supplanted or bareness > _STREWN else 0.0
            line.places[placed.event] = replace(place, gone=gone, swept=swept)
        elif is_supplanted and line.geometry.is_good:
            line.supplanted[placed.event] = AS_A_PHOTO


def _may_go_on_out_of_view(line: JudgedLine) -> bool:
    """Once the phone has been turned aside, one tile at the picture's edge may be all that shows of the line."""
    geometry = line.geometry
    flat = (geometry.tiles[index] for index in geometry.flat)
    logged = (tile for tile in flat if Tile(*tile.pips) in line.tableau.tiles)
    return any(not geometry.contains(tile.center, _AT_THE_EDGE * tile.half) for tile in logged)


def _bareness(geometry: SightGeometry, place: LinePlace) -> float:
    """The share of a place that looks like the table; 0 unless its tile is seen to have left it."""
    tile = place.seen
    doubtful_places = (doubt.at for doubt in geometry.reading.doubts if doubt.at)
    may_still_be_there = any(math.dist(at, tile.center) < _OVER_THE_PLACE * tile.half for at in doubtful_places)
    is_in_view = all(geometry.contains(corner, -_OVER_THE_EDGE * tile.half) for corner in tile.corners)
    if may_still_be_there or not is_in_view:
        return 0.0
    for then in (place.shown_in.latest, place.shown_in.lasting):
        if then:
            change = geometry.change_since(*then, tile)
            if change.is_vacated(tile.outline):
                return change.bareness(tile.outline)
    return 0.0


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


def note_faces(line: JudgedLine, memory: Memory, line_motion: Floats, earlier: Earlier) -> list[LooseFace]:
    """Gives each tile in view that is not the line's its `LooseFace`. Returns the known faces that are not in view."""
    geometry, sight = line.geometry, line.geometry.sight
    camera_motion = _camera_motion(memory, sight)
    motions = [line_motion, camera_motion]  # the camera may have moved, or only the line
    struck = [LooseFace(memory.places[event].seen, Role.STRUCK) for event in line.struck]
    not_found = [*struck, *memory.faces]
    for index in sorted(set(geometry.flat) - line.taken):
        tile = geometry.tiles[index]
        face = next((known for known in not_found if _is_still(tile, known, motions)), None)
        if face:
            not_found = [known for known in not_found if known is not face]
        else:
            face = LooseFace(tile, since=sight.time, arrived=_odds_of_arrival(geometry, earlier, tile))
        line.faces[index] = _seen_again(face, tile, sight.weight)
    return list(_out_of_view(line, not_found, camera_motion))


def _camera_motion(memory: Memory, sight: Sight) -> Floats:
    """From the last sight's picture to this one's, as the steadying has followed it."""
    if memory.earlier.latest is None:
        return np.eye(3)
    last_sight, _ = memory.earlier.latest
    return sight.to_picture @ np.linalg.pinv(last_sight.to_picture)


def _seen_again(face: LooseFace, tile: SeenTile, weight: float) -> LooseFace:
    """The face with one more frame's evidence. A doubtful reading moves a sure one, and does not displace it."""
    seen = tile
    if face.seen.sure and not tile.sure:
        seen = replace(_turned_like(face.seen, tile), corners=tile.corners)
    support = face.support + weight * _odds_of_a_tile(tile, face.arrived)
    return replace(face, seen=seen, support=support, weight=face.weight + weight, is_unseen=False)


def _out_of_view(line: JudgedLine, faces: list[LooseFace], motion: Floats) -> Iterator[LooseFace]:
    """Those of these faces that may still lie there, though this sight does not show them."""
    in_view = {tile.key for tile in line.geometry.tiles if tile.sure}
    for face in faces:
        if face.seen.key in in_view:  # it lies elsewhere now
            continue
        # A bystander may be hidden for long. A struck tile that is not there, with the line in plain view, was moved.
        may_be_hidden = face.role is Role.BYSTANDER or (face.role is Role.STRUCK and bool(line.unseen))
        if may_be_hidden or not line.geometry.is_good:
            yield replace(face, seen=face.seen.moved(motion), is_unseen=True)


def _odds_of_arrival(geometry: SightGeometry, earlier: Earlier, tile: SeenTile) -> float:
    """The log-odds for a tile that is first seen now, from whether the picture has changed there."""
    if earlier.lasting is None:
        return 0.0
    change = geometry.change_since(*earlier.lasting, tile)
    return _ARRIVED if change.has_changed(tile.outline) else _WAS_THERE


def _odds_of_a_tile(tile: SeenTile, arrived: float) -> float:
    """The log-odds that one good frame gives for a tile lying here."""
    chance = tile.confidence if tile.sure else tile.presence
    chance = min(max(chance, 1e-3), 1 - 1e-6)
    odds = math.log(chance / (1 - chance)) + _ANY_TILE + arrived
    if tile.pips == (0, 0):
        odds += _BLANK
    least = -PLAIN / AS_A_PHOTO
    most = PLAIN if tile.sure else _DOUBTFUL
    return max(least, min(odds, most))


def _is_still(tile: SeenTile, face: LooseFace, motions: list[Floats]) -> bool:
    """Whether this is the tile that lay there, and the same way round."""
    is_new = face.role is Role.NEW
    # Glare may change how a known tile reads; but one that has been out of sight may have been taken away.
    if tile.key != face.seen.key and (is_new or face.is_unseen):
        return False
    leeway = _AT_REST if is_new else _UNMOVED
    may_be_misread = not tile.sure and not is_new
    for motion in motions:
        expected = face.seen.moved(motion)
        if is_unmoved(tile, expected, leeway):
            return may_be_misread or _turned_like(expected, tile).pips == tile.pips
    return False


def _turned_like(tile: SeenTile, other: SeenTile) -> SeenTile:
    """The tile, named from the half that makes it run the same way as the other."""
    return tile.turned() if tile.is_opposed_to(other) else tile
