"""The likeliest explanation of a whole table: which tiles are the line, whose each hand is, and what is still open.

Every division of the tiles is weighed on every circle of places, from every seat. A rival that would give a hand to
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
from companion.referee.chain import Chain, as_tableau, layouts
from companion.referee.ending.groups import Division, divisions, divisions_around
from companion.referee.ending.naming import Leftovers, sittings_of
from companion.referee.ending.places import Circle, circles
from companion.referee.ending.spots import BESIDE_THE_LINE, Spot, spots_that_matter
from companion.referee.ending.tabletop import Tabletop
from vision.arrays import Floats
from vision.reading import Point, Reading

_ASTRAY = -3.0  # the log-odds of a circle under which the hands may as well lie anywhere
_NEXT_TILE = np.array([1.5, -1.5, 1.5j, -1.5j])  # around an end of the line, which must be in view for it to be whole
_NEXT_IN_A_HAND = _NEXT_TILE * 0.7  # around each half in a hand, which must be in view likewise
_MOST_SITTINGS = 12  # from each seat
_NO_HAND = -4.0  # the log-odds of a picture that has none
_LEAST_WEIGHT = 1e-30  # so that every weight has a logarithm


@dataclass(frozen=True)
class RoundReading:
    """A picture of the table, as the end of a round. A tile is known by its index in the reading."""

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
    """A division of the tiles, with every way to seat its hands."""

    division: Division
    ends: Sequence[int] | None  # None unless the whole line is seen
    circles: dict[Sitting, Circle]
    odds: float  # a logarithm, to which the sittings' weights are relative


def read_round(reading: Reading, facts: RoundFacts, line: Sequence[int] | None = None) -> RoundReading:
    """Finds the line, the hands and their players in a reading of the whole table.

    `line` has the tiles that are known to be played, where a live referee has followed them.
    """
    if not reading.tiles:
        return RoundReading(reading, (), (), None)
    tabletop = Tabletop(reading)
    chains = layouts(reading.tiles, facts.setup.rules)
    if line is None:
        possible = divisions(tabletop, chains, facts)
    else:
        loose = [index for index, tile in enumerate(reading.tiles) if index not in line and not tile.is_standing]
        possible = divisions_around(tabletop, line, loose, len(facts.setup.order))
    weighed = [_weigh(tabletop, division, chains, facts) for division in possible]
    log_odds = np.array([each.odds + math.log(_total_weight(each.circles, facts)) for each in weighed])
    chances = np.exp(log_odds - np.logaddexp.reduce(log_odds))
    best = weighed[int(chances.argmax())]
    return _explained(tabletop, chains, facts, best, dict(zip(possible, chances.tolist(), strict=True)))


def _weigh(tabletop: Tabletop, division: Division, chains: Sequence[Chain], facts: RoundFacts) -> _Weighed:
    ends = _ends(tabletop, division.line, chains, facts)
    if not division.hands:
        # With no sitting its total weight is the least one, which is not to count against it.
        return _Weighed(division, ends, {}, division.odds + _NO_HAND - math.log(_LEAST_WEIGHT))
    leftovers = _leftovers(tabletop.reading, division, ends, facts)
    sizes = [len(hand) for hand in division.hands]
    likely = circles(tabletop, division.hands, division.line, len(facts.setup.order))
    best_odds = max(circle.odds for circle in likely)
    by_sitting = {}
    for circle in likely:
        against_the_best = math.exp(circle.odds - best_odds)
        for sitting in sittings_of(circle, sizes, leftovers, facts):
            by_sitting[replace(sitting, weight=sitting.weight * against_the_best)] = circle
    return _Weighed(division, ends, by_sitting, division.odds + best_odds)


def _leftovers(reading: Reading, division: Division, ends: Sequence[int] | None, facts: RoundFacts) -> Leftovers:
    """What the sure tiles say of how the round ended. Each unsure one may be any of those that are missing."""
    held = [reading.tiles[index] for index in division.held]
    sure = [Tile(*tile.pips) for tile in held if tile.sure]
    played = facts.played | {Tile(*reading.tiles[index].pips) for index in division.line}
    leftovers = Leftovers.of(sure, played, ends, facts)
    if leftovers.missing is None:
        return leftovers
    unsure = len(held) - len(sure)
    return replace(leftovers, missing=max(0, leftovers.missing - unsure))


def _total_weight(sittings: Iterable[Sitting], facts: RoundFacts) -> float:
    """The weight of the sittings that agree with what was said. A name may be mistapped, so others keep a little."""
    weights = []
    for sitting in sittings:
        agrees = facts.out in (None, sitting.out)
        weights.append(sitting.weight if agrees else sitting.weight * (1 - SETTLED))
    return sum(weights) + _LEAST_WEIGHT


def _ends(tabletop: Tabletop, line: Sequence[int], chains: Sequence[Chain], facts: RoundFacts) -> list[int] | None:
    """The line's open numbers; None unless it is in one piece, with matching joints, and is seen to stop at each."""
    reading = tabletop.reading
    whole = next((chain for chain in chains if set(chain.order) == set(line)), None)
    if whole is None or whole.mismatches:
        return None
    end_tiles = [index for index, _half in whole.open_sockets(reading.tiles)]
    doubtful_places = [tabletop.at(doubt.at) for doubt in reading.doubts if doubt.at]
    if any(tabletop.distance(place, end_tiles) < BESIDE_THE_LINE for place in doubtful_places):
        return None
    around_the_ends = tabletop.centres[end_tiles, None] + _NEXT_TILE  # ends x 4
    if not tabletop.is_seen(around_the_ends).all():
        return None
    return list(as_tableau(reading.tiles, whole, facts.setup.rules).ends)


