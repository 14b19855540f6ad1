"""The photo and the sum behind a round's scores, open to correction."""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Bonus, Holds, Tile
from companion.game.match import PlayedRound
from companion.i18n import say, words
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, flow, heading, row
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.tiles import TileButton
from vision.table.masking import from_jpeg


class RoundDetail(Screen):
    def __init__(self, app: Host, index: int, seat: int) -> None:
        super().__init__(app)
        self._index, self._seat, self._setup = index, seat, self.keeper.setup
        self._sheet = app.flows.playing().sheet(index)

    @property
    def _played(self) -> PlayedRound:
        return self._sheet.played

    def title(self) -> str:
        return _("Round {number}").format(number=self._played.state.number)

    def tools(self) -> Parts:
        if self._played.state.steps:
            yield TextButton(_("Moves"), partial(self.app.go, "timeline", index=self._index), "quiet", width=dp(88))

    def hero(self) -> Widget | None:
        image = from_jpeg(self._sheet.photo(self._seat))
        return None if image is None else PhotoView().show(image)

    def body(self) -> Parts:
        setup, outcome = self._setup, self._played.outcome
        side = setup.side(self._seat)
        terms = [
            f"{words.award_name(award.name)}: {award.points}"
            for award in outcome.awards
            if award.seat in side and award.points
        ]
        points = outcome.points[self._seat] + outcome.pending[self._seat]
        yield card(
            Text(f"{words.side_name(setup, self._seat)}: {points}", theme.TITLE, bold=True),
            Text(f"{say(outcome.reason)} {' + '.join(terms)}", colour=theme.MUTED),
            None
            if self._played.counts
            else Text(_("Played after the match was over; not counted."), colour=theme.GOLD),
            *(Text(say(fault.reason), colour=theme.BAD) for fault in outcome.faults),
        )
        yield from map(self._hand, sorted(setup.seats, key=lambda seat: seat != self._seat))
        if self._sheet.has_blocker:
            options = [(name, partial(self._sheet.name_blocker, seat)) for seat, name in enumerate(setup.players)]
            yield TextButton(_("Who blocked the game?"), partial(sheets.choose, _("Who blocked the game?"), options))
        declared = self._sheet.declared
        if declared:
            yield heading(_("Bonuses and penalties"))
        for key, event in declared.items():
            name = words.award_name(event.name if isinstance(event, Bonus) else "penalty")
            remove = TextButton(_("Delete"), partial(self._sheet.remove, key), "danger", width=dp(96))
            yield row(Text(f"{name}: {setup.players[event.player]}"), remove)
        for name in setup.rules.bonuses:
            label = _("Add {bonus} for {player}").format(
                bonus=words.award_name(name), player=words.side_name(setup, self._seat)
            )
            yield TextButton(label, partial(self._sheet.add_bonus, self._seat, name), "cell")

        yield TextButton(_("Delete this round"), self._delete, "danger")

    def _delete(self) -> None:
        self._sheet.delete()
        self.app.back()

    def _hand(self, seat: int) -> Widget:
        known, rules = self._played.outcome.hands.get(seat), self._setup.rules
        hand = known or Holds(seat)
        pips = hand.pips or sum(map(rules.worth, hand.tiles))
        title = _("Pips left: {player}").format(player=self._setup.players[seat])
        went_out = (_("Went out"), partial(self._sheet.mark_out, seat))
        retype = partial(sheets.keypad, title, partial(self._sheet.type_total, seat), went_out)
        head = row(
            Text(self._setup.players[seat], theme.TITLE, theme.PLAYERS[seat], bold=True, height=theme.TOUCH),
            TextButton("?" if known is None else _("Went out") if hand.is_empty else str(pips), retype, width=dp(96)),
        )
        if not hand.tiles:
            return card(head)

        def edit(place: int, tile: Tile) -> None:
            put = partial(self._sheet.put_tile, seat, place)
            delete = (_("Delete"), partial(put, None))
            sheets.pick_tile(_("Which tile is it?"), rules.highest, put, (tile.high, tile.low), [delete])

        tiles = [TileButton((tile.high, tile.low), partial(edit, place, tile)) for place, tile in enumerate(hand.tiles)]
        add = partial(
            sheets.pick_tile, _("Add a tile"), rules.highest, partial(self._sheet.put_tile, seat, len(hand.tiles))
        )
        addition = " + ".join(str(rules.worth(tile)) for tile in hand.tiles)
        return card(
            head,
            flow([*tiles, TextButton(_("+ Tile"), add, width=dp(72))], dp(4)),
            Text(f"{addition} = {pips}", colour=theme.MUTED),
        )


SCREEN = RoundDetail
