"""A phone or tablet."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.game.reasons import because
from companion.runtime.platforms.android import system
from companion.runtime.platforms.android.camera import BackCamera
from companion.runtime.platforms.android.device import JavaDevice
from companion.runtime.platforms.android.voice import Voice
from companion.runtime.platforms.protocol import Chosen, Done, Post
from companion.runtime.platforms.sound import play_foul
from vision.capture.sources import FrameSource

_BUZZ_MILLISECONDS = 350


class Android:
    """The `Platform` of a phone or a tablet."""

    has_streams = False  # its OpenCV has no FFmpeg, and the app has no permission to use the network
    has_permissions = True

    def __init__(self, post: Post, folder: Path) -> None:
        """`folder` is the app's own."""
        self._post = post
        self._copy = folder / "picked"  # of a picked document, which has no path of its own
        self._camera = BackCamera(JavaDevice(post))
        self._voice = Voice()

    def camera(self, number: int) -> FrameSource:
        return self._camera

    def camera_names(self) -> dict[int, str]:
        return {}

    def release_cameras(self) -> None:
        """Does nothing, since each screen closes the camera as it is left."""

    def allow_asking_again(self) -> None:
        self._camera.may_ask = True

    def open_permissions(self) -> None:
        system.open_app_settings()

    def keep_awake(self, is_on: bool) -> None:
        system.keep_awake(is_on)

    def alarm(self) -> None:
        play_foul()
        system.vibrate(_BUZZ_MILLISECONDS)

    def speak(self, text: str, language: str) -> None:
        self._voice.speak(text, language)

    def has_voice(self, language: str) -> bool:
        return self._voice.knows(language)

    def leave(self) -> None:
        system.leave()

    def pick_photo(self, chosen: Chosen) -> None:
        self._pick("image/*", chosen)

    def pick_backup(self, chosen: Chosen) -> None:
        self._pick("*/*", chosen)

    def _pick(self, mime_type: str, chosen: Chosen) -> None:
        def fetch(uri: object) -> None:
            with system.open_document(uri, "rb") as document, self._copy.open("wb") as file:
                shutil.copyfileobj(document, file)
            chosen(self._copy)

        system.pick_document(mime_type, lambda uri: self._post(partial(fetch, uri)))

    def pick_folder(self, chosen: Chosen) -> None:
        """Does nothing, since no screen offers a folder here."""

    def forget_picked(self, path: Path) -> None:
        self._copy.unlink(missing_ok=True)

    def share(self, text: str, done: Done) -> None:
        system.share_text(text)

    def share_picture(self, name: str, png: bytes, done: Done) -> None:
        """Saves the picture as a document and sends its address, since the manifest has no FileProvider."""
        self._save(name, "image/png", png, partial(system.share_document, mime_type="image/png"))

    def save_file(self, name: str, mime_type: str, data: bytes, done: Done) -> None:
        self._save(name, mime_type, data, lambda _uri: done(because("saved")))

    def _save(self, name: str, mime_type: str, data: bytes, saved: Callable[[object], object]) -> None:
        def write(uri: object) -> None:
            with system.open_document(uri, "wb") as document:
                document.write(data)
            saved(uri)

        system.create_document(name, mime_type, lambda uri: self._post(partial(write, uri)))
