"""Invents layouts for ten pips and more. Makers disagree on those, so the counter must count, and not recognise."""

import math

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.painting.noise import one_of

_LONGEST_ROW = 5


def invented_layout(rng: Generator, pips: int) -> Floats:
    """Where each pip lies on its half, from -1 to 1 both ways: pips x 2."""
    inventors = (_block_and_a_short_row, _rows, _grid_with_holes, _rings)
    invent = inventors[rng.choice(len(inventors), p=(0.3, 0.4, 0.23, 0.07))]
    spots = invent(rng, pips)
    is_crosswise = rng.random() < 0.5
    return spots[:, ::-1] if is_crosswise else spots


def _block_and_a_short_row(rng: Generator, pips: int) -> Floats:
    length = int(rng.choice([3, 4, 4, 4, 5])) if pips <= 15 else int(rng.choice([4, 5]))
    full_rows, left_over = divmod(pips, length)
    counts = [length] * full_rows
    if left_over:
        place = 0 if rng.random() < 0.7 else int(rng.integers(full_rows + 1))
        counts.insert(place, left_over)
    return _laid_in_rows(rng, counts)


def _rows(rng: Generator, pips: int) -> Floats:
    while True:
        rows = rng.choice([3, 4, 5], p=(0.35, 0.45, 0.2))
        counts = rng.integers(1, _LONGEST_ROW + 1, rows).tolist()
        is_symmetric = counts == counts[::-1]
        if sum(counts) == pips and (is_symmetric or rng.random() < 0.15):
            return _laid_in_rows(rng, counts)


def _laid_in_rows(rng: Generator, counts: list[int]) -> Floats:
    """A short row keeps the pitch of the longest, or is spread out towards its full width."""
    spread = rng.choice([0, 1, rng.random()])
    spots = []
    for across, count in zip(np.linspace(-1, 1, len(counts)), counts, strict=True):
        at_the_same_pitch = (count - 1) / (max(counts) - 1)
        reach = at_the_same_pitch + (1 - at_the_same_pitch) * spread if count > 1 else 0
        spots += [(along, across) for along in np.linspace(-reach, reach, count)]
    return np.array(spots)


def _grid_with_holes(rng: Generator, pips: int) -> Floats:
    grids = [(columns, rows) for columns, rows in ((4, 3), (5, 3), (4, 4), (5, 4)) if 0 <= columns * rows - pips <= 6]
    columns, rows = one_of(rng, grids)
    grid = np.array([(x, y) for x in np.linspace(-1, 1, columns) for y in np.linspace(-1, 1, rows)])
    # Makers keep the corners, and leave out the middle first.
    outwardness = np.linalg.norm(grid, axis=1) + rng.normal(0, 0.3, len(grid))
    return np.asarray(grid[np.argsort(-outwardness)[:pips]])


def _rings(rng: Generator, pips: int) -> Floats:
    inner = int(rng.integers(max(1, pips - 12), pips - 7))
    inner_radius = 0.0 if inner == 1 else 0.25 + 0.05 * inner
    return np.vstack([_ring(rng, pips - inner, 1.1), _ring(rng, inner, inner_radius)])


def _ring(rng: Generator, count: int, radius: float) -> Floats:
    angles = rng.uniform(0, math.tau) + np.arange(count) * math.tau / count
    return np.asarray(radius * np.column_stack([np.cos(angles), np.sin(angles)]))
