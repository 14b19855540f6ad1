"""The explanations that an end was taken back, and that the whole line was swept away."""

from collections.abc import Iterator
from functools import partial

from companion.game.reasons import because
from companion.referee.live.evidence import PLAIN
from companion.referee.live.explanations.weighing import Explanation
from companion.referee.live.line import JudgedLine
from vision.tracking.sight import AS_A_PHOTO

_REMOVED = -6.5  # log-odds: it takes two frames


def removals(line: JudgedLine) -> Iterator[Explanation]:
    unseen, places = line.unseen, line.places
    if line.is_lost and len(unseen) > 1:
        swept = sorted(places[placed.event].swept if placed.event in places else 0.0 for placed in unseen)
        yield Explanation(_odds(swept[len(swept) // 2]), because("line-hidden"), line.clear, "line")
    gone = {p.event: places[p.event].gone if p.event in places else line.supplanted[p.event] for p in unseen}
    if line.is_lost and sum(not weight for weight in gone.values()) > 1:
        return
    for placed in unseen:
        is_end, other = line.is_end(placed), line.replaced.get(placed.event)
        yield Explanation(
            _odds(gone[placed.event]) - line.is_lost,
            because("end-hidden" if is_end else "line-differs"),
            partial(line.take_back, {placed.event}) if is_end else None,
            subject=placed,
            faces=frozenset([other.index] if other else []),
        )


def _odds(weight: float) -> float:
    return _REMOVED + PLAIN * min(weight, AS_A_PHOTO)
