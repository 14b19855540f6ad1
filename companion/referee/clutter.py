"""Doubts that cannot be about a hand: the boneyard's backs, print on the cloth, a lamp in the table's polish."""

import math
import statistics
from collections.abc import Collection, Sequence
from dataclasses import replace

from vision.reading import Point, Reading

# In halves.
_SAME_PLACE = 1.0
_APART_FROM_HANDS = 5.0  # even the widest glare, this far off, hides no neighbour of a tile that shows


class Clutter:
    """The places that were in doubt while the round was still being played."""

    def __init__(self) -> None:
        self._places: list[Point] = []
        self._in_play = 0  # how many of them were noted before the last play

    def note_a_play(self) -> None:
        self._in_play = len(self._places)

    def note(self, reading: Reading, line: Collection[int]) -> None:
        half = _half(reading)
        places = [doubt.at for doubt in reading.doubts if doubt.at]
        for place in places + [reading.tiles[index].center for index in _unsure(reading, line)]:
            if half and not _is_near(place, self._places, _SAME_PLACE * half / 2):
                self._places.append(place)

    def cleared(self, reading: Reading, line: Collection[int], due: int | None) -> tuple[Reading, list[int]]:
        """The reading without clutter, and the line's indexes in it. `due` is the number of tiles left in the hands.

        A whole hand that is taken for clutter leaves one seat too many empty, so it cannot pass unnoticed.
        """
        half, unsure = _half(reading), _unsure(reading, line)
        held = [tile for index, tile in enumerate(reading.tiles) if index not in line and tile.sure]
        hands, old = [tile.center for tile in held], self._places[: self._in_play]

        def is_clutter(place: Point) -> bool:
            is_apart = not _is_near(place, hands, _APART_FROM_HANDS * half)
            return len(held) == due or (is_apart and _is_near(place, old, _SAME_PLACE * half))

        dropped = {index for index in unsure if is_clutter(reading.tiles[index].center)}
        kept = [index for index in range(len(reading.tiles)) if index not in dropped]
        about_tiles = tuple(doubt for doubt in reading.only(kept).doubts if not doubt.at)
        about_places = tuple(doubt for doubt in reading.doubts if doubt.at and not is_clutter(doubt.at))
        return replace(reading.only(kept), doubts=about_tiles + about_places), [kept.index(index) for index in line]


def _unsure(reading: Reading, line: Collection[int]) -> list[int]:
    return [index for index, tile in enumerate(reading.tiles) if not (index in line or tile.sure or tile.is_standing)]


def _half(reading: Reading) -> float:
    return statistics.median(tile.half for tile in reading.tiles) if reading.tiles else 0.0


def _is_near(place: Point, others: Sequence[Point], reach: float) -> bool:
    return any(math.dist(place, other) < reach for other in others)
