"""The likeliest explanation of a whole table: which tiles are the line, whose each hand is, and what is still open.

Every division of the tiles is weighed on every ring of places, from every seat. A rival that would give a hand to
another player, or another tile to a hand, is a question. Any other doubt is dropped.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.game.rounds.facts import RoundFacts
from companion.game.rounds.sittings import SETTLED, Sitting, Sittings
from companion.game.tiles import Tile
from companion.referee.belief import settled_by_the_set
from companion.referee.chain import Chain, as_table, layouts
from companion.referee.ending.groups import Division, divisions, divisions_around
from companion.referee.ending.naming import Leftovers, sittings_of
from companion.referee.ending.places import Circle, rings
from companion.referee.ending.spots import BESIDE_THE_LINE, Spot, spots_that_matter
from companion.referee.ending.tabletop import Tabletop
from vision.arrays import Floats
from vision.reading import Point, Reading

_ASTRAY = -3.0  # the log-odds of a ring under which the hands may as well lie anywhere
_NEXT_TILE = np.array([1.5, -1.5, 1.5j, -1.5j])  # around an end of the line, which must be in view for it to be whole
_NEXT_IN_A_HAND = _NEXT_TILE * 0.7
_MOST_SITTINGS = 12  # from each seat
_NO_HAND = -4.0  # the log-odds of a picture that has none
_LEAST_WEIGHT = 1e-30


@dataclass(frozen=True)
class RoundReading:
    reading: Reading  # with what the set and the line settle, and only the doubts about its tiles
    line: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]  # a tile that is in neither is no tile
    sittings: Sittings | None  # None with no hand
    maybe_played: frozenset[int] = frozenset()  # tiles whose role has a near rival, wherever they were put
    spots: tuple[Spot, ...] = ()
    rest: tuple[Tile, ...] = ()  # the one hand that does not show, where the set proves it
    is_line_whole: bool = False  # no tile of it can be out of sight
    unseen: tuple[Point, ...] = ()  # in the picture's pixels, the places at which a hand may lie out of view
    at_the_edge: frozenset[int] = frozenset()  # the hands that may go on beyond the picture

    @property
    def owners(self) -> dict[int, int]:
        """The seat of each tile that is in a hand."""
        seats = self.sittings.best.seats if self.sittings else ()
        return {index: seat for hand, seat in zip(self.hands, seats, strict=False) for index in hand}


@dataclass(frozen=True)
class _Weighed:
    division: Division
    ends: Sequence[int] | None
    rings: dict[Sitting, Circle]
    odds: float  # a logarithm, to which the sittings' weights are relative


def read_round(reading: Reading, facts: RoundFacts, line: Sequence[int] | None = None) -> RoundReading:
    """`line` has the tiles that are known to be played, where a live referee has followed them."""
    if not reading.tiles:
        return RoundReading(reading, (), (), None)
    table, chains = Tabletop(reading), layouts(reading.tiles, facts.setup.rules)
    if line is None:
        possible = divisions(table, chains, facts)
    else:
        loose = [index for index, tile in enumerate(reading.tiles) if index not in line and not tile.is_standing]
        possible = divisions_around(table, line, loose, len(facts.setup.order))
    weighed = [_weigh(table, division, chains, facts) for division in possible]
    totals = np.array([each.odds + math.log(_weight_of(each.rings, facts)) for each in weighed])
    shares = np.exp(totals - np.logaddexp.reduce(totals))
    best = weighed[int(shares.argmax())]
    return _explained(table, chains, facts, best, dict(zip(possible, shares.tolist(), strict=True)))


def _weigh(table: Tabletop, division: Division, chains: Sequence[Chain], facts: RoundFacts) -> _Weighed:
    tiles, ends = table.reading.tiles, _ends(table, division.line, chains, facts)
    if not division.hands:
        return _Weighed(division, ends, {}, division.odds + _NO_HAND - math.log(_LEAST_WEIGHT))
    held = [Tile(*tiles[index].pips) for hand in division.hands for index in hand if tiles[index].sure]
    unsure = sum(map(len, division.hands)) - len(held)
    played = facts.played | {Tile(*tiles[index].pips) for index in division.line}
    leftovers = Leftovers.of(held, played, ends, facts)
    if leftovers.missing is not None:
        leftovers = replace(leftovers, missing=max(0, leftovers.missing - unsure))
    found = rings(table, division.hands, division.line, len(facts.setup.order))
    best, sizes = max(ring.odds for ring in found), [len(hand) for hand in division.hands]
    by_sitting = {
        replace(sitting, weight=sitting.weight * math.exp(ring.odds - best)): ring
        for ring in found
        for sitting in sittings_of(ring, sizes, leftovers, facts)
    }
    return _Weighed(division, ends, by_sitting, division.odds + best)


def _weight_of(sittings: Iterable[Sitting], facts: RoundFacts) -> float:
    """Of those that agree with what was said. A wrong name may have been tapped, so the others keep a little."""
    weights = [each.weight * (1 if facts.out in (None, each.out) else 1 - SETTLED) for each in sittings]
    return sum(weights) + _LEAST_WEIGHT


def _ends(table: Tabletop, line: Sequence[int], chains: Sequence[Chain], facts: RoundFacts) -> list[int] | None:
    """None unless the line is in one piece, with matching joints, and is seen to stop at each end."""
    tiles = table.reading.tiles
    whole = next((chain for chain in chains if set(chain.order) == set(line)), None)
    if whole is None or not all(joint.matches for joint in whole.joints):
        return None
    tips = [index for index, _half in whole.open_sockets(tiles)]
    doubts = [table.at(doubt.at) for doubt in table.reading.doubts if doubt.at]
    is_in_doubt = any(table.distance(place, tips) < BESIDE_THE_LINE for place in doubts)
    if is_in_doubt or not table.is_seen(table.centres[tips, None] + _NEXT_TILE).all():
        return None
    return list(as_table(tiles, whole, facts.setup.rules).ends)


def _explained(
    table: Tabletop, chains: Sequence[Chain], facts: RoundFacts, best: _Weighed, shares: dict[Division, float]
) -> RoundReading:
    """The best explanation, with what its rivals leave in doubt."""
    line, hands = best.division.line, best.division.hands
    in_a_hand = defaultdict[int, float](float)
    for division, share in shares.items():
        for index in division.held:
            in_a_hand[index] += share
    open_roles = {index for index, share in in_a_hand.items() if 1 - SETTLED < share < SETTLED}
    reading = _settled(table.reading, chains, facts, best.division, in_a_hand)
    of_tiles = replace(reading, doubts=tuple(doubt for doubt in reading.doubts if doubt.at is None))
    if not hands:
        return RoundReading(of_tiles, line, (), None, spots=spots_that_matter(table, best.division, ()))
    sittings, ring = _named(best, facts, shares)
    empty = [place for place in range(len(ring.positions)) if place not in ring.places]
    is_said_to_be_bare = len(empty) == 1 and sittings.said_out is not None
    spots = spots_that_matter(table, best.division, () if is_said_to_be_bare else ring.positions[empty].tolist())
    spots = () if _is_the_whole_set(reading, best.division, facts) else spots
    is_seen_to_be_bare = len(empty) == 1 and sittings.from_the_seat_of(sittings.best.taken_from).out is not None
    unseen = [] if is_seen_to_be_bare else [place for place in empty if ring.unseen[place] > 1 - SETTLED]
    beyond = [_out_of_view_around(table, hand) for hand in hands]
    points = table.in_picture(np.concatenate([ring.positions[unseen], *beyond])).tolist()
    return RoundReading(
        of_tiles,
        line,
        hands,
        sittings,
        maybe_played=frozenset(open_roles | (_by_an_end(reading, line, chains) & best.division.held)),
        spots=spots,
        rest=() if spots or open_roles else _rest(reading, best, facts),
        is_line_whole=best.ends is not None,
        unseen=tuple((x, y) for x, y in points),
        at_the_edge=frozenset(place for place, places in enumerate(beyond) if len(places)),
    )


def _settled(
    reading: Reading, chains: Sequence[Chain], facts: RoundFacts, division: Division, in_a_hand: Mapping[int, float]
) -> Reading:
    """Where a hand is one doubtful tile, its place says how likely it is to be a tile at all."""
    lone = {hand[0]: in_a_hand[hand[0]] for hand in division.hands if len(hand) == 1}
    joints = [joint for chain in chains if set(chain.order) <= set(division.line) for joint in chain.joints]
    return settled_by_the_set(reading, facts.setup.rules, facts.played, [*division.line, *division.held], joints, lone)


def _named(best: _Weighed, facts: RoundFacts, shares: Mapping[Division, float]) -> tuple[Sittings, Circle]:
    """And the ring of the likeliest sitting."""
    sittings = Sittings(_pooled(best.rings), len(best.division.hands), facts.taken_from)
    if facts.out is not None:
        sittings = sittings.with_out(facts.out)
    seats = sittings.best.seats
    ring = best.rings[max((each for each in best.rings if each.seats == seats), key=lambda each: each.weight)]
    split_otherwise = sum(share for other, share in shares.items() if _splits_otherwise(other, best.division))
    return replace(sittings, is_astray=ring.odds < _ASTRAY or split_otherwise > 1 - SETTLED), ring


def _is_the_whole_set(reading: Reading, division: Division, facts: RoundFacts) -> bool:
    """With every tile found, none can have been missed."""
    tiles = (reading.tiles[index] for index in (*division.line, *division.held))
    return {Tile(*tile.pips) for tile in tiles if tile.sure} | facts.played >= facts.setup.rules.tiles


def _out_of_view_around(table: Tabletop, hand: Sequence[int]) -> Floats:
    around = (table.halves[list(hand)].ravel()[:, None] + _NEXT_IN_A_HAND).ravel()
    return np.asarray(around[~table.is_seen(around)])


def _splits_otherwise(one: Division, other: Division) -> bool:
    """Whether two tiles that both have in hands are together in one, and apart in the other."""
    ours, theirs = ({index: hand[0] for hand in each.hands for index in hand} for each in (one, other))
    pairs = {(ours[index], theirs[index]) for index in ours.keys() & theirs.keys()}
    return len({first for first, _ in pairs}) < len(pairs) or len({second for _, second in pairs}) < len(pairs)


def _pooled(sittings: Iterable[Sitting]) -> tuple[Sitting, ...]:
    """Equal ones as one, and of those from each seat only the likeliest."""
    weights = defaultdict[Sitting, float](float)
    for sitting in sittings:
        weights[replace(sitting, weight=0)] += sitting.weight
    by_seat = defaultdict[int, list[Sitting]](list)
    for sitting in sorted(weights, key=weights.__getitem__, reverse=True):
        by_seat[sitting.taken_from].append(replace(sitting, weight=weights[sitting] + _LEAST_WEIGHT))
    return tuple(sitting for own in by_seat.values() for sitting in own[:_MOST_SITTINGS])


def _by_an_end(reading: Reading, line: Sequence[int], chains: Sequence[Chain]) -> set[int]:
    """The tiles that all but join the line."""
    near: set[int] = set()
    for chain in (chain for chain in chains if set(chain.order) <= set(line)):
        ends = set(chain.open_sockets(reading.tiles))
        near.update(index for miss in chain.near_misses if ends & set(miss.sockets) for index in miss.tiles)
    return near


def _rest(reading: Reading, best: _Weighed, facts: RoundFacts) -> tuple[Tile, ...]:
    """The tiles that are nowhere, if all were dealt and all others are sure. They fit in one hand, or are none."""
    tiles = [reading.tiles[index] for hand in (best.division.line, *best.division.hands) for index in hand]
    found, setup = {Tile(*tile.pips) for tile in tiles}, facts.setup
    is_sound = best.ends is not None and len(found) == len(tiles) and all(tile.sure for tile in tiles)
    rest = setup.rules.tiles - found - facts.played
    return tuple(sorted(rest)) if is_sound and not setup.undealt and len(rest) <= setup.hand_size else ()
