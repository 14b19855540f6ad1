"""Plays the app with no screen: reads its views as a person would, and taps what they offer."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from companion.runtime.loop import run_job
from companion.runtime.runtime import Runtime
from companion.runtime.timers import Timers
from companion.table.actors import DOUBLE_TAP_SECONDS, HOST, Actor
from companion.table.effects import Speak
from companion.views import blocks, wire
from companion.views.blocks import Block, Button, Item, Pick, Tap, View
from tools.backstage import Backstage, TableOverTime
from vision import Detector
from vision.capture.photo import PhotoFile

T = TypeVar("T")
Control = Button | Item | blocks.Score | blocks.SheetRow | blocks.TileFace


class SteppedLoop:
    """Its clock moves only when told to, and a job runs, and is answered, at the next step."""

    def __init__(self) -> None:
        self._now = 0.0
        self._timers = Timers(self.now)
        self.jobs: list[Callable[[], object]] = []
        self.holds_jobs = False  # as slow networks would

    def now(self) -> float:
        return self._now

    def later(self, delay: float, call: Callable[[], object]) -> None:
        self._timers.add(delay, call)

    def work(self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]) -> None:
        self.jobs.append(lambda: run_job(job, done, failed)())

    def finish(self) -> None:
        while self.jobs:
            self.jobs.pop(0)()

    def wait(self, seconds: float = 0) -> None:
        until = self._now + seconds
        while True:
            if not self.holds_jobs:
                self.finish()
            if self._timers.next_time > until:
                break
            self._now = self._timers.next_time
            for call in self._timers.take_due():
                call()
        self._now = until


def walk(*parts: Any) -> Iterator[Any]:
    """Every block in these, and every control inside a block."""
    for part in (part for part in parts if part is not None):
        yield part
        inner = ("blocks", "items", "buttons", "takers", "rows", "sides", "tiles")
        yield from walk(*(each for name in inner for each in getattr(part, name, ()) if hasattr(each, "__dict__")))
        yield from walk(getattr(part, "button", None), getattr(part, "emblem", None), getattr(part, "middle", None))


def words_of(part: Any) -> list[str]:
    if isinstance(part, blocks.TileFace):
        return ["-".join(map(str, part.pips)), part.caption]
    names = ("label", "title", "name", "text", "word", "sentence", "headline", "detail", "value", "remark", "total")
    lines = () if isinstance(part, blocks.Text) else getattr(part, "lines", ())
    joined = (line if isinstance(line, str) else " ".join(line) for line in lines)
    cells = (text for cell in getattr(part, "cells", ()) for text in (cell.total, cell.parts))
    own = [str(getattr(part, name)) for name in names if hasattr(part, name)]
    return [*own, *joined, *cells]


class Person:
    """One device. Every tap goes as JSON, as it would from a page."""

    def __init__(self, host: "Host", actor: Actor) -> None:
        self.host, self.actor, self.taps = host, actor, 0

    @property
    def view(self) -> View:
        self.host.runtime.arrive(self.actor)  # as a page does that connects, or connects again
        return self.host.runtime.view(self.actor)

    @property
    def place(self) -> str:
        return self.view.place

    @property
    def parts(self) -> list[Any]:
        """What can be reached: the sheet if one is open, and else the screen."""
        view = self.view
        if sheet := view.sheet:
            return [sheet, *walk(*sheet.body, *sheet.controls)]
        screen = view.screen
        rows = (*screen.tools, *screen.hero, *screen.lead, *screen.body, screen.filler, *screen.foot, *screen.actions)
        return [screen, *walk(screen.main, *rows, view.notice)]

    @property
    def text(self) -> str:
        return "\n".join(word for part in self.parts for word in words_of(part) if word)

    def all(self, kind: type[T]) -> list[T]:
        return [part for part in self.parts if isinstance(part, kind)]

    def control(self, label: str, nth: int = 0) -> Any:
        """By its exact words if any has them, and else by their beginning."""
        controls = [part for part in self.parts if isinstance(part, Control)]
        exact = [each for each in controls if words_of(each)[0] == label]
        found = exact or [each for each in controls if words_of(each)[0].startswith(label)]
        if len(found) <= nth:
            raise LookupError(f"no “{label}” on {self.place}:\n{self.text}")
        return found[nth]

    def send(self, tap: Tap, entry: wire.Entry = None, pause: float = DOUBLE_TAP_SECONDS) -> None:
        self.taps += 1
        self.host.runtime.tap(self.actor, wire.tap_from_json(wire.to_json(tap)), entry)
        self.host.loop.wait(pause)

    def tap(self, *labels: str, nth: int = 0) -> None:
        for label in labels:
            if not (tap := self.control(label, nth).tap):
                raise LookupError(f"“{label}” is disabled on {self.place}:\n{self.text}")
            self.send(tap)

    def reach(self, label: str) -> None:
        """Taps a control that some games keep in the menu."""
        is_in_sight = any(button.label == label for button in self.all(Button))
        self.tap(*((label,) if is_in_sight else ("More", label)))

    def press(self, *labels: str) -> None:
        """As `tap`, but only a button will do, and the lowest one: a player's name is also on their score."""
        for label in labels:
            buttons = [button for button in self.all(Button) if button.label == label]
            if not (buttons and buttons[-1].tap):
                raise LookupError(f"no button “{label}” to press on {self.place}:\n{self.text}")
            self.send(buttons[-1].tap)

    def enter(self, entry: wire.Entry, taker: str | None = None) -> None:
        """Into the keypad, the text entry or the tile picker that is showing."""
        takers: list[Block] = [each for pad in self.all(blocks.Keypad) for each in pad.takers]
        takers += [*(each.button for each in self.all(blocks.TextEntry)), *self.all(blocks.TilePicker)]
        (chosen,) = [self.control(taker)] if taker else takers
        self.send(getattr(chosen, "tap", ()), entry)

    def seat(self, *names: str) -> None:
        """Adds these to a new match."""
        self.tap("Add a player")
        for name in names:
            self.enter(name)
        if self.view.sheet:  # it closes by itself once there is no more room
            self.tap("Done")

    def back(self) -> None:
        self.send(self.view.back)

    def photograph(self, file: PhotoFile) -> None:
        """For the camera that is on the screen."""
        aim = self.host.club.session(self.actor).aim
        self.host.runtime.take_file(self.actor, Pick(blocks.Source.GALLERY, aim), file)
        self.host.loop.wait()

    def wait_for(self, condition: Callable[[], object], seconds: float = 60) -> None:
        for _step in range(int(seconds * 10)):
            if condition():
                return
            self.host.loop.wait(0.1)
        raise TimeoutError(f"on {self.place}:\n{self.text}")

    def heard(self) -> list[str]:
        return [each.text for each in self.host.runtime.deliveries(self.actor) if isinstance(each, Speak)]


class Host(Person):
    def __init__(self, folder: Path, detector: Detector | None = None, language: str = "en", **more: Any) -> None:
        super().__init__(self, Actor(HOST.id, language))
        self._arguments = (folder, detector, more)
        self.club = Backstage(lambda: self.runtime)
        self._open()

    def table_of(self, person: Person | None = None) -> TableOverTime:
        """The table whose scoreboard is on that person's screen, or behind it."""
        return self.club.table_of((person or self).actor)

    def guest(self, name: str, language: str = "en") -> Person:
        return Person(self, Actor(name, language))

    def restart(self) -> None:
        self.runtime.close()
        self._open()

    def _open(self) -> None:
        folder, detector, more = self._arguments
        self.loop = SteppedLoop()
        self.runtime = Runtime(folder, self.loop, detector=detector, **more)
