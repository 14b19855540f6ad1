"""What the app asks of Windows, macOS and Linux.

Some modules are imported where they are used: the first screen must not wait for OpenCV or for Kivy's clipboard,
importing Kivy's window opens it, and the APK, which also loads this module, has no platformdirs.
"""

import subprocess
import sys
import webbrowser
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

from companion.files import write_new
from companion.game.reasons import Refusal, because
from companion.runtime.platforms.protocol import Chosen, Done
from companion.runtime.platforms.sound import play_foul
from companion.runtime.platforms.speech import Speaker, voice_command
from vision.capture.photos import PHOTO_SUFFIXES

if TYPE_CHECKING:
    from vision.capture.sources import FrameSource
    from vision.capture.webcam import KeptOpen

_MEDIA = PHOTO_SUFFIXES | {".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm"}
_PERMISSION_PAGES = {
    "darwin": "x-apple.systempreferences:com.apple.preference.security?Privacy_Camera",
    "win32": "ms-settings:privacy-webcam",
}
_SECONDS_KEPT_OPEN = 15 * 60  # longer than a round


def _downloads() -> Path:
    import platformdirs

    return platformdirs.user_downloads_path()


class Desktop:
    """The `Platform` of a computer with a window."""

    has_streams = True
    has_permissions = sys.platform in _PERMISSION_PAGES

    def __init__(self, choose_file: Callable[[Path, Collection[str], Chosen], None]) -> None:
        """`choose_file` is the front's own file chooser, which starts in the given folder and offers these suffixes."""
        self._choose_file = choose_file
        is_double_click_app = getattr(sys, "frozen", False)
        self._folder = Path.home() if is_double_click_app else Path.cwd()  # where the chooser starts
        self._speaker = Speaker()
        self._kept: dict[int, KeptOpen] = {}

    def camera(self, number: int) -> "FrameSource":
        from vision.capture.webcam import KeptOpen, Webcam

        if sys.platform == "win32":  # where opening one takes seconds
            return self._kept.setdefault(number, KeptOpen(Webcam(number), _SECONDS_KEPT_OPEN))
        return Webcam(number)

    def camera_names(self) -> dict[int, str]:
        from vision.capture.webcam import camera_names

        return camera_names()

    def release_cameras(self) -> None:
        while self._kept:
            _number, camera = self._kept.popitem()
            camera.release()

    def allow_asking_again(self) -> None:
        """Does nothing, since the system asks by itself."""

    def open_permissions(self) -> None:
        page = _PERMISSION_PAGES[sys.platform]
        if sys.platform == "darwin":  # where `webbrowser` hands every address to a browser
            subprocess.run(["/usr/bin/open", page])
        else:
            webbrowser.open(page)

    def keep_awake(self, is_on: bool) -> None:
        from kivy.core.window import Window

        Window.allow_screensaver = not is_on

    def alarm(self) -> None:
        play_foul()

    def speak(self, text: str, language: str) -> None:
        self._speaker.speak(text, language)

    def has_voice(self, language: str) -> bool:
        return voice_command(language) is not None

    def leave(self) -> None:
        """Does nothing: Escape on the first screen must not close the window."""

    def pick_photo(self, chosen: Chosen) -> None:
        self._pick(_MEDIA, chosen)

    def pick_folder(self, chosen: Chosen) -> None:
        self._pick((), chosen)

    def pick_backup(self, chosen: Chosen) -> None:
        folder = _downloads() if _downloads().is_dir() else Path.home()
        self._choose_file(folder, {".sqlite3", ".txt"}, chosen)

    def _pick(self, suffixes: Collection[str], chosen: Chosen) -> None:
        def remember(path: Path) -> None:
            self._folder = path.parent
            chosen(path)

        self._choose_file(self._folder, suffixes, remember)

    def forget_picked(self, path: Path) -> None:
        """Does nothing, since the picked file is the user's own."""

    def share(self, text: str, done: Done) -> None:
        from kivy.core.clipboard import Clipboard

        Clipboard.copy(text)
        done(because("copied"))

    def share_picture(self, name: str, png: bytes, done: Done) -> None:
        self.save_file(name, "image/png", png, done)

    def save_file(self, name: str, mime_type: str, data: bytes, done: Done) -> None:
        wanted = _downloads() / name
        try:
            path = write_new(wanted, data)
        except OSError as error:
            raise Refusal("disk-failed", path=str(wanted)) from error
        done(because("saved-to", path=str(path)))
