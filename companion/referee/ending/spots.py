"""Of the places at which a tile may have been missed, those that could change a score."""

from collections.abc import Sequence

import numpy as np

from companion.referee.ending.groups import Division
from companion.referee.ending.tabletop import Tabletop
from vision.reading import Doubt, DoubtKind

# Tile widths from a doubtful place to the nearest half of a tile, to another such place, or to a player's place.
BESIDE_THE_LINE, _IN_A_HAND, _NEAR_A_HAND, _COMPANY, _AT_A_PLACE = 2.6, 1.8, 3.5, 3.5, 4.5
_ELSEWHERE = 0.04  # the odds factor of a missed tile that lies near no hand and at no place

Spot = tuple[Doubt, int | None]  # with its place, as a `Sitting` counts them; None for the line


def spots_that_matter(table: Tabletop, division: Division, open_places: Sequence[complex]) -> tuple[Spot, ...]:
    """`open_places` are those with no hand at which there may yet be one."""
    doubts = {table.at(doubt.at): doubt for doubt in table.reading.doubts if doubt.at}
    from_hands = {place: [table.distance(place, hand) for hand in division.hands] for place in doubts}
    afar = [place for place in doubts if min(from_hands[place], default=np.inf) > _NEAR_A_HAND]
    spots: list[Spot] = []
    for place, doubt in doubts.items():
        nearest = int(np.argmin(from_hands[place])) if division.hands else None
        distance = min(from_hands[place], default=np.inf)
        # A boneyard's backs raise several doubts that lie together, and lead away from the hands.
        is_of_a_heap = any(0 < abs(other - place) < _COMPANY for other in afar)
        is_likely_anywhere = doubt.kind is not DoubtKind.CUT_OFF and _ELSEWHERE * doubt.chance > 1 - doubt.chance
        if table.distance(place, division.line) < min(BESIDE_THE_LINE, distance):
            spots.append((doubt, None))
        elif distance < _IN_A_HAND:
            spots.append((doubt, nearest))
        elif any(abs(other - place) < _AT_A_PLACE for other in open_places):
            spots.append((doubt, len(division.hands)))
        elif not is_of_a_heap and (distance < _NEAR_A_HAND or is_likely_anywhere):
            spots.append((doubt, nearest))
    return tuple(spots)
