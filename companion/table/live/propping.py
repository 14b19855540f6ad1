"""Whether a phone is well propped: where the table is, which seats are in view, and how large a far tile would be."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from companion.game.choices import Direction
from companion.game.seating import Setup
from companion.table.pictures import Point
from vision.arrays import Floats
from vision.geometry import is_inside, narrowest
from vision.reading import Reading, points
from vision.table.edge import table_edge
from vision.table.plane import outlines_of
from vision.table.viewpoint import Viewpoint, viewpoint_of
from vision.tracking.sight import Sight

_TO_A_HAND = 9.5  # tile widths from the middle, where a hand lies that just clears a long line
_LEAST_FAR_HALF, _LEAST_CROWDED_FAR_HALF = 18, 24  # pixels: half as much again as the reader's very least
_RIM = 0.03  # of the picture's sides; a table that comes this near runs on beyond the picture
_INSIDE_THE_EDGE = 0.85  # of the way from the middle to the edge, at which a seat is marked
_STEPS = np.linspace(0, 1.5, 150)  # along a line from the middle, in long sides of the picture


@dataclass(frozen=True)
class SeatPlace:
    seat: int
    at: Point  # in the picture
    is_in_view: bool | None  # None while neither the table's edge nor a tile's size can tell


@dataclass(frozen=True)
class Propping:
    size: tuple[int, int]  # of the picture
    edge: tuple[Point, ...]  # of the table; empty if it was not found
    seats: tuple[SeatPlace, ...]
    is_far_tile_legible: bool | None  # None while no tile lies face up


@lru_cache(maxsize=1)  # a view is made for each new haze, and most have the same sight
def propping(sight: Sight, setup: Setup, nearest: int) -> Propping:
    """`nearest` is the seat at which the phone stands. The others are taken to be evenly spaced."""
    reading = sight.reading
    size = np.array(reading.size, float)
    shares = table_edge(sight.snapshot.image)
    edge = None if shares is None else shares * size
    viewpoint = _viewpoint(reading)
    middle = size / 2 if edge is None else (edge.min(0) + edge.max(0)) / 2
    clockwise = 1 if setup.rules.direction == Direction.LEFT else -1
    seats = []
    for place, seat in enumerate(setup.order):
        turns = (place - setup.order.index(nearest)) / len(setup.order)
        bearing = math.pi / 2 + clockwise * math.tau * turns
        seats.append(SeatPlace(seat, *_seat_towards(bearing, middle, size, edge, viewpoint)))
    is_legible = None
    if viewpoint:
        far_side, _is_in_view = _seat_towards(-math.pi / 2, middle, size, edge, viewpoint)
        least = _LEAST_CROWDED_FAR_HALF if setup.rules.highest > 6 else _LEAST_FAR_HALF
        is_legible = bool(narrowest(viewpoint.tiles_at(np.array(far_side))) >= least)
    return Propping(reading.size, () if edge is None else points(edge), tuple(seats), is_legible)


def _viewpoint(reading: Reading) -> Viewpoint | None:
    flat = [tile for tile in reading.tiles if not tile.is_standing]
    return viewpoint_of(outlines_of(flat), reading.size) if flat else None


def _seat_towards(
    bearing: float, middle: Floats, size: Floats, edge: Floats | None, viewpoint: Viewpoint | None
) -> tuple[Point, bool | None]:
    """Where to mark the hand of a player who sits in this direction, and whether that hand would be in view."""
    way = np.array([math.cos(bearing), math.sin(bearing)])
    along = middle + _STEPS[:, None] * size.max() * way  # steps x 2
    is_in_the_picture = _is_clear_of_the_rim(along, size)
    is_on_the_table = is_in_the_picture if edge is None else _is_within(along, edge)
    last = max(0, int((is_in_the_picture & is_on_the_table).argmin()) - 1)
    x, y = along[round(last * _INSIDE_THE_EDGE)].tolist()
    if is_in_the_picture[last + 1]:
        return (x, y), True  # the table ends before the picture does
    if viewpoint is None:
        return (x, y), None
    hand = viewpoint.in_picture(viewpoint.on_table(middle[None]) + _TO_A_HAND * way)
    return (x, y), bool(_is_clear_of_the_rim(hand, size).all())


def _is_clear_of_the_rim(places: Floats, size: Floats) -> Floats:
    return np.asarray((np.abs(places / size - 0.5) < 0.5 - _RIM).all(-1))


def _is_within(places: Floats, edge: Floats) -> Floats:
    """Whether each place is inside a convex outline, whichever way round its corners run."""
    return np.asarray(is_inside(places, edge) | is_inside(places, edge[::-1]))
