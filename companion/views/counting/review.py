"""What each player is about to get."""

from collections.abc import Iterator
from functools import partial

from companion.game.reasons import Refusal
from companion.game.rounds.sittings import Sittings
from companion.i18n import results, say, words
from companion.i18n.language import _
from companion.table.aims import Aim, Subject
from companion.table.count import commands as do
from companion.table.count.count import LINE, PILE, UNCLAIMED, CountedTile
from companion.table.count.secrecy import VisibleCount
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Arrangement, Block, Button, Ink, Item, Keys, Look, Screen, Sheet, Tap, Text
from companion.views.counting.ending import hand_by_hand, whole_table
from companion.views.counting.tiles import CountedTiles
from companion.views.lessons import lesson
from companion.views.parts import (
    ask_number,
    card,
    choose,
    each_player,
    flow,
    group,
    loud,
    main,
    note,
    option,
    picker,
    present,
    row,
    seat_of_the_photo,
    seat_picker,
    toggle,
)
from companion.views.ui import Ui


def screen(ui: Ui, place: places.Review) -> Screen:
    table = ui.table(place.match)
    if table.round != place.round or table.match.winners:
        raise Refusal("round-is-scored")
    return _Review(ui, table).screen(place)


def ask_hand(table: TableState, seat: int, then: Tap = ()) -> Sheet:
    about, title = (table.id, table.round, seat), _("Pips left: {player}")
    went_out = Button(_("Went out"), (do.MarkOut(*about), *then), "flag")
    sheet = ask_number(title.format(player=table.setup.players[seat]), (do.TypeTotal(*about), *then), went_out)
    return Sheet(sheet.title, sheet.body, sheet.controls, key=str(seat))


