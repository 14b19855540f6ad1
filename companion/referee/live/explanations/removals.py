"""The explanations that an end was taken back, and that the whole line was swept away."""

import statistics
from collections.abc import Iterator
from functools import partial

from companion.game.reasons import because
from companion.game.slots import Placed
from companion.referee.live.evidence import PLAIN
from companion.referee.live.explanations.weighing import Explanation
from companion.referee.live.line import JudgedLine
from vision.tracking.sight import AS_A_PHOTO

# Log-odds.
_REMOVED = -6.5  # it takes two frames
_FROM_A_LOST_LINE = -1.0  # one tile, where the whole line may as well be gone


def removals(line: JudgedLine) -> Iterator[Explanation]:
    """The explanations of the tiles that are not found: that all were swept away, and that each was taken."""
    unseen = line.unseen
    if line.is_lost and len(unseen) > 1:
        swept = statistics.median_high(_weight_swept(line, placed) for placed in unseen)
        yield Explanation(_odds(swept), because("line-hidden"), line.clear, subject="line")
    only_hidden = [placed for placed in unseen if not _weight_gone(line, placed)]
    if line.is_lost and len(only_hidden) > 1:
        return
    for placed in unseen:
        yield _taken_away(line, placed)


def _taken_away(line: JudgedLine, placed: Placed) -> Explanation:
    """That this one tile was taken. Only an end can be taken back; a gap in the middle stays a doubt."""
    odds = _odds(_weight_gone(line, placed))
    if line.is_lost:
        odds += _FROM_A_LOST_LINE
    in_its_place = line.replaced.get(placed.event)
    faces = frozenset([in_its_place.index] if in_its_place else [])
    if not line.is_end(placed):
        return Explanation(odds, because("line-differs"), subject=placed, faces=faces)
    take_back = partial(line.take_back, {placed.event})
    return Explanation(odds, because("end-hidden"), take_back, subject=placed, faces=faces)


def _weight_gone(line: JudgedLine, placed: Placed) -> float:
    place = line.places.get(placed.event)
    return place.gone if place else line.supplanted[placed.event]


def _weight_swept(line: JudgedLine, placed: Placed) -> float:
    place = line.places.get(placed.event)
    return place.swept if place else 0.0


def _odds(weight: float) -> float:
    """The log-odds of a removal that frames of this much weight have shown."""
    return _REMOVED + PLAIN * min(weight, AS_A_PHOTO)
