"""Finds the played layout among all the tiles in view. A tile is known by its index in the reading."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.rounds.tableau import Tableau
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.chance import HEAP, PLAYED, odds_of_play
from companion.referee.joints import Joint, Socket, choose_joints, joints_by_tile, possible_joints
from companion.referee.touches import flanked_tiles, touches
from vision.reading import SeenTile
from vision.table.contacts import MIDDLE, Contact

_CROWDING = 1.3  # the looseness within which another tile crowds a layout
_PACKED_SHARE = 0.7  # of a group's tiles that lie alongside another, above which it is packed like a hand
_SHORTEST_FOLD = 4  # tiles that a line needs to lie alongside itself
_FOLD_MATCHES = 0.7  # the share of a packed group's joints that must match, for it to be a folded line
_MISMATCH_COST = 0.7  # tiles, by which a chain counts as shorter for each joint that does not match


@dataclass(frozen=True)
class Chain:
    """Tiles that are joined to each other, or a lone one."""

    order: tuple[int, ...] = ()  # end to end, when it is a line
    joints: tuple[Joint, ...] = ()
    near_misses: tuple[Joint, ...] = ()  # touches with outside tiles that were not taken for joints
    odds: float = PLAYED  # that these tiles were played, and do not lie together by chance

    @property
    def load(self) -> Counter[Socket]:
        """How many joints each socket has."""
        return Counter(socket for joint in self.joints for socket in joint.sockets)

    @property
    def matching_joints(self) -> int:
        return sum(joint.matches for joint in self.joints)

    @property
    def mismatches(self) -> int:
        return len(self.joints) - self.matching_joints

    def open_sockets(self, tiles: Sequence[SeenTile]) -> list[Socket]:
        """Where the chain could go on. A double is listed once for each of its free sides."""
        load = self.load
        sockets = []
        for index in self.order:
            if tiles[index].is_double:
                free_sides = max(0, 2 - load[index, MIDDLE])
                sockets += [(index, MIDDLE)] * free_sides
            else:
                sockets += [(index, half) for half in (0, 1) if not load[index, half]]
        return sockets


def layouts(
    tiles: Sequence[SeenTile], rules: Rules, contacts: Sequence[Contact] | None = None, among: set[int] | None = None
) -> list[Chain]:
    """Every group of joined tiles, and every lone one, that is not a packed hand; the likeliest chain first."""
    if contacts is None:
        contacts = touches(tiles, rules.shape)
    possible = possible_joints(tiles, contacts)
    joints_of = joints_by_tile(choose_joints(possible, rules.shape.most_arms))
    flanked = flanked_tiles(contacts)
    # With nothing to compare it to, the posture of a lone tile is a guess.
    flat = {index for index, tile in enumerate(tiles) if not tile.is_standing or len(tiles) == 1}
    if among is not None:
        flat &= among

    chains = []
    walked: set[int] = set()
    ends_first = sorted(range(len(tiles)), key=lambda index: len(joints_of[index]) > 1)
    for start in ends_first:
        if start in walked or start not in flat:
            continue
        order, joints = _walk(start, joints_of)
        members = set(order)
        walked |= members
        if _is_a_packed_hand(members, joints, flanked):
            continue
        near_misses = tuple(joint for joint in possible if len(members.intersection(joint.tiles)) == 1)
        crowding = {tile for joint in near_misses if joint.looseness < _CROWDING for tile in joint.tiles} - members
        strewn = flat - flanked - members
        odds = odds_of_play(joints, flanked=len(flanked & members), crowding=len(crowding), strewn=len(strewn))
        chains.append(Chain(order, joints, near_misses, odds))
    return sorted(chains, key=_merit, reverse=True)


def _is_a_packed_hand(members: set[int], joints: Sequence[Joint], flanked: set[int]) -> bool:
    is_packed = len(flanked & members) > _PACKED_SHARE * len(members)
    # A line folded tightly also lies alongside itself, but it is long and its joints match.
    matching = sum(joint.matches for joint in joints)
    is_a_folded_line = len(members) >= _SHORTEST_FOLD and matching >= _FOLD_MATCHES * len(joints)
    return is_packed and not is_a_folded_line


def _merit(chain: Chain) -> tuple[bool, float]:
    is_likely_played = bool(chain.joints) and chain.odds >= PLAYED
    return is_likely_played, len(chain.order) - _MISMATCH_COST * chain.mismatches


def find_chain(tiles: Sequence[SeenTile], rules: Rules) -> Chain:
    """The played layout among these tiles, or an empty chain if there is none."""
    return the_line(layouts(tiles, rules))


def the_line(chains: Sequence[Chain]) -> Chain:
    """The one of a picture's `layouts` that was played, or an empty chain if none was."""
    if not chains:
        return Chain()
    likeliest = chains[0]
    # Among several lone tiles, none is more the opening tile than another.
    stands_out = bool(likeliest.joints) or len(chains) == 1
    return likeliest if likeliest.odds > HEAP and stands_out else Chain()


def hubs(tiles: Sequence[SeenTile], chain: Chain, rules: Rules, known: Tile | None = None) -> list[int]:
    """The doubles from which the layout may have grown, where it matters which."""
    doubles = {Tile(*tiles[index].pips): index for index in chain.order if tiles[index].is_double}
    load = chain.load
    likely = rules.shape.hubs({double: load[index, MIDDLE] for double, index in doubles.items()})
    if likely and known in doubles:
        return [doubles[known]]
    return [doubles[double] for double in likely]


def as_tableau(tiles: Sequence[SeenTile], chain: Chain, rules: Rules, hub: Tile | None = None) -> Tableau:
    """The chain, laid out under the rules. Each tile's index stands for its event."""
    roots = hubs(tiles, chain, rules, hub)
    root = roots[0] if roots else chain.order[0]
    joints_of = joints_by_tile(chain.joints)
    tableau = Tableau(rules)
    tableau.lay(root, tiles[root].pips)
    for placed in tableau.placed:  # which grows as it is walked
        parent = tableau.parent(placed)
        for joint in joints_of[placed.event]:
            index = joint.beyond(placed.event)
            if parent is None or index != parent.event:
                touching_half_first = tiles[index].turned() if joint.half_of(index) else tiles[index]
                tableau.lay(index, touching_half_first.pips, placed.event, joint.value_of(placed.event))
    if len(roots) > 1:
        # Nothing shows which double is the spinner, so no tip is known to be open.
        tableau.slots = [slot for slot in tableau.slots if not slot.is_tip]
    return tableau


def _walk(start: int, joints_of: defaultdict[int, list[Joint]]) -> tuple[tuple[int, ...], tuple[Joint, ...]]:
    """The tiles that are joined to `start`, depth first, and the joints between them."""
    order = []
    joints = []
    to_visit = [(start, start)]
    while to_visit:
        tile, came_from = to_visit.pop()
        order.append(tile)
        for joint in joints_of[tile]:
            neighbour = joint.beyond(tile)
            if neighbour != came_from:
                joints.append(joint)
                to_visit.append((neighbour, tile))
    return tuple(order), tuple(joints)
