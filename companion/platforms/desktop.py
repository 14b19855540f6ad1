"""Windows, macOS and Linux."""

from collections.abc import Callable
from pathlib import Path

from companion.files import write_new
from companion.game.reasons import Refusal, because
from companion.platforms.protocol import Chosen, Done
from companion.platforms.sound import play_foul
from vision.capture.sources import Source, Webcam


class Desktop:
    has_streams = True
    has_permissions = False

    def __init__(self, choose_file: Callable[[Path, Chosen], None]) -> None:
        """`choose_file` is the front's own file chooser, which starts in the given folder."""
        self._choose_file, self._folder = choose_file, Path.cwd()

    def camera(self, number: int) -> Source:
        return Webcam(number)

    def allow_asking_again(self) -> None:
        """The system asks by itself."""

    def open_permissions(self) -> None:
        """There is no page to open."""

    def keep_awake(self, is_on: bool) -> None:
        from kivy.core.window import Window

        Window.allow_screensaver = not is_on

    def alarm(self) -> None:
        play_foul()

    def leave(self) -> None:
        """Escape on the first screen does nothing."""

    def pick_photo(self, chosen: Chosen) -> None:
        def remember(path: Path) -> None:
            self._folder = path.parent
            chosen(path)

        self._choose_file(self._folder, remember)

    def forget_photo(self, path: Path) -> None:
        """It is the user's own file, and stays."""

    def share(self, text: str, done: Done) -> None:
        from kivy.core.clipboard import Clipboard

        Clipboard.copy(text)
        done(because("copied"))

    def save_file(self, name: str, mime_type: str, data: bytes, done: Done) -> None:
        import platformdirs

        wanted = platformdirs.user_downloads_path() / name
        try:
            path = write_new(wanted, data)
        except OSError as error:
            raise Refusal("disk-failed", path=str(wanted)) from error
        done(because("saved-to", path=str(path)))
