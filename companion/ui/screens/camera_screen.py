"""What the screens with a camera share: its session, its troubles and its torch."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Reason
from companion.i18n import say
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets.basics import Text, TextButton, card, row
from companion.ui.widgets.photo import PhotoView
from companion.ui.worker import Session
from vision.capture.sources import Frame, Source

if TYPE_CHECKING:
    from companion.ui.app import DominoApp


class CameraScreen(Screen):
    def __init__(self, app: "DominoApp", in_match: bool) -> None:
        super().__init__(app)
        self.view = PhotoView()
        self.session: Session | None = None
        self.trouble: Reason | None = None
        self.is_demo = app.chosen_camera() is None or (
            in_match and app.store.preference(self.keeper.note_name("demo"), False)
        )
        self._has_torch = self._is_torch_on = False

    def demo(self) -> Callable[[], Source]:
        raise NotImplementedError

    def step(self, session: Session, frame: Frame) -> None:
        """Runs on the worker's thread."""
        raise NotImplementedError

    def enter(self) -> None:
        self.leave()
        source = (None if self.is_demo else self.app.chosen_camera()) or self.demo()
        self.session = Session(self.app.worker, source, self._step, self.set_trouble)

    def leave(self) -> None:
        if self.session:
            self.session.stop()
        self.session, self._is_torch_on = None, False
        self.view.show(None)

    def _step(self, session: Session, frame: Frame) -> None:
        if session.feed and session.feed.source.has_torch and not self._has_torch:
            self._has_torch = True
            session.post(self.refresh)
        self.step(session, frame)

    def set_trouble(self, reason: Reason | None) -> None:
        self.trouble = reason
        self.view.show(None)
        self.refresh()

    def hero(self) -> Widget | None:
        return None if self.trouble else self.view

    def tools(self) -> Parts:
        if self.is_demo:
            yield Text(
                _("Demo"), theme.SMALL, theme.GOLD, halign="center", size_hint_x=None, width=dp(52), height=theme.TOUCH
            )
        elif self._has_torch:
            yield TextButton(
                _("Light off") if self._is_torch_on else _("Light on"), self._switch_torch, "quiet", width=dp(88)
            )

    def trouble_card(self) -> Widget | None:
        if self.trouble is None:
            return None
        allow = self.app.platform.open_permissions if self.trouble.code == "source-refused" else None
        settings = (
            TextButton(_("Allow the camera"), allow)
            if allow
            else TextButton(_("Settings"), partial(self.app.go, "settings"))
        )
        return card(
            Text(say(self.trouble), theme.TITLE),
            row(TextButton(_("Try again"), self._retry, "primary"), settings),
            TextButton(_("Try the demo table"), self._use_demo),
        )

    def _retry(self) -> None:
        self.app.platform.allow_asking_again()
        self.set_trouble(None)
        self.enter()

    def _use_demo(self) -> None:
        self.is_demo = True
        self._retry()

    def _switch_torch(self) -> None:
        if self.session and (feed := self.session.feed):
            self._is_torch_on = not self._is_torch_on
            feed.ask(partial(feed.source.set_torch, self._is_torch_on))
            self.refresh()
