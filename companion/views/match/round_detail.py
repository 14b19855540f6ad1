"""The photo and the sum behind a round's scores, open to correction."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.game import Bonus, Holds, Penalty
from companion.game.matches.sheet import opening_double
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
from companion.views.counting.close_up import hand_sheet, written_close_up
from companion.views.match.board_parts import totals_after
from companion.views.match.bonuses import bonus_for_a_written_round
from companion.views.parts import (
    ask_number,
    ask_tile,
    badge,
    card,
    choose,
    each_player,
    face,
    flow,
    note,
    option,
    picker,
    present,
    row,
    seat_of_the_photo,
    side_button,
)
from companion.views.refereeing.rulings import ruling_cards
from companion.views.replay_buttons import replay_button
from companion.views.ui import Ui, fingerprint


def screen(ui: Ui, place: places.RoundDetail) -> Screen:
    return _RoundScreen(ui, ui.club.table(place.match), place.index).screen()


def fault_lines(written: WrittenRound) -> list[Text]:
    """The faults, less the false passes that head a card of their own."""
    outcome = written.played.outcome
    on_a_card = [claims[0] for seat, claims in outcome.offenders.items() if seat in written.accused]
    return [
        Text(say(fault.reason), ink=Ink.FAULT, icon="warning") for fault in outcome.faults if fault not in on_a_card
    ]


class _RoundScreen:
    def __init__(self, ui: Ui, table: TableState, index: int) -> None:
        self._ui, self._written = ui, WrittenRound(table, index)
        self._table = table
        self._played, self._setup = self._written.played, self._written.played.state.setup
        self._photos = [name for name in self._written.photos if name in ui.club.photos]
        self._about = (table.id, table.entries, index)
        self._moves = places.Moves(table.id, index)
        self._replay = replay_button(table, index, Look.MAIN)
        ui.scope = f"{table.id}/{next(iter(self._played.events))}"

    def screen(self) -> Screen:
        played = self._played
        title = wording.round_name(played.state.number, opening_double(played))
        declared = (self._declared_item(key, event) for key, event in self._written.declared.items())
        rulings = ruling_cards(self._table, self._written)
        return Screen(
            title,
            tools=(self._ui.menu(title, self._menu),),
            # Where each hand has a photo of its own, that is on the hand's sheet.
            hero=(Photo(Picture(self._photos[0])),) if len(self._photos) == 1 else (),
            hero_share=0.3,
            body=present(self._summary(), *rulings, *self._hands_or_score(), *declared, *self._seat_picker()),
            filler=None if len(self._photos) == 1 else totals_after(played),
            main=self._replay,
        )

    def _summary(self) -> Block | None:
        outcome = self._played.outcome
        sums = results.sums(self._setup, outcome)
        is_one_number = outcome.reason.code == "round-scored" and sums  # which then says it all
        return card(
            None if is_one_number else Text(say(outcome.reason), Size.TITLE, is_bold=True),
            *(Text(line, ink=Ink.HIGHLIGHT, is_bold=bool(is_one_number)) for line in sums),
            note(results.why_withheld(outcome)),
            None if self._played.counts else Text(_("Played after the match was over; not counted."), ink=Ink.DOUBT),
            *fault_lines(self._written),
        )

    def _hands_or_score(self) -> list[Item]:
        if scored := self._played.state.scored:
            _key, score = scored
            return [picker(_("Points"), str(score.points), self._open_score_keypad(), "keypad")]
        return [self._hand_item(seat) for seat in self._setup.order]

    def _seat_picker(self) -> tuple[Block, ...]:
        if (seat := self._written.taken_from) is None:
            return ()
        return seat_of_the_photo(self._setup, seat, lambda other: (do.CorrectSeat(*self._about, other),))

    def _menu(self) -> Iterator[Item | None]:
        if self._played.state.steps:
            yield option(_("Moves"), (self._moves,), "list")
        if self._written.has_blocker:
            question = _("Who blocked the game?")
            players = each_player(self._setup, lambda seat: (do.CorrectBlocker(*self._about, seat),))
            yield option(question, self._ui.sheet("blocker", partial(choose, question, players)), "person")
        yield bonus_for_a_written_round(self._ui, self._table, self._written)
        if not self._setup.rules.low_wins:
            yield option(_("Type one number"), self._open_score_keypad(), "keypad")
        yield option(_("Delete this round"), (do.DeleteRound(*self._about), *self._ui.back), "bin")

    def _open_score_keypad(self) -> Tap:
        state = self._played.state
        return self._ui.sheet(f"score/{fingerprint((state.scored, state.hands))}", self._score_keypad)

    def _score_keypad(self) -> Sheet:
        takers = tuple(
            side_button(self._setup, seat, (do.CorrectScore(*self._about, seat),))
            for seat, *_partner in self._setup.sides
        )
        return Sheet(_("Points, and for whom"), controls=(Keypad(takers),))

    def _declared_item(self, key: int, event: Bonus | Penalty) -> Item:
        delete = Button(_("Delete"), (do.DeleteEvent(*self._about, key),), "bin", Look.QUIET)
        if isinstance(event, Bonus):
            side = words.side_name(self._setup, event.player)
            return Item(f"{words.award_name(event.name)}: {side}", icon="star", buttons=(delete,))
        player = self._setup.players[event.player]
        return Item(f"{words.award_name('penalty')}: {player}", icon="warning", buttons=(delete,))

    def _hand_item(self, seat: int) -> Item:
        hand = self._written.hand(seat)
        tap = self._ui.sheet(f"hand/{seat}/{fingerprint(hand)}", partial(self._hand_sheet, hand or Holds(seat)))
        item = Item(self._setup.players[seat], tap, seat=seat, badge=badge(self._setup, seat), ending=Accessory.PENCIL)
        if hand is None:
            return replace(item, value="?")
        if hand.is_empty:
            return replace(item, detail=_("Went out"))
        return replace(
            item,
            detail=_("The pair's pile") if hand.pooled else "",
            value=str(self._written.pips(hand)),
            tiles=tuple(face((tile.high, tile.low), self._setup.rules) for tile in hand.tiles),
        )

    def _hand_sheet(self, hand: Holds) -> Sheet:
        player = self._setup.players[hand.player]
        went_out = Button(_("Went out"), (do.CorrectOut(*self._about, hand.player),), "flag")
        title = _("Pips left: {player}").format(player=player)
        keypad = partial(ask_number, title, (do.CorrectTotal(*self._about, hand.player),), went_out)
        if not hand.tiles:
            return keypad()
        photo = None
        if hand.photo and hand.photo in self._photos:
            photo = written_close_up(hand.photo, self._written.where_seen(hand), hand.tiles)
        worths = [self._setup.rules.worth(tile) for tile in hand.tiles]
        the_sum = note(f"{' + '.join(map(str, worths))} = {sum(worths)}")
        controls = row(Button(_("Type"), self._ui.sheet("type", keypad), "keypad"), went_out)
        body: Blocks = present(flow(*self._editable_tiles(hand)), the_sum)
        return hand_sheet(player, sum(worths), photo, body, present(controls))

    def _editable_tiles(self, hand: Holds) -> Iterator[Block]:
        """Each tile of the hand, which a tap corrects, and then the button that adds one."""
        rules = self._setup.rules
        for place, tile in enumerate(hand.tiles):
            pips = (tile.high, tile.low)
            put = (do.CorrectTile(*self._about, hand.player, place),)
            delete = Button(_("Delete"), put, "bin")  # the same command with no pips
            ask = partial(ask_tile, _("Which tile is it?"), rules, put, pips, delete)
            yield face(pips, rules, self._ui.sheet(f"{place}/{tile}", ask))
        append = (do.CorrectTile(*self._about, hand.player, len(hand.tiles)),)
        add = self._ui.sheet("add", partial(ask_tile, _("Add a tile"), rules, append))
        yield Button(_("Add a tile"), add, "plus", is_icon_only=True)
