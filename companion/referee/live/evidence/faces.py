"""The evidence that a tile lies face up, and is no part of the line."""

import math
from collections.abc import Iterator
from dataclasses import replace

from companion.referee.live.geometry import SightGeometry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Earlier, LooseFace, Memory, Role, is_unmoved
from vision.arrays import Floats
from vision.reading import LIKELY_STANDING, SURELY_STANDING, SeenTile
from vision.tracking.sight import AS_A_PHOTO, Sight

# Log-odds for a tile, from one good frame.
PLAIN = 6.0  # the most
_DOUBTFUL = 3.5  # and the most for one that was not read for sure
_BLANK = -2.5  # a pattern of the cloth passes for a 0-0 far more easily than for pips
_ANY_TILE = 1.0  # added to the detector's own
_ARRIVED = 1.5  # the picture has changed there
_WAS_THERE = -3.0  # it has not

_UNTIL_A_SECOND_PHOTO = 1.5  # seconds over which frames come to count as two

# Tile widths.
_AT_REST = 0.15  # that a new tile may move from one frame to the next
_UNMOVED = 0.4  # that any other may move over a round


def note_faces(line: JudgedLine, memory: Memory, line_motion: Floats, earlier: Earlier) -> list[LooseFace]:
    """Gives each tile in view that is not in the line its `LooseFace`. Returns the known faces that are not in view."""
    geometry, sight = line.geometry, line.geometry.sight
    camera_motion = memory.camera_motion(sight)
    motions = [line_motion, camera_motion]  # the camera may have moved, or only the line
    struck = [LooseFace(memory.places[event].seen, Role.STRUCK) for event in line.struck]
    not_found = [*struck, *memory.faces]
    in_the_line = line.taken - line.strays.keys()
    for index in sorted(set(geometry.flat) - in_the_line):
        tile = geometry.tiles[index]
        face = next((known for known in not_found if _is_still(tile, known, motions)), None)
        if face:
            not_found = [known for known in not_found if known is not face]
        elif index in line.strays:
            face = LooseFace(tile, since=sight.time, arrived=_ARRIVED)
        else:
            face = LooseFace(tile, since=sight.time, arrived=_odds_of_arrival(geometry, earlier, tile))
        line.faces[index] = _seen_again(face, tile, sight)
    return list(_out_of_view(line, not_found, camera_motion))


def _seen_again(face: LooseFace, tile: SeenTile, sight: Sight) -> LooseFace:
    """The face with one more frame's evidence. A doubtful reading moves a sure one, and does not displace it."""
    seen = tile
    if face.seen.sure and not tile.sure:
        seen = replace(_turned_like(face.seen, tile), corners=tile.corners)
    support = face.support + sight.weight * _odds_of_a_tile(tile, face.arrived)
    weight = face.weight + sight.weight
    share_that_counts = min(1.0, _most_weight(face, sight) / max(weight, 1e-9))
    odds = min(support * share_that_counts, AS_A_PHOTO * (PLAIN if seen.sure else _DOUBTFUL))
    return replace(face, seen=seen, support=support, weight=weight, odds=odds, is_unseen=False)


def _most_weight(face: LooseFace, sight: Sight) -> float:
    """Frames a moment apart share their mistakes, and count as one photo. Those that are seconds apart share fewer.

    Print that passes for a tile does so all evening, so only a face that was not there before gains by waiting.
    """
    age = face.age_at(sight.time)
    if age is None or face.arrived < 0:
        return AS_A_PHOTO
    return AS_A_PHOTO * (1 + min(1.0, age / _UNTIL_A_SECOND_PHOTO))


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
    if change.has_changed(tile.outline):
        return _ARRIVED
    at_rest, motion = earlier.lasting
    seemed_to_stand = (each for each in at_rest.reading.tiles if LIKELY_STANDING < each.standing < SURELY_STANDING)
    was_passed_over = any(is_unmoved(tile, each.moved(motion), _UNMOVED) for each in seemed_to_stand)
    return 0.0 if was_passed_over else _WAS_THERE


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
