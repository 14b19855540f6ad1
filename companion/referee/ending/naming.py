"""Puts names to a ring of places, and weighs who went out against whose hand is merely out of the picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.game.choices import Direction, Shape, Stuck
from companion.game.rounds.facts import RoundFacts
from companion.game.rounds.sittings import Sitting
from companion.game.tiles import Tile
from companion.referee.ending.places import Circle

# The chance that a round was blocked: usually; with a line that no tile left can go on; and where a tile fits.
_BLOCKED, _LOCKED, _A_TILE_FITS = 0.15, 0.75, 0.002
# Odds factors.
_LEFT_OUT = 0.25  # of a hand outside the picture, since people try to get them all in
_NOT_TURNED_UP = 0.002  # of a hand at a place that is seen to be bare
_AGAINST_THE_SET = 0.002  # of tiles that are in two places, or in none
_AGAINST_THE_LOG = 0.05  # for each hand of another size
_USUAL_SEAT, _KNOWN_GAP = 3, 60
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
        """`ends` are None unless the whole line is known."""
        setup, rules = facts.setup, facts.setup.rules
        unplayed = rules.tiles - line
        missing = len(unplayed - set(held)) if ends is not None and not setup.undealt else None
        if rules.layout not in (Shape.LINE, Shape.SPINNER):  # a tile may fit a train that is closed to its holder
            return cls(_BLOCKED, missing)
        if ends is None:
            leaves_an_end = any(all(end not in tile for tile in held) for end in range(rules.highest + 1))
            return cls(_BLOCKED if leaves_an_end else _A_TILE_FITS, missing)
        # With draws, the boneyard is empty before a round is blocked.
        must_not_fit = held if rules.stuck == Stuck.PASS else unplayed
        if any(end in tile for tile in must_not_fit for end in ends):
            return cls(_A_TILE_FITS, missing)
        is_locked = not any(end in tile for tile in unplayed for end in ends)
        return cls(_LOCKED if is_locked else _BLOCKED, missing)


def sittings_of(ring: Circle, sizes: Sequence[int], leftovers: Leftovers, facts: RoundFacts) -> Iterator[Sitting]:
    """From every seat. Each weight is short of the ring's own odds. `sizes` are those of the hands."""
    order = facts.setup.order
    step = 1 if facts.setup.rules.direction == Direction.LEFT else -1
    endings = list(_endings(ring, leftovers, len(order)))
    for first, taken_from in enumerate(order):
        seat_at = [order[(first + step * place) % len(order)] for place in range(len(order))]
        before_the_gap = None if ring.gap_after is None else seat_at[ring.gap_after]
        factors: list[float] = [
            _USUAL_SEAT if taken_from == facts.usual_seat else 1,
            _KNOWN_GAP if before_the_gap is not None and before_the_gap == facts.before_the_gap else 1,
            _GAP_AFTER_THE_LAST if before_the_gap == order[-1 if step == 1 else 0] else 1,
        ]
        for place, size in zip(ring.places, sizes, strict=True):
            if facts.sizes.get(seat_at[place], size) != size:
                factors.append(_AGAINST_THE_LOG)
        for hidden, out, chance in endings:
            seats = tuple(seat_at[place] for place in (*ring.places, *hidden, *out))
            yield Sitting(seats, taken_from, seats[-1] if out else None, before_the_gap, chance * math.prod(factors))


def _endings(ring: Circle, leftovers: Leftovers, players: int) -> Iterator[tuple[list[int], list[int], float]]:
    """The places whose hand does not show; that of the player who went out, or none; and the chance of it."""
    empty = [place for place in range(players) if place not in ring.places]
    for out in ([], *([place] for place in empty)):
        hidden = [place for place in empty if place not in out]
        chance = (1 - leftovers.blocked) / players if out else leftovers.blocked
        chance *= math.prod(float(ring.unseen[place]) * _LEFT_OUT + _NOT_TURNED_UP for place in hidden)
        if leftovers.missing is not None and (leftovers.missing < len(hidden) or (leftovers.missing and not hidden)):
            chance *= _AGAINST_THE_SET
        yield hidden, out, chance
