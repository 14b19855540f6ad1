"""Puts names to a circle of places, and weighs who went out against whose hand is merely out of the picture."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from companion.game.choices import Direction, Shape, Stuck
from companion.game.rounds.facts import RoundFacts
from companion.game.rounds.sittings import Sitting
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.ending.places import Circle

# The chance that a round was blocked.
_BLOCKED = 0.15  # where the tiles do not say
_LOCKED = 0.75  # with a line that no tile left can go on
_A_TILE_FITS = 0.002
# Factors of the odds of a sitting.
_LEFT_OUT = 0.25  # of a hand outside the picture, since people try to get them all in
_NOT_TURNED_UP = 0.002  # of a hand at a place that is seen to be bare
_AGAINST_THE_SET = 0.002  # of tiles that are in two places, or in none
_AGAINST_THE_LOG = 0.05  # for each hand of another size
_USUAL_SEAT = 3  # of a photo from the seat that took the last one
_KNOWN_GAP = 60  # of a free side where an earlier round had it
_GAP_AFTER_THE_LAST = 2  # players tend to be listed from one end of the row; that breaks a tie, and no more


@dataclass(frozen=True)
class Leftovers:
    """What the tiles say of how the round ended."""

    blocked: float  # the chance
    missing: int | None  # how many tiles are in no hand and not in the line, where all were dealt and the line is whole

    @classmethod
    def of(
        cls, held: Sequence[Tile], line: frozenset[Tile], ends: Sequence[int] | None, facts: RoundFacts
    ) -> "Leftovers":
        """What the `held` tiles and the line leave open. `ends` are None unless the whole line is known."""
        rules = facts.setup.rules
        unplayed = rules.tiles - line
        can_be_counted = ends is not None and not facts.setup.undealt
        missing = len(unplayed - set(held)) if can_be_counted else None
        return cls(_chance_of_a_block(held, unplayed, ends, rules), missing)


def _chance_of_a_block(
    held: Collection[Tile], unplayed: Collection[Tile], ends: Sequence[int] | None, rules: Rules
) -> float:
    if rules.layout not in (Shape.LINE, Shape.SPINNER):  # a tile may fit a train that is closed to its holder
        return _BLOCKED
    if ends is None:
        lacks_some_number = any(not _any_fits(held, [end]) for end in range(rules.highest + 1))
        return _BLOCKED if lacks_some_number else _A_TILE_FITS
    # With draws, the boneyard is empty before a round is blocked.
    must_not_fit = held if rules.stuck == Stuck.PASS else unplayed
    if _any_fits(must_not_fit, ends):
        return _A_TILE_FITS
    return _BLOCKED if _any_fits(unplayed, ends) else _LOCKED


def _any_fits(tiles: Collection[Tile], ends: Sequence[int]) -> bool:
    return any(end in tile for tile in tiles for end in ends)


def sittings_of(circle: Circle, sizes: Sequence[int], leftovers: Leftovers, facts: RoundFacts) -> Iterator[Sitting]:
    """Every way to name the circle's places, with the camera at each seat in turn.

    `sizes` are those of the hands. The weights leave out the circle's own odds.
    """
    order = facts.setup.order
    clockwise = 1 if facts.setup.rules.direction == Direction.LEFT else -1
    last_going_clockwise = order[-1] if clockwise == 1 else order[0]
    endings = list(_endings(circle, leftovers, len(order)))
    for first, taken_from in enumerate(order):
        seat_at = [order[(first + clockwise * place) % len(order)] for place in range(len(order))]
        before_the_gap = None if circle.gap_after is None else seat_at[circle.gap_after]
        odds = 1.0
        if taken_from == facts.usual_seat:
            odds *= _USUAL_SEAT
        if before_the_gap is not None and before_the_gap == facts.before_the_gap:
            odds *= _KNOWN_GAP
        if before_the_gap == last_going_clockwise:
            odds *= _GAP_AFTER_THE_LAST
        for place, size in zip(circle.places, sizes, strict=True):
            logged_size = facts.sizes.get(seat_at[place], size)
            if logged_size != size:
                odds *= _AGAINST_THE_LOG
        for hidden, out, chance in endings:
            seats = tuple(seat_at[place] for place in (*circle.places, *hidden))
            if out is None:
                yield Sitting(seats, taken_from, None, before_the_gap, chance * odds)
            else:
                yield Sitting((*seats, seat_at[out]), taken_from, seat_at[out], before_the_gap, chance * odds)


def _endings(circle: Circle, leftovers: Leftovers, players: int) -> Iterator[tuple[list[int], int | None, float]]:
    """Each way to explain the places that show no hand.

    It has the places whose hand is hidden, that of the player who went out or None after a block, and its chance.
    """
    empty = circle.empty_places
    for out in (None, *empty):
        hidden = [place for place in empty if place != out]
        chance = leftovers.blocked if out is None else (1 - leftovers.blocked) / players
        chance *= math.prod(float(circle.unseen[place]) * _LEFT_OUT + _NOT_TURNED_UP for place in hidden)
        if leftovers.missing is not None:
            too_few_for_the_hidden = leftovers.missing < len(hidden)
            has_nobody_to_hold_them = leftovers.missing > 0 and not hidden
            if too_few_for_the_hidden or has_nobody_to_hold_them:
                chance *= _AGAINST_THE_SET
        yield hidden, out, chance
