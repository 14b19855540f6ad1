"""The hands left at the end of a round, checked against the set and completed from it."""

from collections import Counter
from collections.abc import Iterator

from companion.game.choices import Stuck
from companion.game.events import Holds
from companion.game.reasons import Fault, FaultKind, because
from companion.game.rounds.round import Round

_ROUNDING = 2  # what rounding to five can add


def final_hands(round_: Round) -> dict[int, Holds]:
    """The hands that were shown, with the empty one of a player who went out, and the last one if it follows."""
    hands = {seat: hand for seat, (_, hand) in round_.hands.items()}
    if round_.out is not None and round_.is_certain and not any(hand.is_empty for hand in hands.values()):
        hands.setdefault(round_.out, Holds(round_.out))
    unseen = unseen_seats(round_, hands)
    if len(unseen) == 1 and (last := _deduced(round_, hands, unseen[0])):
        hands[unseen[0]] = last
    return hands


def unseen_seats(round_: Round, hands: dict[int, Holds]) -> list[int]:
    pooled = {seat for hand in hands.values() if hand.pooled for seat in round_.setup.side(hand.player)}
    return [seat for seat in round_.setup.seats if seat not in hands and seat not in pooled]


def _deduced(round_: Round, hands: dict[int, Holds], seat: int) -> Holds | None:
    is_all_out = not round_.setup.undealt or (round_.rules.stuck != Stuck.PASS and not round_.boneyard)
    has_ended = round_.is_blocked or any(hand.is_empty for hand in hands.values())
    if not (is_all_out and has_ended and round_.table.placed and round_.is_counted) or any(set_faults(round_)):
        return None
    if any(fault.kind in (FaultKind.DUPLICATE, FaultKind.NOT_IN_SET) for fault in round_.faults):
        return None
    rest = round_.rules.tiles - round_.table.tiles - {tile for hand in hands.values() for tile in hand.tiles}
    summed = [hand for hand in hands.values() if hand.pips is not None]
    if len(rest) != round_.counts[seat] + sum(_count(round_, hand) for hand in summed):
        return None
    if not summed:
        return Holds(seat, tuple(sorted(rest)))
    pips = sum(map(round_.rules.worth, rest)) - sum(hand.pips or 0 for hand in summed)
    return Holds(seat, pips=pips) if pips >= 0 else None


def _count(round_: Round, hand: Holds) -> int:
    return sum(round_.counts[seat] for seat in (round_.setup.side(hand.player) if hand.pooled else (hand.player,)))


def set_faults(round_: Round) -> Iterator[Fault]:
    """A tile in two places, a tile of another set, a hand of the wrong size."""
    seen = Counter(round_.table.tiles)
    for event, hand in round_.hands.values():
        player = round_.setup.players[hand.player]
        for tile in hand.tiles:
            seen[tile] += 1
            if tile not in round_.rules.tiles:
                reason = because("not-in-set", tile=tile, highest=round_.rules.highest)
                yield Fault(FaultKind.NOT_IN_SET, event, hand.player, reason, (tile,))
            elif seen[tile] > 1:
                yield Fault(FaultKind.DUPLICATE, event, hand.player, because("duplicate", tile=tile), (tile,))
        if round_.steps and round_.is_certain and round_.is_counted:
            due = max(0, _count(round_, hand))
            if hand.pips is None and len(hand.tiles) != due:
                reason = because("hand-size", player=player, shown=len(hand.tiles), due=due)
                yield Fault(FaultKind.HAND_SIZE, event, hand.player, reason)
            elif hand.pips is not None and not due:
                yield Fault(FaultKind.HAND_SIZE, event, hand.player, because("should-be-out", player=player))


def most_pips(round_: Round, seats: tuple[int, ...]) -> int:
    """The most that these players can have left between them."""
    if round_.steps and round_.is_certain and round_.is_counted:
        return round_.rules.heaviest(sum(max(0, round_.counts[seat]) for seat in seats))
    return round_.rules.heaviest(round_.setup.hand_size * len(seats) if round_.rules.stuck == Stuck.PASS else None)


def pip_faults(round_: Round) -> Iterator[Fault]:
    """A written total that cannot be. It counts all the same, and the fault goes to the heaviest such hand."""
    setup, rules = round_.setup, round_.rules
    weights = {seat: hand.pips or sum(map(rules.worth, hand.tiles)) for seat, (_, hand) in round_.hands.items()}
    excess = sum(weights.values()) - rules.heaviest()
    impossible = []
    for event, hand in round_.hands.values():
        most = most_pips(round_, setup.side(hand.player) if hand.pooled else (hand.player,))
        # A hand that should have no tiles at all has the wrong size, which is a fault of its own.
        if hand.pips and (0 < most < hand.pips or excess > 0):
            impossible.append((hand.pips, event, hand.player, max(0, min(most, hand.pips - max(0, excess)))))
    if round_.scored and (scores := round_.scored[1]).points > (most := most_pips(round_, setup.order)) + _ROUNDING:
        impossible.append((scores.points, round_.scored[0], scores.player, most))
    for pips, event, seat, most in sorted(impossible, key=lambda each: -each[0])[:1]:
        reason = because("too-many-pips", player=setup.players[seat], pips=pips, most=most)
        yield Fault(FaultKind.TOO_MANY_PIPS, event, seat, reason)
