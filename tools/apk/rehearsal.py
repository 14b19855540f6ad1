"""Runs the packaged files as a phone would, with a rendered hand before a fake camera. Started by `check`."""

import ast
import importlib.util
import os
import runpy
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np

from tools.apk.declarations import Declarations
from tools.apk.fake_java import Java, Proxy
from tools.checks import require

_SIZE = (1280, 960)
_TOTAL = 26


class FakePhone:
    def __init__(self, declarations: Path, home: Path) -> None:
        from vision.synthetic.rendering.camera import Pinhole
        from vision.synthetic.rendering.pieces import Piece
        from vision.synthetic.rendering.stage import FilmSet

        hand = [Piece(pips, 0, 1.3 * row - 2) for row, pips in enumerate([(6, 3), (5, 5), (1, 0), (4, 2)])]
        self._scene = FilmSet(Pinhole(*_SIZE, 110)).picture(hand).image
        self.document = home / "document"
        self.document.write_bytes(cv2.imencode(".png", self._scene)[1].tobytes())
        self._is_allowed = False
        self._on_result: list[Callable[..., None]] = []
        self.java = Java(
            Declarations(declarations),
            {
                "getLanguage": lambda: "es",
                "getNumberOfCameras": lambda: 1,
                "orientation": lambda: 90,
                "getSupportedPreviewSizes": self._sizes,
                "getSupportedPictureSizes": self._sizes,
                "getSupportedFocusModes": lambda: self._list("continuous-picture"),
                "getSupportedFlashModes": lambda: self._list("torch"),
                "setOneShotPreviewCallback": self._send_frame,
                "takePicture": lambda _shutter, _raw, jpeg: jpeg.onPictureTaken(
                    self._bytes(cv2.imencode(".jpg", self._scene)[1]), None
                ),
                "startActivityForResult": lambda intent, request: self._on_result[0](request, -1, intent),
                "TextToSpeech": lambda _context, listener: listener.onInit(0),
                "detachFd": lambda: os.open(self.document, os.O_RDWR),
            },
        )
        self.java.install(
            activity={"bind": lambda on_activity_result: self._on_result.append(on_activity_result)},
            permissions={"check_permission": lambda _name: self._is_allowed, "request_permissions": self._allow},
            runnable={"run_on_ui_thread": lambda function: function},
        )

    def _allow(self, names: list[str], answered: Callable[..., None]) -> None:
        self._is_allowed = True
        answered(names, [True])

    def _list(self, item: object) -> Proxy:
        return Proxy(self.java, "java.util.List", size=lambda: 1, get=lambda _index: item)

    def _sizes(self) -> Proxy:
        return self._list(Proxy(self.java, "android.hardware.Camera.Size", width=_SIZE[0], height=_SIZE[1]))

    def _bytes(self, array: Any) -> SimpleNamespace:
        return SimpleNamespace(tostring=array.tobytes)

    def _send_frame(self, listener: Any) -> None:
        time.sleep(0.03)
        planes = cv2.cvtColor(self._scene, cv2.COLOR_BGR2YCrCb)
        listener.onPreviewFrame(
            self._bytes(np.concatenate([planes[..., 0].ravel(), planes[::2, ::2, 1:].ravel()])), None
        )


def start_as_android_does() -> None:
    from companion.fronts.kivy.launch import configure_kivy

    configure_kivy()
    from kivy.app import App
    from kivy.clock import Clock

    screens = []

    def look_and_stop(_seconds: float) -> None:
        screens.append(App.get_running_app().stage.view.place)
        App.get_running_app().stop()

    Clock.schedule_once(look_and_stop, 0.3)
    runpy.run_module("main", run_name="__main__")
    require(screens[0] == "Home", "main.py opens the first screen")


