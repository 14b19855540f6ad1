"""What a computer and a phone each do in their own way."""

import shutil
from collections.abc import Callable
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import Any

from kivy.core.window import Window

from companion.game import Refusal
from companion.i18n.language import _
from companion.storage.database import data_folder
from companion.ui.launch import ASSETS
from companion.ui.widgets import sheets
from companion.ui.widgets.files import choose_file
from vision.capture.sources import Source, Webcam

Post = Callable[[Callable[[], object]], None]


class Desktop:
    has_streams = True
    open_permissions: Callable[[], None] | None = None

    def __init__(self, post: Post) -> None:
        self._post = post
        self._folder = Path.cwd()

    def camera(self, number: int) -> Source:
        return Webcam(number)

    def allow_asking_again(self) -> None:
        """A computer asks for no permission."""

    def keep_awake(self, is_on: bool) -> None:
        Window.allow_screensaver = not is_on

    @cached_property
    def _sound(self) -> Any:
        from kivy.core.audio import SoundLoader

        return SoundLoader.load(str(ASSETS / "foul.wav"))

    def alarm(self) -> None:
        if self._sound:
            self._sound.play()

    def leave(self) -> None:
        """Escape on the first screen does nothing."""

    def pick_photo(self, chosen: Callable[[Path], object]) -> None:
        def remember(path: Path) -> None:
            self._folder = path.parent
            chosen(path)

        choose_file(self._folder, remember)

    def forget_photo(self, path: Path) -> None:
        """Called once a picked photo has been read. Here it is the user's own file, and stays."""

    def share(self, text: str) -> None:
        from kivy.core.clipboard import Clipboard

        Clipboard.copy(text)
        sheets.tell(_("Copied"), text)

    def save_file(self, name: str, _mime_type: str, data: bytes) -> None:
        import platformdirs

        wanted = platformdirs.user_downloads_path() / name
        names = (wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted for number in count(1))
        try:
            wanted.parent.mkdir(parents=True, exist_ok=True)
            (path := next(path for path in names if not path.exists())).write_bytes(data)
        except OSError as error:
            raise Refusal("disk-failed", path=str(wanted)) from error
        sheets.tell(_("Saved"), str(path))


class Android(Desktop):
    has_streams = False  # its OpenCV has no FFmpeg, and the app has no permission to use the network

    def __init__(self, post: Post) -> None:
        from companion.android import system
        from companion.android.camera import BackCamera
        from companion.android.device import JavaDevice

        super().__init__(post)
        self._system, self._camera = system, BackCamera(JavaDevice(post))
        self.open_permissions = system.open_app_settings

    def camera(self, number: int) -> Source:
        return self._camera

    def allow_asking_again(self) -> None:
        self._camera.may_ask = True

    def keep_awake(self, is_on: bool) -> None:
        self._system.keep_awake(is_on)

    def alarm(self) -> None:
        super().alarm()
        self._system.vibrate(350)

    def leave(self) -> None:
        self._system.leave()

    def pick_photo(self, chosen: Callable[[Path], object]) -> None:
        def fetch(uri: object) -> None:
            copy = data_folder() / "picked-photo"
            with self._system.open_document(uri, "r") as document, copy.open("wb") as file:
                shutil.copyfileobj(document, file)
            chosen(copy)

        self._system.pick_photo(lambda uri: self._post(partial(fetch, uri)))

    def forget_photo(self, path: Path) -> None:
        path.unlink(missing_ok=True)

    def share(self, text: str) -> None:
        self._system.share_text(text)

    def save_file(self, name: str, mime_type: str, data: bytes) -> None:
        def write(uri: object) -> None:
            with self._system.open_document(uri, "w") as document:
                document.write(data)
            sheets.tell(_("Saved"))

        self._system.create_document(name, mime_type, lambda uri: self._post(partial(write, uri)))
