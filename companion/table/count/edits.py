"""Each command about a count, as a function from the count that its actor sees to the next."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from companion.game.events import Holds
from companion.game.reasons import Refusal, because
from companion.game.rounds.round import Round
from companion.table.actors import EVERYONE
from companion.table.command import Query, Reply
from companion.table.count import commands as do
from companion.table.count.count import (
    LINE,
    MAYBE_HELD,
    MAYBE_PLAYED,
    PILE,
    UNCLAIMED,
    Count,
    CountedTile,
    Spot,
)
from companion.table.count.secrecy import VisibleCount
from companion.table.count.typed import ask_first, query_hand
from companion.table.pictures import Pips

T = TypeVar("T")


def with_tile_edit(
    count: Count, edit: do.TileEdit, sender: str, may_see: Callable[[CountedTile | Spot], bool]
) -> Count:
    def found(item_id: int) -> CountedTile | Spot:
        items: list[CountedTile | Spot] = [*count.tiles, *count.spots]
        if item := next((item for item in items if item.id == item_id and may_see(item)), None):
            return item
        raise Refusal("changed-meanwhile")

    match edit:
        case do.PutTile():
            tile = found(edit.tile)
            if not isinstance(tile, CountedTile) or tile.pips != edit.was:
                raise Refusal("tile-corrected-elsewhere")
            return _with_confirmed(count, tile, edit.pips)
        case do.DeleteTiles():
            return count.dismissing([*map(found, edit.tiles)])
        case do.AddTile():
            explained = [] if edit.spot is None else [found(edit.spot).id]
            # A tile that joins a hand is as secret as the rest of it.
            sender = next((tile.sender for tile in count.hand(edit.seat)), sender)
            return count.without_items(explained).with_new_tile(edit.seat, edit.pips, sender)
        case do.Agree():
            for item in [*map(found, edit.items)]:
                count = count.dismissing([item]) if isinstance(item, Spot) else _with_confirmed(count, item, item.pips)
    return count


def _with_confirmed(count: Count, tile: CountedTile, pips: Pips) -> Count:
    # Pips that were picked by hand do not say which half is which.
    colours = tile.colours if pips in (tile.pips, tile.rival) else ()
    return count.with_tile(replace(tile, pips=pips, doubt=None, rival=None, is_confirmed=True, colours=colours))


def edited(seen: VisibleCount, command: do.CountCommand | do.TileEdit) -> Count:
    review, count = seen.review, seen.review.count
    match command:
        case do.AddTile():
            _require_open(seen, command.seat)
            return with_tile_edit(count, command, seen.actor.id, seen.may_see)
        case do.TileEdit():
            return with_tile_edit(count, command, seen.actor.id, seen.may_see)
        case do.TypeTotal():
            return _with_total(seen, command)
        case do.MarkOut():
            affected = [command.seat] if count.out is None else [command.seat, count.out]
            _ask_before_replacing(seen, command, affected)
            return _with_out(seen, _seated(seen, command.seat))
        case do.MoveTile():
            return _with_moved_tile(seen, command)
        case do.SwapHands() | do.AgreeToNames() | do.PlaceMissing() if command.serial != count.serial:
            raise Refusal("changed-meanwhile")
        case do.SwapHands():
            return _with_swapped_hands(seen, command)
        case do.NameSeat() | do.NameOut() | do.AgreeToNames() | do.PlaceMissing() if seen.is_hidden(None):
            raise Refusal("hand-is-anothers")
        case do.NameSeat() if count.sittings:
            return count.with_sittings(count.sittings.from_the_seat_of(_seated(seen, command.seat)))
        case do.NameOut() if count.sittings:
            return count.with_sittings(count.sittings.with_out(_seated(seen, command.seat)))
        case do.AgreeToNames() if count.sittings:
            return replace(count, sittings=replace(count.sittings, is_agreed=True))
        case do.PlaceMissing():
            owner = LINE if command.seat == LINE else _seated(seen, command.seat)
            for tile in review.missing_tiles:
                count = count.with_new_tile(owner, (tile.high, tile.low), EVERYONE)
            return count
        case do.NameBlocker():
            return replace(count, blocker=_seated(seen, command.seat))
        case do.PoolHand() if review.rules.pairs:
            return replace(count, pooled=_switched(count.pooled, _seated(seen, command.seat), command.is_on))
        case do.ClaimBonus() if command.name in review.bonuses_for_going_out:
            return replace(count, bonuses=_switched(count.bonuses, command.name, command.is_on))
        case do.GivePile() if count.is_pile:
            return count.with_out(_seated(seen, command.seat), seen.actor.id)
    raise Refusal("changed-meanwhile")


def _switched(values: tuple[T, ...], value: T, is_on: bool) -> tuple[T, ...]:
    others = tuple(other for other in values if other != value)
    return (*others, value) if is_on else others


def _with_swapped_hands(seen: VisibleCount, command: do.SwapHands) -> Count:
    count = seen.review.count
    other = _seated(seen, command.other)
    one = UNCLAIMED if command.seat == UNCLAIMED else _seated(seen, command.seat)
    if seen.is_hidden(one) or seen.is_hidden(other):
        raise Refusal("hand-is-anothers")
    if one == UNCLAIMED:
        return count.without(other).with_owners({one: other})
    return count.with_owners({one: other, other: one})


def _with_out(seen: VisibleCount, seat: int) -> Count:
    """The count once that player has gone out. In a photo of the table, that may leave one hand to be worked out."""
    count = _hand_by_hand(seen.review.count)
    sittings = count.sittings
    if sittings and not sittings.doubt:
        seats_with_no_hand = sittings.best.seats[sittings.hands :]
        if seat in seats_with_no_hand:
            count = count.with_sittings(replace(sittings, said_from=sittings.best.taken_from, said_out=seat))
    return count.without(seat).with_out(seat, seen.actor.id)


def _with_total(seen: VisibleCount, command: do.TypeTotal) -> Count:
    review, pips = seen.review, command.pips
    seat = _seated(seen, command.seat)
    Round(review.setup).apply(0, Holds(seat, pips=pips))  # refuses more than the whole set has
    if not command.is_sure:
        # The limit that it names must owe nothing to hands that this actor may not see.
        others = sum(seen.total(other) or 0 for other in review.setup.order if other != seat)
        query = query_hand(review.state, seat, pips, others, is_pile=seat in review.count.pooled)
        ask_first(query, replace(command, is_sure=True), do.MarkOut(command.match, command.round, seat))
    if review.count.typed(seat) == pips:
        return review.count
    _ask_before_replacing(seen, command, [seat])
    count = _hand_by_hand(review.count).without(seat)
    if pips == 0:
        return count.with_new_tile(seat, (0, 0), seen.actor.id)
    return count.with_total(seat, pips, seen.actor.id)


def _with_moved_tile(seen: VisibleCount, command: do.MoveTile) -> Count:
    tile = next((tile for tile in seen.count.tiles if tile.id == command.tile), None)
    if tile is None:
        raise Refusal("changed-meanwhile")
    if command.seat != LINE:
        _require_open(seen, _seated(seen, command.seat))
    count = seen.review.count
    doubt = None if tile.doubt in (MAYBE_PLAYED, MAYBE_HELD) else tile.doubt
    stated = tuple(part for part in count.stated if part.owner != command.seat)
    return replace(count.with_tile(replace(tile, owner=command.seat, doubt=doubt)), stated=stated)


def _require_open(seen: VisibleCount, seat: int) -> None:
    """Refuses one more tile for a hand that is hidden, or whose total another device has typed."""
    count, players = seen.review.count, seen.review.setup.players
    if seat != UNCLAIMED and not (count.is_pile and seat == PILE):
        _seated(seen, seat)
    is_anothers_word = any(part.owner == seat and part.sender != seen.actor.id for part in count.stated)
    if count.typed(seat) is not None and is_anothers_word:
        raise Refusal("hand-was-typed", player=players[seat])
    if seen.is_hidden(seat) or (is_anothers_word and not count.is_pile):
        raise Refusal("hand-is-anothers")


def _ask_before_replacing(seen: VisibleCount, command: do.TypeTotal | do.MarkOut, seats: list[int]) -> None:
    """Raises a question if the command would replace what another device has sent for one of those seats."""
    count = seen.review.count
    is_said_already = isinstance(command, do.MarkOut) and count.out == command.seat
    if command.replaces or is_said_already:
        return

    def is_sent_by_another(seat: int) -> bool:
        parts = count.parts() if count.is_pile else count.parts(seat)
        return any(part.sender not in (EVERYONE, seen.actor.id) for part in parts)

    if taken := tuple(filter(is_sent_by_another, dict.fromkeys(seats))):
        raise Query(
            because("hand-sent-elsewhere", players=seen.review.setup.names(taken)),
            Reply(because("reply-replace-it"), command.but(replaces=True)),
        )


def _hand_by_hand(count: Count) -> Count:
    """The count to which a single hand can be added. A pile has no hands, and is given up."""
    return count.emptied() if count.is_pile else count


def _seated(seen: VisibleCount, seat: int) -> int:
    """That seat, which is refused if nobody sits there."""
    if seat not in seen.review.setup.order:
        raise Refusal("no-such-seat", seat=seat)
    return seat
