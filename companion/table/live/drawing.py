"""The line as a front is to draw it."""

import math
from collections.abc import Iterator, Mapping

from companion.game.rounds.tableau import Tableau
from companion.table.pictures import DrawnTile, Tone
from vision.geometry import axes
from vision.reading import SeenTile
from vision.table.plane import on_table

_IN_A_ROW = 5
_COLUMN_STEP, _ROW_STEP = 2.1, 1.3  # tile widths


def as_it_lies(tableau: Tableau, seen: Mapping[int, SeenTile], tones: Mapping[int, Tone]) -> tuple[DrawnTile, ...]:
    """The line as from straight above; or in rows, while the camera has not seen where every tile is."""
    if any(placed.event not in seen for placed in tableau.placed):
        return tuple(_in_rows(tableau, tones))
    outlines = on_table([seen[placed.event] for placed in tableau.placed])  # (tiles, corners, 2)
    middles = outlines.mean(1).round(1).tolist()
    directions = axes(outlines)[0].tolist()
    return tuple(
        DrawnTile(placed.pips, (x, y), round(math.atan2(down, right), 2), tones.get(placed.event, Tone.PLAIN))
        for placed, (x, y), (right, down) in zip(tableau.placed, middles, directions, strict=True)
    )


def _in_rows(tableau: Tableau, tones: Mapping[int, Tone]) -> Iterator[DrawnTile]:
    """Every second row runs back, so that the line stays in one piece."""
    for place, (placed, pips) in enumerate(tableau.end_to_end()):
        row, column = divmod(place, _IN_A_ROW)
        angle = 0.0
        if row % 2:
            column = _IN_A_ROW - 1 - column
            angle = math.pi
        yield DrawnTile(pips, (_COLUMN_STEP * column, _ROW_STEP * row), angle, tones.get(placed.event, Tone.PLAIN))
