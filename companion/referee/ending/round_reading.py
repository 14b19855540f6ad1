"""The likeliest explanation of a whole table: which tiles are the line, whose each hand is, and what is still open.

Every division of the tiles is weighed on every ring of places, from every seat. A rival that would give a hand to
another player, or another tile to a hand, is a question. Any other doubt is dropped.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.game.round_facts import RoundFacts
from companion.game.sittings import SETTLED, Sitting, Sittings
from companion.game.tiles import Tile
from companion.referee.belief import settled_by_the_set
from companion.referee.chain import Chain, as_table, layouts
from companion.referee.ending.groups import Division, divisions, divisions_around
from companion.referee.ending.naming import Leftovers, sittings_of
from companion.referee.ending.places import Ring, rings
from companion.referee.ending.tabletop import Tabletop
from vision.reading import Doubt, DoubtKind, Point, Reading

# Tile widths from a doubtful place to the nearest half of a tile, or to the middle of a player's place.
_BESIDE_THE_LINE, _BESIDE_A_HAND, _AT_A_PLACE = 2.6, 3.5, 4.5
_ELSEWHERE = 0.04  # the odds factor of a missed tile that lies in no hand and at no place
_ASTRAY = -3.0  # the log-odds of a ring under which the hands may as well lie anywhere
_NEXT_TILE = np.array([1.5, -1.5, 1.5j, -1.5j])  # around an end of the line, which must be in view for it to be whole
_NEXT_IN_A_HAND = _NEXT_TILE * 0.7
_MOST_SITTINGS = 12  # from each seat
_NO_HAND = -2.0  # the log-odds of a picture that has none
_LEAST_WEIGHT = 1e-30


@dataclass(frozen=True)
class RoundReading:
    reading: Reading  # with what the set and the line settle, and only the doubts about its tiles
    line: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]  # a tile that is in neither is no tile
    sittings: Sittings | None  # None with no hand
    maybe_played: frozenset[int] = frozenset()  # tiles whose role has a near rival, wherever they were put
    spots: tuple[tuple[Doubt, int | None], ...] = ()  # each with its place, as a `Sitting` counts; None for the line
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
    rings: dict[Sitting, Ring]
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
    return _explained(table, chains, facts, weighed[int(shares.argmax())], dict(zip(possible, shares, strict=True)))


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
    is_in_doubt = any(table.distance(place, tips) < _BESIDE_THE_LINE for place in doubts)
    if is_in_doubt or not table.is_seen(table.centres[tips, None] + _NEXT_TILE).all():
        return None
    return list(as_table(tiles, whole, facts.setup.rules).ends)


def _explained(
    table: Tabletop, chains: Sequence[Chain], facts: RoundFacts, best: _Weighed, shares: dict[Division, float]
) -> RoundReading:
    line, hands, rules = best.division.line, best.division.hands, facts.setup.rules
    held = {index for hand in hands for index in hand}
    in_a_hand, real = defaultdict[int, float](float), defaultdict[int, float](float)
    for division, share in shares.items():
        for index in (index for hand in division.hands for index in hand):
            in_a_hand[index] += share
            real[index] += share
        for index in division.line:
            real[index] += share
    open_to_doubt = {index for index in in_a_hand if 1 - SETTLED < in_a_hand[index] < SETTLED}
    lone = {hand[0]: real[hand[0]] for hand in hands if len(hand) == 1}
    joints = [joint for chain in chains if set(chain.order) <= set(line) for joint in chain.joints]
    reading = settled_by_the_set(table.reading, rules, facts.played, [*line, *held], joints, lone)
    if not hands:
        return RoundReading(_of_tiles(reading), line, (), None, spots=_spots(table, reading, best, None, facts))
    is_split_otherwise = sum(share for each, share in shares.items() if _splits_otherwise(each, best.division))
    sittings = Sittings(_pooled(best.rings), len(hands), facts.taken_from)
    sittings = sittings if facts.out is None else sittings.with_out(facts.out)
    ring = max(
        (each for each in best.rings.items() if each[0].seats == sittings.best.seats), key=lambda each: each[0].weight
    )[1]
    sittings = replace(sittings, is_astray=ring.odds < _ASTRAY or is_split_otherwise > 1 - SETTLED)
    spots = _spots(table, reading, best, (ring, sittings), facts)
    empty = [place for place in range(len(ring.unseen)) if place not in ring.places]
    is_accounted_for = not empty or (len(empty) == 1 and _is_someone_out(sittings))
    unseen = [] if is_accounted_for else [place for place in empty if ring.unseen[place] > 1 - SETTLED]
    around = [(table.halves[list(hand)].ravel()[:, None] + _NEXT_IN_A_HAND).ravel() for hand in hands]
    beyond = [places[~table.is_seen(places)] for places in around]
    points = table.in_picture(np.concatenate([ring.positions[unseen], *beyond])).tolist()
    return RoundReading(
        _of_tiles(reading),
        line,
        hands,
        sittings,
        frozenset(open_to_doubt | (_by_an_end(reading, line, chains) & held)),
        spots,
        () if spots or open_to_doubt else _rest(reading, best, facts),
        best.ends is not None,
        tuple((x, y) for x, y in points),
        frozenset(place for place, places in enumerate(beyond) if len(places)),
    )


def _is_someone_out(sittings: Sittings) -> bool:
    return sittings.from_the_seat_of(sittings.best.taken_from).out is not None


def _of_tiles(reading: Reading) -> Reading:
    return replace(reading, doubts=tuple(doubt for doubt in reading.doubts if doubt.at is None))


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


def _spots(
    table: Tabletop, reading: Reading, best: _Weighed, named: tuple[Ring, Sittings] | None, facts: RoundFacts
) -> tuple[tuple[Doubt, int | None], ...]:
    """The doubtful places that matter. With every tile of the set found, none can have been missed."""
    line, hands = best.division.line, best.division.hands
    found = {Tile(*reading.tiles[i].pips) for hand in (line, *hands) for i in hand if reading.tiles[i].sure}
    if found | facts.played >= facts.setup.rules.tiles:
        return ()
    spots: list[tuple[Doubt, int | None]] = []
    for doubt in reading.doubts:
        if doubt.at is None:
            continue
        place = table.at(doubt.at)
        from_hands = [table.distance(place, hand) for hand in hands]
        nearest = int(np.argmin(from_hands)) if hands else None
        if table.distance(place, line) < min([_BESIDE_THE_LINE, *from_hands]):
            spots.append((doubt, None))
        elif nearest is not None and from_hands[nearest] < _BESIDE_A_HAND:
            spots.append((doubt, nearest))
        elif named and (empty := _empty_place_at(place, *named)) is not None:
            spots.append((doubt, empty))
        elif doubt.kind is not DoubtKind.CUT_OFF and _ELSEWHERE * doubt.chance > 1 - doubt.chance:
            spots.append((doubt, nearest))
    return tuple(spots)


def _empty_place_at(place: complex, ring: Ring, sittings: Sittings) -> int | None:
    """As a `Sitting` counts places. Who is said to have gone out has no tile to miss."""
    empty = [at for at in range(len(ring.positions)) if at not in ring.places]
    is_at_one = any(abs(ring.positions[at] - place) < _AT_A_PLACE for at in empty)
    is_said_to_be_bare = len(empty) == 1 and sittings.said_out is not None
    return len(ring.places) if is_at_one and not is_said_to_be_bare else None


def _rest(reading: Reading, best: _Weighed, facts: RoundFacts) -> tuple[Tile, ...]:
    """The tiles that are nowhere, if all were dealt and all others are sure. They fit in one hand, or are none."""
    tiles = [reading.tiles[index] for hand in (best.division.line, *best.division.hands) for index in hand]
    found, setup = {Tile(*tile.pips) for tile in tiles}, facts.setup
    is_sound = best.ends is not None and len(found) == len(tiles) and all(tile.sure for tile in tiles)
    rest = setup.rules.tiles - found - facts.played
    return tuple(sorted(rest)) if is_sound and not setup.undealt and len(rest) <= setup.hand_size else ()
