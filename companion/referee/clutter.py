"""Doubts that cannot be about a hand: the boneyard's backs, print on the cloth, a lamp in the table's polish."""

import math
import statistics
from collections.abc import Collection, Sequence
from dataclasses import replace

from vision.reading import Point, Reading

# Tile widths.
_SAME_PLACE = 1.0
_APART_FROM_HANDS = 5.0  # even the widest glare, this far off, hides no neighbour of a tile that shows


class Clutter:
    """The places that were in doubt while the round was still being played."""

    def __init__(self) -> None:
        self._places: list[Point] = []
        self._noted_before_the_last_play = 0  # so many of the places

    def note_a_play(self) -> None:
        """The round goes on, so no place that was in doubt until now can be a hand that was turned up."""
        self._noted_before_the_last_play = len(self._places)

    def note(self, reading: Reading, line: Collection[int]) -> None:
        """Remembers the places that are in doubt, outside the `line`."""
        tile_width = _tile_width(reading)
        if not tile_width:
            return
        places = [doubt.at for doubt in reading.doubts if doubt.at]
        places += [reading.tiles[index].center for index in _unsure_loose_tiles(reading, line)]
        for place in places:
            if not _is_near(place, self._places, _SAME_PLACE * tile_width / 2):
                self._places.append(place)

    def cleared(self, reading: Reading, line: Collection[int], due: int | None) -> tuple[Reading, list[int]]:
        """The reading without clutter, and the line's indexes in it. `due` is the number of tiles left in the hands.

        A whole hand that is taken for clutter leaves one seat too many empty, so it cannot pass unnoticed.
        """
        tile_width = _tile_width(reading)
        held = [tile.center for index, tile in enumerate(reading.tiles) if index not in line and tile.sure]
        old_places = self._places[: self._noted_before_the_last_play]

        def is_clutter(place: Point) -> bool:
            if len(held) == due:  # no tile is missing, so there is none that a doubt could hide
                return True
            is_by_a_hand = _is_near(place, held, _APART_FROM_HANDS * tile_width)
            return not is_by_a_hand and _is_near(place, old_places, _SAME_PLACE * tile_width)

        dropped = {index for index in _unsure_loose_tiles(reading, line) if is_clutter(reading.tiles[index].center)}
        kept = [index for index in range(len(reading.tiles)) if index not in dropped]
        trimmed = reading.only(kept)
        about_tiles = tuple(doubt for doubt in trimmed.doubts if not doubt.at)
        about_places = tuple(doubt for doubt in reading.doubts if doubt.at and not is_clutter(doubt.at))
        return replace(trimmed, doubts=about_tiles + about_places), [kept.index(index) for index in line]


def _unsure_loose_tiles(reading: Reading, line: Collection[int]) -> list[int]:
    unsure = (index for index, tile in enumerate(reading.tiles) if not tile.sure and not tile.is_standing)
    return [index for index in unsure if index not in line]


def _tile_width(reading: Reading) -> float:
    """The usual width of a tile in pixels, or 0 in a picture that has none."""
    return statistics.median(tile.half for tile in reading.tiles) if reading.tiles else 0.0


def _is_near(place: Point, others: Sequence[Point], reach: float) -> bool:
    return any(math.dist(place, other) < reach for other in others)
