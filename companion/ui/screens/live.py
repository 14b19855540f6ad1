"""The live referee: shows the line as it grows, and speaks up when a tile does not fit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Reason, Tile
from companion.game.reasons import because
from companion.i18n import say
from companion.i18n.language import _
from companion.referee.follower import LineEvent
from companion.referee.watcher import Watcher
from companion.scorekeeper.live import LineState, LiveRound
from companion.ui import theme, words
from companion.ui.screens.base import Parts
from companion.ui.screens.camera_screen import CameraScreen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, flow, grid, heading, row
from companion.ui.widgets.photo import Mark, PhotoView
from companion.ui.widgets.tiles import TileView
from companion.ui.worker import Session
from vision.arrays import Image
from vision.capture.sources import Frame, Source
from vision.table.masking import masked, shrunk, small_jpeg

if TYPE_CHECKING:
    from companion.ui.app import DominoApp

_PICTURE_SIDE = 900
_AIMING_SECONDS = 0.3


@dataclass(frozen=True)
class Update:
    events: list[LineEvent]
    line: LineState
    picture: Image | None
    jpeg: bytes | None
    size: tuple[int, int]
    outlines: dict[Tile, Mark]
    is_reread: bool
    is_worried: bool


class Live(CameraScreen):
    def __init__(self, app: "DominoApp") -> None:
        super().__init__(app, in_match=True)
        self._round, self._rules = LiveRound(self.keeper), self.keeper.setup.rules
        self._line = LineState()
        self._message: Reason | None = None
        self._watcher: Watcher | None = None
        self._foul: tuple[Tile, Widget] | None = None
        self._views, self._aimed_at, self._is_rereading = 0, 0.0, False

    def title(self) -> str:
        return _("Watch the table")

    def demo(self) -> Callable[[], Source]:
        from vision.synthetic.demo import DemoFilm

        return partial(DemoFilm, self.keeper.round.number)

    def step(self, session: Session, frame: Frame) -> None:
        watcher = self._watcher = self._watcher or Watcher(self.app.worker.detector, self._rules, self._rules.highest)
        events = watcher.feed(frame.image, frame.time)
        if watcher.views != self._views:
            self._views = watcher.views
            self._publish(watcher, events)
        elif not watcher.follower.line.tiles and abs(frame.time - self._aimed_at) > _AIMING_SECONDS:
            self._aimed_at = frame.time
            session.preview(partial(self.view.show, masked(shrunk(frame.image, 320), (), for_aiming=True)))

    def _publish(self, watcher: Watcher, events: list[LineEvent]) -> None:
        picture, line = watcher.picture(), watcher.follower.line
        size = (picture.shape[1], picture.shape[0]) if picture is not None else (1, 1)
        picture = None if picture is None else shrunk(picture, _PICTURE_SIDE)
        jpeg = small_jpeg(picture) if picture is not None and any(event.kind == "play" for event in events) else None
        outlines = {laid.tile: Mark(laid.seen.corners, theme.GOOD) for laid in line.tiles}
        is_reread = self._is_rereading and bool(line.tiles)
        self._is_rereading &= not is_reread
        update = Update(
            events, LineState.of(line), picture, jpeg, size, outlines, is_reread, watcher.follower.is_worried
        )
        # Not through the session: a move must reach the log even if the screen is being left.
        self.app.worker.post(partial(self._apply, update))

    def _apply(self, update: Update) -> None:
        before = set(self._round.plays)
        if update.events or update.is_reread:
            self._round.follow(update.events, update.line, update.jpeg, update.is_reread)
        new = {play.tile for key, play in self._round.plays.items() if key not in before}
        self._line = update.line
        if update.events:
            self._message = update.events[-1].reason
        elif (
            not update.is_worried
            and self._message
            and self._message.code not in ("played", "taken-back", "table-cleared")
        ):
            self._message = None
        if self.app.screen is not self:
            return
        if self.session and update.line.links:
            self.view.show(update.picture, list(update.outlines.values()), update.size, zoom=True)
        self.refresh()
        if self._foul and self._foul[0] not in update.outlines and self.app.sheet is self._foul[1]:
            sheets.close()
        for event in update.events:
            if not event.is_legal and event.pips and Tile(*event.pips) in new:
                self._call_foul(event, event.pips, update)
                break

    def body(self) -> Parts:
        yield self.trouble_card()
        state, ending = self.keeper.round, self._round.ending()
        if self._round.has_lost_the_turn:
            yield Text(say(because("turn-lost")), colour=theme.GOLD)
        elif ending:
            yield Text(say(ending), theme.TITLE, theme.GOLD, bold=True)
        if self._message:
            yield Text(say(self._message), theme.TITLE, bold=True)
        elif not self._line.links and not self.trouble:
            yield Text(_("Prop the phone so that it sees the whole line, and play as usual."), colour=theme.MUTED)
        if self._line.links:
            total = (
                Text(_("Sum: {total}").format(total=state.table.end_sum), theme.TITLE, bold=True)
                if self._rules.fives
                else Widget()
            )
            yield row(
                Text(_("Open ends"), colour=theme.MUTED),
                *(TileView((end,), dp(40)) for end in self._line.open_ends[:5]),
                total,
            )
        yield from self._players()
        last = next(reversed(self._round.plays.values()), None)
        rings = {last.tile: theme.GOLD} if last else {}
        yield flow(
            [TileView(pips, dp(40 if self.is_wide else 25), rings.get(Tile(*pips))) for pips in self._line.drawn], dp(5)
        )

    def _players(self) -> Parts:
        live, state, setup = self._round, self.keeper.round, self.keeper.setup
        owes_fives = self._rules.fives and state.table.end_sum > 0 and state.table.end_sum % 5 == 0
        if not (live.has_turns or owes_fives):
            return
        if live.needs_opener:
            yield heading(_("Who opened?"))
        elif not live.has_turns:
            yield heading(_("Who scored {points}?").format(points=state.table.end_sum))
        elif live.turn is not None and not live.has_lost_the_turn:
            yield heading(
                _("Turn: {player}. Tap a name if that player laid the last tile.").format(
                    player=setup.players[live.turn]
                )
            )
        buttons = []
        for seat, name in enumerate(setup.players):
            count = (
                f"\n{state.counts[seat]}"
                if live.has_turns and not live.needs_opener and not live.has_lost_the_turn
                else ""
            )
            action = self.then_refresh(partial(live.set_opener if live.needs_opener else live.credit, seat))
            look = "chosen" if live.has_turns and seat == live.turn else "plain"
            buttons.append(TextButton(name[:9] + count, action, look, font_size=theme.SMALL))
        yield grid(min(len(buttons), 4 if len(buttons) > 5 else 5), buttons, dp(4))
        if (played := self.keeper.match.open_round) and played.outcome.awards:
            won = (
                f"{words.award_name(a.name)} +{a.points} {words.side_name(setup, a.seat)}"
                for a in played.outcome.awards[-2:]
            )
            yield Text(" · ".join(won), theme.SMALL, theme.GOLD)

    def foot(self) -> Parts:
        live = self._round
        if live.has_turns and not live.needs_opener:
            yield TextButton(
                _("Draws / passes"),
                self.then_refresh(live.draw_or_pass),
                "chosen",
                height=dp(64),
                font_size=theme.TITLE,
            )
        end = partial(self.app.replace, "capture", mode="all", in_match=True)
        yield row(
            TextButton(_("More"), self._menu, width=dp(64)),
            TextButton(_("Re-read the table"), self._reread, font_size=theme.SMALL),
            TextButton(_("End round"), end, "primary"),
            spacing=dp(6),
        )

    def _menu(self) -> None:
        live, options = self._round, []
        if self._rules.is_refereed:
            label = _("Stop following turns") if live.has_turns else _("Follow turns too")
            options.append((label, self.then_refresh(partial(live.set_turns, not live.has_turns))))
        if self.keeper.match.open_round:
            options.append((_("Moves"), partial(self.app.go, "timeline", index=len(self.keeper.match.rounds) - 1)))
        if live.has_turns and live.last_tap is not None:
            options.append(
                (_("Take back the last draw or pass"), self.then_refresh(partial(self.keeper.take_back, live.last_tap)))
            )
        sheets.choose(_("Watch the table"), options)

    def _reread(self) -> None:
        def reread() -> None:
            if self._watcher:
                self._is_rereading = True
                self._watcher.reread()

        if self.session:
            self.session.do(reread)

    def _call_foul(self, event: LineEvent, pips: tuple[int, int], update: Update) -> None:
        tile, key = Tile(*pips), self._round.event_of(Tile(*pips))
        if key is None:
            return
        self.app.platform.alarm()
        marks = [Mark(update.outlines[tile].points, theme.BAD, is_ringed=True)] if tile in update.outlines else []

        def choice(label: str, action: Callable[[], object], look: str = "plain") -> TextButton:
            return TextButton(label, sheets.closing(self.then_refresh(action)), look, height=dp(56))

        culprits = [
            (name, self.then_refresh(partial(self.keeper.let_stand, key, seat)))
            for seat, name in enumerate(self.keeper.setup.players)
        ]
        correct = partial(self._correct, tile)
        misread = partial(
            sheets.pick_tile,
            _("Which tile is it?"),
            self._rules.highest,
            correct,
            pips,
            [(_("Delete"), partial(correct, None))],
        )
        sheet = sheets.Sheet(
            f"{_('Illegal')}. {say(event.reason)}",
            PhotoView(size_hint_y=None, height=dp(170)).show(update.picture, marks, update.size, zoom=True),
            Text(_(words.FAULT_RULES[event.reason.code]), theme.SMALL, theme.MUTED),
            grid(
                2,
                [
                    choice(_("Take it back"), partial(self.keeper.take_back, key), "primary"),
                    choice(_("Let it stand"), partial(self.keeper.let_stand, key)),
                    choice(_("Penalty"), partial(sheets.choose, _("Who made the mistake?"), culprits)),
                    choice(_("You misread it"), misread),
                ],
            ),
            insists=True,
        )
        self._foul = (tile, sheet)

    def _correct(self, tile: Tile, pips: tuple[int, int] | None) -> None:
        def correct() -> None:
            if self._watcher:
                self._watcher.follower.correct(tile, pips)
                self._is_rereading = True
                self._publish(self._watcher, [])

        self._message = None
        if self.session:
            self.session.do(correct)


SCREEN = Live
