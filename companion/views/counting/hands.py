"""The hands of a count under review: each at its seat, and the sheets that fill one in or give it to another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from companion.i18n import words
from companion.i18n.language import _
from companion.look.table.seats import Furnishing
from companion.table.aims import Aim, Subject
from companion.table.count import commands as do
from companion.table.count.count import LINE, PILE, UNCLAIMED, CountedTile
from companion.table.count.secrecy import VisibleCount
from companion.table.state import TableState
from companion.views.blocks import Arrangement, Block, Button, Item, Look, Sheet, Tap
from companion.views.counting.close_up import hand_sheet
from companion.views.counting.tiles import CountedTiles
from companion.views.names import renaming
from companion.views.parts import ask_number, card, choose, each_player, flow, group, note, option, present, row
from companion.views.seating import at_the_table
from companion.views.ui import Ui


def ask_hand(table: TableState, seat: int, then: Tap = ()) -> Sheet:
    """The keypad for the pips of one hand. `then` is sent after the answer."""
    about = (table.id, table.round, seat)
    title = _("Pips left: {player}").format(player=table.setup.players[seat])
    went_out = Button(_("Went out"), (do.MarkOut(*about), *then), "flag")
    keypad = ask_number(title, (do.TypeTotal(*about), *then), went_out)
    return replace(keypad, key=str(seat))  # so that the next hand's keypad starts empty


class CountedHands:
    def __init__(self, ui: Ui, table: TableState, seen: VisibleCount) -> None:
        self._ui, self._table, self._seen = ui, table, seen
        self._review, self._setup = seen.review, seen.review.setup
        self._about = (table.id, table.round)
        self.count = seen.count
        names = {} if self.count.is_pile else {seat: self._setup.players[seat] for seat in self._setup.order}
        self.tiles = CountedTiles(
            ui,
            self._about,
            self.count,
            rules=self._review.rules,
            questions=seen.questions,
            names=names,
            more_options=self._move_button,
        )

    def blocks(self) -> Iterable[Block | None]:
        """The hands lie as they do in a photo of the whole table; without one, as this person sees them."""
        if self.count.is_pile:
            return self._pile()
        own_seat, sittings = self._ui.seat(self._table), self.count.sittings
        nearest = sittings.best.taken_from if sittings else own_seat
        return (at_the_table(self._setup, self._hand_item, Furnishing.HANDS, nearest),)

    def keypad(self) -> Tap:
        """Opens the keypad of each hand that is still to count in turn; or, with none, asks whose total to type."""
        # Other screens open this sheet by its key, so it exists even when every hand is in.
        next_hand = self._ui.sheet("next", self._next_keypad)
        if self._review.unknown_seats:
            return next_hand
        return self._ui.sheet("whose", self._ask_whose_total)

    def ask_who_claims(self) -> Sheet | None:
        """The question about a lone hand that nobody has claimed, if there is one."""
        hand = self.count.hand(UNCLAIMED)
        if not hand:
            return None
        tile_ids = [tile.id for tile in hand]
        spot_ids = [spot.id for spot in self.count.spots if spot.owner == UNCLAIMED]
        nobodys = option(_("Nobody's"), (do.DeleteTiles(*self._about, (*tile_ids, *spot_ids)),), "bin")
        owners = self._ask_new_owner(UNCLAIMED)
        body = present(flow(*map(self.tiles.face, hand)), *owners.body, nobodys)
        return Sheet(owners.title, body, insists=True)

    def _pile(self) -> Iterator[Block | None]:
        yield Item(_("One pile"), value=str(self._review.pile_points))
        yield group(Arrangement.GRID, *(self._pile_taker(seat) for seat, *_partner in self._setup.sides))
        yield card(self.tiles.hand(PILE))

    def _pile_taker(self, seat: int) -> Button:
        button = Button(words.side_name(self._setup, seat), (do.GivePile(*self._about, seat),))
        if self._review.out == seat:
            return replace(button, icon="check", look=Look.CHOSEN)
        return button

    def _hand_item(self, seat: int) -> Item:
        # Made for every hand, shown or not, since other sheets open this hand's keypad by its key.
        photo, typing, went_out = self._ways_to_count(seat)
        # A chair has room for two, and the hand's sheet has them all.
        is_the_last = self._review.out is None and len(self._review.unknown_seats) == 1
        is_likely_out = is_the_last and not self.count.sittings  # a photo of the table may just have missed it
        ways = (photo, went_out if is_likely_out else typing)
        return Item(
            self._setup.players[seat],
            self._ui.sheet(f"hand/{seat}", partial(self._hand_sheet, seat)),
            detail=self._remark(seat),
            value=self._total(seat),
            tiles=tuple(map(self.tiles.face, self.count.hand(seat))),
            buttons=ways if self._is_still_to_count(seat) else (),
        )

    def _is_still_to_count(self, seat: int) -> bool:
        return seat in self._review.unknown_seats and not self._review.doubt_of_names

    def _total(self, seat: int) -> str:
        total = self._seen.total(seat)
        if total is None:
            return ""
        return f"+{total}" if self._review.rules.low_wins else str(total)

    def _remark(self, seat: int) -> str:
        if seat == self._review.out:
            return _("Went out")
        if self._review.is_pooled_away(seat):
            return _("In the partner's pile")
        if self._is_still_to_count(seat):
            return _("Still to count")
        if self._seen.is_hidden(seat):
            return _("Counted on another phone")
        if any(tile.is_worked_out for tile in self.count.hand(seat)):
            return _("Worked out from the other tiles")
        if self.count.typed(seat) is not None:
            return _("Typed")
        return ""

    def _ways_to_count(self, seat: int) -> tuple[Button, ...]:
        ui = self._ui
        return (
            ui.shoot(_("Photo"), Aim(Subject.HAND, *self._about, seat)),
            Button(_("Type"), ui.sheet(f"type/{seat}", partial(ask_hand, self._table, seat)), "keypad"),
            Button(_("Went out"), (do.MarkOut(*self._about, seat),), "flag"),
        )

    def _hand_sheet(self, seat: int) -> Sheet:
        is_hidden = self._seen.is_hidden(seat)
        body = note(_("Counted on another phone")) if is_hidden else self.tiles.hand(seat)
        rename = renaming(self._ui, self._table, seat)
        controls = [row(*self._ways_to_count(seat), Button(_("Name"), rename, "pencil") if rename else None)]
        if self.count.has_hand(seat) and not is_hidden:
            controls.append(row(*self._ways_to_reassign(seat)))
        photo = None if is_hidden else self.tiles.close_up(seat)
        return hand_sheet(self._setup.players[seat], self._seen.total(seat), photo, present(body), present(*controls))

    def _ways_to_reassign(self, seat: int) -> Iterator[Button]:
        yield Button(_("It is someone else's"), self._ui.sheet("whose", partial(self._ask_new_owner, seat)))
        if self._review.rules.pairs:
            is_pooled = seat in self.count.pooled
            label = _("It is not the pair's pile") if is_pooled else _("It is the pair's pile")
            yield Button(label, (do.PoolHand(*self._about, seat, is_on=not is_pooled),))

    def _ask_new_owner(self, seat: int) -> Sheet:
        swap = partial(do.SwapHands, *self._about, self._review.count.serial, seat)
        players = each_player(self._setup, lambda other: (swap(other),))
        return choose(_("Whose hand is it?"), (player for player in players if player.seat != seat))

    def _move_button(self, tile: CountedTile) -> Button | None:
        if self.count.is_pile:
            return None
        return Button(_("Move to…"), self._ui.sheet("move", partial(self._ask_whose_tile, tile)), "swap")

    def _ask_whose_tile(self, tile: CountedTile) -> Sheet:
        move = partial(do.MoveTile, *self._about, tile.id)
        players = each_player(self._setup, lambda seat: (move(seat),))
        return choose(_("Whose tile is it?"), (*players, option(_("The line"), (move(LINE),), "tile")))

    def _next_keypad(self) -> Sheet | None:
        """The keypad of the first hand that is still to count. Its answer opens that of the next."""
        unknown = self._review.unknown_seats
        return ask_hand(self._table, unknown[0], then=self._ui.opening("next")) if unknown else None

    def _ask_whose_total(self) -> Sheet:
        return choose(_("Whose total?"), each_player(self._setup, lambda seat: self._ui.opening(f"type/{seat}")))
