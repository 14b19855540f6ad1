"""The app, with software OpenGL."""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.storage.settings import CameraKind
from tools.benchmark.measuring import report
from tools.driver import Driver


def measure(folder: Path, photo: Path) -> None:
    driver = Driver(Path(tempfile.mkdtemp(dir=folder)))
    report("first screen, from the start of the process", time.time() - float(os.environ["STARTED"]), "s", "within 1")
    _reading(driver, photo)
    _long_records(driver)
    driver.close()


def _milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - started)


def _reading(driver: Driver, photo: Path) -> None:
    driver.app.flows.choose_camera(CameraKind.FILE, str(photo))
    driver.tap("Just count")
    driver.wait_for("count")
    frames: list[float] = []
    for _ in range(5):
        driver.app.replace("capture", mode="count")
        driver.frame()
        while driver.place != "count":
            frames.append(_milliseconds(driver.frame))
        frames.pop()  # the frame that builds the result's screen comes after the reading
    report(f"longest of {len(frames)} frames while a photo is read", max(frames), "ms", "at most 33")
    driver.back()


def _long_records(driver: Driver) -> None:
    from kivy.uix.recycleview import RecycleView

    from tools.trials.stored import add_matches

    def open_screen(name: str) -> None:
        driver.app.go(name)
        driver.settle()

    flows = driver.app.flows
    add_matches(flows.store, 1999, rounds=2)
    add_matches(flows.store, 1, rounds=500)
    report("History opens 2,000 matches", _milliseconds(partial(open_screen, "history")) / 1000, "s", "within 0.3")
    flows.open_match(2000)
    driver.app.show_match()
    open_screen("score_sheet")
    sheet = next(widget for widget in driver.widgets() if isinstance(widget, RecycleView))
    frames = []
    for step in range(300):  # a fast fling: nearly two rows a frame
        sheet.scroll_y = step / 300
        frames.append(_milliseconds(driver.frame))
    report("longest of 300 frames while a 500-round sheet scrolls", max(frames), "ms", "at most 33")
