"""Judges the chain in one picture."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.game.reasons import Answer, FaultKind, Reason, because
from companion.game.rounds.tableau import Tableau
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.chain import Chain, as_tableau, layouts, the_line
from companion.referee.chance import PLAYED
from companion.referee.gaps import Gap, gaps
from companion.referee.joints import Joint, capacity, net_credit
from vision.reading import Doubt, DoubtKind, Reading, SeenTile

_CLEAR_CREDIT = 1.0  # from which a joint is firm enough to be accused
# A touch at an open end that is tighter than this, and has more credit, may be a joint after all.
_NEAR_MISS_LOOSENESS = 1.35
_NEAR_MISS_CREDIT = -2.5
# Chances from which a half of a doubtful tile is believed.
_SETTLED_BY_A_MATCH = 0.7
_CLEAR_HALF = 0.98

_Suspicion = tuple[Reason, tuple[int, ...]]  # why a verdict is unsure, and the tiles behind that


class Legality(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNSURE = "unsure"
    EMPTY = "empty"


@dataclass(frozen=True)
class ChainFault:
    """A broken rule that shows in a picture, with the tiles that it concerns."""

    kind: FaultKind
    tiles: tuple[int, ...]
    reason: Reason
    is_clear: bool = True  # False when it may be a misreading


@dataclass(frozen=True)
class Verdict:
    """What one picture says of the line. A tile is known by its index in the reading."""

    verdict: Legality
    reason: Reason
    chain: tuple[int, ...] = ()
    loose: tuple[int, ...] = ()
    open_ends: tuple[int, ...] = ()
    faults: tuple[ChainFault, ...] = ()
    end_sum: int = 0
    laid: tuple[tuple[int, int], ...] = ()  # the chain's pips, each tile turned as it lies along the line
    suspects: tuple[int, ...] = ()  # the tiles behind an "unsure"
    has_lengthwise_double: bool = False  # worth a reminder, never a fault
    # The chain under the rules. Each tile's index stands for its event.
    table: Tableau = field(default_factory=lambda: Tableau(Rules()), repr=False, compare=False)
    beyond_gaps: tuple[int, ...] = ()  # loose tiles that are the rest of the line, past a tile that is missing

    def can_play(self, tile: Tile) -> Answer:
        """Whether this tile fits an open end, and why."""
        if self.beyond_gaps:
            return Answer(False, because("table-unsure"))
        return self.table.can_play(tile)

    def is_locked(self, rules: Rules) -> Answer:
        """Whether every tile that would fit an open end is already in the line, and why."""
        if self.beyond_gaps:
            return Answer(False, because("table-unsure"))
        if not self.open_ends:
            return Answer(False, because("no-chain"))
        ends = sorted(set(self.open_ends))
        unplayed = rules.tiles - self.table.tiles
        is_locked = not any(end in tile for tile in unplayed for end in ends)
        return Answer(is_locked, because("locked" if is_locked else "not-locked", ends=ends))


def check(
    reading: Reading,
    rules: Rules | None = None,
    *,
    standing: frozenset[frozenset[Tile]] = frozenset(),
    hub: Tile | None = None,
    opening: Tile | None = None,
    played: Collection[int] = (),
) -> Verdict:
    """Finds the line in a reading, and rules on it.

    `standing` holds the tiles of each fault that the table has let stand, which is not raised again. `hub` is the
    round's first double, where that is known. `opening` is the tile that the round demands first: a line without it
    has a fault that concerns no tile. `played` are tiles that are known to be of the line, even if it is in pieces.
    """
    rules = rules or Rules()
    tiles = reading.tiles
    chains = layouts(tiles, rules)
    chain = the_line(chains)
    if not chain.order:
        return _without_a_line(reading)
    tableau = as_tableau(tiles, chain, rules, hub or opening)
    breaks = list(gaps(tiles, chain, chains[1:], played))
    suspicions = [_line_in_pieces(tiles, gap) for gap in breaks]
    suspicions += _suspicions(reading, chain)
    faults = _faults(tiles, chain, tableau)
    if opening and opening not in tableau.tiles:
        # An engine may lie apart from its trains, in a hub.
        may_be_in_a_hub = rules.shape.has_engine and any(Tile(*tile.pips) == opening for tile in tiles)
        is_clear = not suspicions and not may_be_in_a_hub
        faults.append(ChainFault(FaultKind.WRONG_OPENING, (), because("opening-missing", tile=opening), is_clear))
    faults = [fault for fault in faults if fault_key(tiles, fault.tiles) not in standing]

    legal = _as_legal(tiles, chain, tableau, breaks)
    if faults and chain.odds < PLAYED:
        return replace(legal, verdict=Legality.UNSURE, reason=because("maybe-a-heap"), suspects=faults[0].tiles)
    clear_faults = tuple(fault for fault in faults if fault.is_clear)
    if clear_faults:
        return replace(legal, verdict=Legality.ILLEGAL, reason=clear_faults[0].reason, faults=clear_faults)
    suspicions += [(because(f"maybe-{fault.kind}"), fault.tiles) for fault in faults]
    if suspicions:
        first_reason, _ = suspicions[0]
        suspects = {index for _, indexes in suspicions for index in indexes}
        return replace(legal, verdict=Legality.UNSURE, reason=first_reason, suspects=tuple(sorted(suspects)))
    return legal


def fault_key(tiles: Sequence[SeenTile], indexes: Sequence[int]) -> frozenset[Tile]:
    """Names a fault in a way that holds from one picture to the next."""
    return frozenset(Tile(*tiles[index].pips) for index in indexes)


def doubt_reason(doubt: Doubt) -> Reason:
    """The reason that tells a player of a doubt."""
    if doubt.edge:
        return because(f"doubt-{doubt.kind}-{doubt.edge}")
    return because(f"doubt-{doubt.kind}")


def _without_a_line(reading: Reading) -> Verdict:
    """The table is empty, unless a line may lie at some place that is in doubt."""
    loose = tuple(range(len(reading.tiles)))
    for doubt in reading.doubts:
        if doubt.at:
            return Verdict(Legality.UNSURE, doubt_reason(doubt), loose=loose)
    return Verdict(Legality.EMPTY, because("no-chain"), loose=loose)


def _as_legal(tiles: Sequence[SeenTile], chain: Chain, tableau: Tableau, breaks: Sequence[Gap]) -> Verdict:
    """The verdict on this line if nothing is wrong with it."""
    slots = sorted(tableau.slots, key=lambda slot: chain.order.index(tableau.placed[slot.parent].event))
    return Verdict(
        Legality.LEGAL,
        because("chain-legal"),
        chain.order,
        loose=tuple(index for index in range(len(tiles)) if index not in chain.order),
        open_ends=_outer_ends(tiles, [slot.value for slot in slots], breaks),
        end_sum=tableau.end_sum,
        laid=_pips_as_laid(tiles, chain),
        has_lengthwise_double=any(joint.is_on_a_tip for joint in chain.joints),
        table=tableau,
        beyond_gaps=tuple(index for gap in breaks for index in gap.beyond.order),
    )


def _line_in_pieces(tiles: Sequence[SeenTile], gap: Gap) -> _Suspicion:
    facing = (gap.near[0], gap.far[0])
    return because("line-in-pieces", tiles=[Tile(*tiles[index].pips) for index in facing]), facing


def _outer_ends(tiles: Sequence[SeenTile], ends: list[int], breaks: Sequence[Gap]) -> tuple[int, ...]:
    """The ends of a line that may be in pieces. What faces a gap is no end; the far end of the piece beyond it is."""
    if not breaks:
        return tuple(ends)
    of_all_pieces = Counter(ends)
    facing_a_gap = Counter[int]()
    for gap in breaks:
        of_all_pieces.update(tiles[index].pips[half] for index, half in gap.beyond.open_sockets(tiles))
        facing_a_gap.update(tiles[index].pips[half] for index, half in (gap.near, gap.far))
    return tuple((of_all_pieces - facing_a_gap).elements())


def _faults(tiles: Sequence[SeenTile], chain: Chain, tableau: Tableau) -> list[ChainFault]:
    """The tableau says what is wrong; the picture, which tiles that concerns and whether it shows clearly."""
    firm = _firm_joints(chain, tableau.rules.shape.most_arms)
    faults: dict[tuple[FaultKind, tuple[int, ...]], ChainFault] = {}
    for placed in tableau.placed:
        parent = tableau.parent(placed)
        for kind, reason in tableau.faults_of(placed):
            if parent and kind is FaultKind.MISMATCH:
                joint = _joint_between(chain, placed.event, parent.event)
                involved: tuple[int, ...] = joint.tiles
                is_clear = joint in firm and all(tiles[index].sure for index in involved)
            elif parent and kind is FaultKind.BRANCH:
                joint = _joint_between(chain, placed.event, parent.event)
                fork = joint.sockets[joint.tiles.index(parent.event)]
                prongs = [other for other in chain.joints if fork in other.sockets]
                involved = (parent.event, *(prong.beyond(parent.event) for prong in prongs))
                is_clear = sum(prong in firm for prong in prongs) > capacity(fork, arms=2)
            else:
                involved = tuple(index for index in chain.order if Tile(*tiles[index].pips) == placed.tile)
                sure_copies_needed = 2 if kind is FaultKind.DUPLICATE else 1
                is_clear = sum(tiles[index].sure for index in involved) >= sure_copies_needed
            faults[kind, involved] = ChainFault(kind, involved, reason, is_clear)
    return sorted(faults.values(), key=lambda fault: list(FaultKind).index(fault.kind))


def _joint_between(chain: Chain, one: int, other: int) -> Joint:
    return next(joint for joint in chain.joints if set(joint.tiles) == {one, other})


def _firm_joints(chain: Chain, arms: int) -> list[Joint]:
    """The joints that are surely no chance touch: they have clear credit, or the line goes on at both their sides."""
    load = chain.load
    neighbours = Counter(tile for joint in chain.joints for tile in joint.tiles)
    firm = []
    for joint in chain.joints:
        credit = net_credit(joint, load, arms)
        makes_a_branch = credit != joint.credit
        is_bridge = not makes_a_branch and all(neighbours[tile] > 1 for tile in joint.tiles)
        if credit >= _CLEAR_CREDIT or is_bridge:
            firm.append(joint)
    return firm


def _suspicions(reading: Reading, chain: Chain) -> Iterator[_Suspicion]:
    """The picture's doubts that bear on the line, and the tiles that may or may not be joined to its ends."""
    tiles = reading.tiles
    for doubt in reading.doubts:
        if doubt.at is not None:
            if reading.is_beside(doubt.at, chain.order):
                yield doubt_reason(doubt), ()
        elif not doubt.kind.is_about_the_set:
            for index in set(doubt.tiles).intersection(chain.order):
                is_settled = doubt.kind == DoubtKind.UNCLEAR and _is_settled_by_a_neighbour(tiles, chain, index)
                if not is_settled:
                    yield doubt_reason(doubt), (index,)
    open_sockets = chain.open_sockets(tiles)
    for joint in chain.near_misses:
        is_near = joint.looseness < _NEAR_MISS_LOOSENESS and joint.credit > _NEAR_MISS_CREDIT
        if is_near and any(socket in open_sockets for socket in joint.sockets):
            yield because("maybe-joined"), joint.tiles


