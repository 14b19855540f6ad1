"""Drives the real app by touch, with no screen. The tests, the screenshots and the benchmark share it."""

# ruff: noqa: E402 - Kivy reads its settings as it is imported

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from companion.fronts.kivy.launch import configure_kivy

if sys.platform == "linux":  # elsewhere that driver has no OpenGL, and there is always a screen
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("DOMINO_WINDOW", "360x640")
configure_kivy()

from kivy.config import Config

Config.set("graphics", "maxfps", 0)
Config.set("graphics", "min_state_time", 0)

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.input.motionevent import MotionEvent
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion.club.commands import ChooseCamera
from companion.club.members import CameraKind
from companion.fronts.kivy.app import DominoApp
from companion.fronts.kivy.drawing.entries import HalfButton, TextEntryBlock
from companion.fronts.kivy.drawing.tiles import TileBlock
from companion.fronts.kivy.stage import Stage
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import bring_into_view
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.text import Figures
from companion.game import Setup
from companion.i18n import language
from companion.i18n.language import _
from companion.runtime.threads import ThreadLoop
from companion.table.actors import DOUBLE_TAP_SECONDS, HOST
from companion.table.command import Command
from companion.views import places
from tools.backstage import Backstage, TableOverTime

RING = "(the alarm)"
_KEYS = {"tab": 9, "enter": 13, "escape": 27, "backspace": 8}


class _Finger(MotionEvent):
    def depack(self, args: tuple[float, float]) -> None:
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)


class _HurriedLoop(ThreadLoop):
    """Its clock skips the moment that a person takes between taps, so that no two are taken for a double tap."""

    skipped = 0.0

    def now(self) -> float:
        return super().now() + self.skipped


