"""Rendered matches for the hands_free trial: each round's film, and the events that truly happen in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from companion.game import PRESETS, Draw, Holds, NewRound, Pass, Play, Ruling, Setup, Tile
from companion.game.choices import Direction, Stuck
from companion.game.events import Event, Move
from companion.game.matches.match import Match, replay
from companion.game.rounds.round import Round
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.filming.seated import FilmedRound
from vision.synthetic.filming.train_rounds import train_round_camera
from vision.synthetic.filming.trains import HUB_COLOUR
from vision.synthetic.laying.games import Deal, TrainGame
from vision.synthetic.rendering.stage import FilmSet

# A preset, its players, and house rules that make a match take a few rounds. Seeds take them in turn.
_GAMES = (
    ("color-dot", 4, {"target": "25"}),
    ("dominican", 4, {"target": "70"}),
    ("all-fives", 4, {"target": "50"}),
    ("mexican-train", 4, {"rounds": "2", "deal": "7"}),
    ("color-dot", 2, {"target": "15"}),
    ("all-fives", 3, {"target": "60"}),
    ("dominican", 4, {"target": "100"}),
    ("mexican-train", 3, {"rounds": "3", "highest": "9"}),
    ("color-dot", 3, {"target": "20"}),
)
_RATES = (5, 5, 8, 5)  # frames a second, match by match; a browser manages five
_FALSE_PASSES = 0.4  # the share of rounds without draws in which one is planted


@dataclass(frozen=True)
class TrueRound:
    film: Film
    moves: list[Move]
    hands: list[Holds]  # none if a bonus wins the match before the round ends
    false_passer: int | None


class FilmedMatch:
    """`events` are those of the rounds so far. The trial adds the rulings that it makes."""

    def __init__(self, seed: int) -> None:
        preset, players, settings = _GAMES[seed % len(_GAMES)]
        self.setup = Setup(PRESETS[preset].with_settings(settings), ("South", "West", "North", "East")[:players])
        self.events: list[Event] = []
        self._seed = seed
        tilt = 15 + seed // len(_GAMES) % 3 * 5
        if self.setup.rules.shape.has_owners:
            self._stage = FilmSet(train_round_camera(tilt=tilt), seed=seed, hub=HUB_COLOUR)
        else:
            self._stage = FilmSet.random(seed, match_camera(tilt=tilt))

    @property
    def match(self) -> Match:
        return replay(self.setup, self.events, strict=False)

    def next_round(self) -> TrueRound:
        rng = np.random.default_rng([self._seed, sum(not isinstance(event, Ruling) for event in self.events)])
        may_pass_falsely = self.setup.rules.stuck == Stuck.PASS and rng.random() < _FALSE_PASSES
        filmed = self._planned(false_pass_at=int(rng.integers(1, 20)) if may_pass_falsely else None)
        if not filmed.hands:
            filmed = self._planned(false_pass_at=None)  # with no hand shown, nothing could prove it
        moves = list(_true_moves(filmed))
        hands = [Holds(seat, tuple(Tile(*pips) for pips in hand)) for seat, hand in enumerate(filmed.hands)]
        self.events += [NewRound(), *moves, *hands]
        film = Film(filmed.beats, self._stage, _RATES[self._seed // 2 % len(_RATES)], 1.0, shake=self._seed % 2 * 2)
        return TrueRound(film, moves, hands, filmed.false_passer)

    def _planned(self, false_pass_at: int | None) -> FilmedRound:
        """The next round. If a bonus wins the match in the middle of it, nobody plays on, and no hand is shown."""
        match = self.match
        opener = next(iter(match.next_openers), None)
        seed = 100 * self._seed + len(match.rounds)
        deal = _deal(Round(self.setup, match.next_number))
        filmed = filmed_round(seed, deal, company=self._seed, opener=opener, false_pass_at=false_pass_at)
        last_move = max(place for place, beat in enumerate(filmed.beats) if beat.truths)
        for end in range(1, last_move + 2):
            begun = replace(filmed, beats=filmed.beats[:end], hands=[])
            if replay(self.setup, [*self.events, NewRound(), *_true_moves(begun)], strict=False).winners:
                return begun
        return filmed


def _deal(state: Round) -> Deal:
    rules, engine = state.rules, state.opening_tile
    return Deal(
        len(state.setup.order),
        state.setup.hand_size,
        has_draws=rules.stuck != Stuck.PASS,
        is_to_the_left=rules.direction == Direction.LEFT,
        is_all_fives=rules.fives,
        trains=TrainGame(rules.highest, engine.high) if engine and rules.shape.has_owners else None,
    )


def _true_moves(filmed: FilmedRound) -> Iterator[Move]:
    for truth in (truth for beat in filmed.beats for truth in beat.truths):
        if not truth.pips:
            yield Draw(truth.seat) if truth.kind == "draw" else Pass(truth.seat)
        elif against := filmed.laid_against.get(truth.pips):
            yield Play(truth.seat, truth.pips, on=truth.pips[0], of=Tile(*against))
        else:
            yield Play(truth.seat, truth.pips)
