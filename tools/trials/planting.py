"""Plays rounds with one planted blunder among sound plays.

These players judge by a sample of their own, which shares no deal and no sampler with the analysis: they shuffle the
tiles that they cannot see until a deal agrees with the passes. A sound play is the best by that sample. The blunder is
clearly worse by it, and in the real deal it turns a win into a loss.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from companion.game import Event, Pass, Setup
from companion.game.analysis.masks import Choice, Mask, bits_of, choice_of
from companion.game.analysis.solver import Effort, Solver, finished
from companion.game.analysis.stakes import Stakes
from tools.trials.dealing import Playing

_DEALS = 200
_MOST_SHUFFLES = 30_000
_MOST_TILES_FOR_POINTS = 18  # in the hands; with more, the players go by who wins
_BLUNDER = 0.4  # of what is at stake: 20 fewer wins in 100, or 10 points of 25

_Hands = dict[int, Mask]


@dataclass(frozen=True)
class Planted:
    events: list[Event]
    blunder: int | None  # its place among the events, which is its move's number; None if there was no chance for one


def planted_round(setup: Setup, seed: int) -> Planted:
    return _Planter(setup, Random(seed)).play()


class _Planter:
    def __init__(self, setup: Setup, random: Random) -> None:
        self._setup, self._random = setup, random
        self._playing = Playing.dealt(setup, random)
        self._stakes = Stakes(setup, 1, setup.starts)
        self._masks = self._stakes.masks
        self._not_before = random.randrange(setup.hand_size * len(setup.order) // 2)
        self._blunder: int | None = None

    def play(self) -> Planted:
        events = self._playing.play_out(self._choose)
        return Planted(events, self._blunder)

    def _choose(self, choices: list[Choice]) -> Choice:
        real_hands = {seat: self._masks.of(hand) for seat, hand in self._playing.hands.items()}
        prospects = self._prospects(real_hands)
        best = max(choices, key=prospects.__getitem__)
        bad = [choice for choice in choices if prospects[best] - prospects[choice] >= _BLUNDER]
        if bad and self._blunder is None and len(self._playing.events) > self._not_before:
            real = self._values(real_hands, is_in_points=True)
            if fatal := [choice for choice in bad if real[best] > 0 > real[choice]]:
                self._blunder = len(self._playing.events)
                return self._random.choice(fatal)
        return best

    def _prospects(self, real_hands: _Hands) -> dict[Choice, float]:
        """What each choice is worth by what its player knows, as a share of what is at stake."""
        is_in_points = sum(real_hands.values()).bit_count() <= _MOST_TILES_FOR_POINTS
        # Where the passes leave so few deals that no shuffle finds one, the real deal is as good as known.
        deals = list(islice(self._imagined_deals(real_hands), _DEALS)) or [real_hands]
        rows = [self._values(hands, is_in_points) for hands in deals]
        at_stake = max(1, sum(abs(value) for row in rows for value in row.values()) / len(rows[0]))
        return {choice: sum(row[choice] for row in rows) / at_stake for choice in rows[0]}

    def _imagined_deals(self, real_hands: _Hands) -> Iterator[_Hands]:
        """Deals that the player in turn cannot tell from the real one."""
        state, own_seat, masks = self._playing.state, self._playing.seat, self._masks
        others = [seat for seat in self._setup.order if seat != own_seat]
        passes = [step for step in state.steps if isinstance(step.move, Pass)]
        lacks = {
            seat: masks.fitting(end for step in passes if step.move.player == seat for end in step.ends)
            for seat in others
        }
        opening = state.table.placed[0].tile
        unseen = state.rules.tiles - state.table.tiles - self._playing.hands[own_seat]
        pile = list(bits_of(masks.of(tile for tile in unseen if tile.opening_rank < opening.opening_rank)))
        for _shuffle in range(_MOST_SHUFFLES):
            self._random.shuffle(pile)
            tiles = iter(pile)
            hands = {seat: sum(islice(tiles, state.counts[seat])) for seat in others}
            if not any(hands[seat] & lacks[seat] for seat in others):
                yield hands | {own_seat: real_hands[own_seat]}

    def _values(self, hands: _Hands, is_in_points: bool) -> dict[Choice, int]:
        seat, solver = self._playing.seat, Solver(self._stakes, hands, Effort())
        solve = solver.value if is_in_points else solver.result
        options = self._masks.options(tuple(self._playing.state.table.ends), hands[seat])
        return {choice_of(option): finished(solve(seat, option, sum(hands.values()))) for option in options}
