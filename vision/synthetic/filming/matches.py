"""Plans whole rounds as they are really played: dealt, laid in turn, and the hands turned up at the end."""

import math
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.random import Generator

from vision.synthetic.filming.screenplay import Beat, Truth
from vision.synthetic.laying.arrangements import bearing_of_seat, block, on_an_oval, scatter, standing_row
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.laying.games import Deal
from vision.synthetic.laying.lines import Habits, LineBuilder
from vision.synthetic.rendering.arms import Player
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Pips, Point, Posture, touching_first

_MIDDLE = (0, 0)
_SEATS = (13.2, 8.6)  # the radii of the oval on which the hands stand
_LINE_ROOM = (8.0, 4.2)
_BONEYARD = (-13.5, -8.5)
_SECOND_BONEYARD = (13.5, -9.0)  # for the tiles that find no room in the first
_TWO_ARMS = 0.2  # the share of moves during which another player reaches in too
_PAUSE_BEATS = 8  # for which the hands lie face up at the end


@dataclass(frozen=True)
class FilmedRound:
    """The plan of one round, from the shuffle to the hands on the table."""

    beats: list[Beat]
    hands: list[list[Pips]]  # as they were left, by seat


def match_camera(height: int = 900, tilt: float = 20) -> Pinhole:
    """A camera that sees the line and every seat's hand."""
    return Pinhole(height * 3 // 2, height, height / 23.5, tilt, distance=48)


def filmed_round(
    seed: int, deal: Deal, foul_at: int | None = None, *, company: int = 0, opener: int | None = None
) -> FilmedRound:
    """Plans a round. With `foul_at`, a wrong tile is laid and taken back when the line has that many.

    `company` is the seed of the players' looks and places. Without an `opener`, the highest double opens.
    """
    attempts = count()
    while True:
        rng = np.random.default_rng([seed, 8, next(attempts)])
        if filmed := _RoundPlanner(rng, deal, foul_at, company).play(opener):
            return filmed


class _RoundPlanner:
    """One attempt at a round."""

    def __init__(self, rng: Generator, deal: Deal, foul_at: int | None, company: int) -> None:
        self._rng, self._deal, self._foul_at = rng, deal, foul_at
        self._stock = shuffled(rng)
        self._hands = [[self._stock.pop() for _ in range(deal.size)] for _ in range(deal.players)]
        self._backs = scatter(rng, self._stock[:8], _BONEYARD, radius=2.4, posture=Posture.DOWN)
        (self._gestures,) = rng.spawn(1)  # apart, so that how the arms move does not change the game
        if left_over := self._stock[len(self._backs) :]:
            rows = block(self._gestures, left_over, _SECOND_BONEYARD, math.pi / 2, per_row=6, gap=0.1)
            self._backs += [replace(piece, posture=Posture.DOWN) for piece in rows]
        looks = np.random.default_rng([company, 9])
        self._players = [Player.random(looks, self._bearing(seat)) for seat in range(deal.players)]
        self._passes: list[Truth] = []  # since the last beat
        self._shown: dict[int, list[Piece]] = {}  # the hands that are turned up
        self._line: LineBuilder | None = None
        self._beats: list[Beat] = []

    def play(self, opener: int | None) -> FilmedRound | None:
        """The whole round, or None if the line runs out of room or the foul cannot be made."""
        heap = scatter(self._rng, shuffled(self._rng), _MIDDLE, radius=5, posture=Posture.DOWN)
        self._beats.append(Beat("shuffle", tuple(heap), _MIDDLE))
        self._add_beat("deal", _MIDDLE, seat=0)
        line, seat = self._open(opener)
        passes_in_a_row = 0
        while all(self._hands) and passes_in_a_row < self._deal.players:
            seat = (seat + 1) % self._deal.players
            if len(line.pieces) == self._foul_at and not self._foul(line, seat):
                return None
            options = [(side, tile) for tile in self._hands[seat] for side in (0, 1) if line.ends[side].value in tile]
            if options:
                if not self._lay(line, seat, options):
                    return None
                passes_in_a_row = 0
            elif self._deal.has_draws and self._stock:
                self._draw(seat)
                passes_in_a_row = 0
            else:
                self._passes.append(Truth("pass", seat=seat))
                passes_in_a_row += 1
        self._passes = []  # nothing shows those that end a round
        self._turn_up_the_hands()
        self._beats += [replace(self._beats[-1], name="pause", reach=None)] * _PAUSE_BEATS
        return FilmedRound(self._beats, self._hands)

    def _open(self, opener: int | None) -> tuple[LineBuilder, int]:
        """Lays the highest double, or else the heaviest tile. Returns the line, and the seat that began it."""
        rng, hands = self._rng, self._hands
        candidates = [tile for hand in hands for tile in hand] if opener is None else hands[opener]
        first = max(candidates, key=lambda tile: (tile[0] == tile[1], sum(tile), tile))
        seat = next(seat for seat, hand in enumerate(hands) if first in hand)
        hands[seat].remove(first)
        habits = Habits(gap=rng.uniform(0.04, 0.2), wobble=rng.uniform(1, 3), turns=0.03, reach=_LINE_ROOM)
        self._line = LineBuilder(rng, habits, Piece(first, 0.0, 0.0, rng.normal(0, 0.1)))
        self._add_beat("play", _MIDDLE, seat, Truth("play", first))
        return self._line, seat

    def _lay(self, line: LineBuilder, seat: int, options: list[tuple[int, Pips]]) -> bool:
        """Plays the first of these tiles, at its side of the line, for which there is room. Returns whether any was."""
        for side, tile in options:
            pips = touching_first(tile, line.ends[side].value)
            if piece := line.extend(side, pips):
                self._hands[seat].remove(tile)
                self._add_beat("play", (piece.x, piece.y), seat, Truth("play", pips))
                return True
        return False

    def _draw(self, seat: int) -> None:
        self._hands[seat].append(self._stock.pop())
        back = self._backs.pop()
        self._add_beat("draw", (back.x, back.y), seat, Truth("draw"))

    def _foul(self, line: LineBuilder, seat: int) -> bool:
        """Lays a tile that does not fit, and takes it back. Returns whether this hand could."""
        self._foul_at = None
        hand = self._hands[seat]
        saved = (list(line.pieces), list(line.ends))
        tile = next((tile for tile in hand if line.ends[1].value not in tile), None)
        if tile is None:
            return False
        piece = line.extend(1, tile)
        if piece is None:
            return False
        hand.remove(tile)
        self._add_beat("foul", (piece.x, piece.y), seat, Truth("play", tile, is_legal=False))
        hand.append(tile)
        line.pieces, line.ends = saved
        self._add_beat("take-back", (piece.x, piece.y), seat, Truth("removed", tile))
        return True

    def _turn_up_the_hands(self) -> None:
        rng = self._rng
        for seat in rng.permutation(self._deal.players).tolist():
            if self._hands[seat]:
                angle = self._bearing(seat) + rng.normal(0, 0.12)
                gap = rng.choice([0.03, 0.15, 0.35])
                self._shown[seat] = block(rng, self._hands[seat], self._place(seat), angle, per_row=7, gap=gap)
                self._add_beat("turn-up", self._place(seat), seat)

    def _bearing(self, seat: int) -> float:
        return bearing_of_seat(seat, self._deal.players, self._deal.is_to_the_left)

    def _place(self, seat: int) -> Point:
        return on_an_oval(self._bearing(seat), _SEATS)

    def _hand_as_it_shows(self, seat: int) -> list[Piece]:
        if seat in self._shown:
            return self._shown[seat]
        hand = self._hands[seat]
        posture = Posture.STANDING if len(hand) <= 5 else Posture.UPRIGHT
        same_in_every_beat = np.random.default_rng(seat)
        facing = self._bearing(seat) - math.pi / 2
        return standing_row(same_in_every_beat, hand, self._place(seat), facing, gap=0.1, posture=posture)

    def _add_beat(self, name: str, reach: Point, seat: int, *truths: Truth) -> None:
        """Adds the table as it now is, with this seat's arm going to `reach`."""
        rng = self._gestures
        seats = range(self._deal.players)
        line = self._line.pieces if self._line else []
        hands = [piece for each in seats for piece in self._hand_as_it_shows(each)]
        own_truths = [replace(truth, seat=seat) for truth in truths]
        arm = self._players[seat].arm(rng)
        beat = Beat(name, (*line, *hands, *self._backs), reach, (*self._passes, *own_truths), arm=arm)
        if rng.random() < _TWO_ARMS:
            # To their own tiles, or part of the way to the line.
            other = int(rng.choice([each for each in seats if each != seat]))
            x, y = (np.array(self._place(other)) * rng.choice([1.0, 0.6])).tolist()
            beat = replace(beat, second_arm=(self._players[other].arm(rng), (x, y)))
        self._beats.append(beat)
        self._passes = []
