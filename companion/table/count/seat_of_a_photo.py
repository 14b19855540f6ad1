"""From whose seat the photo of a written round was taken. It follows from the log, so Undo takes it back too."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.game import Bonus, Event, Holds, Tile
from companion.game.matches.match import PlayedRound
from companion.game.rounds.bonuses import FOR_GOING_OUT, OUT
from companion.table.count.count import HandsInOrder


def taken_from(played: PlayedRound, hands: HandsInOrder) -> int | None:
    """The seat from which most of these tiles are where the log has them. None if none is."""
    written, order = played.outcome.hands, played.state.setup.order

    def agreeing(seat: int) -> int:
        owned = zip(hands, _order_from(seat, order), strict=False)
        return sum(len(hand & set(written[owner].tiles)) for hand, owner in owned if owner in written)

    best = max(order, key=agreeing)
    return best if agreeing(best) else None


def turned(played: PlayedRound, wrong: int, right: int) -> Mapping[int, Event]:
    """The events that change once the photo is from the `right` seat: the hands, and what going out has earned."""
    order = played.state.setup.order
    new_owner = dict(zip(_order_from(wrong, order), _order_from(right, order), strict=True))
    changed: dict[int, Event] = {}
    for key, event in played.events.items():
        match event:
            case Holds():
                changed[key] = replace(event, player=new_owner[event.player])
            case Bonus() if event.name in (*FOR_GOING_OUT, OUT):
                changed[key] = replace(event, player=new_owner[event.player])
    return changed


def hands_from(seat: int, order: Sequence[int], hands: Mapping[int, frozenset[Tile]]) -> HandsInOrder:
    return tuple(hands[at] for at in _order_from(seat, order))


def _order_from(seat: int, order: Sequence[int]) -> list[int]:
    first = order.index(seat)
    return [*order[first:], *order[:first]]
