"""The explanation that a tile was laid against the line, legally or as a foul.

It may be a new tile, an end that was moved from elsewhere, or a tile that was turned round where it lies.
"""

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

from companion.game.reasons import Reason, because
from companion.game.slots import Placed
from companion.game.tiles import Tile
from companion.referee.belief import settled
from companion.referee.joints import Joint
from companion.referee.live.alignment import Found
from companion.referee.live.evidence.faces import PLAIN
from companion.referee.live.explanations.leaving import abandoned, displaced
from companion.referee.live.explanations.removals import odds_of_having_gone
from companion.referee.live.explanations.weighing import Explanation
from companion.referee.live.geometry import SightGeometry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Earlier, LooseFace, Role
from vision.geometry import overlap
from vision.reading import SeenTile

# Log-odds, which are added to those for the tile itself: 6 from one good frame, and never more than 12.
# So a tile that fits snugly needs one frame, and a foul, or a tile that lies askew, needs two.
_LEGAL = -2.0
_FOUL = -6.25
_LEGAL_SLACK = -2.4  # for each square of looseness
_FOUL_SLACK = -3.0
_MATCHING_BRANCH = -0.2
_BRANCH = -2.2
_PACKED = -3.0  # these three are how hands lie, and a line's folds
_ALONGSIDE = -2.0
_SIDE_TO_SIDE = -0.7
_MOST_FOR_SKEW = -2.0  # a tile that was slammed down touches things by chance
_PLAYED_ON = 3.0  # the players have taken it for a play
_OTHER_SIZE = -9.0  # the tiles of one set are of one size
_BYSTANDER_THAT_FITS = -5.5
_BYSTANDER = -9.0
_LEGAL_IN_A_HAND = -4.0  # its player may think better of it; but it stays a doubt
_FOUL_IN_A_HAND = -8.0

_WORST_SKEW = 15  # degrees, beyond which more costs nothing more
_SAME_SIZE = 1.35  # the largest ratio between the widths of two neighbours
_LONGEST_HOLD = 1.3  # seconds, after which a hand at the tile no longer counts
_TOUCHING = 1.0  # looseness
_ON_TOP = 0.3  # the overlap of two outlines


@dataclass(frozen=True)
class _Candidate:
    """A loose face that touches a tile of the line, taken as a play against it."""

    found: Found  # turned so that its touching half is first
    face: LooseFace
    joint: Joint
    parent: Placed
    on: int  # the number of the parent that it touches
    is_open: bool  # the parent may be played on there
    seen: SeenTile  # as the camera reads it, its touching half first
    believed: SeenTile | None  # as the rules settle it; None while it stays in doubt
    is_available: bool  # it is believed to be a tile of the set that is not yet in the line
    leaving: frozenset[int]  # the tiles of the line without which play goes on, if this is a play

    @property
    def seems_to_match(self) -> bool:
        return self.seen.pips[0] == self.on

    @property
    def fits(self) -> bool:
        """Whether it lies at an open end, and is not known to mismatch."""
        return self.is_open and (self.believed is None or self.believed.pips[0] == self.on)

    @property
    def is_legal(self) -> bool:
        return self.fits and self.is_available


