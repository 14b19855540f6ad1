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
_HEAP_PRIOR, _ROW_PRIOR = 0.15, 0.06
# How often a played layout that is being checked has no wrong joint, one, or two (a tile turned round).
_WRONG_JOINTS = (0.6, 0.2, 0.15)
_EACH_FURTHER = 0.1
_MATCHES_IN_A_HEAP, _MATCHES_IN_A_ROW = 0.25, 1 / 7  # more in a heap, since joints are chosen partly for matching
# How much likelier in a heap than in a line.
_FLANKED_TILE, _CROWDING_TILE, _SIDE_TO_SIDE = 2.5, 1.5, 1.5


def _bell(value: float, spread: float) -> float:
    return math.exp(-((value / spread) ** 2) / 2) / spread * math.sqrt(2 / math.pi)


def _tidiness(joint: Joint) -> float:
    """How much likelier this angle and gap are for a player than for chance."""
    square, any_angle = _bell(joint.skew, 5), 1 / 45
    by_angle = (0.88 * square + 0.12 * any_angle) / (0.3 * square + 0.7 * any_angle)
    by_gap = 0.9 * _bell(joint.looseness, 0.35) + 0.1 * _bell(joint.looseness, 0.9)
    return by_angle * by_gap / (_SIDE_TO_SIDE if joint.is_side_to_side else 1)


def odds_of_play(joints: Sequence[Joint], flanked: int, crowding: int, strewn: int) -> float:
    """`flanked` of its tiles lie alongside another. Of other tiles, `crowding` touch it, and `strewn` lie about."""
    count, wrong = len(joints), sum(not joint.matches for joint in joints)
    if not count:
        return PLAYED

    def by_luck(matches: float) -> float:
        return matches ** (count - wrong) * (1 - matches) ** wrong

    ways = max(1, count - wrong + 1) if wrong else 1
    played = _WRONG_JOINTS[min(wrong, 2)] * _EACH_FURTHER ** max(0, wrong - 2) / ways
    untidiness = _FLANKED_TILE**flanked * _CROWDING_TILE**crowding / math.prod(map(_tidiness, joints))
    heap = _HEAP_PRIOR * (1 + strewn) * by_luck(_MATCHES_IN_A_HEAP) * untidiness
    return played / (heap + _ROW_PRIOR * by_luck(_MATCHES_IN_A_ROW))