def _explained(
    tabletop: Tabletop, chains: Sequence[Chain], facts: RoundFacts, best: _Weighed, chances: dict[Division, float]
) -> RoundReading:
    """The best explanation, with what its rivals leave in doubt. `chances` are those of every division."""
    division = best.division
    pieces_of_line = [chain for chain in chains if set(chain.order) <= set(division.line)]
    chance_held = _chances_of_being_held(chances)
    reading = _settled(tabletop.reading, pieces_of_line, facts, division, chance_held)
    without_spots = replace(reading, doubts=tuple(doubt for doubt in reading.doubts if doubt.at is None))
    if not division.hands:
        return RoundReading(without_spots, division.line, (), None, spots=spots_that_matter(tabletop, division, ()))

    sittings, circle = _named(best, facts, chances)
    spots: tuple[Spot, ...] = ()
    if not _is_the_whole_set(reading, division, facts):
        spots = spots_that_matter(tabletop, division, _where_a_hand_may_be(circle, sittings))
    open_roles = {index for index, chance in chance_held.items() if 1 - SETTLED < chance < SETTLED}
    held_by_an_end = _by_an_end(reading, pieces_of_line) & division.held
    unseen_places = circle.positions[_places_out_of_view(circle, sittings)]
    beyond_hands = [_out_of_view_around(tabletop, hand) for hand in division.hands]
    unseen_pixels = tabletop.in_picture(np.concatenate([unseen_places, *beyond_hands]))  # points x 2
    return RoundReading(
        without_spots,
        division.line,
        division.hands,
        sittings,
        maybe_played=frozenset(open_roles | held_by_an_end),
        spots=spots,
        rest=() if spots or open_roles else _hidden_hand(reading, best, facts),
        is_line_whole=best.ends is not None,
        unseen=tuple((x, y) for x, y in unseen_pixels.tolist()),
        at_the_edge=frozenset(hand for hand, points in enumerate(beyond_hands) if len(points)),
    )


def _chances_of_being_held(chances: Mapping[Division, float]) -> dict[int, float]:
    """For each tile that some division has in a hand, the chance that it is in one."""
    by_tile = defaultdict[int, float](float)
    for division, chance in chances.items():
        for index in division.held:
            by_tile[index] += chance
    return by_tile


def _settled(
    reading: Reading, line: Sequence[Chain], facts: RoundFacts, division: Division, chance_held: Mapping[int, float]
) -> Reading:
    """The reading, with each doubtful tile settled that the set and the line's joints can settle."""
    # Where a hand is one doubtful tile, its place says how likely it is to be a tile at all.
    presences = {hand[0]: chance_held[hand[0]] for hand in division.hands if len(hand) == 1}
    joints = [joint for piece in line for joint in piece.joints]
    real = [*division.line, *division.held]
    return settled_by_the_set(reading, facts.setup.rules, facts.played, real, joints, presences)


