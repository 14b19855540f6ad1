"""Judges the chain in one picture."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.game.reasons import Answer, FaultKind, Reason, because
from companion.game.rounds.tableau import Tableau
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.chain import Chain, as_table, layouts, the_line
from companion.referee.chance import PLAYED
from companion.referee.gaps import Gap, gaps
from companion.referee.joints import Joint, capacity, net_credit
from vision.reading import Doubt, DoubtKind, Reading, SeenTile
from vision.table.contacts import MIDDLE

_CLEAR_CREDIT = 1.0
_NEAR_MISS = 1.35  # looseness
_SETTLED_BY_A_MATCH = 0.7
_CLEAR_HALF = 0.98


class Ruling(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNSURE = "unsure"
    EMPTY = "empty"


@dataclass(frozen=True)
class ChainFault:
    kind: FaultKind
    tiles: tuple[int, ...]
    reason: Reason
    is_clear: bool = True  # False when it may be a misreading


@dataclass(frozen=True)
class Verdict:
    verdict: Ruling
    reason: Reason
    chain: tuple[int, ...] = ()
    loose: tuple[int, ...] = ()
    open_ends: tuple[int, ...] = ()
    faults: tuple[ChainFault, ...] = ()
    end_sum: int = 0
    laid: tuple[tuple[int, int], ...] = ()  # the chain's pips, each tile turned as it lies along the line
    suspects: tuple[int, ...] = ()  # the tiles behind an "unsure"
    has_lengthwise_double: bool = False  # worth a reminder, never a fault
    table: Tableau = field(
        default_factory=lambda: Tableau(Rules()), repr=False, compare=False
    )  # events are tiles' indexes
    beyond_gaps: tuple[int, ...] = ()  # loose tiles that are the rest of the line, past a tile that is missing

    def can_play(self, tile: Tile) -> Answer:
        return Answer(False, because("table-unsure")) if self.beyond_gaps else self.table.can_play(tile)

    def is_locked(self, rules: Rules) -> Answer:
        if self.beyond_gaps:
            return Answer(False, because("table-unsure"))
        if not self.open_ends:
            return Answer(False, because("no-chain"))
        ends = sorted(set(self.open_ends))
        is_locked = not any(end in tile for tile in rules.tiles - self.table.tiles for end in ends)
        return Answer(is_locked, because("locked" if is_locked else "not-locked", ends=ends))


def check(
    reading: Reading,
    rules: Rules | None = None,
    *,
    standing: frozenset[frozenset[Tile]] = frozenset(),
    hub: Tile | None = None,
    opening: Tile | None = None,
) -> Verdict:
    """`standing` holds the tiles of each fault that the table has let stand, which is not raised again.

    `hub` is the round's first double, where that is known. `opening` is the tile that the round demands first:
    a line without it has a fault that concerns no tile.
    """
    rules, tiles = rules or Rules(), reading.tiles
    found = layouts(tiles, rules)
    chain = the_line(found)
    loose = tuple(index for index in range(len(tiles)) if index not in chain.order)
    if not chain.order:
        if unseen := next((doubt for doubt in reading.doubts if doubt.at), None):
            return Verdict(Ruling.UNSURE, doubt_reason(unseen), loose=loose)
        return Verdict(Ruling.EMPTY, because("no-chain"), loose=loose)
    table = as_table(tiles, chain, rules, hub or opening)
    breaks = list(gaps(tiles, chain, found[1:]))
    slots = sorted(table.slots, key=lambda slot: chain.order.index(table.placed[slot.parent].event))
    legal = Verdict(
        Ruling.LEGAL,
        because("chain-legal"),
        chain.order,
        loose,
        open_ends=_outer_ends(tiles, [slot.value for slot in slots], breaks),
        end_sum=table.end_sum,
        laid=_laid(tiles, chain),
        has_lengthwise_double=any(joint.is_on_a_tip for joint in chain.joints),
        table=table,
        beyond_gaps=tuple(index for gap in breaks for index in gap.beyond.order),
    )
    doubts = [*(_in_pieces(tiles, gap) for gap in breaks), *_doubts(reading, chain)]
    faults = _faults(tiles, chain, table)
    if opening and opening not in table.tiles:
        # An engine may lie apart from its trains, in a hub.
        is_clear = not doubts and not (rules.shape.has_engine and any(Tile(*tile.pips) == opening for tile in tiles))
        faults.append(ChainFault(FaultKind.WRONG_OPENING, (), because("opening-missing", tile=opening), is_clear))
    faults = [fault for fault in faults if fault_key(tiles, fault.tiles) not in standing]
    if faults and chain.odds < PLAYED:
        return replace(legal, verdict=Ruling.UNSURE, reason=because("maybe-a-heap"), suspects=faults[0].tiles)
    if clear := tuple(fault for fault in faults if fault.is_clear):
        return replace(legal, verdict=Ruling.ILLEGAL, reason=clear[0].reason, faults=clear)
    doubts += [(because(f"maybe-{fault.kind}"), fault.tiles) for fault in faults]
    if doubts:
        suspects = tuple(sorted({index for _, indexes in doubts for index in indexes}))
        return replace(legal, verdict=Ruling.UNSURE, reason=doubts[0][0], suspects=suspects)
    return legal


def fault_key(tiles: Sequence[SeenTile], indexes: Sequence[int]) -> frozenset[Tile]:
    """Names a fault in a way that holds from one picture to the next."""
    return frozenset(Tile(*tiles[index].pips) for index in indexes)


def doubt_reason(doubt: Doubt) -> Reason:
    return because(f"doubt-{doubt.kind}" + (f"-{doubt.edge}" if doubt.edge else ""))


def _in_pieces(tiles: Sequence[SeenTile], gap: Gap) -> tuple[Reason, tuple[int, ...]]:
    facing = (gap.near[0], gap.far[0])
    return because("line-in-pieces", tiles=[Tile(*tiles[index].pips) for index in facing]), facing


def _outer_ends(tiles: Sequence[SeenTile], ends: list[int], breaks: Sequence[Gap]) -> tuple[int, ...]:
    """What faces a gap is no end; the far end of the piece beyond it is."""
    opened = Counter([*ends, *(tiles[i].pips[half] for gap in breaks for i, half in gap.beyond.open_sockets(tiles))])
    facing = Counter(tiles[index].pips[half] for gap in breaks for index, half in (gap.near, gap.far))
    return tuple((opened - facing).elements() if breaks else ends)


def _faults(tiles: Sequence[SeenTile], chain: Chain, table: Tableau) -> list[ChainFault]:
    """The table says what is wrong; the picture, which tiles that concerns and whether it shows clearly."""
    load, arms = chain.load, table.rules.shape.most_arms
    degree = Counter(tile for joint in chain.joints for tile in joint.tiles)

    def is_firm(joint: Joint) -> bool:
        is_bridge = min(degree[tile] for tile in joint.tiles) > 1 and net_credit(joint, load, arms) == joint.credit
        return net_credit(joint, load, arms) >= _CLEAR_CREDIT or is_bridge

    faults: dict[tuple[FaultKind, tuple[int, ...]], ChainFault] = {}
    for placed in table.placed:
        parent = table.parent(placed)
        for kind, reason in table.faults_of(placed):
            if parent and kind in (FaultKind.MISMATCH, FaultKind.BRANCH):
                joint = next(joint for joint in chain.joints if set(joint.tiles) == {placed.event, parent.event})
                involved: tuple[int, ...] = joint.tiles
                is_clear = is_firm(joint) and all(tiles[index].sure for index in involved)
                if kind is FaultKind.BRANCH:
                    fork = joint.sockets[joint.tiles.index(parent.event)]
                    prongs = [other for other in chain.joints if fork in other.sockets]
                    involved = (parent.event, *(other.beyond(parent.event) for other in prongs))
                    is_clear = sum(map(is_firm, prongs)) > capacity(fork, 2)
            else:
                involved = tuple(index for index in chain.order if Tile(*tiles[index].pips) == placed.tile)
                is_clear = sum(tiles[index].sure for index in involved) > (kind is FaultKind.DUPLICATE)
            faults[kind, involved] = ChainFault(kind, involved, reason, is_clear)
    return sorted(faults.values(), key=lambda fault: list(FaultKind).index(fault.kind))


def _doubts(reading: Reading, chain: Chain) -> Iterator[tuple[Reason, tuple[int, ...]]]:
    tiles = reading.tiles
    for doubt in reading.doubts:
        if doubt.at is not None:
            if reading.is_beside(doubt.at, chain.order):
                yield doubt_reason(doubt), ()
        elif not doubt.kind.is_about_the_set:
            for index in set(doubt.tiles).intersection(chain.order):
                if doubt.kind != DoubtKind.UNCLEAR or not _is_settled(tiles, chain, index):
                    yield doubt_reason(doubt), (index,)
    open_sockets = chain.open_sockets(tiles)
    for joint in chain.near_misses:
        if joint.looseness < _NEAR_MISS and joint.credit > -2.5 and any(s in open_sockets for s in joint.sockets):
            yield because("maybe-joined"), joint.tiles


def _is_settled(tiles: Sequence[SeenTile], chain: Chain, index: int) -> bool:
    """A doubtful half is believed when its best reading matches a neighbour that is sure."""
    tile = tiles[index]
    vouched = {
        half
        for joint in chain.joints
        for place, half in joint.sockets
        if place == index and joint.matches and tiles[joint.beyond(index)].sure
    }
    return bool(vouched) and all(
        chance > (_SETTLED_BY_A_MATCH if vouched & {half, MIDDLE} else _CLEAR_HALF)
        for half, chance in enumerate(tile.half_confidence)
    )


def _laid(tiles: Sequence[SeenTile], chain: Chain) -> tuple[tuple[int, int], ...]:
    place = {index: number for number, index in enumerate(chain.order)}
    leading = {chain.order[0]: 0}
    for joint in reversed(chain.joints):
        earlier, later = sorted(joint.sockets, key=lambda socket: place[socket[0]])
        leading[later[0]] = later[1]
        if place[earlier[0]] == 0:
            leading[earlier[0]] = 1 - earlier[1]
    return tuple((tiles[i].pips[1], tiles[i].pips[0]) if leading[i] == 1 else tiles[i].pips for i in chain.order)
