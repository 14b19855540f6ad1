"""Whether a play was a mistake, by what its player could know. Nothing here is told another player's tiles.

Each choice is solved in the same deals, drawn from those that agree with the player's hand, the line and the passes.
The sample grows until another choice is clearly better, or clearly none is, or the work allowed for one play is spent.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from companion.game.analysis.course import Tiles, Turn
from companion.game.analysis.deals import Deals
from companion.game.analysis.masks import Choice, choice_of
from companion.game.analysis.solver import Effort, InPieces, Solver
from companion.game.analysis.stakes import Stakes

_LOOKS = (16, 24, 36, 54, 80, 120, 180, 270)  # the sizes of the sample at which it is asked whether it can tell
_MOST_POSITIONS = 150_000  # for one play
_MOST_TILES_FOR_POINTS = 17  # in the hands. With more, a deal is solved only for who wins, at a tenth of the work.
# A choice must be better by this share of what the round is worth. For who wins, it is 15 more deals in 100.
_MARGIN = 0.3
_LEAST_MARGIN_IN_POINTS = 3
# In standard errors. To blame needs more certainty than to excuse.
_SURE_TO_BLAME, _SURE_TO_EXCUSE = 2.5, 2.0


class Grade(StrEnum):
    SOUND = "sound"
    MISTAKE = "mistake"
    UNTOLD = "untold"  # the sample cannot tell


@dataclass(frozen=True)
class Prospect:
    """How a choice fared in the sample."""

    choice: Choice
    wins: int
    points: float | None  # on average, where the deals were solved for them


@dataclass(frozen=True)
class Weighed:
    grade: Grade
    deals: int = 0
    played: Prospect | None = None
    better: tuple[Prospect, ...] = ()  # of a mistake, the best first


def weigh(stakes: Stakes, turn: Turn, hand: Tiles) -> InPieces[Weighed]:
    """Judges a turn's play from its player's own `hand`, as it was before the play."""
    masks = stakes.masks
    own = masks.of(hand)
    options = masks.options(turn.ends, own)
    if len(options) < 2:
        return Weighed(Grade.SOUND)
    if not turn.is_small:
        return Weighed(Grade.UNTOLD)
    others = stakes.from_seat[turn.seat][1:]
    deals = Deals(
        unseen=masks.of(stakes.setup.rules.tiles - turn.laid - hand),
        counts={seat: turn.counts[seat] for seat in others},
        denied={seat: masks.of(turn.denied[seat]) for seat in others},
    )
    sample = _Sample([*map(choice_of, options)], turn, deals.count)
    effort = Effort()
    for hands in islice(deals.sample(), _LOOKS[-1]):
        solver = Solver(stakes, {turn.seat: own, **hands}, effort)
        solve = solver.value if sample.is_in_points else solver.result
        left = own + sum(hands.values())
        for option in options:
            sample.add(choice_of(option), (yield from solve(turn.seat, option, left)))
        yield
        is_spent = effort.spent > _MOST_POSITIONS
        is_a_look = sample.size in _LOOKS or sample.size == deals.count or (is_spent and sample.size > _LOOKS[0])
        if is_a_look and (weighed := sample.judged()).grade is not Grade.UNTOLD:
            return weighed
        if is_spent:
            break
    return Weighed(Grade.UNTOLD, sample.size)


class _Sample:
    """What each choice came to, deal by deal."""

    def __init__(self, choices: Sequence[Choice], turn: Turn, possible_deals: int) -> None:
        self._values: dict[Choice, list[int]] = {choice: [] for choice in choices}
        self._played = turn.played
        self._possible_deals = possible_deals
        self.is_in_points = sum(turn.counts) <= _MOST_TILES_FOR_POINTS

    @property
    def size(self) -> int:
        return len(self._values[self._played])

    def add(self, choice: Choice, value: int) -> None:
        self._values[choice].append(value)

    def judged(self) -> Weighed:
        at_stake = _mean([abs(value) for values in self._values.values() for value in values])
        margin = _MARGIN * at_stake
        if self.is_in_points:
            margin = max(margin, _LEAST_MARGIN_IN_POINTS)
        leads = {choice: self._lead_of(choice, at_stake) for choice in self._values if choice != self._played}
        better = [
            choice
            for choice, (lead, error) in sorted(leads.items(), key=lambda item: item[1], reverse=True)
            if lead >= margin and lead > _SURE_TO_BLAME * error
        ]
        if better:
            grade = Grade.MISTAKE
        elif all(lead + _SURE_TO_EXCUSE * error < margin for lead, error in leads.values()):
            grade = Grade.SOUND
        else:
            grade = Grade.UNTOLD
        return Weighed(grade, self.size, self._prospect(self._played), tuple(map(self._prospect, better)))

    def _lead_of(self, choice: Choice, at_stake: float) -> tuple[float, float]:
        """By how much this choice beats the play on average, and the standard error of that."""
        gains = [other - own for other, own in zip(self._values[choice], self._values[self._played], strict=True)]
        lead = _mean(gains)
        # A few deals may all agree by chance, so one is imagined in which the whole round goes the other way.
        squares = sum((gain - lead) ** 2 for gain in gains) + (2 * at_stake) ** 2
        unsampled_share = 1 - self.size / self._possible_deals
        return lead, math.sqrt(squares * unsampled_share) / self.size

    def _prospect(self, choice: Choice) -> Prospect:
        values = self._values[choice]
        return Prospect(choice, sum(value > 0 for value in values), _mean(values) if self.is_in_points else None)


def _mean(values: Sequence[int]) -> float:
    return sum(values) / len(values)
