"""A picture as a front is to show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from vision.arrays import Image
from vision.reading import Point, Reading
from vision.table.masking import masked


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


def line_only(image: Image, reading: Reading, line: Sequence[int], *, for_aiming: bool = False) -> Image:
    outlines = [tile.outline * image.shape[1] / reading.size[0] for tile in reading.tiles]
    others = [outline for index, outline in enumerate(outlines) if index not in line]
    return masked(image, [outlines[index] for index in line], others, for_aiming=for_aiming)
