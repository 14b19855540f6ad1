"""Who sits where in an evening's next matches."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import combinations

from companion.game.matches.results import Summary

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
    """One for each `finished` table. `waiting` has the longest wait first, and `past` the evening's oldest match."""
    if pairing is Pairing.SAME:
        return [seating_of(summary) for summary in finished]
    if pairing is Pairing.WINNERS_STAY:
        return _winners_stay(finished, waiting, past)
    return _rotated(finished, list(waiting), past)


def waiting_queue(waiting: Sequence[str], past: Sequence[Summary], in_pairs: bool) -> list[tuple[str, ...]]:
    """Who plays next, and after them, when winners stay on.

    Partners who lost together wait together. The others pair up in their order, so at most one waits alone.
    """
    if not in_pairs:
        return [(name,) for name in waiting]
    last_side = {name: side.players for past_match in past for side in past_match.sides for name in side.players}

    def has_partner(name: str) -> bool:
        side = last_side.get(name, ())
        return len(side) == 2 and all(player in waiting and last_side[player] == side for player in side)

    alone = [name for name in waiting if not has_partner(name)]
    new_pairs = [tuple(alone[first : first + 2]) for first in range(0, len(alone), 2)]
    side_of = last_side | {name: pair for pair in new_pairs for name in pair}
    return list(dict.fromkeys(side_of[name] for name in waiting))


def longest_wait_first(names: Sequence[str], past: Sequence[Summary], arrivals: Mapping[str, int]) -> list[str]:
    """`arrivals` has, for each who came late, how many matches had ended by then. They stand behind those losers."""
    last_played = {name: number for number, summary in enumerate(past, 1) for name in summary.players}

    def waiting_since(name: str) -> tuple[int, bool]:
        return max((last_played.get(name, 0), False), (arrivals.get(name, 0), name in arrivals))

    return sorted(names, key=waiting_since)


def _winners_stay(finished: Sequence[Summary], waiting: Sequence[str], past: Sequence[Summary]) -> list[Seating]:
    games = Counter(name for summary in past for name in summary.players)
    queue = waiting_queue(waiting, past, in_pairs=len(finished[0].sides[0].players) == 2)
    # The losers line up behind those who waited; with nobody waiting, they move on to the next table.
    queue += [side.players for summary in (finished[-1], *finished[:-1]) for side in summary.ranked[1:]]

    def next_up(seats: int) -> list[str]:
        """One who waits alone takes a partner from the back of the queue: of that pair, who has played less."""
        names = list(queue.pop(0))
        while len(names) < seats:
            names += sorted(queue.pop(), key=games.__getitem__)
        if left_over := tuple(names[seats:]):
            queue.append(left_over)
        return names[:seats]

    seatings = []
    for summary in finished:
        losers = [side.players for side in summary.ranked[1:]]
        taken_by = {old: new for side in losers for old, new in zip(side, next_up(len(side)), strict=True)}
        seatings.append(tuple(taken_by.get(name, name) for name in seating_of(summary)))
    return seatings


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
