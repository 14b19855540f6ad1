"""Where a label can stand on a photo without covering a tile."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats

_GAP = 2  # pixels


def free_place(
    beside: Floats, size: tuple[float, float], taken: Sequence[Floats], room: Sequence[float]
) -> tuple[float, float] | None:
    """The lowest corner of a label of that size, on the first free side of a box; None if every side is taken.

    A box, like the room, is its least x and y, and then its greatest.
    """
    left, bottom, right, top = beside.tolist()
    width, height = size
    least_x, least_y, room_right, room_top = room
    most_x = room_right - width
    most_y = room_top - height
    centred_x = min(max((left + right - width) / 2, least_x), most_x)
    centred_y = min(max((bottom + top - height) / 2, least_y), most_y)
    above = (centred_x, top + _GAP)
    below = (centred_x, bottom - height - _GAP)
    after = (right + _GAP, centred_y)
    before = (left - width - _GAP, centred_y)
    boxes = np.array(taken).reshape(-1, 4)
    for x, y in (above, below, after, before):
        is_inside = least_x <= x <= most_x and least_y <= y <= most_y
        if is_inside and not _meets_any(boxes, (x, y), (x + width, y + height)):
            return (x, y)
    return None


def _meets_any(boxes: Floats, lowest: tuple[float, float], highest: tuple[float, float]) -> bool:
    """Whether the box between two corners overlaps one of `boxes`, which are (n, 4)."""
    start_before_its_end = (boxes[:, :2] < highest).all(1)
    end_after_its_start = (boxes[:, 2:] > lowest).all(1)
    return bool((start_before_its_end & end_after_its_start).any())
