"""Who sits where in an evening's next matches. Everyone is known by their id."""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

from companion.game.matches.results import Summary

MOST_PEOPLE = 12
MOST_TABLES = 3
_TRIES = 400
_PARTNER_AGAIN = 10  # how much worse it is to have a partner again than a rival

Seating = tuple[int, ...]  # in the order of turns, so that partners sit opposite
Matches = tuple[Summary[int], ...]


class Pairing(StrEnum):
    SAME = "same"
    WINNERS_STAY = "winners-stay"
    ROTATE = "rotate"


@lru_cache(4)  # a rotation takes hundreds of tries, and every phone's view asks for the same one
def next_seatings(
    pairing: Pairing, finished: Matches, waiting: tuple[int, ...], gone: frozenset[int], past: Matches
) -> list[Seating]:
    """One seating for each `finished` table. At least as many must be waiting as have `gone` from those tables.

    `waiting` has the longest wait first, and `past` has the evening's oldest match first.
    """
    if pairing is Pairing.SAME:
        stand_ins = iter(waiting)
        return [tuple(next(stand_ins) if each in gone else each for each in match.seating) for match in finished]
    if pairing is Pairing.WINNERS_STAY:
        return _winners_stay(finished, waiting, gone, past)
    return _rotated(finished, list(waiting), gone, past)


def waiting_queue(waiting: Sequence[int], past: Matches, in_pairs: bool) -> list[tuple[int, ...]]:
    """Who plays next, and after them, when winners stay on.

    Partners who lost together wait together. The others pair up in their order, so at most one waits alone.
    """
    if not in_pairs:
        return [(person,) for person in waiting]
    last_side = {person: side.players for match in past for side in match.sides for person in side.players}

    def has_partner(person: int) -> bool:
        side = last_side.get(person, ())
        return len(side) == 2 and all(player in waiting and last_side[player] == side for player in side)

    alone = [person for person in waiting if not has_partner(person)]
    new_pairs = [tuple(alone[first : first + 2]) for first in range(0, len(alone), 2)]
    side_of = last_side | {person: pair for pair in new_pairs for person in pair}
    return list(dict.fromkeys(side_of[person] for person in waiting))


def longest_wait_first(people: Sequence[int], past: Matches, arrivals: Mapping[int, int]) -> list[int]:
    """`arrivals` has, for each who came late, how many matches had ended by then. They stand behind those losers."""
    last_played = {person: number for number, match in enumerate(past, 1) for person in match.players}

    def waiting_since(person: int) -> tuple[int, bool]:
        since_playing = (last_played.get(person, 0), False)
        since_arriving = (arrivals.get(person, 0), person in arrivals)
        return max(since_playing, since_arriving)

    return sorted(people, key=waiting_since)


def _games_played(past: Matches) -> Counter[int]:
    return Counter(person for match in past for person in match.players)


def _winners_stay(finished: Matches, waiting: Sequence[int], gone: Collection[int], past: Matches) -> list[Seating]:
    games = _games_played(past)
    queue = waiting_queue(waiting, past, finished[0].is_in_pairs)
    for losers in _losers_in_line(finished, games, is_anyone_waiting=bool(waiting), turn=len(past) // len(finished)):
        if staying := tuple(person for person in losers if person not in gone):
            queue.append(staying)

    def next_up(seats: int) -> list[int]:
        """One who waits alone takes a partner from the back of the queue: of that pair, who has played less."""
        chosen = list(queue.pop(0))
        place_of_the_rest = 0
        while len(chosen) < seats:
            chosen += sorted(queue.pop(), key=games.__getitem__)
            place_of_the_rest = len(queue)
        if rest := tuple(chosen[seats:]):
            queue.insert(place_of_the_rest, rest)
        return chosen[:seats]

    seatings = []
    for match in finished:
        winners, *losing_sides = match.ranked
        freed = [side.players for side in losing_sides]
        freed += [(winner,) for winner in winners.players if winner in gone]
        taken_by = {old: new for side in freed for old, new in zip(side, next_up(len(side)), strict=True)}
        seatings.append(tuple(taken_by.get(person, person) for person in match.seating))
    return seatings


def _losers_in_line(
    finished: Matches, games: Counter[int], is_anyone_waiting: bool, turn: int
) -> list[tuple[int, ...]]:
    """The losing sides, in the order in which they line up behind those who waited."""
    by_table = [[side.players for side in match.ranked[1:]] for match in finished]
    if not is_anyone_waiting:
        # Each table's losers move on to the next.
        return [side for losers in (by_table[-1], *by_table[:-1]) for side in losers]
    # The last in line sit out: those who have played most. Among equals, the tables take turns.
    first = turn % len(by_table)
    tables = sorted(
        [*by_table[first:], *by_table[:first]],
        key=lambda losers: max(games[person] for side in losers for person in side),
    )
    return [side for losers in tables for side in losers]


def _rotated(finished: Matches, queue: list[int], gone: Collection[int], past: Matches) -> list[Seating]:
    """Those who have played least, with the partners and rivals that they have had least."""
    games = _games_played(past)
    partners = Counter(frozenset(side.players) for match in past for side in match.sides)
    met = Counter(frozenset(pair) for match in past for pair in combinations(match.players, 2))
    sizes = [len(match.seating) for match in finished]
    seated = [person for match in finished for person in match.seating if person not in gone]
    rng = random.Random(len(past))

    def drawn() -> list[Seating]:
        rng.shuffle(seated)
        most_due_first = sorted(queue + seated, key=lambda person: (person not in queue, games[person]))
        chosen = most_due_first[: sum(sizes)]
        rng.shuffle(chosen)
        return [tuple(chosen.pop() for _ in range(size)) for size in sizes]

    def repeats(seatings: list[Seating]) -> int:
        meetings = (frozenset(pair) for seats in seatings for pair in combinations(seats, 2))
        cost = sum(met[pair] for pair in meetings)
        if finished[0].is_in_pairs:
            pairs = (frozenset(seats[first::2]) for seats in seatings for first in (0, 1))
            cost += _PARTNER_AGAIN * sum(partners[pair] ** 2 for pair in pairs)
        return cost

    return min((drawn() for _ in range(_TRIES)), key=repeats)
