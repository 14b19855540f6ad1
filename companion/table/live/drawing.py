"""The line as a front is to draw it."""

import math
from collections.abc import Mapping

from companion.game.rounds.tableau import Tableau
from companion.table.pictures import DrawnTile, Tone
from vision.geometry import axes
from vision.reading import SeenTile
from vision.table.plane import on_table

_IN_A_ROW = 5


def as_it_lies(table: Tableau, seen: Mapping[int, SeenTile], tones: Mapping[int, Tone]) -> tuple[DrawnTile, ...]:
    """As from straight above; or in rows, while the camera has not seen where every tile is."""
    if any(placed.event not in seen for placed in table.placed):
        rows = ((placed, pips, *divmod(place, _IN_A_ROW)) for place, (placed, pips) in enumerate(table.end_to_end()))
        return tuple(
            DrawnTile(
                pips,
                (2.1 * (_IN_A_ROW - 1 - column if row % 2 else column), 1.3 * row),
                math.pi * (row % 2),
                tones.get(placed.event, Tone.PLAIN),
            )
            for placed, pips, row, column in rows
        )
    outlines = on_table([seen[placed.event] for placed in table.placed])
    places = zip(table.placed, outlines.mean(1).round(1).tolist(), axes(outlines)[0].tolist(), strict=True)
    return tuple(
        DrawnTile(placed.pips, (x, y), round(math.atan2(down, right), 2), tones.get(placed.event, Tone.PLAIN))
        for placed, (x, y), (right, down) in places
    )
