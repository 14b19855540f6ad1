"""The photo and the sum behind a round's scores, open to correction."""

from collections.abc import Iterator
from functools import partial

from companion.game import Bonus, Holds, Penalty
from companion.game.matches.sheet import opening_double
from companion.game.rounds.bonuses import OUT
from companion.i18n import results, say, words
from companion.i18n import sheet as wording
from companion.i18n.language import _
from companion.table import commands as do
from companion.table.pictures import Picture
from companion.table.sheet.written import WrittenRound
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import (
    Accessory,
    Block,
    Blocks,
    Button,
    Ink,
    Item,
    Keypad,
    Look,
    Photo,
    Screen,
    Sheet,
    Size,
    Tap,
    Text,
)
from companion.views.parts import (
    ask_number,
    ask_tile,
    card,
    choose,
    each_player,
    face,
    flow,
    main,
    note,
    option,
    picker,
    present,
    row,
    seat_of_the_photo,
)
from companion.views.ui import Ui, fingerprint


def screen(ui: Ui, place: places.RoundDetail) -> Screen:
    return _Detail(ui, ui.club.table(place.match), place.index).screen()


def fault_lines(written: WrittenRound) -> list[Text]:
    return [Text(say(fault.reason), ink=Ink.FAULT, icon="warning") for fault in written.played.outcome.faults]


class _Detail:
    def __init__(self, ui: Ui, table: TableState, index: int) -> None:
        self._ui, self._written = ui, WrittenRound(table, index)
        self._played, self._setup = self._written.played, self._written.played.state.setup
        self._photos = [name for name in self._written.photos if name in ui.club.photos]
        self._about = (table.id, table.entries, index)
        self._moves = places.Moves(table.id, index)
        ui.scope = f"{table.id}/{next(iter(self._played.events))}"

    def screen(self) -> Screen:
        ui, played, setup = self._ui, self._played, self._setup
        title = wording.round_name(played.state.number, opening_double(played))
        photos = [Photo(Picture(name)) for name in self._photos]
        summary = card(
            Text(say(played.outcome.reason), Size.TITLE, is_bold=True),
            *(Text(each, ink=Ink.HIGHLIGHT) for each in results.sums(setup, played.outcome)),
            note(results.why_withheld(played.outcome)),
            None if played.counts else Text(_("Played after the match was over; not counted."), ink=Ink.DOUBT),
            *fault_lines(self._written),
        )
        if scored := played.state.scored:
            hands: list[Block] = [picker(_("Points"), str(scored[1].points), self._ask_score(), "keypad")]
        else:
            hands = [*map(self._hand, setup.order)]
        declared = (self._declared(key, event) for key, event in self._written.declared.items())
        return Screen(
            title,
            tools=(ui.menu(title, self._menu),),
            hero=tuple(photos) if len(photos) == 1 else (),
            hero_share=0.3,
            body=present(summary, *hands, *declared, *self._seat_picker()),
        )

    def _seat_picker(self) -> tuple[Block, ...]:
        if (seat := self._written.taken_from) is None:
            return ()
        return seat_of_the_photo(self._setup, seat, lambda other: (do.CorrectSeat(*self._about, other),))

    def _menu(self) -> Iterator[Item]:
        ui, written, setup, about = self._ui, self._written, self._setup, self._about
        if self._played.state.steps:
            yield option(_("Moves"), (self._moves,), "list")
        if written.has_blocker:
            who = _("Who blocked the game?")
            ask = partial(choose, who, each_player(setup, lambda seat: (do.CorrectBlocker(*about, seat),)))
            yield option(who, ui.sheet("blocker", ask), "person")
        for seat, *_partner in setup.sides:
            for name in written.bonus_choices(seat):
                yield option(
                    words.award_name(name), (do.AddBonus(*about, seat, name),), "star", words.side_name(setup, seat)
                )
        if (out := written.may_get_bonus_for_going_out) is not None:
            label = _("Bonus for going out")
            ask = partial(ask_number, label, (do.AddBonus(*about, out, OUT),), may_be_negative=True)
            yield option(label, ui.sheet("out", ask), "star", setup.players[out])
        if not setup.rules.low_wins:
            yield option(_("Type one number"), self._ask_score(), "keypad")
        yield option(_("Delete this round"), (do.DeleteRound(*about), *ui.back), "bin")

    def _ask_score(self) -> Tap:
        state = self._played.state
        return self._ui.sheet(f"score/{fingerprint((state.scored, state.hands))}", self._score)

    def _score(self) -> Sheet:
        sides = (seat for seat, *_partner in self._setup.sides)
        takers = (main(words.side_name(self._setup, s), (do.CorrectScore(*self._about, s),)) for s in sides)
        return Sheet(_("Points, and for whom"), (), (Keypad(tuple(takers)),))

    def _declared(self, key: int, event: Bonus | Penalty) -> Item:
        is_a_bonus = isinstance(event, Bonus)
        name = words.award_name(event.name if isinstance(event, Bonus) else "penalty")
        who = words.side_name(self._setup, event.player) if is_a_bonus else self._setup.players[event.player]
        delete = Button(_("Delete"), (do.DeleteEvent(*self._about, key),), "bin", Look.QUIET)
        return Item(f"{name}: {who}", icon="star" if is_a_bonus else "warning", buttons=(delete,))

    def _hand(self, seat: int) -> Item:
        hand, rules = self._written.hand(seat), self._setup.rules
        is_out = hand is not None and hand.is_empty
        return Item(
            self._setup.players[seat],
            self._ui.sheet(f"hand/{seat}/{fingerprint(hand)}", partial(self._hand_sheet, hand or Holds(seat))),
            detail=_("Went out") if is_out else _("The pair's pile") if hand and hand.pooled else "",
            value="?" if hand is None else "" if is_out else str(self._written.pips(hand)),
            seat=seat,
            ending=Accessory.PENCIL,
            tiles=tuple(face((tile.high, tile.low), rules) for tile in (hand.tiles if hand else ())),
        )

    def _hand_sheet(self, hand: Holds) -> Sheet:
        ui, rules, seat = self._ui, self._setup.rules, hand.player
        went_out = Button(_("Went out"), (do.CorrectOut(*self._about, seat),), "flag")
        title = _("Pips left: {player}").format(player=self._setup.players[seat])
        keypad = partial(ask_number, title, (do.CorrectTotal(*self._about, seat),), went_out)
        if not hand.tiles:
            return keypad()

        def edit(place: int) -> Tap:
            put: Tap = (do.CorrectTile(*self._about, seat, place),)
            if place == len(hand.tiles):
                return ui.sheet("add", partial(ask_tile, _("Add a tile"), rules, put))
            tile, delete = hand.tiles[place], Button(_("Delete"), put, "bin")
            ask = partial(ask_tile, _("Which tile is it?"), rules, put, (tile.high, tile.low), delete)
            return ui.sheet(f"{place}/{tile}", ask)

        faces = (face((tile.high, tile.low), rules, edit(place)) for place, tile in enumerate(hand.tiles))
        worths = [rules.worth(tile) for tile in hand.tiles]
        body: Blocks = present(
            Photo(Picture(hand.photo)) if hand.photo and hand.photo in self._photos else None,
            flow(*faces, Button(_("Add a tile"), edit(len(hand.tiles)), "plus", is_icon_only=True)),
            note(f"{' + '.join(map(str, worths))} = {sum(worths)}"),
        )
        controls = row(Button(_("Type"), ui.sheet("type", keypad), "keypad"), went_out)
        return Sheet(self._setup.players[seat], body, present(controls))
