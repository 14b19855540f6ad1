"""The analysis of a round, in the order in which a player wants it: who stood to win, the turning move, the rest."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeVar

from companion.game.analysis.course import Course
from companion.game.analysis.masks import Choice
from companion.game.analysis.solver import InPieces
from companion.game.analysis.values import SolvedRound, Valued
from companion.game.analysis.weighing import Grade, Weighed, weigh
from companion.game.events import Event
from companion.game.reasons import Reason, because

T = TypeVar("T")
MOST_POSITIONS = 120_000  # for the exact values: enough for all but the start of a Cuban round
_SHARE_OF_SOLVING = 0.3  # of the wait for the turning move


class Remark(StrEnum):
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"  # sound by all that its player knew, and yet it gave the round away
    ONLY_WIN = "only-win"


@dataclass(frozen=True)
class Judged:
    valued: Valued
    weighed: Weighed
    ending: tuple[Event, ...] = ()  # after `instead`, if that would have done better

    @property
    def was_avoidable(self) -> bool:
        """Whether a choice that the player had reason to prefer would also have done better in the deal as it was."""
        return any(self.valued.values[prospect.choice] > self.valued.value for prospect in self.weighed.better)

    @property
    def instead(self) -> Choice:
        """The choice to show: the best of those that the player had reason to make, or else the best of all."""
        if not self.was_avoidable:
            return self.valued.best
        return max((prospect.choice for prospect in self.weighed.better), key=self.valued.values.__getitem__)

    @property
    def cost(self) -> int:
        """What `instead` would have gained, in the deal as it was."""
        return self.valued.values[self.instead] - self.valued.value

    @property
    def gave_it_away(self) -> bool:
        return self.cost > 0 and self.valued.values[self.instead] >= 0 >= self.valued.value

    @property
    def remark(self) -> Remark | None:
        if self.weighed.grade is Grade.MISTAKE:
            return Remark.MISTAKE
        if self.valued.was_the_only_win:
            return Remark.ONLY_WIN
        if self.weighed.grade is Grade.SOUND and self.gave_it_away:
            return Remark.BAD_LUCK
        return None


@dataclass(frozen=True)
class Analysis:
    """As much as is known so far. Turns are found by their place among the round's moves."""

    valued: dict[int, Valued] = field(default_factory=dict)  # in the order of play; empty until all are solved
    judged: Mapping[int, Judged] = field(default_factory=dict)
    turning: int | None = None  # None also where no play could have changed anything
    progress: float = 0  # from 0 to 1, at which `turning` is settled
    is_done: bool = False

    @property
    def is_turning_settled(self) -> bool:
        return self.progress == 1


def analyse(course: Course, most_positions: int = MOST_POSITIONS) -> Iterator[Analysis]:
    """Yields what is known after each short piece of work. It is the same object for as long as nothing is new."""
    return _Analyst(course).work(most_positions)


def shortfall(course: Course, valued: Mapping[int, Valued]) -> Reason | None:
    """Why some turns have no values, once all that can be solved are."""
    if len(valued) == len(course.turns):
        return None
    return because("review-from-move", number=min(valued) + 1) if valued else because("review-too-large")


def suspects(valued: dict[int, Valued], course: Course) -> list[Valued]:
    """The plays that may be the turning move, in the order in which they are tried. The first mistake is taken.

    They are those by which the losers gave the round away, the last first. If there is none, they are all that cost
    anything, the dearest first.
    """
    costly = [each for each in reversed(valued.values()) if each.cost]
    if not costly:
        return []
    last = next(reversed(valued.values()))
    last_side = course.setup.side(last.turn.seat)

    def has_won(seat: int) -> bool:
        return last.value > 0 if seat in last_side else last.value < 0

    fatal = [each for each in costly if each.gave_it_away and not has_won(each.turn.seat)]
    return fatal or sorted(costly, key=lambda each: -each.cost)


class _Analyst:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._solved = SolvedRound(course)
        self._known = Analysis()

    def work(self, most_positions: int) -> Iterator[Analysis]:
        yield from self._solve(most_positions)
        yield from self._find_the_turning_move()
        for valued in reversed(self._known.valued.values()):
            if valued.turn.step not in self._known.judged:
                yield from self._judge(valued)
        yield replace(self._known, is_done=True)

    def _solve(self, most_positions: int) -> Iterator[Analysis]:
        found: list[Valued] = []
        for valued in self._solved.values(most_positions):
            if valued:
                found.append(valued)
                # Nearly all the work is in the first few turns, which come last.
                share = (len(found) / len(self._course.turns)) ** 4
                self._known = replace(self._known, progress=_SHARE_OF_SOLVING * share)
            yield self._known
        self._known = Analysis({each.turn.step: each for each in reversed(found)}, progress=_SHARE_OF_SOLVING)

    def _find_the_turning_move(self) -> Iterator[Analysis]:
        tried = suspects(self._known.valued, self._course)
        turning = tried[0].turn.step if tried else None
        for done, valued in enumerate(tried):
            progress = _SHARE_OF_SOLVING + (1 - _SHARE_OF_SOLVING) * done / len(tried)
            self._known = replace(self._known, progress=progress)
            judged = yield from self._judge(valued)
            if judged.was_avoidable:
                turning = valued.turn.step
                break
        self._known = replace(self._known, turning=turning, progress=1)
        yield self._known

    def _judge(self, valued: Valued) -> Generator[Analysis, None, Judged]:
        turn = valued.turn
        hand = self._course.dealt[turn.seat] - turn.laid
        judged = Judged(valued, (yield from self._meanwhile(weigh(self._solved.stakes[turn.totals], turn, hand))))
        if judged.cost > 0:
            ending = yield from self._meanwhile(self._solved.ending_after(valued, judged.instead))
            judged = replace(judged, ending=ending)
        self._known = replace(self._known, judged={**self._known.judged, turn.step: judged})
        return judged

    def _meanwhile(self, work: InPieces[T]) -> Generator[Analysis, None, T]:
        """Does the work, and after each of its pieces yields what is known."""
        try:
            while True:
                next(work)
                yield self._known
        except StopIteration as end:
            result: T = end.value
            return result
