"""Chooses among the explanations of a sight. One that is clearly ahead is acted on; a near one is a doubt."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from companion.game.reasons import Reason

# Log-odds against "nothing has happened".
_CLEAR = 3.0
_NEAR = -2.0
_AHEAD = 1.0  # of a rival


@dataclass(frozen=True)
class Explanation:
    """Something that may have happened, and what to do about it."""

    odds: float
    doubt: Reason  # what to say while it is only near
    act: Callable[[], None] | None = None  # None where it does not say enough to act on, however likely it is
    subject: Hashable = None  # two explanations of one subject are rivals,
    result: Hashable = None  # if this differs
    faces: frozenset[int] = frozenset()  # the tiles in view that it is about


def weigh(explain: Callable[[], Iterable[Explanation]]) -> list[Explanation]:
    """Acts until no explanation is clearly ahead, and returns the best of each subject that is left near."""
    while True:
        near = [one for one in explain() if one.odds > _NEAR]
        near.sort(key=lambda one: -one.odds)
        act = next((one.act for one in near if one.act and _is_ahead(one, near)), None)
        if act is None:
            return _best_of_each_subject(near)
        act()


def _is_ahead(one: Explanation, others: list[Explanation]) -> bool:
    rivals = (other for other in others if other.subject == one.subject and other.result != one.result)
    return one.odds >= _CLEAR and all(one.odds >= rival.odds + _AHEAD for rival in rivals)


def _best_of_each_subject(best_first: list[Explanation]) -> list[Explanation]:
    best: dict[Hashable, Explanation] = {}
    for one in best_first:
        best.setdefault(one.subject, one)
    return list(best.values())
