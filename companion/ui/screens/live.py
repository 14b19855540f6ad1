"""The live referee: shows the line as it grows, and speaks up when a tile does not fit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.flows.fouls import Foul
from companion.game.reasons import because
from companion.game.slots import Placed
from companion.i18n import say, words
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts
from companion.ui.screens.camera_screen import CameraScreen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Action, Text, TextButton, flow, grid, heading, row
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.tiles import TileView


class Live(CameraScreen):
    zooms = True

    def __init__(self, app: Host) -> None:
        self._watching = app.flows.playing().watching
        super().__init__(app, self._watching)
        self._asked: tuple[Foul, Widget] | None = None

    def title(self) -> str:
        return _("Watch the table")

    def refresh(self) -> None:
        super().refresh()
        foul, sheet = self._watching.foul, self.app.sheet
        if self._asked and self._asked[0] != foul and sheet is self._asked[1]:
            sheets.close()
        if foul and (self.app.sheet is None or not self._asked or self._asked[0] != foul):
            self._call_foul(foul)

    def sheet_changed(self) -> None:
        # A question about the foul may have been cancelled.
        if self.app.sheet is None:
            self.flows.changed()

    def body(self) -> Parts:
        yield self.trouble_card()
        watching, table = self._watching, self._watching.table
        if watching.turns.is_lost:
            yield Text(say(because("turn-lost")), colour=theme.GOLD)
        elif ending := watching.turns.ending():
            yield Text(say(ending), theme.TITLE, theme.GOLD, bold=True)
        if watching.message:
            yield Text(say(watching.message), theme.TITLE, theme.GOLD if watching.worry else theme.IVORY, bold=True)
        elif not table.placed and not watching.trouble:
            yield Text(_("Prop the phone so that it sees the whole line, and play as usual."), colour=theme.MUTED)
        if table.placed:
            total = Text(_("Sum: {total}").format(total=table.end_sum), theme.TITLE, bold=True)
            ends = (TileView((end,), dp(40)) for end in words.ends_shown(table.ends)[:5])
            yield row(Text(_("Open ends"), colour=theme.MUTED), *ends, total if table.rules.fives else Widget())
        yield from self._players()
        half = dp(40 if self.is_wide else 25)
        line = (TileView(pips, half, theme.GOLD if p is table.placed[-1] else None) for p, pips in table.end_to_end())
        yield flow(line, dp(5))

    def _players(self) -> Parts:
        turns, state, setup = self._watching.turns, self.keeper.round, self.keeper.setup
        if not (turns.is_on or turns.fives_owed):
            return
        if turns.needs_opener:
            yield heading(_("Who opened?"))
        elif not turns.is_on:
            yield heading(_("Who scored {points}?").format(points=turns.fives_owed))
        elif turns.turn is not None and not turns.is_lost:
            hint = _("Turn: {player}. Tap a name if that player laid the last tile.")
            yield heading(hint.format(player=setup.players[turns.turn]))
        buttons = []
        for seat, name in enumerate(setup.players):
            count = f"\n{state.counts[seat]}" if turns.has_counts else ""
            look = "chosen" if turns.is_on and seat == turns.turn else "plain"
            buttons.append(TextButton(name[:9] + count, partial(turns.name, seat), look, font_size=theme.SMALL))
        yield grid(min(len(buttons), 4 if len(buttons) > 5 else 5), buttons, dp(4))
        if (played := self.keeper.match.open_round) and played.outcome.awards:
            won = (
                f"{words.award_name(a.name)} +{a.points} {words.side_name(setup, a.seat)}"
                for a in played.outcome.awards[-2:]
            )
            yield Text(" · ".join(won), theme.SMALL, theme.GOLD)

    def foot(self) -> Parts:
        turns = self._watching.turns
        if turns.is_on and not turns.needs_opener:
            yield TextButton(_("Draws / passes"), turns.draw_or_pass, "chosen", height=dp(64), font_size=theme.TITLE)
        end = partial(self.app.replace, "capture", mode="all", in_match=True)
        yield row(
            TextButton(_("More"), self._menu, width=dp(64)),
            TextButton(_("Re-read the table"), self._watching.reread, font_size=theme.SMALL),
            TextButton(_("End round"), end, "primary"),
            spacing=dp(6),
        )

    def _menu(self) -> None:
        turns, options = self._watching.turns, list[sheets.Option]()
        if self.keeper.round.rules.is_refereed:
            options.append((_("Stop following turns") if turns.is_on else _("Follow turns too"), turns.switch))
        if self.keeper.match.open_round:
            options.append((_("Moves"), partial(self.app.go, "timeline", index=len(self.keeper.match.rounds) - 1)))
        if turns.is_on and turns.last_tap is not None:
            options.append((_("Take back the last draw or pass"), turns.take_back_tap))
        sheets.choose(_("Watch the table"), [*options, (_("From a file"), self._watching.pick_file)])

    def _call_foul(self, foul: Foul) -> None:
        watching, picture = self._watching, self._watching.picture

        def about_a_suspect(label: str, action: Callable[[Placed], object], look: str = "plain") -> TextButton:
            options = [(str(placed.tile), partial(action, placed)) for placed in foul.suspects]
            return choice(label, options[0][1] if len(options) == 1 else partial(sheets.choose, label, options), look)

        def choice(label: str, action: Action, look: str = "plain") -> TextButton:
            return TextButton(label, sheets.closing(action), look, height=dp(56))

        rings = picture and replace(picture, outlines=[outline for outline in picture.outlines if outline.is_ring])
        culprits = [(name, partial(watching.let_stand, seat)) for seat, name in enumerate(self.keeper.setup.players)]
        choices = [
            about_a_suspect(_("Take it back"), lambda placed: watching.take_back(placed.event), "primary"),
            choice(_("Let it stand"), watching.let_stand),
            choice(_("Penalty"), partial(sheets.choose, _("Who made the mistake?"), culprits)),
            about_a_suspect(_("You misread it"), self._ask_which_tile),
        ]
        sheet = sheets.Sheet(
            f"{_('Illegal')}. {say(foul.reason)}",
            PhotoView(size_hint_y=None, height=dp(170)).present(rings, True) if rings and rings.outlines else None,
            Text(_(words.FAULT_RULES[foul.kind]), theme.SMALL, theme.MUTED),
            grid(2, choices),
            insists=True,
        )
        self._asked = (foul, sheet)

    def _ask_which_tile(self, placed: Placed) -> None:
        correct = partial(self._watching.correct, placed.event)
        delete = (_("Delete"), partial(correct, None))
        sheets.pick_tile(_("Which tile is it?"), self._watching.table.rules.highest, correct, placed.pips, [delete])


SCREEN = Live
