"""A table with seated players, whatever they play: their hands, the boneyard, and the beats that their arms make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from vision.synthetic.filming.screenplay import Beat, Truth
from vision.synthetic.laying.arrangements import bearing_of_seat, block, on_an_oval, scatter, standing_row
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.laying.games import Deal
from vision.synthetic.rendering.arms import Player
from vision.synthetic.rendering.pieces import Piece, Pips, Point, Posture

MIDDLE = (0, 0)
_TWO_ARMS = 0.2  # the share of moves during which another player reaches in too
_PAUSE_BEATS = 8  # for which the hands lie face up at the end
_IN_THE_FIRST_BONEYARD = 8


@dataclass(frozen=True)
class Furnishing:
    """Where things go on a table, in tile widths."""

    seats: Point = (13.2, 8.6)  # the radii of the oval on which the hands stand
    boneyard: Point = (-13.5, -8.5)
    second_boneyard: Point = (13.5, -9.0)  # for the tiles that find no room in the first
    most_backs: int = 24  # the rest of a large boneyard lies outside the picture
    most_in_a_row: int = 7  # of a hand that is turned up


@dataclass(frozen=True)
class FilmedRound:
    """The plan of one round, from the shuffle to the hands on the table."""

    beats: list[Beat]
    hands: list[list[Pips]]  # as they were left, by seat
    laid_against: dict[Pips, Pips] = field(default_factory=dict)  # by the pips of each play but the opening
    false_passer: int | None = None


class SeatedTable:
    """The tiles are dealt, and each action adds a beat. `company` is the seed of the players' looks and places."""

    def __init__(self, rng: Generator, deal: Deal, company: int, furnishing: Furnishing) -> None:
        self._rng, self._deal, self._furnishing = rng, deal, furnishing
        highest = deal.trains.highest if deal.trains else 6
        self.stock = shuffled(rng, highest)
        self.hands = [[self.stock.pop() for _ in range(deal.size)] for _ in range(deal.players)]
        self.backs = self._lay_the_boneyard()
        looks = np.random.default_rng([company, 9])
        self._players = [Player.random(looks, self.bearing(seat)) for seat in range(deal.players)]
        self.markers: tuple[Point, ...] = ()
        self.laid_against: dict[Pips, Pips] = {}
        self._passes: list[Truth] = []  # since the last beat
        self._shown: dict[int, list[Piece]] = {}  # the hands that are turned up
        heap = scatter(rng, shuffled(rng), MIDDLE, radius=5, posture=Posture.DOWN)
        self._beats = [Beat("shuffle", tuple(heap), MIDDLE)]
        self.add_beat("deal", (), MIDDLE, seat=0)

    def bearing(self, seat: int) -> float:
        return bearing_of_seat(seat, self._deal.players, self._deal.is_to_the_left)

    def play(self, seat: int, line: Sequence[Piece], piece: Piece, against: Piece) -> None:
        """The player lays this piece, which the `line` already has."""
        self.hands[seat] = [tile for tile in self.hands[seat] if sorted(tile) != sorted(piece.pips)]
        self.laid_against[piece.pips] = against.pips
        self.add_beat("play", line, (piece.x, piece.y), seat, Truth("play", piece.pips, seat=seat))

    def foul(self, seat: int, tile: Pips, piece: Piece, with_it: Sequence[Piece], without_it: Sequence[Piece]) -> None:
        """The player lays this tile where it does not fit, as that piece of the line, and takes it back."""
        place = (piece.x, piece.y)
        self.hands[seat].remove(tile)
        self.add_beat("foul", with_it, place, seat, Truth("play", tile, is_legal=False, seat=seat))
        self.hands[seat].append(tile)
        self.add_beat("take-back", without_it, place, seat, Truth("removed", tile, seat=seat))

    def draw(self, seat: int, line: Sequence[Piece]) -> None:
        self.hands[seat].append(self.stock.pop())
        back = self.backs.pop()
        self.add_beat("draw", line, (back.x, back.y), seat, Truth("draw", seat=seat))

    def let_pass(self, seat: int) -> None:
        self._passes.append(Truth("pass", seat=seat))

    def ended(self, line: Sequence[Piece]) -> FilmedRound:
        """The whole round, once the hands are turned up."""
        rng = self._rng
        self._passes = []  # nothing shows those that end a round
        for seat in rng.permutation(self._deal.players).tolist():
            if self.hands[seat]:
                angle = self.bearing(seat) + rng.normal(0, 0.12)
                gap = rng.choice([0.03, 0.15, 0.35])
                per_row = self._furnishing.most_in_a_row
                self._shown[seat] = block(rng, self.hands[seat], self._place(seat), angle, per_row, gap)
                self.add_beat("turn-up", line, self._place(seat), seat)
        pause = replace(self._beats[-1], name="pause", reach=None)
        return FilmedRound(self._beats + [pause] * _PAUSE_BEATS, self.hands, self.laid_against)

    def add_beat(self, name: str, line: Sequence[Piece], reach: Point, seat: int, *truths: Truth) -> None:
        """Adds the table as it now is, with this seat's arm going to `reach`."""
        rng = self._gestures
        seats = range(self._deal.players)
        hands = [piece for each in seats for piece in self._hand_as_it_shows(each)]
        arm = self._players[seat].arm(rng)
        beat = Beat(name, (*line, *hands, *self.backs), reach, markers=self.markers, arm=arm)
        if truths:
            beat = replace(beat, truths=(*self._passes, *truths))
            self._passes = []
        if rng.random() < _TWO_ARMS:
            # To their own tiles, or part of the way to the line.
            other = int(rng.choice([each for each in seats if each != seat]))
            x, y = (np.array(self._place(other)) * rng.choice([1.0, 0.6])).tolist()
            beat = replace(beat, second_arm=(self._players[other].arm(rng), (x, y)))
        self._beats.append(beat)

    def _lay_the_boneyard(self) -> list[Piece]:
        places = self._furnishing
        in_view = self.stock[: places.most_backs]
        backs = scatter(self._rng, in_view[:_IN_THE_FIRST_BONEYARD], places.boneyard, radius=2.4, posture=Posture.DOWN)
        (self._gestures,) = self._rng.spawn(1)  # apart, so that how the arms move does not change the game
        if left_over := in_view[len(backs) :]:
            rows = block(self._gestures, left_over, places.second_boneyard, math.pi / 2, per_row=6, gap=0.1)
            backs += [replace(piece, posture=Posture.DOWN) for piece in rows]
        return backs

    def _place(self, seat: int) -> Point:
        return on_an_oval(self.bearing(seat), self._furnishing.seats)

    def _hand_as_it_shows(self, seat: int) -> list[Piece]:
        if seat in self._shown:
            return self._shown[seat]
        hand = self.hands[seat]
        posture = Posture.STANDING if len(hand) <= 5 else Posture.UPRIGHT
        same_in_every_beat = np.random.default_rng(seat)
        facing = self.bearing(seat) - math.pi / 2
        return standing_row(same_in_every_beat, hand, self._place(seat), facing, gap=0.1, posture=posture)
