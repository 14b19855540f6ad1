"""Where a label can stand on a photo without covering a tile."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats

_GAP = 2  # pixels


def free_place(
    beside: Floats, size: tuple[float, float], taken: Sequence[Floats], room: Sequence[float]
) -> tuple[float, float] | None:
    """Its lowest corner; None if every side is taken. Boxes are their least x and y, and then their greatest."""
    (left, bottom, right, top), (width, height) = beside.tolist(), size
    across = min(max((left + right - width) / 2, room[0]), room[2] - width)
    level = min(max((bottom + top - height) / 2, room[1]), room[3] - height)
    boxes = np.array(taken).reshape(-1, 4)
    sides = (
        (across, top + _GAP),
        (across, bottom - height - _GAP),
        (right + _GAP, level),
        (left - width - _GAP, level),
    )
    for x, y in sides:
        is_inside = room[0] <= x <= room[2] - width and room[1] <= y <= room[3] - height
        covered = (boxes[:, :2] < (x + width, y + height)).all(1) & (boxes[:, 2:] > (x, y)).all(1)
        if is_inside and not covered.any():
            return (x, y)
    return None
