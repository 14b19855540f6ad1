"""Who sits where in an evening's next matches."""

import random
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations

from companion.game.results import Summary

MOST_PEOPLE, MOST_TABLES = 12, 3
_TRIES = 400
_PARTNER_AGAIN = 10  # how much worse it is to have a partner again than a rival

Seating = tuple[str, ...]  # in the order of turns, so that partners sit opposite


class Pairing(StrEnum):
    SAME = "same"
    WINNERS_STAY = "winners-stay"
    ROTATE = "rotate"


def seating_of(summary: Summary) -> Seating:
    return tuple(name for seats in zip(*(side.players for side in summary.sides), strict=False) for name in seats)


def next_seatings(
    pairing: Pairing, finished: Sequence[Summary], waiting: Sequence[str], past: Sequence[Summary]
) -> list[Seating]:
    """One for each `finished` table. `past` is the whole evening, oldest first, and says who has waited longest."""
    if pairing is Pairing.SAME:
        return [seating_of(summary) for summary in finished]
    last_played = {name: number for number, summary in enumerate(past) for name in summary.players}
    queue = sorted(waiting, key=lambda name: last_played.get(name, -1))
    return _winners_stay(finished, queue) if pairing is Pairing.WINNERS_STAY else _rotated(finished, queue, past)


def _winners_stay(finished: Sequence[Summary], queue: list[str]) -> list[Seating]:
    staying = [set(summary.ranked[0].players) for summary in finished]
    # The losers line up behind those who waited; with nobody waiting, they move on to the next table.
    losers = [[name for side in summary.ranked[1:] for name in side.players] for summary in finished]
    queue = queue + [name for table in losers[-1:] + losers[:-1] for name in table]
    return [
        tuple(name if name in stays else queue.pop(0) for name in seating_of(summary))
        for summary, stays in zip(finished, staying, strict=True)
    ]


def _rotated(finished: Sequence[Summary], queue: list[str], past: Sequence[Summary]) -> list[Seating]:
    """Those who have played least, with the partners and rivals that they have had least."""
    games = Counter(name for summary in past for name in summary.players)
    partners = Counter(frozenset(side.players) for summary in past for side in summary.sides)
    met = Counter(frozenset(pair) for summary in past for pair in combinations(summary.players, 2))
    sizes, has_pairs = [len(seating_of(summary)) for summary in finished], len(finished[0].sides[0].players) == 2
    seated, rng = [name for summary in finished for name in seating_of(summary)], random.Random(len(past))

    def drawn() -> list[Seating]:
        rng.shuffle(seated)
        chosen = sorted(queue + seated, key=lambda name: (name not in queue, games[name]))[: sum(sizes)]
        rng.shuffle(chosen)
        return [tuple(chosen.pop() for _ in range(size)) for size in sizes]

    def repeats(seatings: list[Seating]) -> int:
        pairs = [frozenset(seats[first::2]) for seats in seatings for first in (0, 1) if has_pairs]
        meetings = (frozenset(pair) for seats in seatings for pair in combinations(seats, 2))
        return _PARTNER_AGAIN * sum(partners[pair] ** 2 for pair in pairs) + sum(met[pair] for pair in meetings)

    return min((drawn() for _ in range(_TRIES)), key=repeats)
