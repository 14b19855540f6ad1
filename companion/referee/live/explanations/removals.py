"""The explanations that an end was taken back, and that the whole line was swept away.

A tile has left the line when it has left the table, or when play goes on without it. Until then it is on its way.
"""

import statistics
from collections.abc import Iterator
from functools import partial

from companion.game.reasons import because
from companion.game.slots import Placed
from companion.referee.live.evidence.aim import came_to
from companion.referee.live.evidence.faces import PLAIN
from companion.referee.live.explanations.weighing import Explanation
from companion.referee.live.geometry import ASKEW
from companion.referee.live.line import JudgedLine
from vision.tracking.sight import AS_A_PHOTO

# Log-odds.
_REMOVED = -6.5  # it takes two frames
_FROM_A_LOST_LINE = -1.0  # one tile, where the whole line may as well be gone
_ON_ITS_WAY = 0.0  # the most for a tile that may yet be put down again

# Seconds for which a tile may be lifted out of sight.
_LAST_PLAY_LIFTED = 0.7
_OLDER_PLAY_LIFTED = 3.0  # nobody takes a tile back once the next has been played


def removals(line: JudgedLine) -> Iterator[Explanation]:
    """The explanations of the tiles that are not in the line: that all were swept away, and that each was taken."""
    unseen = line.unseen
    if line.is_lost and len(unseen) > 1:
        swept = statistics.median_high(_weight_swept(line, placed) for placed in unseen)
        yield Explanation(_odds(swept), because("line-hidden"), line.clear, subject="line")
    only_hidden = [placed for placed in unseen if not line.weight_gone(placed)]
    if line.is_lost and len(only_hidden) > 1:
        return
    for placed in unseen:
        yield _taken_away(line, placed)
    for index, event in line.strays.items():
        placed = line.tableau.find(event)
        if line.is_end(placed) and _is_withdrawn(line, placed, index):
            yield _taken_back(line, placed, _REMOVED + line.faces[index].odds)


def odds_of_having_gone(line: JudgedLine, placed: Placed) -> float:
    """The log-odds that a tile which is not found is no longer in its place."""
    return _odds(line.weight_gone(placed))


def _taken_away(line: JudgedLine, placed: Placed) -> Explanation:
    """That this one tile has left the table. Only an end can be taken back; a gap in the middle stays a doubt."""
    odds = odds_of_having_gone(line, placed)
    if line.is_lost:
        odds += _FROM_A_LOST_LINE
    in_its_place = line.replaced.get(placed.event)
    faces = frozenset([in_its_place.index] if in_its_place else [])
    if line.is_end(placed):
        return _taken_back(line, placed, odds, faces)
    may_follow_an_end = any(_may_come_back(line, each) for each in line.tableau.neighbours(placed))
    doubt = "doubt-moving" if may_follow_an_end or _may_come_back(line, placed) else "line-differs"
    return Explanation(odds, because(doubt), subject=placed, faces=faces)


def _taken_back(line: JudgedLine, placed: Placed, odds: float, faces: frozenset[int] = frozenset()) -> Explanation:
    if _may_come_back(line, placed):
        return Explanation(min(odds, _ON_ITS_WAY), because("doubt-moving"), subject=placed, faces=faces)
    take_back = partial(line.take_back, {placed.event})
    return Explanation(odds, because("end-hidden"), take_back, subject=placed, faces=faces)


def _may_come_back(line: JudgedLine, placed: Placed) -> bool:
    """Whether a tile that has come away is in a hand that is still in view, or has only just gone."""
    sight, place = line.geometry.sight, line.places.get(placed.event)
    if sight.time is None or place is None or not (place.gone or line.is_stray(placed)):
        return False
    is_being_carried = any(reach.end is None and came_to(reach, place.seen) for reach in sight.reaches)
    if place.gone_since is None or _is_open_foul(line, placed):
        return is_being_carried
    longest_lift = _LAST_PLAY_LIFTED if placed is line.tableau.placed[-1] else _OLDER_PLAY_LIFTED
    return is_being_carried or abs(sight.time - place.gone_since) < longest_lift


def _is_withdrawn(line: JudgedLine, placed: Placed, index: int) -> bool:
    """Whether a stray is clear of the line, and is a foul or has gone back into a hand that lies face up."""
    touching = {joint.beyond(index): joint for joint in line.geometry.joints[index] if joint.looseness < ASKEW}
    if not line.taken.isdisjoint(touching):
        return False
    is_in_a_hand = any(joint.is_flank for joint in touching.values())
    return is_in_a_hand or _is_open_foul(line, placed)


def _is_open_foul(line: JudgedLine, placed: Placed) -> bool:
    """Whether this is the last play, and a foul that the table has not let stand."""
    is_last = placed is line.tableau.placed[-1]
    return is_last and placed.event not in line.logged.standing and any(line.tableau.faults_of(placed))


def _weight_swept(line: JudgedLine, placed: Placed) -> float:
    place = line.places.get(placed.event)
    return place.swept if place else 0.0


def _odds(weight: float) -> float:
    """The log-odds of a removal that frames of this much weight have shown."""
    return _REMOVED + PLAIN * min(weight, AS_A_PHOTO)