def _named(best: _Weighed, facts: RoundFacts, chances: Mapping[Division, float]) -> tuple[Sittings, Circle]:
    """The likely ways to give the hands to players, and the circle of the likeliest."""
    sittings = Sittings(_pooled(best.circles), len(best.division.hands), facts.taken_from)
    if facts.out is not None:
        sittings = sittings.with_out(facts.out)
    seats = sittings.best.seats
    with_those_seats = [sitting for sitting in best.circles if sitting.seats == seats]
    circle = best.circles[max(with_those_seats, key=lambda sitting: sitting.weight)]
    split_otherwise = sum(chance for rival, chance in chances.items() if _splits_otherwise(rival, best.division))
    is_astray = circle.odds < _ASTRAY or split_otherwise > 1 - SETTLED
    return replace(sittings, is_astray=is_astray), circle


def _where_a_hand_may_be(circle: Circle, sittings: Sittings) -> list[complex]:
    """The positions of the empty places, unless the only one is that of the player who is said to be out."""
    empty = circle.empty_places
    if len(empty) == 1 and sittings.said_out is not None:
        return []
    return list(circle.positions[empty].tolist())


def _places_out_of_view(circle: Circle, sittings: Sittings) -> list[int]:
    """The empty places at which a hand may lie unseen, unless the only one is plainly that of a player who is out."""
    empty = circle.empty_places
    if len(empty) == 1 and sittings.from_the_seat_of(sittings.best.taken_from).out is not None:
        return []
    return [place for place in empty if circle.unseen[place] > 1 - SETTLED]


def _is_the_whole_set(reading: Reading, division: Division, facts: RoundFacts) -> bool:
    """Whether every tile of the set is found, so that none can have been missed."""
    tiles = (reading.tiles[index] for index in (*division.line, *division.held))
    found = {Tile(*tile.pips) for tile in tiles if tile.sure} | facts.played
    return found >= facts.setup.rules.tiles


def _out_of_view_around(tabletop: Tabletop, hand: Sequence[int]) -> Floats:
    """The points beside this hand at which one more of its tiles would not show."""
    halves = tabletop.halves[list(hand)].ravel()
    around = (halves[:, None] + _NEXT_IN_A_HAND).ravel()
    return np.asarray(around[~tabletop.is_seen(around)])


def _splits_otherwise(one: Division, other: Division) -> bool:
    """Whether two tiles that both have in hands are together in one, and apart in the other."""
    hand_in_one = {index: number for number, hand in enumerate(one.hands) for index in hand}
    hand_in_other = {index: number for number, hand in enumerate(other.hands) for index in hand}
    held_in_both = hand_in_one.keys() & hand_in_other.keys()
    overlaps = {(hand_in_one[index], hand_in_other[index]) for index in held_in_both}
    # Where they agree, each hand overlaps only one of the other's.
    hands_of_one = {hand for hand, _ in overlaps}
    hands_of_other = {hand for _, hand in overlaps}
    return len(overlaps) > min(len(hands_of_one), len(hands_of_other))


def _pooled(sittings: Iterable[Sitting]) -> tuple[Sitting, ...]:
    """The likeliest few sittings from each seat, with those that differ only in weight made one."""
    weights = defaultdict[Sitting, float](float)
    for sitting in sittings:
        weights[replace(sitting, weight=0)] += sitting.weight
    by_seat = defaultdict[int, list[Sitting]](list)
    for sitting in sorted(weights, key=weights.__getitem__, reverse=True):
        by_seat[sitting.taken_from].append(replace(sitting, weight=weights[sitting] + _LEAST_WEIGHT))
    return tuple(sitting for own in by_seat.values() for sitting in own[:_MOST_SITTINGS])


def _by_an_end(reading: Reading, line: Sequence[Chain]) -> set[int]:
    """The tiles of each touch that all but joins an open end of the line."""
    near: set[int] = set()
    for piece in line:
        ends = set(piece.open_sockets(reading.tiles))
        for near_miss in piece.near_misses:
            if not ends.isdisjoint(near_miss.sockets):
                near.update(near_miss.tiles)
    return near


def _hidden_hand(reading: Reading, best: _Weighed, facts: RoundFacts) -> tuple[Tile, ...]:
    """The tiles that are nowhere, if all were dealt, all others are sure, and they fit in one hand. Otherwise none."""
    setup = facts.setup
    tiles = [reading.tiles[index] for index in (*best.division.line, *best.division.held)]
    found = {Tile(*tile.pips) for tile in tiles}
    has_no_repeat = len(found) == len(tiles)
    is_sound = best.ends is not None and has_no_repeat and all(tile.sure for tile in tiles)
    rest = setup.rules.tiles - found - facts.played
    if is_sound and not setup.undealt and len(rest) <= setup.hand_size:
        return tuple(sorted(rest))
    return ()
