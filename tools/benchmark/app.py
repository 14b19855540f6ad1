"""The app, with software OpenGL."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.fronts.kivy.garbage import loading_for_good
from companion.game import PRESETS, Setup
from companion.storage import Store
from companion.table.aims import Aim, Subject
from companion.table.count.commands import ScoreSide
from companion.views import places
from tools.benchmark.measuring import report
from tools.driver import Driver
from tools.trials.stored import add_matches


def measure(folder: Path, photo: Path) -> None:
    data = Path(tempfile.mkdtemp(dir=folder))
    with Store(data) as store:
        add_matches(store, 1999, rounds=2)
        add_matches(store, 1, rounds=500)
    with loading_for_good():  # as the app's own launch does
        driver = Driver(data)
    _reading(driver, photo)
    _long_records(driver)
    _landing(driver)
    driver.close()


def _milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - started)


def _whole_frame() -> float:
    """With no screen, nothing waits for the drawing, and one frame in several would pay for them all."""
    from kivy.base import EventLoop
    from kivy.graphics.opengl import glFinish

    return _milliseconds(EventLoop.idle) + _milliseconds(glFinish)


def _reading(driver: Driver, photo: Path) -> None:
    driver.aim_at(photo)
    driver.tap("Just count")
    driver.wait_for("JustCount")
    frames: list[float] = []
    for _ in range(5):
        driver.pause()
        driver.stage.setting.send((places.Back(1), places.Camera(Aim(Subject.TILES))))
        _whole_frame()
        while driver.place != "JustCount":
            frames.append(_whole_frame())
        frames.pop()  # the frame that builds the result's screen comes after the reading
    report(f"longest of {len(frames)} frames while a photo is read", max(frames), "ms", "at most 33")
    driver.back()


def _long_records(driver: Driver) -> None:
    def pause() -> None:
        """As a person does on a new screen."""
        until = time.monotonic() + 2.5
        driver.wait(lambda: time.monotonic() > until)

    pause()
    opening = _milliseconds(partial(driver.send, places.History())) + _milliseconds(driver.paint)
    report("History opens 2,000 matches", opening / 1000, "s", "within 0.3")
    driver.send(places.Scoreboard(2000), places.AllRounds(2000))
    assert driver.stage.screen
    sheet = driver.stage.screen.scroll
    _whole_frame()  # the screen's own first drawing
    frames = []
    for step in range(300):  # a fast fling: nearly two rows a frame
        sheet.scroll_y = 1 - step / 300
        frames.append(_whole_frame())
    report("longest of 300 frames while a 500-round sheet scrolls", max(frames), "ms", "at most 33")


def _landing(driver: Driver) -> None:
    from companion.fronts.kivy.theme import theme  # Before the driver, this would open a window of the wrong size.

    driver.start_match(Setup(PRESETS["dominican"], ("Ana", "Beto", "Carla", "Dani")))
    theme.let_move(True)
    frames = []
    for number, points in enumerate((38, 57, 64, 49), 1):  # the last wins the match
        driver.send(ScoreSide(driver.table.id, number, 0, points=points, is_sure=True))
        _whole_frame()  # the screen's own first drawing
        until = time.monotonic() + 1
        while time.monotonic() < until:
            frames.append(_whole_frame())
    report(f"longest of {len(frames)} frames while points land", max(frames), "ms", "at most 33")
