"""A round move by move, with a picture of each, and what the moves prove."""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Draw, Play
from companion.game.reasons import because
from companion.game.round import Step
from companion.i18n import say
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, row
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.tiles import TileView
from vision.table.masking import from_jpeg


class Timeline(Screen):
    def __init__(self, app: Host, index: int) -> None:
        super().__init__(app)
        self._sheet = app.flows.playing().sheet(index)

    def title(self) -> str:
        return _("Moves of round {number}").format(number=self._sheet.played.state.number)

    def body(self) -> Parts:
        played = self._sheet.played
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
        played = self._sheet.played
        if self._sheet.has_assumed_players:
            if self._sheet.turn_is_sound:
                yield Text(
                    _("If these players are right, the app can check the passes and draws."), theme.SMALL, theme.MUTED
                )
                yield TextButton(_("Confirm who played"), self._sheet.confirm_players)
            else:
                yield Text(say(because("turn-lost")), colour=theme.GOLD)
        elif played.outcome.is_scored and played.state.is_certain:
            proofs = [say(fault.reason) for fault in self._sheet.proofs]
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

        players = [
            (name, partial(self._sheet.credit, step.event, seat)) for seat, name in enumerate(keeper.setup.players)
        ]
        buttons = [TextButton(_("Who?"), partial(sheets.choose, _("Who?"), players))]
        image = None
        if isinstance(move, Play):
            image = from_jpeg(self.flows.store.photo(move.photo))
            pick = partial(
                sheets.pick_tile,
                _("Which tile is it?"),
                keeper.setup.rules.highest,
                partial(self._sheet.correct_play, step.event),
                move.pips,
            )
            buttons.append(TextButton(_("Correct it"), pick))
        sheets.Sheet(
            self._describe(step),
            None if image is None else PhotoView(size_hint_y=None, height=dp(220)).show(image),
            row(
                *buttons,
                TextButton(_("Delete"), sheets.closing(self._sheet.remove, step.event), "danger"),
            ),
            TextButton(_("OK"), sheets.close, "primary"),
        )


SCREEN = Timeline