class Plays:
    """The tiles that may have been played in one sight."""

    def __init__(self, line: JudgedLine, earlier: Earlier) -> None:
        self._line = line
        self._earlier = earlier
        self._geometry = line.geometry
        # A tile that is hidden for now can still be played against, so it gets a stand-in at its place.
        hidden = [placed.event for placed in line.unseen if placed.event in line.places]
        numbered = enumerate(hidden, start=len(line.geometry.tiles))
        self._stand_ins = {event: Found(index, is_turned=False) for index, event in numbered}
        if hidden:
            stand_ins = [line.places[event].seen for event in hidden]
            self._geometry = SightGeometry(line.geometry.sight, line.tableau.rules.shape, stand_ins)

    def explanations(self) -> Iterator[Explanation]:
        """For each touch of a loose face with a tile of the line, the explanation that it was played there."""
        line = self._line
        for parent in line.tableau.placed:
            parent_in_view = line.found.get(parent.event) or self._stand_ins.get(parent.event)
            if parent_in_view is None or line.weight_gone(parent):
                continue
            for joint in self._geometry.joints[parent_in_view.index]:
                index = joint.beyond(parent_in_view.index)
                if index not in line.faces:
                    continue
                touched_half = parent_in_view.counterpart(joint.half_of(parent_in_view.index))
                if index in line.strays:
                    yield from self._of_a_stray(index, joint, parent, on=parent.pips[touched_half])
                else:
                    yield from self._of_a_new_tile(index, joint, parent, on=parent.pips[touched_half])

    def _of_a_new_tile(self, index: int, joint: Joint, parent: Placed, on: int) -> Iterator[Explanation]:
        leaving = self._with_room_made(parent, on, abandoned(self._line, self._line.faces[index], parent))
        if leaving is not None and not self._lies_on_the_line(index, leaving):
            play = self._candidate(index, joint, parent, on, leaving)
            yield self._explain(play, self._way_to_lay(play))

    def _of_a_stray(self, index: int, joint: Joint, parent: Placed, on: int) -> Iterator[Explanation]:
        """That a tile of the line was turned round, or moved to another end. Else it only touches on its way."""
        line = self._line
        stray = line.tableau.find(line.strays[index])
        if parent.event not in line.found or line.is_stray(parent):
            return
        is_at_its_old_joint = parent in line.tableau.neighbours(stray) and on == line.tableau.shown(parent, stray)
        if is_at_its_old_joint:
            if self._lies_turned(stray) and joint == line.joints_between(stray, parent)[0]:
                yield self._explain(self._as_turned(index, joint, parent, on), partial(line.turn, stray.event))
        elif line.is_end(stray) and (leaving := self._with_room_made(parent, on, {stray.event})):
            play = self._candidate(index, joint, parent, on, leaving)
            is_at_a_free_end = play.is_open and leaving == {stray.event}
            if play.is_legal or is_at_a_free_end:
                yield self._explain(play, self._way_to_lay(play))

    def _lies_turned(self, stray: Placed) -> bool:
        """Whether each of its neighbours in view touches it as the log says, but for the half of the stray."""
        line = self._line
        for neighbour in line.tableau.neighbours(stray):
            if neighbour.event not in line.found:
                continue
            joint = next(iter(line.joints_between(stray, neighbour)), None)
            if joint is None or line.is_on_the_logged_half(joint, stray, neighbour):
                return False
            if not line.is_on_the_logged_half(joint, neighbour, stray):
                return False
        return True

    def _with_room_made(self, parent: Placed, on: int, leaving: set[int]) -> frozenset[int] | None:
        """The tiles that are `leaving`, and those that have come away from this number of the parent.

        None if this is a gap in the line, which is for the players to explain.
        """
        line = self._line
        rest = line.without(leaving)
        if on in rest.open_values(rest.find(parent.event)):
            return frozenset(leaving)
        for neighbour in line.tableau.neighbours(parent):
            if line.tableau.shown(parent, neighbour) == on and line.is_parted(parent, neighbour):
                going = displaced(line, parent, neighbour)
                return None if going is None else frozenset(leaving | going)
        return frozenset(leaving)

    def _candidate(self, index: int, joint: Joint, parent: Placed, on: int, leaving: frozenset[int]) -> _Candidate:
        rest = self._line.without(leaving)
        found, seen = self._touching_half_first(index, joint)
        believed = settled(seen, self._geometry.reading.flaw(index), rest.tiles, on)
        is_available = believed is not None and Tile(*believed.pips) in rest.rules.tiles - rest.tiles
        is_open = on in rest.open_values(rest.find(parent.event))
        face = self._line.faces[index]
        return _Candidate(found, face, joint, parent, on, is_open, seen, believed, is_available, leaving)

    def _as_turned(self, index: int, joint: Joint, neighbour: Placed, on: int) -> _Candidate:
        """A stray, taken as laid against its neighbour with its other half."""
        found, seen = self._touching_half_first(index, joint)
        believed = settled(seen, self._geometry.reading.flaw(index), known=(), end=on)
        face = self._line.faces[index]
        return _Candidate(found, face, joint, neighbour, on, True, seen, believed, True, frozenset())

    def _touching_half_first(self, index: int, joint: Joint) -> tuple[Found, SeenTile]:
        found = Found(index, is_turned=joint.half_of(index) == 1)
        seen = self._line.faces[index].seen
        return found, seen.turned() if found.is_turned else seen

    def _way_to_lay(self, play: _Candidate) -> Callable[[], None] | None:
        if play.believed is None:
            return None
        return partial(self._line.lay, play.believed, play.found, play.parent, play.on, play.leaving)

    def _explain(self, play: _Candidate, act: Callable[[], None] | None) -> Explanation:
        odds = play.face.odds
        odds += self._odds_of_a_fit(play) if play.fits else _odds_of_a_foul(play)
        odds += _odds_against_this_tile(play)
        if self._is_played_on(play):
            odds += _PLAYED_ON
        if self._is_of_another_size(play):
            odds += _OTHER_SIZE
        for_the_hand = self._odds_for_a_hand_at(play, odds)
        gone = (placed for placed in self._line.unseen if placed.event in play.leaving)
        return Explanation(
            min([odds + for_the_hand, *(odds_of_having_gone(self._line, placed) for placed in gone)]),
            _doubt_about(play, is_held=for_the_hand != 0),
            act if self._may_be_acted_on(play) else None,
            subject=play.found.index,
            result=play.is_legal or play.believed is None,
            faces=self._with_its_followers(play.found.index),
        )

    def _odds_of_a_fit(self, play: _Candidate) -> float:
        """The log-odds of how a tile that fits lies. The tighter its joint, the less the rest matters."""
        like_a_hand = 0.0
        if play.found.index in self._geometry.flanked:
            like_a_hand += _PACKED
        if play.joint.is_side_to_side:
            like_a_hand += _SIDE_TO_SIDE
        looseness = play.joint.looseness
        return _LEGAL + _LEGAL_SLACK * looseness**2 + like_a_hand * looseness

    def _is_played_on(self, play: _Candidate) -> bool:
        """Whether a new tile, plain to see, has been laid against this one's free half and matches it."""
        index = play.found.index
        for joint in self._geometry.joints[index]:
            sequel = self._line.faces.get(joint.beyond(index))
            if sequel is None or sequel.role is not Role.NEW or not sequel.seen.sure or sequel.odds < PLAIN:
                continue
            is_at_the_free_half = play.seen.is_double or joint.half_of(index) != play.joint.half_of(index)
            if is_at_the_free_half and joint.matches and joint.looseness < _TOUCHING and not joint.is_flank:
                return True
        return False

    def _is_of_another_size(self, play: _Candidate) -> bool:
        ratio = play.seen.half / self._line.places[play.parent.event].seen.half
        return abs(math.log(ratio)) > math.log(_SAME_SIZE)

    def _odds_for_a_hand_at(self, play: _Candidate, odds: float) -> float:
        """What a hand that is still at the tile takes off these odds. It never takes them below even."""
        if play.believed is None or odds <= 0:
            return 0.0
        while_held = _LEGAL_IN_A_HAND if play.is_legal else _FOUL_IN_A_HAND
        return max(-odds, while_held * self._hold(play.face))

    def _hold(self, face: LooseFace) -> float:
        """How much a hand at this tile still counts, from 1 down to 0. Only a film can wait to see."""
        age = face.age_at(self._geometry.sight.time)
        if age is None or age > _LONGEST_HOLD or self._earlier.lasting is None:
            return 0.0
        change = self._line.geometry.change_since(*self._earlier.lasting, face.seen)
        if not change.is_held(face.seen.outline):
            return 0.0
        return 1 - age / _LONGEST_HOLD

    def _may_be_acted_on(self, play: _Candidate) -> bool:
        if play.believed is None or play.face.role is Role.STRUCK or self._may_have_been_moved(play, play.believed):
            return False
        return play.is_legal or self._is_clear_foul(play)

    def _lies_on_the_line(self, index: int, leaving: Collection[int]) -> bool:
        """Whether this face lies where a hidden tile of the line should, and so may be that tile."""
        places = self._line.places
        hidden = (places[event].seen for event in self._stand_ins if event in places and event not in leaving)
        return any(overlap(tile.outline, self._geometry.tiles[index].outline) > _ON_TOP for tile in hidden)

    def _may_have_been_moved(self, play: _Candidate, tile: SeenTile) -> bool:
        """A tile is no duplicate while the one that it equals is not seen: it may have been taken from there."""
        staying = (placed for placed in self._line.unseen if placed.event not in play.leaving)
        return any(placed.tile == Tile(*tile.pips) for placed in staying)

    def _is_clear_foul(self, play: _Candidate) -> bool:
        """Whether both tiles were read for sure, and this one cannot as well be the sequel to one that was not."""
        line = self._line
        is_parent_sure = play.seems_to_match or line.places[play.parent.event].seen.sure
        if not (play.seen.sure and is_parent_sure and play.parent.event in line.found):
            return False
        if line.is_stray(play.parent):
            return False
        if play.is_open:
            return True
        return all(line.faces[other].seen.sure for other in self._faces_touching(play.found.index))

    def _faces_touching(self, index: int) -> set[int]:
        """The loose faces that touch this one, and are more likely tiles than not."""
        faces = self._line.faces
        touching = {joint.beyond(index) for joint in self._geometry.joints[index] if joint.looseness < _TOUCHING}
        return {other for other in touching if other in faces and faces[other].odds > 0}

    def _with_its_followers(self, index: int) -> frozenset[int]:
        """This tile, and the new ones that hang on to it."""
        group = {index}
        to_visit = [index]
        while to_visit:
            for other in self._faces_touching(to_visit.pop()) - group:
                if self._line.faces[other].role is not Role.BYSTANDER:
                    group.add(other)
                    to_visit.append(other)
        return frozenset(group)


