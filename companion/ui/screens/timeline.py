"""A round move by move, with a picture of each, and what the moves prove."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Draw, Play
from companion.game.reasons import because
from companion.game.round import Step
from companion.i18n import say
from companion.i18n.language import _
from companion.scorekeeper.counting import turn_is_sound
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, row
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.tiles import TileView
from vision.table.masking import from_jpeg

if TYPE_CHECKING:
    from companion.ui.app import DominoApp


class Timeline(Screen):
    def __init__(self, app: "DominoApp", index: int) -> None:
        super().__init__(app)
        self._index = index

    def title(self) -> str:
        return _("Moves of round {number}").format(number=self.keeper.match.rounds[self._index].state.number)

    def body(self) -> Parts:
        played = self.keeper.match.rounds[self._index]
        faulty = {fault.event for fault in played.outcome.faults}
        for number, step in enumerate(played.state.steps, 1):
            move = step.move
            picture = (
                TileView(move.pips, dp(28), theme.BAD if step.event in faulty else None)
                if isinstance(move, Play)
                else None
            )
            yield row(
                Text(f"{number}{'!' * (step.event in faulty)}", colour=theme.MUTED, size_hint_x=None, width=dp(30)),
                TextButton(self._describe(step), partial(self._open, step), "cell", halign="left"),
                picture or Widget(size_hint_x=None, width=dp(56)),
                padding=(0, 0, dp(6), 0),
            )
        if played.outcome.faults:
            yield card(*(Text(say(fault.reason), colour=theme.BAD) for fault in played.outcome.faults))

    def foot(self) -> Parts:
        played = self.keeper.match.rounds[self._index]
        if played.outcome.is_scored and played.state.is_counted and not played.state.is_certain:
            if turn_is_sound(self.keeper, self._index):
                yield Text(
                    _("If these players are right, the app can check the passes and draws."), theme.SMALL, theme.MUTED
                )
                yield TextButton(
                    _("Confirm who played"), self.then_refresh(partial(self.keeper.confirm_players, self._index))
                )
            else:
                yield Text(say(because("turn-lost")), colour=theme.GOLD)
        elif played.outcome.is_scored and played.state.is_certain:
            proofs = [say(fault.reason) for fault in played.outcome.faults if fault.kind.startswith(("false", "wrong"))]
            yield Text(
                " ".join(proofs[:2]) or _("No false pass or draw was proved."),
                colour=theme.BAD if proofs else theme.GOOD,
            )
        yield TextButton(_("Done"), self.app.back, "primary")

    def _describe(self, step: Step) -> str:
        move = step.move
        player = "" if move.player is None else self.keeper.setup.players[move.player][:18]
        if isinstance(move, Play):
            return (_("{player} plays {tile}") if player else _("{tile} is played")).format(
                player=player, tile=move.tile
            )
        return (_("{player} draws") if isinstance(move, Draw) else _("{player} passes")).format(player=player)

    def _open(self, step: Step) -> None:
        move, keeper = step.move, self.keeper

        def put(**changes: object) -> None:
            keeper.correct(step.event, replace(move, **changes))  # type: ignore[arg-type]
            self.refresh()

        players = [(name, partial(put, player=seat, assumed=True)) for seat, name in enumerate(keeper.setup.players)]
        buttons = [TextButton(_("Who?"), partial(sheets.choose, _("Who?"), players))]
        image = None
        if isinstance(move, Play):
            image = from_jpeg(self.app.store.photo(move.photo))
            pick = partial(
                sheets.pick_tile,
                _("Which tile is it?"),
                keeper.setup.rules.highest,
                lambda pips: put(pips=pips, backwards=False),
                move.pips,
            )
            buttons.append(TextButton(_("Correct it"), pick))
        sheets.Sheet(
            self._describe(step),
            None if image is None else PhotoView(size_hint_y=None, height=dp(220)).show(image),
            row(
                *buttons,
                TextButton(
                    _("Delete"), sheets.closing(self.then_refresh(partial(keeper.take_back, step.event))), "danger"
                ),
            ),
            TextButton(_("OK"), sheets.close, "primary"),
        )


SCREEN = Timeline