class _Review:
    def __init__(self, ui: Ui, table: TableState) -> None:
        self._ui, self._table, self._about = ui, table, (table.id, table.round)
        self._review = review = table.review
        self._seen, self._setup = VisibleCount(review, ui.actor), review.setup
        self._count = self._seen.count
        names = {} if self._count.is_pile else {seat: self._setup.players[seat] for seat in self._setup.order}
        questions = self._seen.questions
        self._tiles = CountedTiles(ui, self._about, self._count, review.rules, questions, names, self._move_to)

    def screen(self, place: places.Review) -> Screen:
        ui, table, review, setup = self._ui, self._table, self._review, self._setup
        title, obstacle = results.round_title(table.match, table.round), self._seen.obstacle
        next_hand = ui.sheet("next", self._next_keypad)
        keypad = next_hand if review.unknown_seats else ui.sheet("whose", self._whose_total)
        summary = say(obstacle) if obstacle else results.about_to_get(setup, review.outcome)
        ink = Ink.DOUBT if obstacle else Ink.HIGHLIGHT
        question = self._question_of_names() or self._tiles.question() or self._question_of_the_set()
        return Screen(
            title,
            tools=(Button(_("Keypad"), keypad, "keypad", Look.QUIET, is_icon_only=True), ui.menu(title, self._menu)),
            hero=present(self._tiles.photo()),
            hero_share=0.25,
            body=present(*(self._pile() if self._count.is_pile else map(self._hand, setup.order)), *self._details()),
            foot=present(lesson(table, place), question or Text(summary, ink=ink, is_bold=True, is_centred=True)),
            main=main(_("Accept"), () if obstacle else self._accept(), "check"),
            question=self._whose_hand() if self._count.hand(UNCLAIMED) else None,
            keys=Keys(digit=keypad),
        )

    def _accept(self) -> Tap:
        table, state = self._table, self._review.state
        accept = (do.Accept(*self._about, self._review.outcome.points), *self._ui.back)
        # Where turns were followed, the round ends with what its moves prove.
        has_moves = bool(state.steps) and state.is_counted
        return (*accept, places.Moves(table.id, len(table.match.rounds) - 1)) if has_moves else accept

    def _menu(self) -> Iterator[Item]:
        ui, table = self._ui, self._table
        ways = [whole_table(ui, table, _("Count all the hands"))]
        ways += [hand_by_hand(ui, table, _("Hand by hand"), (), "person")] * bool(self._review.unknown_seats)
        yield from (Item(way.label, way.tap, icon=way.icon, pick=way.pick) for way in ways)
        yield option(_("Start over"), (do.DiscardCount(*self._about),), "again")

    def _details(self) -> Iterator[Block | None]:
        review, setup, count = self._review, self._setup, self._count
        if review.needs_blocker:
            who, blocker = _("Who blocked the game?"), review.blocker
            ask = partial(choose, who, each_player(setup, lambda seat: (do.NameBlocker(*self._about, seat),)))
            name = "?" if blocker is None else setup.players[blocker]
            yield picker(who, name, self._ui.sheet("blocker", ask), "person")
        claimed = {name: name in count.bonuses for name in review.bonus_choices}
        yield row(
            *(toggle(words.award_name(n), on, (do.ClaimBonus(*self._about, n, not on),)) for n, on in claimed.items())
        )
        if count.sittings and not self._seen.is_hidden(None):
            yield from self._seat_picker(count.sittings)

    def _seat_picker(self, sittings: Sittings) -> tuple[Block, ...]:
        if sittings.doubt and sittings.doubt.code == "whose-seat":
            return ()  # the question has the same buttons
        return seat_of_the_photo(self._setup, sittings.best.taken_from, lambda seat: (do.NameSeat(*self._about, seat),))

    def _question_of_names(self) -> Block | None:
        doubt, about = self._review.doubt_of_names, self._about
        if doubt is None or self._seen.is_hidden(None):
            return None
        answers: Block
        if doubt.code == "check-the-names":
            answers = Button(_("They are right"), (do.AgreeToNames(*about, self._review.count.serial),), "check")
        else:
            answer = do.NameOut if doubt.code == "who-went-out" else do.NameSeat
            answers = seat_picker(self._setup, None, lambda seat: (answer(*about, seat),))
        return card(loud(say(doubt), Ink.DOUBT), answers)

    def _question_of_the_set(self) -> Block | None:
        obstacle = self._seen.obstacle
        if obstacle is None or obstacle.code != "tiles-missing" or self._seen.is_hidden(None):
            return None
        place, whose = partial(do.PlaceMissing, *self._about, self._review.count.serial), _("Whose tile is it?")
        owners = self._ui.sheet(
            "missing", partial(choose, whose, each_player(self._setup, lambda seat: (place(seat),)))
        )
        return card(
            loud(say(obstacle), Ink.DOUBT),
            row(Button(_("In a hand"), owners), Button(_("In the line"), (place(LINE),))),
        )

    def _pile(self) -> Iterator[Block | None]:
        review, setup = self._review, self._setup

        def taker(seat: int) -> Button:
            look, icon = (Look.CHOSEN, "check") if review.out == seat else (Look.PLAIN, "")
            return Button(words.side_name(setup, seat), (do.GivePile(*self._about, seat),), icon, look)

        yield Item(_("One pile"), value=str(review.pile_points))
        yield group(Arrangement.GRID, *(taker(seat) for seat, *_partner in setup.sides))
        yield card(self._tiles.hand(PILE))

    def _hand(self, seat: int) -> Item:
        ui, review, total = self._ui, self._review, self._seen.total(seat)
        is_unknown, ways = seat in review.unknown_seats, self._ways(seat)
        return Item(
            self._setup.players[seat],
            ui.sheet(f"hand/{seat}", partial(self._hand_sheet, seat)),
            detail=self._remark(seat),
            value="" if total is None else "+" * review.rules.low_wins + str(total),
            seat=seat,
            tiles=tuple(map(self._tiles.face, self._count.hand(seat))),
            buttons=ways if is_unknown and not review.doubt_of_names else (),
        )

    def _remark(self, seat: int) -> str:
        review = self._review
        remarks = {
            _("Went out"): seat == review.out,
            _("In the partner's pile"): review.is_pooled_away(seat),
            _("Still to count"): seat in review.unknown_seats and not review.doubt_of_names,
            _("Counted on another phone"): self._seen.is_hidden(seat),
            _("Worked out from the other tiles"): any(tile.is_worked_out for tile in self._count.hand(seat)),
            _("Typed"): self._count.typed(seat) is not None,
        }
        return next((remark for remark, applies in remarks.items() if applies), "")

    def _ways(self, seat: int) -> tuple[Button, ...]:
        ui, table = self._ui, self._table
        return (
            ui.shoot(_("Photo"), Aim(Subject.HAND, *self._about, seat)),
            Button(_("Type"), ui.sheet(f"type/{seat}", partial(ask_hand, table, seat)), "keypad"),
            Button(_("Went out"), (do.MarkOut(*self._about, seat),), "flag"),
        )

    def _hand_sheet(self, seat: int) -> Sheet:
        review, setup, is_hidden = self._review, self._setup, self._seen.is_hidden(seat)
        more = []
        if self._count.has_hand(seat) and not is_hidden:
            more.append(Button(_("It is someone else's"), self._ui.sheet("whose", partial(self._new_owner, seat))))
            if review.rules.pairs:
                is_pooled = seat in self._count.pooled
                label = _("It is not the pair's pile") if is_pooled else _("It is the pair's pile")
                more.append(Button(label, (do.PoolHand(*self._about, seat, not is_pooled),)))
        body = note(_("Counted on another phone")) if is_hidden else self._tiles.hand(seat)
        return Sheet(setup.players[seat], present(body), present(row(*self._ways(seat)), row(*more)))

    def _new_owner(self, seat: int) -> Sheet:
        swap = partial(do.SwapHands, *self._about, self._review.count.serial, seat)
        others = each_player(self._setup, lambda other: (swap(other),))
        return choose(_("Whose hand is it?"), (item for item in others if item.seat != seat))

    def _whose_hand(self) -> Sheet:
        count = self._count
        hand, spots = count.hand(UNCLAIMED), tuple(spot.id for spot in count.spots if spot.owner == UNCLAIMED)
        drop = (do.DeleteTiles(*self._about, (*(tile.id for tile in hand), *spots)),)
        sheet = self._new_owner(UNCLAIMED)
        body = present(flow(*map(self._tiles.face, hand)), *sheet.body, option(_("Nobody's"), drop, "bin"))
        return Sheet(sheet.title, body, insists=True)

    def _move_to(self, tile: CountedTile) -> Button | None:
        def sheet() -> Sheet:
            move = partial(do.MoveTile, *self._about, tile.id)
            owners = (
                *each_player(self._setup, lambda seat: (move(seat),)),
                option(_("The line"), (move(LINE),), "tile"),
            )
            return choose(_("Whose tile is it?"), owners)

        return None if self._count.is_pile else Button(_("Move to…"), self._ui.sheet("move", sheet), "swap")

    def _next_keypad(self) -> Sheet | None:
        """One hand after another."""
        unknown = self._review.unknown_seats
        return ask_hand(self._table, unknown[0], self._ui.opening("next")) if unknown else None

    def _whose_total(self) -> Sheet:
        return choose(_("Whose total?"), each_player(self._setup, lambda seat: self._ui.opening(f"type/{seat}")))
