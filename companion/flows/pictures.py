"""A picture as a front is to show it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.game.table import Table
from vision.arrays import Image
from vision.geometry import axes
from vision.reading import Point, Reading, SeenTile
from vision.table.masking import masked
from vision.table.plane import on_table

_IN_A_ROW = 5


class Tone(StrEnum):
    GOOD = "good"
    DOUBT = "doubt"
    FAULT = "fault"
    PLAIN = "plain"


@dataclass(frozen=True)
class Outline:
    points: Sequence[Point]
    tone: Tone | int  # or the seat whose colour it takes
    label: str = ""
    is_caption: bool = False  # only the label, beside the points
    is_ring: bool = False


@dataclass(frozen=True)
class Picture:
    image: Image
    size: tuple[int, int]  # to which the outlines refer
    outlines: Sequence[Outline] = ()


@dataclass(frozen=True)
class Lying:
    """A tile of the line, to be drawn."""

    pips: tuple[int, int]
    at: Point  # its middle, in tile widths
    angle: float  # from its first half to its second
    tone: Tone


def as_it_lies(table: Table, seen: Mapping[int, SeenTile], tones: Mapping[int, Tone]) -> tuple[Lying, ...]:
    """As from straight above; or in rows, while the camera has not seen where every tile is."""
    if any(placed.event not in seen for placed in table.placed):
        rows = ((placed, pips, *divmod(place, _IN_A_ROW)) for place, (placed, pips) in enumerate(table.end_to_end()))
        return tuple(
            Lying(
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
        Lying(placed.pips, (x, y), round(math.atan2(down, right), 2), tones.get(placed.event, Tone.PLAIN))
        for placed, (x, y), (right, down) in places
    )


def line_only(image: Image, reading: Reading, line: Sequence[int], *, for_aiming: bool = False) -> Image:
    outlines = [tile.outline * image.shape[1] / reading.size[0] for tile in reading.tiles]
    others = [outline for index, outline in enumerate(outlines) if index not in line]
    return masked(image, [outlines[index] for index in line], others, for_aiming=for_aiming)