def _is_settled_by_a_neighbour(tiles: Sequence[SeenTile], chain: Chain, index: int) -> bool:
    """A doubtful half is believed when its best reading matches a neighbour that is sure."""
    vouched_for = set()
    for joint in chain.joints:
        if index in joint.tiles and joint.matches and tiles[joint.beyond(index)].sure:
            vouched_for.add(joint.half_of(index))
    if not vouched_for:
        return False
    if tiles[index].is_double:
        vouched_for = {0, 1}
    needed = [_SETTLED_BY_A_MATCH if half in vouched_for else _CLEAR_HALF for half in (0, 1)]
    return all(chance > least for chance, least in zip(tiles[index].half_confidence, needed, strict=True))


def _pips_as_laid(tiles: Sequence[SeenTile], chain: Chain) -> tuple[tuple[int, int], ...]:
    """The pips of each tile in the chain's order, the half that is nearer to the chain's start first."""
    position = {index: number for number, index in enumerate(chain.order)}
    start = chain.order[0]
    leading_half = {start: 0}
    for joint in reversed(chain.joints):
        earlier, later = sorted(joint.tiles, key=position.__getitem__)
        leading_half[later] = joint.half_of(later)
        if earlier == start:
            leading_half[start] = 1 - joint.half_of(start)
    laid = []
    for index in chain.order:
        first, second = tiles[index].pips
        laid.append((second, first) if leading_half[index] else (first, second))
    return tuple(laid)
