"""Judges the chain in one picture."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.game.reasons import Answer, Reason, because
from companion.game.round import fit_answer
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.chain import Chain, arms_of_a_double, find_chain
from companion.referee.joints import Joint, capacity, net_credit
from vision.reading import Doubt, Reading, SeenTile
from vision.table.contacts import MIDDLE

_CLEAR_CREDIT = 1.0
_NEAR_MISS = 1.35  # looseness
_SETTLED_BY_A_MATCH = 0.7
_CLEAR_HALF = 0.98


@dataclass(frozen=True)
class ChainFault:
    kind: str
    tiles: tuple[int, ...]
    reason: Reason
    is_clear: bool = True  # False when it may be a misreading


@dataclass(frozen=True)
class Verdict:
    verdict: str  # "legal", "illegal", "unsure" or "empty"
    reason: Reason
    chain: tuple[int, ...] = ()
    loose: tuple[int, ...] = ()
    open_ends: tuple[int, ...] = ()
    faults: tuple[ChainFault, ...] = ()
    end_sum: int = 0
    laid: tuple[tuple[int, int], ...] = ()  # the chain's pips, each tile turned as it lies along the line
    suspects: tuple[int, ...] = ()  # the tiles behind an "unsure"
    has_lengthwise_double: bool = False  # worth a reminder, never a fault

    def can_play(self, tile: Tile) -> Answer:
        if tile in {Tile(*pips) for pips in self.laid}:
            return Answer(False, because("already-played", tile=tile))
        return fit_answer(tile, list(self.open_ends)) if self.chain else Answer(False, because("no-chain"))

    def is_locked(self, rules: Rules) -> Answer:
        if not self.open_ends:
            return Answer(False, because("no-chain"))
        ends = sorted(set(self.open_ends))
        unplayed = rules.tiles - {Tile(*pips) for pips in self.laid}
        is_locked = not any(end in tile for tile in unplayed for end in ends)
        return Answer(is_locked, because("locked" if is_locked else "not-locked", ends=ends))


def check(
    reading: Reading, rules: Rules | None = None, *, standing: frozenset[frozenset[Tile]] = frozenset()
) -> Verdict:
    """`standing` holds the tiles of each fault that the table has let stand, which is not raised again."""
    rules = rules or Rules()
    return judge(reading, find_chain(reading.tiles, rules), rules, standing)


def judge(reading: Reading, chain: Chain, rules: Rules, standing: frozenset[frozenset[Tile]] = frozenset()) -> Verdict:
    tiles = reading.tiles
    loose = tuple(index for index in range(len(tiles)) if index not in chain.order)
    if not chain.order:
        unseen = next((doubt for doubt in reading.doubts if doubt.at), None)
        return (
            Verdict("unsure", doubt_reason(unseen), loose=loose)
            if unseen
            else Verdict("empty", because("no-chain"), loose=loose)
        )
    faults = [f for f in chain_faults(tiles, chain, rules) if fault_key(tiles, f.tiles) not in standing]
    sockets = chain.open_sockets(tiles)
    ends = [tiles[index].pips[half] for index, half in sockets]
    end_sum = sum(sum(tiles[index].pips) if half == MIDDLE else tiles[index].pips[half] for index, half in set(sockets))
    ends += _spare_arms(tiles, chain, rules)
    legal = Verdict("legal", because("chain-legal"), chain.order, loose, tuple(ends), (), end_sum, _laid(tiles, chain))
    legal = replace(legal, has_lengthwise_double=any(joint.is_on_a_tip for joint in chain.joints))
    if clear := tuple(fault for fault in faults if fault.is_clear):
        return replace(legal, verdict="illegal", reason=clear[0].reason, faults=clear)
    doubts = [*_doubts(reading, chain), *((because(f"maybe-{fault.kind}"), fault.tiles) for fault in faults)]
    if doubts:
        suspects = tuple(sorted({index for _, indexes in doubts for index in indexes}))
        return replace(legal, verdict="unsure", reason=doubts[0][0], suspects=suspects)
    return legal


def fault_key(tiles: Sequence[SeenTile], indexes: Sequence[int]) -> frozenset[Tile]:
    """Names a fault in a way that holds from one picture to the next."""
    return frozenset(Tile(*tiles[index].pips) for index in indexes)


def doubt_reason(doubt: Doubt) -> Reason:
    return because(f"doubt-{doubt.kind}" + (f"-{doubt.edge}" if doubt.edge else ""))


def chain_faults(tiles: Sequence[SeenTile], chain: Chain, rules: Rules) -> Iterator[ChainFault]:
    load, arms = chain.load, arms_of_a_double(rules)
    degree = Counter(tile for joint in chain.joints for tile in joint.tiles)

    def is_firm(joint: Joint) -> bool:
        is_bridge = min(degree[tile] for tile in joint.tiles) > 1 and net_credit(joint, load, arms) == joint.credit
        return net_credit(joint, load, arms) >= _CLEAR_CREDIT or is_bridge

    for joint in chain.joints:
        if not joint.matches:
            reason = because("mismatch", first=joint.values[0], second=joint.values[1])
            is_clear = is_firm(joint) and all(tiles[index].sure for index in joint.tiles)
            yield ChainFault("mismatch", joint.tiles, reason, is_clear)
    forks = sorted((socket for socket in load if load[socket] > capacity(socket, 2)), key=lambda s: -load[s])
    allowed = [socket for socket in forks if load[socket] <= capacity(socket, arms)]
    for socket in forks:
        if socket not in (allowed if rules.layout == "chicken-foot" else allowed[:1]):
            joints = [joint for joint in chain.joints if socket in joint.sockets]
            involved = (socket[0], *(sum(joint.tiles) - socket[0] for joint in joints))
            is_clear = sum(map(is_firm, joints)) > capacity(socket, 2)
            yield ChainFault("branch", involved, because("branch", tile=Tile(*tiles[socket[0]].pips)), is_clear)
    for key in sorted({tiles[index].key for index in chain.order}):
        same = tuple(index for index in chain.order if tiles[index].key == key)
        sure = sum(tiles[index].sure for index in same)
        if len(same) > 1:
            yield ChainFault("duplicate", same, because("duplicate", tile=Tile(*key)), sure > 1)
        if key[0] > rules.highest:
            yield ChainFault(
                "not-in-set", same, because("not-in-set", tile=Tile(*key), highest=rules.highest), sure > 0
            )


def _doubts(reading: Reading, chain: Chain) -> Iterator[tuple[Reason, tuple[int, ...]]]:
    tiles = reading.tiles
    for doubt in reading.doubts:
        if doubt.at is not None:
            if reading.is_beside(doubt.at, chain.order):
                yield doubt_reason(doubt), ()
        elif doubt.kind not in ("repeated", "not-in-set"):
            for index in set(doubt.tiles).intersection(chain.order):
                if doubt.kind != "unclear" or not _is_settled(tiles, chain, index):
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
        if place == index and joint.matches and tiles[sum(joint.tiles) - index].sure
    }
    return bool(vouched) and all(
        chance > (_SETTLED_BY_A_MATCH if vouched & {half, MIDDLE} else _CLEAR_HALF)
        for half, chance in enumerate(tile.half_confidence)
    )


def _spare_arms(tiles: Sequence[SeenTile], chain: Chain, rules: Rules) -> list[int]:
    """The bare tips of the spinner, where the picture shows which double that is."""
    load = chain.load
    doubles = [index for index in chain.order if tiles[index].is_double]
    spinners = doubles if len(doubles) == 1 else [index for index in doubles if load[index, MIDDLE] > 2]
    if rules.layout != "spinner" or not spinners or load[spinners[0], MIDDLE] < 2:
        return []
    return [tiles[spinners[0]].pips[0]] * (4 - load[spinners[0], MIDDLE])


def _laid(tiles: Sequence[SeenTile], chain: Chain) -> tuple[tuple[int, int], ...]:
    place = {index: number for number, index in enumerate(chain.order)}
    leading = {chain.order[0]: 0}
    for joint in reversed(chain.joints):
        earlier, later = sorted(joint.sockets, key=lambda socket: place[socket[0]])
        leading[later[0]] = later[1]
        if place[earlier[0]] == 0:
            leading[earlier[0]] = 1 - earlier[1]
    return tuple((tiles[i].pips[1], tiles[i].pips[0]) if leading[i] == 1 else tiles[i].pips for i in chain.order)
