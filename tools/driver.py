"""Drives the real app by touch, with no screen. The tests, the screenshots and the benchmark share it."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from companion.ui.launch import configure_kivy

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("DOMINO_WINDOW", "360x640")
configure_kivy()

from kivy.base import EventLoop  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402
from kivy.uix.label import Label  # noqa: E402
from kivy.uix.scrollview import ScrollView  # noqa: E402
from kivy.uix.widget import Widget  # noqa: E402

from companion.game import Setup  # noqa: E402
from companion.i18n.language import _  # noqa: E402
from companion.scorekeeper import Scorekeeper  # noqa: E402
from companion.ui.app import DominoApp  # noqa: E402
from companion.ui.widgets.basics import TextButton  # noqa: E402
from companion.ui.widgets.tiles import TileButton  # noqa: E402


class _Finger(MotionEvent):
    def depack(self, args: tuple[float, float]) -> None:
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)


class Driver:
    """Labels are given in English, and translated as the app translates them."""

    def __init__(self, folder: Path) -> None:
        self.taps = 0
        self.app = DominoApp(folder)
        self.app._run_prepare()
        EventLoop.start()
        self.settle()

    def close(self) -> None:
        self.app.on_stop()
        Window.remove_widget(self.app.root)
        self.settle()

    @property
    def place(self) -> str:
        return type(self.app.screen).__module__.rpartition(".")[2]

    @property
    def keeper(self) -> Scorekeeper:
        return self.app.flows.playing().keeper

    def start_match(self, setup: Setup) -> None:
        self.app.flows.start_match(setup)
        self.app.show_match()
        self.settle()

    def frame(self) -> None:
        EventLoop.idle()

    def settle(self) -> None:
        for _frame in range(3):
            self.frame()

    def wait(self, condition: Callable[[], object], seconds: float = 90) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still on {self.place}, showing {self.texts()}")
            self.frame()
        self.settle()

    def wait_for(self, place: str) -> None:
        self.wait(lambda: self.place == place)

    def widgets(self) -> Iterator[Any]:
        yield from (self.app.sheet or self.app.root).walk(restrict=True)

    def texts(self) -> list[str]:
        return [widget.text for widget in self.widgets() if isinstance(widget, Label) and widget.text]

    def shows(self, text: str) -> bool:
        return any(text in shown for shown in self.texts())

    def tap(self, label: str, which: int = 0) -> None:
        buttons = [one for one in self.widgets() if isinstance(one, TextButton) and one.text in (label, _(label))]
        if not buttons:
            raise LookupError(f"no button {label!r} among {self.texts()}")
        self.touch(buttons[which])

    def tap_tile(self, *pips: int, which: int = 0) -> None:
        self.touch(
            [one for one in self.widgets() if isinstance(one, TileButton) and sorted(one.pips) == sorted(pips)][which]
        )

    def pick(self, first: int, second: int) -> None:
        self.tap_tile(first, which=0)
        self.tap_tile(second, which=1)
        self.tap("OK")

    def key_in(self, number: int) -> None:
        for digit in str(number):
            self.tap(digit)
        self.tap("OK")

    def write(self, text: str) -> None:
        Window.dispatch("on_textinput", text)
        self.tap("OK")

    def back(self) -> None:
        Window.dispatch("on_keyboard", 27, 41, None, [])
        self.settle()

    def touch(self, widget: Widget) -> None:
        parent = widget.parent
        while isinstance(parent, Widget) and not isinstance(parent, ScrollView):
            parent = parent.parent
        if isinstance(parent, ScrollView) and parent.children[0].height > parent.height:
            parent.scroll_to(widget, animate=False)
            self.settle()
        self.touch_at(*widget.to_window(*widget.center))

    def touch_at(self, x: float, y: float) -> None:
        self.taps += 1
        finger = _Finger("finger", self.taps, (x / Window.width, y / Window.height), is_touch=True, type_id="touch")
        EventLoop.post_dispatch_input("begin", finger)
        EventLoop.post_dispatch_input("end", finger)
        # A scrolling view holds a tap back until it knows that it is no swipe.
        deadline = time.monotonic() + 2
        while time.monotonic() < deadline and any(getattr(one, "state", "") == "down" for one in self.widgets()):
            self.frame()
        self.settle()

    def screenshot(self, path: Path) -> None:
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
        from PIL import Image

        self.settle()
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, Window.width, Window.height, GL_RGBA, GL_UNSIGNED_BYTE)
        Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB").transpose(
            Image.Transpose.FLIP_TOP_BOTTOM
        ).save(path)
