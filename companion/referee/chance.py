"""Weighs "these tiles were played" against "they lie near each other by chance".

Players lay tiles square and tight, and nearly always to match. Tiles tipped out of a hand touch at any angle, with
gaps, among others that they also touch. A hand laid out in a row is square and tight too, but seldom matches.
"""

import math
from collections.abc import Sequence

from companion.referee.joints import Joint

PLAYED = 1.0  # the odds from which a layout may be accused
HEAP = 0.05  # and those under which it is no layout at all

# Against a played layout, before anything is seen.
_HEAP_PRIOR = 0.15
_ROW_PRIOR = 0.06
# How often a played layout that is being checked has no wrong joint, one, or two (a tile turned round).
_WRONG_JOINTS = (0.6, 0.2, 0.15)
_EACH_FURTHER = 0.1
# The chance that a joint matches by luck. It is more in a heap, since joints are chosen partly for matching.
_MATCHES_IN_A_HEAP = 0.25
_MATCHES_IN_A_ROW = 1 / 7
# How much likelier in a heap than in a line.
_FLANKED_TILE = 2.5
_CROWDING_TILE = 1.5
_SIDE_TO_SIDE = 1.5
# Standard deviations.
_SQUARE_SKEW = 5  # degrees, of tiles that lie square
_TIGHT_GAP = 0.35  # looseness, of nine joints in ten that a player makes
_CARELESS_GAP = 0.9  # looseness, of the tenth
_ANY_ANGLE = 1 / 45  # the density of a skew that may be anything up to 45 degrees


def _bell(value: float, spread: float) -> float:
    """The density of a normal distribution, for a value that cannot be negative."""
    return math.exp(-((value / spread) ** 2) / 2) / spread * math.sqrt(2 / math.pi)


def _tidiness(joint: Joint) -> float:
    """How much likelier this angle and gap are for a player than for chance."""
    square = _bell(joint.skew, _SQUARE_SKEW)
    angle_if_played = 0.88 * square + 0.12 * _ANY_ANGLE
    angle_by_chance = 0.3 * square + 0.7 * _ANY_ANGLE
    gap_if_played = 0.9 * _bell(joint.looseness, _TIGHT_GAP) + 0.1 * _bell(joint.looseness, _CARELESS_GAP)
    tidiness = angle_if_played / angle_by_chance * gap_if_played
    if joint.is_side_to_side:
        tidiness /= _SIDE_TO_SIDE
    return tidiness


def odds_of_play(joints: Sequence[Joint], flanked: int, crowding: int, strewn: int) -> float:
    """The odds that a layout with these joints was played, and is no heap and no row.

    `flanked` of its tiles lie alongside another. Of other tiles, `crowding` touch it, and `strewn` lie about.
    """
    if not joints:
        return PLAYED
    right = sum(joint.matches for joint in joints)
    wrong = len(joints) - right

    def by_luck(chance_of_a_match: float) -> float:
        return chance_of_a_match**right * (1 - chance_of_a_match) ** wrong

    places_for_the_mistake = right + 1 if wrong else 1
    so_many_wrong = _WRONG_JOINTS[min(wrong, 2)] * _EACH_FURTHER ** max(0, wrong - 2)
    as_played = so_many_wrong / places_for_the_mistake
    untidiness = _FLANKED_TILE**flanked * _CROWDING_TILE**crowding / math.prod(map(_tidiness, joints))
    as_a_heap = _HEAP_PRIOR * (1 + strewn) * by_luck(_MATCHES_IN_A_HEAP) * untidiness
    as_a_row = _ROW_PRIOR * by_luck(_MATCHES_IN_A_ROW)
    return as_played / (as_a_heap + as_a_row)
