"""Plans whole rounds as they are really played: dealt, laid in turn, and the hands turned up at the end."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.random import Generator

from vision.synthetic.filming.screenplay import Beat, Point, Truth
from vision.synthetic.laying.arrangements import block, scatter, standing_row
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.laying.games import Deal
from vision.synthetic.laying.lines import Habits, LineBuilder
from vision.synthetic.rendering.arms import Player
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Pips, Posture, heading

_SEATS = np.array([13.2, 8.6])
_LINE_ROOM = (8.0, 4.2)
_BONEYARD, _SECOND_BONEYARD = (-13.5, -8.5), (13.5, -9.0)
_TWO_ARMS = 0.2  # the share of moves during which another player reaches in too
_PAUSE_BEATS = 8


@dataclass(frozen=True)
class FilmedRound:
    beats: list[Beat]
    hands: list[list[Pips]]  # as they were left, by seat


def match_camera(height: int = 900, tilt: float = 20) -> Pinhole:
    return Pinhole(height * 3 // 2, height, height / 23.5, tilt, distance=48)


def filmed_round(
    seed: int, deal: Deal, foul_at: int | None = None, *, company: int = 0, opener: int | None = None
) -> FilmedRound:
    """With `foul_at`, a wrong tile is laid and taken back when the line has that many.

    `company` is the seed of the players' looks and places. Without an `opener`, the highest double opens.
    """
    rngs = (np.random.default_rng([seed, 8, attempt]) for attempt in count())
    return next(filter(None, (_Table(rng, deal, foul_at, company).play(opener) for rng in rngs)))


class _Table:
    def __init__(self, rng: Generator, deal: Deal, foul_at: int | None, company: int) -> None:
        self._rng, self._deal, self._foul_at = rng, deal, foul_at
        self._stock = shuffled(rng)
        self._hands = [[self._stock.pop() for _ in range(deal.size)] for _ in range(deal.players)]
        self._backs = scatter(rng, self._stock[:8], _BONEYARD, 2.4, posture=Posture.DOWN)
        looks, (self._gestures,) = np.random.default_rng([company, 9]), rng.spawn(1)
        if rest := self._stock[len(self._backs) :]:
            rows = block(self._gestures, rest, _SECOND_BONEYARD, math.pi / 2, 6, 0.1)
            self._backs += [replace(piece, posture=Posture.DOWN) for piece in rows]
        self._players = [Player.random(looks, self._bearing(seat)) for seat in range(deal.players)]
        self._passes: list[Truth] = []  # since the last beat
        self._shown: dict[int, list[Piece]] = {}
        self._line: LineBuilder | None = None
        self._beats: list[Beat] = []

    def play(self, opener: int | None) -> FilmedRound | None:
        """None if the line runs out of room."""
        rng, hands = self._rng, self._hands
        self._beats.append(Beat("shuffle", tuple(scatter(rng, shuffled(rng), (0, 0), 5, posture=Posture.DOWN)), (0, 0)))
        self._note("deal", (0, 0), 0)
        choice = [tile for hand in hands for tile in hand] if opener is None else hands[opener]
        first = max(choice, key=lambda tile: (tile[0] == tile[1], sum(tile), tile))
        seat = next(seat for seat, hand in enumerate(hands) if first in hand)
        hands[seat].remove(first)
        habits = Habits(gap=rng.uniform(0.04, 0.2), wobble=rng.uniform(1, 3), turns=0.03, reach=_LINE_ROOM)
        line = self._line = LineBuilder(rng, habits, Piece(first, 0.0, 0.0, rng.normal(0, 0.1)))
        self._note("play", (0, 0), seat, Truth("play", first))
        passes = 0
        while all(hands) and passes < len(hands):
            seat = (seat + 1) % len(hands)
            if len(line.pieces) == self._foul_at and not self._foul(line, seat):
                return None
            options = [(side, tile) for tile in hands[seat] for side in (0, 1) if line.ends[side].value in tile]
            if options and not self._lay(line, seat, options):
                return None
            may_draw = bool(not options and self._deal.has_draws and self._stock)
            passes = 0 if options or may_draw else passes + 1
            if may_draw:
                hands[seat].append(self._stock.pop())
                drawn = self._backs.pop()
                self._note("draw", (drawn.x, drawn.y), seat, Truth("draw"))
            elif not options:
                self._passes.append(Truth("pass", seat=seat))
        self._passes = []  # nothing shows those that end a round
        for seat in (seat for seat in rng.permutation(len(hands)).tolist() if hands[seat]):
            bearing, gap = self._bearing(seat) + rng.normal(0, 0.12), rng.choice([0.03, 0.15, 0.35])
            self._shown[seat] = block(rng, hands[seat], self._place(seat), bearing, 7, gap)
            self._note("turn-up", self._place(seat), seat)
        self._beats += [replace(self._beats[-1], name="pause", reach=None)] * _PAUSE_BEATS
        return FilmedRound(self._beats, hands)

    def _lay(self, line: LineBuilder, seat: int, options: list[tuple[int, Pips]]) -> bool:
        for side, tile in options:
            value = line.ends[side].value
            if piece := line.extend(side, (value, sum(tile) - value)):
                self._hands[seat].remove(tile)
                self._note("play", (piece.x, piece.y), seat, Truth("play", (value, sum(tile) - value)))
                return True
        return False

    def _foul(self, line: LineBuilder, seat: int) -> bool:
        self._foul_at, hand, saved = None, self._hands[seat], (list(line.pieces), list(line.ends))
        tile = next((tile for tile in hand if line.ends[1].value not in tile), None)
        if tile is None or (piece := line.extend(1, tile)) is None:
            return False
        hand.remove(tile)
        self._note("foul", (piece.x, piece.y), seat, Truth("play", tile, False))
        hand.append(tile)
        line.pieces, line.ends = saved
        self._note("take-back", (piece.x, piece.y), seat, Truth("removed", tile))
        return True

    def _bearing(self, seat: int) -> float:
        return math.pi / 2 + (1 if self._deal.is_to_the_left else -1) * math.tau * seat / self._deal.players

    def _place(self, seat: int) -> Point:
        x, y = (heading(self._bearing(seat)) * _SEATS).tolist()
        return (x, y)

    def _standing(self, seat: int) -> Iterator[Piece]:
        hand, angle = self._hands[seat], self._bearing(seat) - math.pi / 2
        posture = Posture.STANDING if len(hand) <= 5 else Posture.UPRIGHT
        yield from standing_row(np.random.default_rng(seat), hand, self._place(seat), angle, 0.1, posture)

    def _note(self, name: str, reach: Point, seat: int, *truths: Truth) -> None:
        rng, seats = self._gestures, range(len(self._hands))
        held = (piece for each in seats for piece in self._shown.get(each) or self._standing(each))
        pieces = (*(self._line.pieces if self._line else ()), *held, *self._backs)
        shown = (*self._passes, *(replace(truth, seat=seat) for truth in truths))
        beat = Beat(name, pieces, reach, shown, arm=self._players[seat].arm(rng))
        if rng.random() < _TWO_ARMS:
            # To their own tiles, or part of the way to the line.
            other = int(rng.choice([each for each in seats if each != seat]))
            x, y = (np.array(self._place(other)) * rng.choice([1.0, 0.6])).tolist()
            beat = replace(beat, second_arm=(self._players[other].arm(rng), (x, y)))
        self._beats.append(beat)
        self._passes = []