def _odds_of_a_foul(play: _Candidate) -> float:
    """The log-odds of where and how a tile that does not fit lies."""
    joint = play.joint
    odds = _FOUL
    if not play.is_open:
        odds += _MATCHING_BRANCH if play.seems_to_match else _BRANCH
    like_a_hand = 0.0
    if joint.is_flank:
        like_a_hand += _ALONGSIDE
    if joint.is_side_to_side:
        like_a_hand += _SIDE_TO_SIDE
    for_the_gap = _FOUL_SLACK * joint.looseness**2
    for_the_skew = _MOST_FOR_SKEW * min(1, (joint.skew / _WORST_SKEW) ** 2)
    return odds + like_a_hand + for_the_gap + for_the_skew


def _odds_against_this_tile(play: _Candidate) -> float:
    """The log-odds against a tile that lay there all along, or that fits and still cannot be played."""
    odds = 0.0
    if play.face.role is Role.BYSTANDER:
        odds += _BYSTANDER_THAT_FITS if play.fits else _BYSTANDER
    breaks_another_rule = play.fits and play.believed is not None and not play.is_legal
    if breaks_another_rule:
        odds += _FOUL / 2
    return odds


def _doubt_about(play: _Candidate, is_held: bool) -> Reason:
    """What to say while this play is only near."""
    if play.face.role is Role.STRUCK:
        return because("struck-tile")
    if not play.seen.sure:
        return because("new-tile-unclear")
    if is_held:
        return because("doubt-moving")
    return because("maybe-joined" if play.is_open else "maybe-branch")
