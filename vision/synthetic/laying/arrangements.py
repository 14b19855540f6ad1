"""Ways in which tiles lie when they are not in the line."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from vision.synthetic.rendering.pieces import Piece, Pips, Posture, heading

Point = tuple[float, float]


def block(
    rng: Generator, tiles: Sequence[Pips], at: Point, angle: float, per_row: int, gap: float, length: float = 2.0
) -> list[Piece]:
    """Rows of tiles side by side; `angle` is the heading of each tile."""
    rows, columns = math.ceil(len(tiles) / per_row), min(per_row, len(tiles))
    pieces = []
    for index, pips in enumerate(tiles):
        row, column = divmod(index, per_row)
        along = (row - (rows - 1) / 2) * (length + gap) + rng.normal(0, 0.005 + gap * 0.1 + 0.05 * (rows == 1))
        across = (column - (columns - 1) / 2) * (1 + gap)
        x, y = (at + heading(angle) * along + heading(angle + math.pi / 2) * across).tolist()
        turn = math.pi * int(rng.integers(2)) + rng.normal(0, min(0.06, 0.003 + gap * 0.1))
        pieces.append(Piece(pips, x, y, angle + turn))
    return pieces


def standing_row(
    rng: Generator,
    tiles: Sequence[Pips],
    at: Point,
    angle: float,
    gap: float = 0.2,
    posture: Posture = Posture.STANDING,
    lean: float = 0.0,
) -> list[Piece]:
    """A hand on edge; one that leans is in a rack, and so is straight. With `angle` 0, its faces look towards +y."""
    curve, wobble = (0.0, 0.005) if lean else (rng.uniform(0, 0.16), 0.02 + gap * 0.15)
    step = (2.08 if posture is Posture.STANDING else 1.04) + gap
    pieces = []
    for index, pips in enumerate(tiles):
        place = index - (len(tiles) - 1) / 2
        x, y = (at + heading(angle + curve * place / 2) * place * step).tolist()
        pieces.append(Piece(pips, x, y, angle + curve * place + rng.normal(0, wobble), posture, lean=lean))
    return pieces


def scatter(
    rng: Generator,
    tiles: Sequence[Pips],
    at: Point,
    radius: float,
    avoid: Sequence[Piece] = (),
    posture: Posture = Posture.UP,
    clearance: float = 0.06,
) -> list[Piece]:
    """Tiles at any angle; one that finds no room is left out."""
    pieces: list[Piece] = []
    for pips in tiles:
        for _ in range(30):
            x, y = (np.array(at) + heading(rng.uniform(0, math.tau)) * radius * rng.random() ** 0.6).tolist()
            piece = Piece(pips, x, y, rng.uniform(0, math.tau), posture)
            if piece.is_clear_of([*avoid, *pieces], clearance):
                pieces.append(piece)
                break
    return pieces
