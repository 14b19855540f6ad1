"""Of the places at which a tile may have been missed, those that could change a score."""

import math
from collections.abc import Sequence

from companion.referee.ending.groups import Division
from companion.referee.ending.tabletop import Tabletop
from vision.reading import Doubt, DoubtKind

# Tile widths from a doubtful place.
BESIDE_THE_LINE = 2.6  # to the nearest half of the line
_IN_A_HAND = 1.8  # to the nearest half of a hand
_NEAR_A_HAND = 3.5
_COMPANY = 3.5  # to another doubtful place
_AT_A_PLACE = 4.5  # to a player's place

_ELSEWHERE = 0.04  # the odds factor of a missed tile that lies near no hand and at no place

Spot = tuple[Doubt, int | None]  # with its place, as a `Sitting` counts them; None for the line


def spots_that_matter(tabletop: Tabletop, division: Division, open_places: Sequence[complex]) -> tuple[Spot, ...]:
    """The doubts at which a tile of the line or of a hand may lie.

    `open_places` are the players' places that show no hand, and may yet have one.
    """
    doubts = {tabletop.at(doubt.at): doubt for doubt in tabletop.reading.doubts if doubt.at}
    to_each_hand = {point: [tabletop.distance(point, hand) for hand in division.hands] for point in doubts}
    to_a_hand = {point: min(distances, default=math.inf) for point, distances in to_each_hand.items()}
    far_from_hands = [point for point in doubts if to_a_hand[point] > _NEAR_A_HAND]
    spots: list[Spot] = []
    for point, doubt in doubts.items():
        distance = to_a_hand[point]
        nearest_hand = to_each_hand[point].index(distance) if division.hands else None
        # A boneyard's backs raise several doubts that lie together, and lead away from the hands.
        is_of_a_heap = any(0 < abs(other - point) < _COMPANY for other in far_from_hands)
        is_likely_anywhere = doubt.kind is not DoubtKind.CUT_OFF and _ELSEWHERE * doubt.chance > 1 - doubt.chance
        if tabletop.distance(point, division.line) < min(BESIDE_THE_LINE, distance):
            spots.append((doubt, None))
        elif distance < _IN_A_HAND:
            spots.append((doubt, nearest_hand))
        elif any(abs(place - point) < _AT_A_PLACE for place in open_places):
            first_empty_place = len(division.hands)
            spots.append((doubt, first_empty_place))
        elif not is_of_a_heap and (distance < _NEAR_A_HAND or is_likely_anywhere):
            spots.append((doubt, nearest_hand))
    return tuple(spots)
