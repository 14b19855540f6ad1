"""The explanation that a tile was laid against the line: legally, or as a foul."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.game.reasons import because
from companion.game.slots import Placed
from companion.game.tiles import Tile
from companion.referee.belief import settled
from companion.referee.joints import Joint
from companion.referee.live.alignment import Found
from companion.referee.live.explanations.weighing import Explanation
from companion.referee.live.geometry import SightGeometry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Earlier, Role
from vision.geometry import overlap
from vision.reading import SeenTile

# Log-odds, which are added to those for the tile itself: 6 from one good frame, and never more than 12.
# So a tile that fits snugly needs one frame, and a foul, or a tile that lies askew, needs two.
_LEGAL, _FOUL = -2.0, -6.25
_LEGAL_SLACK, _FOUL_SLACK = -2.4, -3.0  # for each square of looseness
_MATCHING_BRANCH, _BRANCH = -0.2, -2.2
_PACKED, _ALONGSIDE, _SIDE_TO_SIDE = -3.0, -2.0, -0.7  # as hands lie, and a line's folds
_MOST_FOR_SKEW, _SKEW = -2.0, 15  # degrees; a tile that was slammed down touches things by chance
_OTHER_SIZE, _SAME_SIZE = -9.0, 1.35  # the tiles of one set are of one size
_BYSTANDER = {True: -5.5, False: -9.0}  # by whether it fits
_IN_A_HAND = {True: -4.0, False: -8.0}  # its player may think better of it; but it stays a doubt

_LONGEST_HOLD = 1.3  # seconds, after which a hand at the tile no longer counts
_TOUCHING = 1.0  # looseness


class Plays:
    def __init__(self, line: JudgedLine, earlier: Earlier) -> None:
        self._line, self._earlier = line, earlier
        # A tile that is hidden for now can still be played against.
        hidden = [placed.event for placed in line.unseen if placed.event in line.places]
        self._stand_ins = {event: Found(len(line.view.tiles) + number, False) for number, event in enumerate(hidden)}
        stand_ins = [line.places[event].seen for event in hidden]
        self._view = SightGeometry(line.view.sight, line.table.rules.shape, stand_ins) if hidden else line.view

    def __call__(self) -> Iterator[Explanation]:
        line = self._line
        for parent in line.table.placed:
            if at := line.found.get(parent.event) or self._stand_ins.get(parent.event):
                for joint in self._view.joints[at.index]:
                    if (index := joint.beyond(at.index)) in line.faces and not self._lies_on_the_line(index):
                        yield self._explain(index, joint, parent, parent.pips[joint.half_of(at.index) ^ at.is_turned])

    def _explain(self, index: int, joint: Joint, parent: Placed, on: int) -> Explanation:
        """That this face was laid against the number `on` of `parent`."""
        line, face, table = self._line, self._line.faces[index], self._line.table
        seen = face.seen.turned() if joint.half_of(index) else face.seen
        is_open = on in table.open_values(parent)
        tile = settled(seen, self._view.reading.flaw(index), table.tiles, on)
        fits = is_open and (tile is None or tile.pips[0] == on)
        is_legal = fits and tile is not None and Tile(*tile.pips) in table.rules.tiles - table.tiles
        odds = face.odds + (self._as_legal(index, joint) if fits else _as_foul(joint, is_open, seen.pips[0] == on))
        odds += _BYSTANDER[fits] * (face.role is Role.BYSTANDER) + _FOUL / 2 * (fits and bool(tile) and not is_legal)
        odds += _OTHER_SIZE * (abs(math.log(seen.half / line.places[parent.event].seen.half)) > math.log(_SAME_SIZE))
        held = max(-odds, _IN_A_HAND[is_legal] * self._hold(index)) if tile and odds > 0 else 0.0
        code = "maybe-joined" if is_open else "maybe-branch"
        code = "struck-tile" if face.role is Role.STRUCK else "doubt-moving" if held else code
        doubt = because(code if seen.sure or face.role is Role.STRUCK else "new-tile-unclear")
        explanation = Explanation(odds + held, doubt, None, index, is_legal or tile is None, self._followers(index))
        is_plain = is_legal or self._is_clear_foul(seen, index, parent, on, is_open)
        if tile is None or not is_plain or face.role is Role.STRUCK or self._may_be_moved(tile):
            return explanation
        return replace(explanation, act=partial(line.lay, tile, Found(index, bool(joint.half_of(index))), parent, on))

    def _as_legal(self, index: int, joint: Joint) -> float:
        lie = _PACKED * (index in self._view.packed) + _SIDE_TO_SIDE * joint.is_side_to_side
        return _LEGAL + _LEGAL_SLACK * joint.looseness**2 + lie * joint.looseness

    def _hold(self, index: int) -> float:
        """From 1 to 0, while a hand stays at the tile. Only a film can wait to see."""
        face, time, before = self._line.faces[index], self._view.sight.time, self._earlier.lasting
        if time is None or face.since is None or before is None or abs(time - face.since) > _LONGEST_HOLD:
            return 0.0
        is_held = self._line.view.change_since(*before, face.seen).is_held(face.seen.outline)
        return is_held * (1 - abs(time - face.since) / _LONGEST_HOLD)

    def _lies_on_the_line(self, index: int) -> bool:
        places = (self._line.places[event].seen for event in self._stand_ins.keys() & self._line.places.keys())
        return any(overlap(place.outline, self._view.tiles[index].outline) > 0.3 for place in places)

    def _may_be_moved(self, tile: SeenTile) -> bool:
        """It is no duplicate while the end that it equals is not seen: it may have been taken from there."""
        return any(placed.tile == Tile(*tile.pips) and self._line.is_end(placed) for placed in self._line.unseen)

    def _is_clear_foul(self, tile: SeenTile, index: int, parent: Placed, on: int, is_open: bool) -> bool:
        """Both tiles were read for sure, and this one cannot as well be the sequel to one that was not."""
        line = self._line
        has_an_alibi = not is_open and any(not line.faces[other].seen.sure for other in self._touching(index))
        is_parent_sure = tile.pips[0] == on or line.places[parent.event].seen.sure
        return tile.sure and is_parent_sure and parent.event in line.found and not has_an_alibi

    def _touching(self, index: int) -> set[int]:
        near = {joint.beyond(index) for joint in self._view.joints[index] if joint.looseness < _TOUCHING}
        return {other for other in near & self._line.faces.keys() if self._line.faces[other].odds > 0}

    def _followers(self, index: int) -> frozenset[int]:
        """This tile, and the new ones that hang on to it."""
        faces = frontier = {index}
        while frontier:
            joined = {other for face in frontier for other in self._touching(face)} - faces
            frontier = {other for other in joined if self._line.faces[other].role is not Role.BYSTANDER}
            faces = faces | frontier
        return frozenset(faces)


def _as_foul(joint: Joint, is_open: bool, matches: bool) -> float:
    kind = 0.0 if is_open else _MATCHING_BRANCH if matches else _BRANCH
    lie = _ALONGSIDE * joint.is_flank + _SIDE_TO_SIDE * joint.is_side_to_side
    return _FOUL + kind + lie + _FOUL_SLACK * joint.looseness**2 + _MOST_FOR_SKEW * min(1, (joint.skew / _SKEW) ** 2)
