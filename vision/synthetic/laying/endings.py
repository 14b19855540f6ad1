"""Tables at the end of a round: the line in the middle, and each leftover hand before its player."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.synthetic.laying.arrangements import bearing_of_seat, block, on_an_oval, scatter
from vision.synthetic.laying.lines import Habits, random_line
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Pips, Posture, full_set

_SEATS = (11.5, 7.6)  # the radii of the oval on which the hands lie
_BONEYARD = (-11.5, -8)


@dataclass(frozen=True)
class EndedRound:
    """The tiles on a table once the hands are turned up."""

    line: list[Piece]
    hands: list[list[Piece]]  # by seat; seat 0 is nearest the camera, and a player who went out has none
    boneyard: list[Piece]

    @property
    def pieces(self) -> list[Piece]:
        return [*self.line, *(piece for hand in self.hands for piece in hand), *self.boneyard]


def ending_camera(tilt: float = 12.0) -> Pinhole:
    """A camera that is held high over the whole table."""
    return Pinhole(1600, 1200, 48, tilt, distance=45)


def seat_camera(place: int, places: int, width: int = 1600) -> Pinhole:
    """The camera of a player who stays seated, so many places to the left of the first."""
    return Pinhole(width, width * 3 // 4, width / 38, tilt=48, yaw=360 * place / places, distance=30)


def shuffled(rng: Generator, highest: int = 6) -> list[Pips]:
    tiles = full_set(highest)
    return [tiles[index] for index in rng.permutation(len(tiles))]


def random_ending(
    seed: int, players: int, *, is_to_the_left: bool = True, is_all_dealt: bool = False, went_out: int | None = None
) -> EndedRound:
    """A round that has ended. Unless the seat that `went_out` is given, it is drawn, and some rounds are blocked."""
    rng = np.random.default_rng([seed, 2])
    stock = shuffled(rng)
    habits = Habits(gap=rng.uniform(0.03, 0.22), wobble=rng.uniform(1, 3), reach=(6.5, 3.2))
    length = rng.integers(17, 21) if is_all_dealt else rng.integers(7, 15)
    line = random_line(rng, stock, int(length), habits).pieces
    out = int(rng.integers(players)) if rng.random() < 0.85 else None
    if went_out is not None:
        out = went_out
    holders = [seat for seat in range(players) if seat != out]
    fair_share = len(stock) // len(holders)
    sizes = {seat: min(int(rng.integers(1, 6)), fair_share) for seat in holders}
    if is_all_dealt:
        sizes = {seat: len(stock[place :: len(holders)]) for place, seat in enumerate(holders)}
    hands: list[list[Piece]] = [[] for _ in range(players)]
    on_the_table = list(line)
    for seat in holders:
        bearing = bearing_of_seat(seat, players, is_to_the_left) + rng.normal(0, 0.07)
        tiles = [stock.pop() for _ in range(sizes[seat])]
        hands[seat] = _hand(rng, tiles, bearing, avoid=on_the_table)
        on_the_table += hands[seat]
    boneyard = scatter(rng, stock[:6], _BONEYARD, 2.2, on_the_table, Posture.DOWN, clearance=0.2)
    return EndedRound(line, hands, boneyard)


def _hand(rng: Generator, tiles: list[Pips], bearing: float, avoid: list[Piece]) -> list[Piece]:
    """A hand before its player: in a row, or at times tipped out loosely if there is room."""
    at = on_an_oval(bearing, _SEATS)
    if rng.random() < 0.3:
        loose = scatter(rng, tiles, at, 0.45 * len(tiles), avoid)
        if len(loose) == len(tiles) and all(piece.is_clear_of(avoid, 1.0) for piece in loose):
            return loose
    return block(rng, tiles, at, bearing + rng.normal(0, 0.15), per_row=6, gap=rng.choice([0.02, 0.15, 0.4]))


def with_mismatch(line: list[Piece]) -> list[Piece]:
    """The same line with one tile turned round, as near an end as makes it wrong."""
    last_plain = max(index for index, piece in enumerate(line) if not piece.is_double)
    return [piece.turned_round() if index == last_plain else piece for index, piece in enumerate(line)]
