"""Tables at the end of a round: the line in the middle, and each leftover hand before its player."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.synthetic.laying.arrangements import block, scatter
from vision.synthetic.laying.lines import Habits, random_line
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Pips, Posture, full_set, heading

_SEATS = np.array([11.5, 7.6])


@dataclass(frozen=True)
class EndedRound:
    line: list[Piece]
    hands: list[list[Piece]]  # by seat; seat 0 is nearest the camera, and a player who went out has none
    boneyard: list[Piece]

    @property
    def pieces(self) -> list[Piece]:
        return [*self.line, *(piece for hand in self.hands for piece in hand), *self.boneyard]


def ending_camera(tilt: float = 12.0) -> Pinhole:
    return Pinhole(1600, 1200, 48, tilt, distance=45)


def seat_camera(place: int, places: int, width: int = 1600) -> Pinhole:
    """Held by a player who stays seated, so many places to the left of the first."""
    return Pinhole(width, width * 3 // 4, width / 38, 48, 360 * place / places, distance=30)


def shuffled(rng: Generator, highest: int = 6) -> list[Pips]:
    tiles = full_set(highest)
    return [tiles[index] for index in rng.permutation(len(tiles))]


def random_ending(
    seed: int, players: int, *, is_to_the_left: bool = True, is_all_dealt: bool = False, went_out: int | None = None
) -> EndedRound:
    rng = np.random.default_rng([seed, 2])
    stock = shuffled(rng)
    habits = Habits(gap=rng.uniform(0.03, 0.22), wobble=rng.uniform(1, 3), reach=(6.5, 3.2))
    line = random_line(rng, stock, int(rng.integers(17, 21) if is_all_dealt else rng.integers(7, 15)), habits).pieces
    out = int(rng.integers(players)) if rng.random() < 0.85 else None
    out = out if went_out is None else went_out
    holders = [seat for seat in range(players) if seat != out]
    sizes = {seat: min(int(rng.integers(1, 6)), len(stock) // len(holders)) for seat in holders}
    if is_all_dealt:
        sizes = {seat: len(stock[place :: len(holders)]) for place, seat in enumerate(holders)}
    hands: list[list[Piece]] = [[] for _ in range(players)]
    for seat in holders:
        bearing = math.pi / 2 + (1 if is_to_the_left else -1) * math.tau * seat / players + rng.normal(0, 0.07)
        tiles = [stock.pop() for _ in range(sizes[seat])]
        hands[seat] = _hand(rng, tiles, bearing, [*line, *(piece for hand in hands for piece in hand)])
    taken = [*line, *(piece for hand in hands for piece in hand)]
    return EndedRound(line, hands, scatter(rng, stock[:6], (-11.5, -8), 2.2, taken, Posture.DOWN, 0.2))


def _hand(rng: Generator, tiles: list[Pips], bearing: float, taken: list[Piece]) -> list[Piece]:
    x, y = (heading(bearing) * _SEATS).tolist()
    if rng.random() < 0.3:
        loose = scatter(rng, tiles, (x, y), 0.45 * len(tiles), taken)
        if len(loose) == len(tiles) and all(piece.is_clear_of(taken, 1.0) for piece in loose):
            return loose
    return block(rng, tiles, (x, y), bearing + rng.normal(0, 0.15), 6, rng.choice([0.02, 0.15, 0.4]))


def with_mismatch(line: list[Piece]) -> list[Piece]:
    """The same line with one tile turned round, as near an end as makes it wrong."""
    index = next(index for index in reversed(range(len(line))) if len(set(line[index].pips)) == 2)
    return [
        replace(piece, angle=piece.angle + math.pi) if place == index else piece for place, piece in enumerate(line)
    ]
