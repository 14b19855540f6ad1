"""The hands left at the end of a round, checked against the set and completed from it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.game.choices import Stuck
from companion.game.events import Holds
from companion.game.reasons import Fault, FaultKind, because
from companion.game.rounds.round import Round
from companion.game.rules import Rules

_ROUNDING = 2  # what rounding to five can add


@dataclass(frozen=True)
class _ImpossibleTotal:
    """A written number of pips that is more than the tiles can hold."""

    event: int
    seat: int
    pips: int
    most: int


def pips_in(hand: Holds, rules: Rules) -> int:
    """What a hand is worth, whether it was given as tiles or as a total."""
    return hand.pips or sum(map(rules.worth, hand.tiles))


def final_hands(round_: Round) -> dict[int, Holds]:
    """The hands that were shown, with the empty one of a player who went out, and the last one if it follows."""
    hands = {seat: hand for seat, (_, hand) in round_.hands.items()}
    if round_.out is not None and round_.is_certain and not _has_an_empty_hand(hands):
        hands.setdefault(round_.out, Holds(round_.out))
    unseen = unseen_seats(round_, hands)
    if len(unseen) == 1 and (last := _last_hand(round_, hands, unseen[0])):
        hands[unseen[0]] = last
    return hands


def unseen_seats(round_: Round, hands: dict[int, Holds]) -> list[int]:
    """The players whose tiles are in none of these hands."""
    pooled = {seat for hand in hands.values() if hand.pooled for seat in round_.setup.side(hand.player)}
    return [seat for seat in round_.setup.seats if seat not in hands and seat not in pooled]


def most_pips(round_: Round, seats: tuple[int, ...]) -> int:
    """The most that these players can have left between them."""
    rules = round_.rules
    if _are_hand_sizes_known(round_):
        return rules.heaviest(sum(max(0, round_.counts[seat]) for seat in seats))
    if rules.stuck == Stuck.PASS:
        return rules.heaviest(round_.setup.hand_size * len(seats))
    return rules.heaviest()


def set_faults(round_: Round) -> Iterator[Fault]:
    """The faults that the set shows: a tile in two places, a tile of another set, a hand of the wrong size."""
    seen = Counter(round_.table.tiles)
    for event, hand in round_.hands.values():
        for tile in hand.tiles:
            seen[tile] += 1
            if tile not in round_.rules.tiles:
                reason = because("not-in-set", tile=tile, highest=round_.rules.highest)
                yield Fault(FaultKind.NOT_IN_SET, event, hand.player, reason, (tile,))
            elif seen[tile] > 1:
                yield Fault(FaultKind.DUPLICATE, event, hand.player, because("duplicate", tile=tile), (tile,))
        if _are_hand_sizes_known(round_):
            yield from _size_faults(round_, event, hand)


def pip_faults(round_: Round) -> Iterator[Fault]:
    """The fault of a written total that cannot be. It counts all the same, and only the heaviest is blamed."""
    if impossible := list(_impossible_totals(round_)):
        total = max(impossible, key=lambda total: total.pips)
        reason = because("too-many-pips", player=round_.setup.players[total.seat], pips=total.pips, most=total.most)
        yield Fault(FaultKind.TOO_MANY_PIPS, total.event, total.seat, reason)


def _last_hand(round_: Round, hands: dict[int, Holds], seat: int) -> Holds | None:
    """The one hand that was not shown, if the rest of the set must be in it."""
    if not _is_the_rest_in_hands(round_, hands):
        return None
    shown = {tile for hand in hands.values() for tile in hand.tiles}
    rest = round_.rules.tiles - round_.table.tiles - shown
    given_as_totals = [hand for hand in hands.values() if hand.pips is not None]
    tiles_in_totals = sum(_tiles_due(round_, hand) for hand in given_as_totals)
    if len(rest) != round_.counts[seat] + tiles_in_totals:
        return None
    if not given_as_totals:
        return Holds(seat, tuple(sorted(rest)))
    pips = sum(map(round_.rules.worth, rest)) - sum(hand.pips or 0 for hand in given_as_totals)
    return Holds(seat, pips=pips) if pips >= 0 else None


def _is_the_rest_in_hands(round_: Round, hands: dict[int, Holds]) -> bool:
    """Whether the round is over, and each tile of the set that nobody has seen is surely in a hand."""
    was_followed = round_.is_counted and bool(round_.table.placed)
    is_boneyard_drawn = round_.rules.stuck != Stuck.PASS and not round_.boneyard
    is_whole_set_in_play = not round_.setup.undealt or is_boneyard_drawn
    has_ended = _has_an_empty_hand(hands) or round_.is_blocked
    if not (was_followed and is_whole_set_in_play and has_ended):
        return False
    has_a_stray_tile = any(fault.kind in (FaultKind.DUPLICATE, FaultKind.NOT_IN_SET) for fault in round_.faults)
    return not has_a_stray_tile and not any(set_faults(round_))


def _size_faults(round_: Round, event: int, hand: Holds) -> Iterator[Fault]:
    player = round_.setup.players[hand.player]
    due = max(0, _tiles_due(round_, hand))
    if hand.pips is None and len(hand.tiles) != due:
        reason = because("hand-size", player=player, shown=len(hand.tiles), due=due)
        yield Fault(FaultKind.HAND_SIZE, event, hand.player, reason)
    elif hand.pips is not None and not due:
        yield Fault(FaultKind.HAND_SIZE, event, hand.player, because("should-be-out", player=player))


def _impossible_totals(round_: Round) -> Iterator[_ImpossibleTotal]:
    all_pips = sum(pips_in(hand, round_.rules) for _, hand in round_.hands.values())
    beyond_the_set = max(0, all_pips - round_.rules.heaviest())
    for event, hand in round_.hands.values():
        if not hand.pips:
            continue
        most = most_pips(round_, _holders(round_, hand))
        # A hand that should have no tiles at all has the wrong size, which is a fault of its own.
        if 0 < most < hand.pips or beyond_the_set:
            left_by_the_others = max(0, hand.pips - beyond_the_set)
            yield _ImpossibleTotal(event, hand.player, hand.pips, min(most, left_by_the_others))
    if round_.scored:
        event, scores = round_.scored
        most = most_pips(round_, round_.setup.order)
        if scores.points > most + _ROUNDING:
            yield _ImpossibleTotal(event, scores.player, scores.points, most)


def _are_hand_sizes_known(round_: Round) -> bool:
    return bool(round_.steps) and round_.is_certain and round_.is_counted


def _has_an_empty_hand(hands: dict[int, Holds]) -> bool:
    return any(hand.is_empty for hand in hands.values())


def _holders(round_: Round, hand: Holds) -> tuple[int, ...]:
    """The players whose tiles are in this hand: two, if partners have made one pile."""
    return round_.setup.side(hand.player) if hand.pooled else (hand.player,)


def _tiles_due(round_: Round, hand: Holds) -> int:
    """How many tiles the moves have left in this hand."""
    return sum(round_.counts[seat] for seat in _holders(round_, hand))
