"""The app: its stack of screens, and where it reopens."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from companion.flows.companion import Companion
from companion.flows.worker import Worker, reason_for
from companion.game import Reason, Refusal
from companion.i18n import say
from companion.i18n.language import _
from companion.platforms.desktop import Desktop
from companion.platforms.protocol import IS_ANDROID, Platform
from companion.storage import StorageError, Store
from companion.storage.database import data_folder
from companion.storage.settings import Place
from companion.ui import theme
from companion.ui.screens.base import Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card
from companion.ui.widgets.files import choose_file

_BACK_KEY = 27  # Escape, and Android's back button


class DominoApp(App):
    title = "Domino Companion"
    icon = str(theme.ASSETS / "icon.png")
    flows: Companion

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self._folder = folder
        self._worker: Worker = Worker(Clock.create_trigger(lambda _: self._worker.run_posted()))
        self.screen: Screen | None = None
        self.sheet: Widget | None = None
        self._places: list[Place] = []

    def _platform(self) -> Platform:
        if not IS_ANDROID:
            return Desktop(choose_file)
        from companion.platforms.android.platform import Android

        return Android(self._worker.post, data_folder())

    def load_kv(self, filename: str | None = None) -> bool:
        return False

    def open_settings(self, *_args: object) -> bool:
        """Kivy would open its own panel on F1, or Android's menu key."""
        return False

    def build(self) -> Widget:
        Window.clearcolor = theme.FELT
        self._window_events = {"on_keyboard": self._on_key, "on_drop_file": self._on_drop, "size": self._on_resize}
        self._relayout = Clock.create_trigger(lambda _: self.screen.refresh() if self.screen else None)
        Window.bind(**self._window_events)
        self.root = FloatLayout()
        self._open_store()
        return self.root

    def _open_store(self) -> None:
        self.root.clear_widgets()
        try:
            self.flows = Companion(Store(self._folder), self._worker, self._platform())
        except StorageError as error:
            notice = card(Text(say(error.reason)), TextButton(_("Try again"), self._open_store, "primary"))
            notice.pos_hint, notice.size_hint_x = {"center_x": 0.5, "center_y": 0.5}, 0.92
            self.root.add_widget(notice)
            return
        self.flows.changed.connect(self._relayout)
        self.flows.told.connect(self._tell)
        try:
            self._arrive(self.flows.settings.places)
        except Exception as error:
            # Whatever is wrong with the place where it stopped must not keep the app from opening.
            self._arrive([("home", {})])
            sheets.tell(say(reason_for(error)))

    def go(self, name: str, **arguments: Any) -> None:
        self._arrive([*self._places, (name, arguments)])

    def replace(self, name: str, **arguments: Any) -> None:
        below = self._places[:-1]
        self._arrive([*(below[:-1] if below and below[-1][0] == name else below), (name, arguments)])

    def amend_place(self, **arguments: Any) -> None:
        self._places[-1] = (self._places[-1][0], arguments)

    def back(self) -> None:
        if self.sheet and not self.sheet.insists:
            self.close_sheet()
        elif len(self._places) > 1:
            self._arrive(self._places[:-1])
        else:
            self.flows.platform.leave()

    def show_match(self) -> None:
        self._arrive([("home", {}), ("scoreboard", {})])

    def count_file(self, path: Path) -> None:
        self.go("capture", mode="count")
        if self.screen:
            self.screen.take_file(path)

    def _tell(self, reason: Reason) -> None:
        sheets.tell(say(reason))

    def _arrive(self, places: list[Place]) -> None:
        name, arguments = places[-1]
        screen = import_module(f"companion.ui.screens.{name}").SCREEN(self, **arguments)
        self.close_sheet()
        if self.screen:
            self.screen.leave()
        self.root.clear_widgets()
        self.screen, self._places = screen, places
        self.root.add_widget(screen)
        screen.refresh()
        screen.enter()
        self.flows.platform.keep_awake(any(place[0] == "scoreboard" for place in places))
        try:
            self.flows.settings.places = places
        except StorageError as error:
            sheets.tell(say(error.reason))

    def open_sheet(self, sheet: Widget) -> None:
        self.close_sheet()
        self.sheet = sheet
        self.root.add_widget(sheet)
        if self.screen:
            self.screen.sheet_changed()

    def close_sheet(self) -> None:
        if self.sheet:
            self.root.remove_widget(self.sheet)
            self.sheet = None
            if self.screen:
                self.screen.sheet_changed()

    def guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            sheets.tell(say(refusal.reason))

    def _on_key(self, _window: object, key: int, *_more: object) -> bool:
        if key == _BACK_KEY:
            self.guarded(self.back)
        return key == _BACK_KEY

    def _on_drop(self, _window: object, name: bytes, *_place: object) -> None:
        if self.screen:
            self.screen.take_file(Path(name.decode()))

    def _on_resize(self, *_args: object) -> None:
        self._relayout()

    def on_pause(self) -> bool:
        if self.screen:
            self.screen.leave()
        return True

    def on_resume(self) -> None:
        if self.screen:
            self.screen.refresh()
            self.screen.enter()

    def on_stop(self) -> None:
        self.on_pause()
        Window.unbind(**self._window_events)
        self.screen = None
        self.flows.close() if hasattr(self, "flows") else self._worker.stop()


class SafetyNet(ExceptionHandler):
    """Everything is on disk already, so an unforeseen error is shown and the game goes on."""

    def __init__(self, app: DominoApp) -> None:
        self._app = app

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        sheets.tell(say(reason_for(exception)))
        return ExceptionManager.PASS
