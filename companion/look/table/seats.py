"""Who sits on which side of a drawn table; and, where chairs are to be tapped, the room of each on a grid."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

COLUMNS = 60  # of the grid


class Ring(NamedTuple):
    """How many sit at each side."""

    near: int
    left: int
    far: int
    right: int


class Furnishing(StrEnum):
    """What a table is drawn for, which decides how its room is shared out."""

    NAMES = "names"
    HANDS = "hands"  # the chairs take all the room
    LINE = "line"  # the middle does


class Form(StrEnum):
    """How a chair sets out what it shows."""

    NARROW = "narrow"  # everything under the badge
    HALF = "half"  # words beside the badge, and tiles under them
    WIDE = "wide"  # words beside the badge, and tiles beside them


@dataclass(frozen=True)
class Spot:
    """A part of the grid. Rows count from the far end and columns from the left, and each range leaves out its end."""

    rows: tuple[int, int]
    columns: tuple[int, int]
    form: Form = Form.NARROW


@dataclass(frozen=True)
class SeatingPlan:
    """The first and the last row are as tall as their chairs, and those between share the height that is left."""

    furnishing: Furnishing
    chairs: tuple[Spot, ...]  # in the order of turns, from the near end
    middle: Spot
    rows: int


_RINGS = {
    0: Ring(0, 0, 0, 0), 1: Ring(1, 0, 0, 0), 2: Ring(1, 0, 1, 0), 3: Ring(1, 1, 0, 1), 4: Ring(1, 1, 1, 1),
    5: Ring(1, 1, 2, 1), 6: Ring(2, 1, 2, 1), 7: Ring(2, 1, 3, 1), 8: Ring(3, 1, 3, 1),
}  # fmt: skip
_LONG_RINGS = {7: Ring(1, 2, 2, 2), 8: Ring(2, 2, 2, 2)}  # three hands do not fit abreast
# In columns: the width of a chair at a side, and the most of one at an end.
_WIDTHS = {Furnishing.NAMES: (19, 20), Furnishing.HANDS: (29, 54), Furnishing.LINE: (13, 30)}


def ring(count: int) -> Ring:
    return _RINGS[count]


def seating_plan(count: int, furnishing: Furnishing, is_clockwise: bool) -> SeatingPlan:
    is_long = furnishing is Furnishing.HANDS and count in _LONG_RINGS
    near, left, far, right = _LONG_RINGS[count] if is_long else ring(count)
    side_width, end_width = _WIDTHS[furnishing]
    near_row = 1 + max(1, left)

    def at_an_end(row: int, sitting: int) -> list[Spot]:
        width = min(end_width, COLUMNS // max(1, sitting))
        first = (COLUMNS - sitting * width) // 2
        return [_spot(row, first + place * width, width) for place in range(sitting)]

    near_chairs = at_an_end(near_row, near)
    # The first sits at the left of the near end, so that the others there close the circle.
    clockwise = [
        *near_chairs[:1],
        *(_spot(row, 0, side_width) for row in range(left, 0, -1)),
        *at_an_end(0, far),
        *(_spot(row, COLUMNS - side_width, side_width) for row in range(1, right + 1)),
        *near_chairs[:0:-1],
    ]
    margin = side_width if left else 0
    middle = Spot((1, near_row), (margin, COLUMNS - margin))
    return SeatingPlan(
        furnishing, tuple(clockwise if is_clockwise else map(_mirrored, clockwise)), middle, near_row + 1
    )


def _spot(row: int, left: int, width: int) -> Spot:
    form = Form.NARROW if 3 * width <= COLUMNS else Form.HALF if 2 * width <= COLUMNS else Form.WIDE
    return Spot((row, row + 1), (left, left + width), form)


def _mirrored(spot: Spot) -> Spot:
    left, right = spot.columns
    return replace(spot, columns=(COLUMNS - right, COLUMNS - left))
