"""Decides which touches between tiles are joints.

Distance alone cannot tell, so each touch earns credit for being tight and for matching, and loses some for
making a branch. The loop-free choice with the most credit wins. Values only choose between touches: no value
is ever changed, and a tight touch is a joint whether or not it matches.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from vision.reading import SeenTile
from vision.table.contacts import MIDDLE, Contact

# Credit that a touch earns.
_FLUSH = 3.0  # with no gap at all
_MATCHING = 2.0
# Credit that it loses.
_SIDE_TO_SIDE = 0.7
_ALONGSIDE = 2.0
_BRANCHING = 2.5  # for each socket that it overloads

_MOST_RETRIES = 60  # joints that get a second chance, which bounds the cost of a heap
_ROUNDING = 1e-9  # credit, within which two choices are equal

Socket = tuple[int, int]  # a tile and one of its halves; a double is one socket, MIDDLE


@dataclass(frozen=True)
class Joint:
    """A touch between two tiles that may have been made by playing one against the other."""

    sockets: tuple[Socket, Socket]
    values: tuple[int, int]  # the pips of the two halves that touch
    credit: float
    looseness: float
    skew: float  # degrees
    is_side_to_side: bool
    is_on_a_tip: bool  # of a double, which then lies lengthwise
    is_flank: bool

    @property
    def tiles(self) -> tuple[int, int]:
        return (self.sockets[0][0], self.sockets[1][0])

    def beyond(self, tile: int) -> int:
        """The tile on the other side of the joint."""
        return sum(self.tiles) - tile

    def half_of(self, tile: int) -> int:
        """Which half of this tile it touches. For a double, either would do."""
        _, half = self.sockets[self.tiles.index(tile)]
        return 0 if half == MIDDLE else half

    def value_of(self, tile: int) -> int:
        """The pips with which this tile touches the other."""
        return self.values[self.tiles.index(tile)]

    @property
    def matches(self) -> bool:
        return self.values[0] == self.values[1]


def possible_joints(tiles: Sequence[SeenTile], contacts: Sequence[Contact]) -> list[Joint]:
    """The best joint for each pair of sockets that touch, those with the most credit first."""
    best: dict[tuple[Socket, Socket], Joint] = {}
    for contact in contacts:
        joint = _as_joint(contact, tiles)
        if joint is None:
            continue
        if joint.sockets not in best or joint.credit > best[joint.sockets].credit:
            best[joint.sockets] = joint
    return _by_credit(best.values())


def _as_joint(contact: Contact, tiles: Sequence[SeenTile]) -> Joint | None:
    """The joint that a contact would be. None at the middle of a tile that is no double, where nothing is played."""
    sockets = []
    values = []
    for index, half in zip(contact.tiles, contact.halves, strict=True):
        if tiles[index].is_double:
            sockets.append((index, MIDDLE))
            values.append(tiles[index].pips[0])
        elif half == MIDDLE:
            return None
        else:
            sockets.append((index, half))
            values.append(tiles[index].pips[half])
    has_a_double = any(half == MIDDLE for _, half in sockets)
    return Joint(
        (sockets[0], sockets[1]),
        (values[0], values[1]),
        _credit(contact, matches=values[0] == values[1]),
        contact.looseness,
        contact.skew,
        is_side_to_side=contact.is_side_to_side,
        is_on_a_tip=contact.is_end_to_end and has_a_double,
        is_flank=contact.is_flank,
    )


def _credit(contact: Contact, matches: bool) -> float:
    earned = _FLUSH * (1 - contact.looseness**2)
    if matches:
        earned += _MATCHING
    lost = 0.0
    if contact.is_side_to_side:
        lost += _SIDE_TO_SIDE
    if contact.is_flank:
        lost += _ALONGSIDE
    return earned - lost


def joints_by_tile(joints: Iterable[Joint]) -> defaultdict[int, list[Joint]]:
    """The joints of each tile, in the order given."""
    by_tile = defaultdict(list)
    for joint in joints:
        for tile in joint.tiles:
            by_tile[tile].append(joint)
    return by_tile


def capacity(socket: Socket, arms: int) -> int:
    """How many tiles a socket may carry, in a game whose doubles have so many `arms`."""
    _, half = socket
    return arms if half == MIDDLE else 1


def choose_joints(possible: list[Joint], arms: int) -> list[Joint]:
    """The loop-free choice with the most credit, as far as a greedy search with second chances finds it."""
    worthwhile = [joint for joint in possible if joint.credit > 0]
    best_credit, best = _take_greedily(worthwhile, arms)
    passed_over = [joint for joint in worthwhile if joint not in best]
    for favoured in passed_over[:_MOST_RETRIES]:
        credit, joints = _take_greedily([favoured, *best, *worthwhile], arms)
        if credit > best_credit + _ROUNDING:
            best_credit = credit
            best = _by_credit(joints)
    return best


def net_credit(joint: Joint, load: Counter[Socket], arms: int) -> float:
    """What a chosen joint is worth after the branches that it causes."""
    branches = sum(load[socket] > capacity(socket, arms) for socket in joint.sockets)
    return joint.credit - _BRANCHING * branches


def _by_credit(joints: Iterable[Joint]) -> list[Joint]:
    return sorted(joints, key=lambda joint: -joint.credit)


def _take_greedily(joints: list[Joint], arms: int) -> tuple[float, list[Joint]]:
    """Takes the joints in this order, those that make a branch last. Returns the total credit, and those taken."""
    joined_to: dict[int, int] = {}
    load: Counter[Socket] = Counter()
    chosen = []
    total = 0.0

    def group_of(tile: int) -> int:
        while tile in joined_to:
            tile = joined_to[tile]
        return tile

    for may_branch in (False, True):
        for joint in joints:
            group, other_group = map(group_of, joint.tiles)
            if group == other_group:  # it would close a loop
                continue
            branches = sum(load[socket] >= capacity(socket, arms) for socket in joint.sockets)
            if branches and not may_branch:
                continue
            gain = joint.credit - _BRANCHING * branches
            if gain > 0:
                joined_to[group] = other_group
                load.update(joint.sockets)
                chosen.append(joint)
                total += gain
    return total, chosen