class Fingers:
    """Labels are given in English, and translated as the app translates them."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.taps = stage, 0
        EventLoop.start()
        self.settle()

    @property
    def place(self) -> str:
        return self.stage.view.place

    def wording(self) -> AbstractContextManager[object]:
        return language.speaking(self.stage.view.language)

    def said(self, english: str) -> str:
        with self.wording():
            return _(english)

    def frame(self) -> None:
        """All but the painting, which is most of the cost where OpenGL runs in software."""
        Clock.tick()
        Clock.tick_draw()

    def paint(self) -> None:
        EventLoop.idle()

    def pause(self) -> None:
        """Before each tap or key."""

    def settle(self) -> None:
        for _frame in range(2):
            self.frame()

    def wait(self, condition: Callable[[], object], seconds: float = 90) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still on {self.place}, showing {self.texts()}")
            self.frame()
            time.sleep(0.005)
        self.settle()

    def wait_for(self, place: str) -> None:
        self.wait(lambda: self.place == place)

    def widgets(self) -> Iterator[Any]:
        yield from (self.stage.sheet or self.stage.screen or self.stage).walk(restrict=True)
        yield from self.stage.notice.walk(restrict=True) if self.stage.notice else ()

    def texts(self) -> list[str]:
        return [widget.text for widget in self.widgets() if isinstance(widget, Label | Figures) and widget.text]

    def shows(self, text: str) -> bool:
        return any(text in shown for shown in self.texts())

    def tap(self, label: str, which: int = 0) -> None:
        buttons = [one for one in self.controls() if one.label in (label, self.said(label))]
        if not buttons:
            raise LookupError(f"no {label!r} on {self.place}, among {[one.label for one in self.controls()]}")
        self.touch(buttons[which])

    def tap_all(self, *labels: str) -> None:
        for label in labels:
            self.tap(label)

    def controls(self) -> list[Tappable]:
        return [one for one in self.widgets() if isinstance(one, Tappable) and (one.action or one.disabled)]

    def tap_tile(self, *pips: int, which: int = 0) -> None:
        tiles = (one for one in self.controls() if isinstance(one, TileBlock))
        self.touch([one for one in tiles if sorted(one.tile.pips) == sorted(pips)][which])

    def pick(self, first: int, second: int) -> None:
        for key in [one for one in self.controls() if isinstance(one, HalfButton)]:
            if key.value == (first, second)[key.half]:
                self.touch(key)
        self.tap("OK")

    def key_in(self, number: int, end: str = "OK") -> None:
        self.tap_all(*str(number), end)

    def write(self, text: str) -> None:
        Window.dispatch("on_textinput", text)
        self.touch(next(one.button for one in self.widgets() if isinstance(one, TextEntryBlock)))

    def seat(self, names: Iterable[str]) -> None:
        """Adds these to a new match."""
        self.tap("Add a player")
        for name in names:
            self.write(name)
        if self.stage.sheet:
            self.tap("Done")

    def press(self, key: str, *modifiers: str) -> None:
        self.pause()
        Window.dispatch("on_key_down", _KEYS.get(key) or ord(key), 0, None, list(modifiers))
        self.settle()

    def back(self) -> None:
        self.press("escape")

    def touch(self, widget: Widget) -> None:
        bring_into_view(widget)
        self.frame()
        self.touch_at(*widget.to_window(*widget.center))

    def drag(self, widget: Widget, up: float) -> None:
        bring_into_view(widget)
        self.frame()
        x, y = widget.to_window(*widget.center)
        finger = self.put_down(x, y)
        finger.move((x / Window.width, (y + up) / Window.height))
        EventLoop.post_dispatch_input("update", finger)
        self.lift(finger)

    def touch_at(self, x: float, y: float) -> None:
        self.lift(self.put_down(x, y))

    def put_down(self, x: float, y: float) -> MotionEvent:
        self.pause()
        self.taps += 1
        finger = _Finger("finger", self.taps, (x / Window.width, y / Window.height), is_touch=True, type_id="touch")
        EventLoop.post_dispatch_input("begin", finger)
        return finger

    def lift(self, finger: MotionEvent) -> None:
        EventLoop.post_dispatch_input("end", finger)
        self.frame()  # a scrolling view hands a tap on in the next
        self.settle()

    def screenshot(self, path: Path) -> None:
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
        from PIL import Image

        self.settle()
        self.paint()
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, Window.width, Window.height, GL_RGBA, GL_UNSIGNED_BYTE)
        Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB").transpose(
            Image.Transpose.FLIP_TOP_BOTTOM
        ).save(path)


class Driver(Fingers):
    """The whole app. It says nothing aloud, and phones are invited on this computer alone."""

    def __init__(self, folder: Path, is_animated: bool = False) -> None:
        theme.let_move(is_animated)
        self.app, self.spoken = DominoApp(folder), list[str]()
        self.app.listens_on = "127.0.0.1"
        self.app.loop_kind = _HurriedLoop
        self.app._run_prepare()
        vars(self.app.platform).update(
            speak=lambda text, _language: self.spoken.append(text), alarm=lambda: self.spoken.append(RING)
        )
        super().__init__(self.app.stage)

    def wording(self) -> AbstractContextManager[object]:
        club = self.app.runtime.club
        return club.audience.wording_for(HOST) if club else super().wording()

    def pause(self) -> None:
        assert isinstance(self.app.loop, _HurriedLoop)
        self.app.loop.skipped += DOUBLE_TAP_SECONDS

    def close(self) -> None:
        self.app.on_stop()
        Window.remove_widget(self.stage)
        self.settle()

    @property
    def club(self) -> Backstage:
        return Backstage(lambda: self.app.runtime)

    @property
    def match_on_screen(self) -> int | None:
        return self.club.session().match if self.app.runtime.club else None

    @property
    def table(self) -> TableOverTime:
        return self.club.table_of()

    def send(self, *commands: Command) -> None:
        """A short cut, past the taps that are not being tried."""
        self.pause()
        self.stage.setting.send(commands)
        self.settle()

    def start_match(self, setup: Setup) -> None:
        self.send(places.Scoreboard(self.club.start_match(setup)))

    def aim_at(self, path: Path) -> None:
        """That photo or film stands in for the camera."""
        self.send(ChooseCamera(CameraKind.FILE, str(path)))
