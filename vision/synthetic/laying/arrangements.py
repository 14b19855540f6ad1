"""Ways in which tiles lie when they are not in the line."""

import math
from collections.abc import Sequence

from numpy.random import Generator

from vision.synthetic.rendering.pieces import Piece, Pips, Point, Posture, heading

_TRIES = 30  # to find room for a scattered tile


def bearing_of_seat(seat: int, seats: int, is_to_the_left: bool = True) -> float:
    """The direction of a seat from the table's middle. Seat 0 is nearest the camera."""
    from_the_first = math.tau * seat / seats
    return math.pi / 2 + (from_the_first if is_to_the_left else -from_the_first)


def on_an_oval(bearing: float, radii: Point) -> Point:
    """The point in this direction on an oval about the table's middle."""
    x, y = (heading(bearing) * radii).tolist()
    return (x, y)


def block(
    rng: Generator, tiles: Sequence[Pips], at: Point, angle: float, per_row: int, gap: float, length: float = 2.0
) -> list[Piece]:
    """Rows of tiles side by side; `angle` is the heading of each tile."""
    rows = math.ceil(len(tiles) / per_row)
    columns = min(per_row, len(tiles))
    # Tiles that are packed tightly keep each other straight.
    slip = 0.005 + gap * 0.1
    if rows == 1:
        slip += 0.05
    wobble = min(0.06, 0.003 + gap * 0.1)
    pieces = []
    for index, pips in enumerate(tiles):
        row, column = divmod(index, per_row)
        along = (row - (rows - 1) / 2) * (length + gap) + rng.normal(0, slip)
        across = (column - (columns - 1) / 2) * (1 + gap)
        x, y = (at + heading(angle) * along + heading(angle + math.pi / 2) * across).tolist()
        either_way_round = math.pi * int(rng.integers(2))
        turn = either_way_round + rng.normal(0, wobble)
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
    curve = 0.0 if lean else rng.uniform(0, 0.16)  # radians from one tile to the next
    wobble = 0.005 if lean else 0.02 + gap * 0.15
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
        for _ in range(_TRIES):
            direction = heading(rng.uniform(0, math.tau))
            share_of_the_radius = rng.random() ** 0.6  # a little denser in the middle
            x, y = (at + direction * radius * share_of_the_radius).tolist()
            piece = Piece(pips, x, y, rng.uniform(0, math.tau), posture)
            if piece.is_clear_of([*avoid, *pieces], clearance):
                pieces.append(piece)
                break
    return pieces
