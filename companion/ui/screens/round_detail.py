"""The photo and the sum behind a round's scores, open to correction."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Blocks, Bonus, Event, Holds, Penalty, Tile
from companion.game.match import PlayedRound
from companion.i18n import say
from companion.i18n.language import _
from companion.ui import theme, words
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, flow, heading, row
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.tiles import TileButton
from vision.table.masking import from_jpeg

if TYPE_CHECKING:
    from companion.ui.app import DominoApp


class RoundDetail(Screen):
    def __init__(self, app: "DominoApp", index: int, seat: int) -> None:
        super().__init__(app)
        self._index, self._seat, self._setup = index, seat, self.keeper.setup

    @property
    def _played(self) -> PlayedRound:
        return self.keeper.match.rounds[self._index]

    def title(self) -> str:
        return _("Round {number}").format(number=self._played.state.number)

    def tools(self) -> Parts:
        if self._played.state.steps:
            yield TextButton(_("Moves"), partial(self.app.go, "timeline", index=self._index), "quiet", width=dp(88))

    def hero(self) -> Widget | None:
        hands = sorted(self._played.outcome.hands.values(), key=lambda hand: hand.player != self._seat)
        image = from_jpeg(self.app.store.photo(next((hand.photo for hand in hands if hand.photo), None)))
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
        if setup.rules.block == "blocker" and outcome.ended == "blocked":
            options = [(name, partial(self._amend, None, Blocks(seat))) for seat, name in enumerate(setup.players)]
            yield TextButton(_("Who blocked the game?"), partial(sheets.choose, _("Who blocked the game?"), options))
        declared = {key: event for key, event in self._played.events.items() if isinstance(event, Bonus | Penalty)}
        if declared:
            yield heading(_("Bonuses and penalties"))
        for key, event in declared.items():
            name = words.award_name(event.name if isinstance(event, Bonus) else "penalty")
            remove = TextButton(_("Delete"), partial(self._amend, key, None), "danger", width=dp(96))
            yield row(Text(f"{name}: {setup.players[event.player]}"), remove)
        for name in setup.rules.bonuses:
            label = _("Add {bonus} for {player}").format(
                bonus=words.award_name(name), player=words.side_name(setup, self._seat)
            )
            yield TextButton(label, partial(self._amend, None, Bonus(self._seat, name)), "cell")

        yield TextButton(_("Delete this round"), self._delete, "danger")

    def _delete(self) -> None:
        self.keeper.amend(dict.fromkeys(self._played.events))
        self.app.back()

    def _hand(self, seat: int) -> Widget:
        known, rules = self._played.outcome.hands.get(seat), self._setup.rules
        hand = known or Holds(seat)
        pips = hand.pips or sum(map(rules.worth, hand.tiles))
        title = _("Pips left: {player}").format(player=self._setup.players[seat])
        went_out = (_("Went out"), partial(self._put, Holds(seat)))
        retype = partial(sheets.keypad, title, lambda total: self._put(replace(hand, tiles=(), pips=total)), went_out)
        head = row(
            Text(self._setup.players[seat], theme.TITLE, theme.PLAYERS[seat], bold=True, height=theme.TOUCH),
            TextButton("?" if known is None else _("Went out") if hand.is_empty else str(pips), retype, width=dp(96)),
        )
        if not hand.tiles:
            return card(head)

        def splice(place: int) -> Callable[..., None]:
            return lambda *new: self._put(
                replace(hand, tiles=(*hand.tiles[:place], *(Tile(*p) for p in new), *hand.tiles[place + 1 :]))
            )

        def edit(place: int, tile: Tile) -> None:
            sheets.pick_tile(
                _("Which tile is it?"),
                rules.highest,
                splice(place),
                (tile.high, tile.low),
                [(_("Delete"), splice(place))],
            )

        tiles = [TileButton((tile.high, tile.low), partial(edit, place, tile)) for place, tile in enumerate(hand.tiles)]
        add = partial(sheets.pick_tile, _("Add a tile"), rules.highest, splice(len(hand.tiles)))
        addition = " + ".join(str(rules.worth(tile)) for tile in hand.tiles)
        return card(
            head,
            flow([*tiles, TextButton(_("+ Tile"), add, width=dp(72))], dp(4)),
            Text(f"{addition} = {pips}", colour=theme.MUTED),
        )

    def _put(self, hand: Holds) -> None:
        shown = self._played.state.hands
        # Only one player goes out, so the hand of the one who was thought to must be given anew.
        changes: dict[int, Event | None] = {
            key: None
            for key, other in shown.values()
            if hand.is_empty and other.is_empty and other.player != hand.player
        }
        if hand.player in shown:
            self.keeper.amend(changes | {shown[hand.player][0]: hand})
        else:
            self.keeper.amend(changes, [hand], self.keeper.end_of_round(next(iter(self._played.events))))
        self.refresh()

    def _amend(self, key: int | None, event: Event | None) -> None:
        if key is not None:
            self.keeper.amend({key: event})
        elif event:
            self.keeper.amend({}, [event], self.keeper.end_of_round(next(iter(self._played.events))))
        self.refresh()


SCREEN = RoundDetail