def back_up_and_restore(driver: Any, phone: FakePhone) -> None:
    from companion.views import places

    phone.document.write_bytes(b"")
    driver.send(places.Settings())
    driver.tap("Back up")
    driver.wait(lambda: phone.document.stat().st_size)
    driver.send(driver.table.undo)
    driver.tap_all("Restore", "From a file")
    driver.wait(lambda: driver.shows(driver.said("Restore this backup?")))
    driver.tap_all("Replace everything", "Replace everything", "OK")
    require(driver.table.match.totals == (_TOTAL, 0), "a backup is saved and restored")


def open_camera(driver: Any, *labels: str) -> None:
    driver.tap_all(*labels)
    driver.wait(lambda: any(control.label == driver.said("Torch") for control in driver.controls()))


def play(phone: FakePhone, home: Path, sources: Path) -> None:
    from companion.game import Rules, Setup
    from companion.runtime.platforms.android import system
    from tools.driver import Driver

    driver = Driver(home)
    require(driver.stage.view.language == "es", "the device's language is followed")
    driver.start_match(Setup(Rules(), ("N", "سارة")))
    driver.tap("Keypad")
    driver.back()
    open_camera(driver, "Photo")
    driver.tap("Torch")
    driver.wait_for("Review")
    driver.tap("Went out")
    driver.tap("Accept")
    require(driver.table.match.totals == (_TOTAL, 0), "the camera's picture is scored")
    driver.back()
    open_camera(driver, "Just count")
    driver.tap_all("More", "From a file")
    driver.wait_for("JustCount")
    require(driver.shows(str(_TOTAL)) and not (home / "picked").exists(), "a gallery photo is read, and no copy kept")
    platform = driver.app.platform
    driver.back()
    driver.tap_all("Continue", "More", "This match", "Share", "Save a file", "Full record (text)")
    driver.wait(lambda: "سارة".encode() in phone.document.read_bytes())
    for form in ("Share a message", "Share a picture"):
        driver.tap_all("More", "This match", "Share", form)
    driver.wait(lambda: "FLAG_GRANT_READ_URI_PERMISSION" in phone.java.used)
    require(phone.document.read_bytes().startswith(b"\x89PNG"), "a match is shared as a picture")
    require(platform.has_voice("es"), "the speech engine is found")
    type(platform).speak(platform, "Veintiséis", "es")  # the driver has muted the instance
    require(phone.java.used >= {"speak"}, "the speech engine is spoken to")
    back_up_and_restore(driver, phone)
    type(platform).alarm(platform)
    platform.leave()
    require(system.allows_motion(), "things move unless the system says otherwise")
    platform.open_permissions()
    driver.close()
    trees = (ast.parse((sources / name).read_text("utf-8")) for name in ("device.py", "system.py", "voice.py"))
    named = {node.attr for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    known = {name for each in phone.java.declarations.classes.values() for name in each.members}
    java_names = {name for name in named if not name.startswith("_") and name != name.lower()} - set(dir(threading))
    require(not java_names - phone.java.used, f"every Java name was exercised: {java_names - phone.java.used}")
    print(f"{len(phone.java.used & known)} Java members checked against Android's declarations")


def print_tiles(photos: list[str]) -> None:
    from vision import Detector

    detector = Detector()
    for photo in photos:
        reading = detector.read_photo(photo)
        print(Path(photo).name, sorted(tile.key for tile in reading.tiles))


def main(task: str, *arguments: str) -> None:
    if task == "tiles":
        print_tiles(list(arguments))
        return
    require(sys.flags.optimize == 2 and cv2.__version__.startswith("4.12"), "python -OO and OpenCV 4.12")
    require(
        not any(map(importlib.util.find_spec, ("onnxruntime", "platformdirs", "starlette", "tqdm"))),
        "no desktop package is here",
    )
    home = Path(os.environ["ANDROID_PRIVATE"])
    phone = FakePhone(Path(arguments[0]), home)
    start_as_android_does() if task == "start" else play(phone, home, Path(arguments[1]))


if __name__ == "__main__":
    main(*sys.argv[1:])
