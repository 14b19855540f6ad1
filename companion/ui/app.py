"""The app: its stack of screens, the match in hand, and where it reopens."""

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

from companion.game import Refusal, Setup
from companion.i18n import language, say
from companion.i18n.language import _
from companion.scorekeeper import Scorekeeper
from companion.storage import StorageError, Store
from companion.ui import theme
from companion.ui.launch import ASSETS, IS_ANDROID
from companion.ui.platforms import Android, Desktop
from companion.ui.screens.base import Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card
from companion.ui.worker import Worker, reason_for
from vision.capture.sources import Source, Stream, file_source

_BACK_KEY = 27  # Escape, and Android's back button
Place = tuple[str, dict[str, Any]]  # a module of `screens`, and its screen's arguments


class DominoApp(App):
    title = "Domino Companion"
    icon = str(ASSETS / "icon.png")
    store: Store

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self._folder = folder
        self.worker = Worker(self.guarded)
        self.platform = (Android if IS_ANDROID else Desktop)(self.worker.post)
        self.keeper: Scorekeeper | None = None
        self.screen: Screen | None = None
        self.sheet: Widget | None = None
        self._places: list[Place] = []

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
            self.store = Store(self._folder)
        except StorageError as error:
            notice = card(Text(say(error.reason)), TextButton(_("Try again"), self._open_store, "primary"))
            notice.pos_hint, notice.size_hint_x = {"center_x": 0.5, "center_y": 0.5}, 0.92
            self.root.add_widget(notice)
            return
        language.choose(self.store.preference("language"))
        try:
            if match_id := self.store.preference("match"):
                self.keeper = Scorekeeper(self.store, match_id)
            self._arrive([(name, arguments) for name, arguments in self.store.preference("places", [["home", {}]])])
        except Exception as error:
            # Whatever is wrong with the place where it stopped must not keep the app from opening.
            self._arrive([("home", {})])
            sheets.tell(say(reason_for(error)))

    def go(self, name: str, **arguments: Any) -> None:
        self._arrive([*self._places, (name, arguments)])

    def replace(self, name: str, **arguments: Any) -> None:
        """Go on without leaving this screen behind for Back; a screen of that name further down is returned to."""
        below = self._places[:-1]
        self._arrive([*(below[:-1] if below and below[-1][0] == name else below), (name, arguments)])

    def amend_place(self, **arguments: Any) -> None:
        """Change the arguments with which the screen in view would be opened again."""
        self._places[-1] = (self._places[-1][0], arguments)

    def back(self) -> None:
        if self.sheet:
            self.close_sheet()
        elif len(self._places) > 1:
            self._arrive(self._places[:-1])
        else:
            self.platform.leave()

    def start_match(self, setup: Setup, is_demo: bool = False) -> None:
        keeper = Scorekeeper.start(self.store, setup)
        self.store.set_preference(keeper.note_name("demo"), is_demo or None)
        self.open_match(keeper.id)

    def open_match(self, match_id: int | None) -> None:
        self.keeper = Scorekeeper(self.store, match_id) if match_id else None
        self.store.set_preference("match", match_id)
        if match_id:
            self._arrive([("home", {}), ("scoreboard", {})])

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
        self.platform.keep_awake(any(place[0] == "scoreboard" for place in places))
        try:
            self.store.set_preference("places", places)
        except StorageError as error:
            sheets.tell(say(error.reason))

    def open_sheet(self, sheet: Widget) -> None:
        self.close_sheet()
        self.sheet = sheet
        self.root.add_widget(sheet)

    def close_sheet(self) -> None:
        if self.sheet:
            self.root.remove_widget(self.sheet)
        self.sheet = None

    def guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            sheets.tell(say(refusal.reason))

    def chosen_camera(self) -> Callable[[], Source] | None:
        """What opens the camera of the settings; None for the demo table."""
        chosen = self.store.preference("camera", {"kind": "webcam", "value": 0})
        openers: dict[str, Callable[[], Source]] = {
            "webcam": lambda: self.platform.camera(chosen["value"]),
            "stream": lambda: Stream(chosen["value"]),
            "file": lambda: file_source(Path(chosen["value"])),
        }
        return openers.get(chosen["kind"])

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
        self.worker.stop()
        if hasattr(self, "store"):
            self.store.close()


class SafetyNet(ExceptionHandler):
    """Everything is on disk already, so an unforeseen error is shown and the game goes on."""

    def __init__(self, app: DominoApp) -> None:
        self._app = app

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        sheets.tell(say(reason_for(exception)))
        return ExceptionManager.PASS
