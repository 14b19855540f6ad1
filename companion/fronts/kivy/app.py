"""The app: it shows the host's view, and hands the runtime every tap, key and file."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.clock import Clock
from kivy.core.window import Window

from companion.fronts.kivy.chooser import Chooser
from companion.fronts.kivy.drawing.drawn import Entry
from companion.fronts.kivy.keys import Keyboard
from companion.fronts.kivy.stage import Stage
from companion.fronts.kivy.sweeper import Sweeper
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.i18n import language
from companion.look import PICTURES
from companion.runtime.platforms import IS_ANDROID
from companion.runtime.platforms.desktop import Desktop
from companion.runtime.platforms.protocol import Chosen, Platform
from companion.runtime.runtime import Runtime
from companion.runtime.threads import ThreadLoop
from companion.storage.database import data_folder
from companion.table.actors import HOST
from companion.views.blocks import Pick, Source, Tap

if IS_ANDROID:  # its modules call Java as they are imported
    from companion.runtime.platforms.android.platform import Android


class DominoApp(App):
    """Joins the window to the runtime, on a computer or on Android."""

    title = "Domino Companion"
    icon = str(PICTURES / "icon.png")
    runtime: Runtime
    stage: Stage
    loop_kind = ThreadLoop

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self._folder = folder or data_folder()
        self._sweeper = Sweeper()
        self._draw_soon = once_a_frame(lambda _seconds: self.draw())
        self.listens_on = "0.0.0.0"  # once phones are invited

    def load_kv(self, filename: str | None = None) -> bool:
        """Keeps Kivy from looking for a file of rules, of which the app has none."""
        return False

    def open_settings(self, *_args: object) -> bool:
        """Keeps Kivy from opening its own panel on F1, or on Android's menu key."""
        return False

    def build(self) -> Stage:
        self.platform = self._find_platform()
        self.loop = self.loop_kind(_post)
        invite = self._invite if self.platform.has_streams else None
        self.runtime = Runtime(self._folder, self.loop, self.platform, invite)
        self.runtime.listeners.append(self._draw_soon)
        self.runtime.arrive(HOST)
        if invite and self._has_a_lasting_code():
            self.runtime.carry_on_inviting()
        self.stage = Stage(self._send, self.runtime.pixels, self.platform.leave)
        self.stage.bind(size=self._draw_soon)
        self._keyboard = Keyboard(self.stage)
        self._window_events = {
            "on_key_down": self._on_key,
            "on_drop_file": self._on_drop,
            "on_flip": self._sweeper.put_off,
        }
        Window.bind(**self._window_events)
        self.draw()
        return self.stage

    def draw(self) -> None:
        """Shows the host's view as it is now."""
        layers_before = self.stage.children[:]
        self.stage.show(self.runtime.view(HOST))
        if self.stage.children != layers_before:
            self._sweeper.sweep_later()

    def _find_platform(self) -> Platform:
        if IS_ANDROID:
            return Android(_post, self._folder)
        return Desktop(self._choose_file)

    def _has_a_lasting_code(self) -> bool:
        from companion.fronts.web.codes import lasting_code  # absent on Android

        return lasting_code(self._folder, self.listens_on, admits_host=False) is not None

    def _invite(self, runtime: Runtime) -> Any:
        from companion.fronts.web.server import Server  # slow to import, and absent on Android

        return Server(runtime, self.listens_on)

    def _send(self, tap: Tap, entry: Entry | None = None, pick: Pick | None = None) -> None:
        if tap:
            self.runtime.tap(HOST, tap, entry)
        if pick:
            pickers = {Source.BACKUP: self.platform.pick_backup, Source.CAMERA_FOLDER: self.platform.pick_folder}
            open_picker = pickers.get(pick.source, self.platform.pick_photo)
            open_picker(partial(self.runtime.take_file, HOST, pick))
        self.draw()  # at once, since the next key may be meant for what this has opened

    def _choose_file(self, folder: Path, suffixes: Collection[str], chosen: Chosen) -> None:
        with language.speaking(self.stage.view.language):
            Chooser(self.stage, suffixes, chosen).open(folder)

    def _on_key(self, _window: object, key: int, _scancode: int = 0, _text: str = "", modifiers: Any = ()) -> bool:
        return self._keyboard.press(key, modifiers)

    def _on_drop(self, _window: object, name: bytes, *_place: object) -> None:
        self.runtime.drop_file(HOST, Path(name.decode()))

    def on_pause(self) -> bool:
        self.runtime.pause()
        return True

    def on_resume(self) -> None:
        self.runtime.resume()

    def on_stop(self) -> None:
        has_stopped = not self._window_events
        if has_stopped:  # Kivy says it twice
            return
        Window.unbind(**self._window_events)
        self._window_events = {}
        self._sweeper.stop()
        self.runtime.close()
        self.loop.close()
        self._draw_soon.cancel()


def _post(call: Callable[[], object]) -> None:
    """Runs a call on Kivy's thread. Any thread may ask."""
    Clock.schedule_once(lambda _: call())


class SafetyNet(ExceptionHandler):
    """Shows an unforeseen error, and lets the game go on: everything is on disk already."""

    def __init__(self, app: DominoApp) -> None:
        self._app = app

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        self._app.runtime.report(HOST, exception)
        return ExceptionManager.PASS
