"""Tries an installed copy of the product from outside: with photos, a video, the app and the page."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import cv2
import pillow_heif
from PIL import Image

from companion.club.members import CameraChoice, CameraKind, Member
from companion.storage import Store
from companion.storage.database import FILE_NAME
from companion.table.actors import HOST
from companion.table.aims import Aim, Subject
from companion.views import places
from companion.views.wire import to_json
from tools.checks import require
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet

_INHERITED = ("KIVY_GL_BACKEND", "SYSTEMROOT", "TEMP", "USERPROFILE")
_TRIMMED_VIDEO = Path(__file__).resolve().parents[1] / "tests/vision/videos/trimmed.mp4"
_NEEDED_FILE = re.compile(r'(?:src=|href=|from |import )"([\w./-]+\.(?:js|css|svg))"')
_PATIENCE = 120  # seconds


def without_network() -> list[str]:
    """A prefix for a command, where this system can cut it off."""
    prefix = [shutil.which("unshare") or "unshare", "--net", "--map-root-user"]
    return prefix if sys.platform == "linux" and not subprocess.run([*prefix, "true"]).returncode else []


class Installed:
    def __init__(self, command: Sequence[str | Path], folder: Path, **environment: str) -> None:
        """It runs in `folder`, with nothing on the PATH."""
        self._command, self._folder, self._data = [*map(str, command)], folder, folder / "data"
        kept = {name: value for name, value in os.environ.items() if name in _INHERITED}
        screen = {"SDL_VIDEODRIVER": "offscreen"} if sys.platform == "linux" else {}
        home = {"PATH": str(folder / "nothing"), "HOME": str(folder), "DOMINO_HOME": str(self._data)}
        self._environment = kept | screen | home | environment

    def try_all(self) -> None:
        self._read_photos()
        self._watch_a_video()
        self._open_the_app()
        self._serve_the_page()

    def _start(self, *arguments: str, prefix: Sequence[str] = ()) -> "subprocess.Popen[str]":
        command = [*prefix, *self._command, *arguments]
        return subprocess.Popen(command, cwd=self._folder, env=self._environment, stdout=subprocess.PIPE, text=True)

    def _read_photos(self) -> None:
        picture = FilmSet(Pinhole(800, 600, 90)).picture([Piece((6, 3), 0, 0, 0.4)]).image
        cv2.imwrite(str(self._folder / "hand.jpg"), picture)
        pillow_heif.from_pillow(Image.fromarray(picture[..., ::-1])).save(self._folder / "hand.heic")
        reader = self._start("check", "hand.jpg", "hand.heic", "--json", "--lang", "es", prefix=without_network())
        results = [json.loads(line) for line in reader.communicate(timeout=_PATIENCE)[0].splitlines()]
        read = [(result.get("total"), "fichas" in result.get("message", "")) for result in results]
        require(read == [(9, True)] * 2, f"it reads a JPEG and a HEIC photo, and speaks Spanish: {results}")

    def _watch_a_video(self) -> None:
        """A trimmed one, whose length only MediaInfo's native library can tell."""
        watcher = self._start("watch", str(_TRIMMED_VIDEO), prefix=without_network())
        watcher.communicate(timeout=_PATIENCE)
        require(not watcher.returncode, "it watches a video to its end")

    def _open_the_app(self) -> None:
        """Left on its camera, which shows a photo, it reads that by itself, and notes the screen that it goes on to."""
        at_the_camera = (to_json(places.Camera(Aim(Subject.TILES))),)
        with Store(self._data) as store:
            store.put_device(
                HOST.id, Member(CameraChoice(CameraKind.FILE, str(self._folder / "hand.jpg")), screens=at_the_camera)
            )
        deadline = time.monotonic() + _PATIENCE
        with self._start() as app:
            while app.poll() is None and not self._has_counted() and time.monotonic() < deadline:
                time.sleep(0.2)
            time.sleep(1)
            is_running = app.poll() is None
            app.kill()
        require(is_running and self._has_counted(), "the app opens, counts a hand, and stays open")

    def _has_counted(self) -> bool:
        """The app keeps every other connection out of its file."""
        return places.JustCount.__name__.encode() in (self._data / FILE_NAME).read_bytes()

    def _serve_the_page(self) -> None:
        with self._start("serve", "--host", "127.0.0.1", "--port", "0", "--json") as server:
            try:
                url = json.loads(server.stdout.readline() if server.stdout else "")["url"]
                browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
                due, fetched = {url}, set[str]()
                while due:
                    fetched.add(address := due.pop())
                    text = browser.open(address, timeout=_PATIENCE).read().decode()  # raises for a missing file
                    due |= {urljoin(address, name) for name in _NEEDED_FILE.findall(text)} - fetched
                require(urljoin(url, "blocks.js") in fetched, "it serves the page, with every script that it imports")
            finally:
                server.terminate()
