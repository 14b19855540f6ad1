"""What the runtime and the app may ask of the device."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from companion.game.reasons import Reason

if TYPE_CHECKING:
    from vision.capture.sources import FrameSource

Post = Callable[[Callable[[], object]], None]  # runs an action on the front's thread
Chosen = Callable[[Path], object]
Done = Callable[[Reason], object]  # hears what to tell the user, where the system itself shows nothing


class Platform(Protocol):
    has_streams: bool  # and films, and a choice of cameras
    has_permissions: bool

    def camera(self, number: int) -> "FrameSource": ...

    def camera_names(self) -> dict[int, str]:
        """Those that are plugged in, by number; none where there is no choice."""

    def release_cameras(self) -> None:
        """None will be needed soon."""

    def allow_asking_again(self) -> None:
        """The next opening of the camera may ask for permission once more."""

    def open_permissions(self) -> None: ...

    def keep_awake(self, is_on: bool) -> None: ...

    def alarm(self) -> None: ...

    def speak(self, text: str, language: str) -> None:
        """Returns at once. With no voice for that language, nothing is said."""

    def has_voice(self, language: str) -> bool:
        """May take a few seconds."""

    def leave(self) -> None:
        """Back was pressed on the first screen."""

    def pick_photo(self, chosen: Chosen) -> None: ...

    def pick_folder(self, chosen: Chosen) -> None:
        """Only where `has_streams`."""

    def pick_backup(self, chosen: Chosen) -> None: ...

    def forget_picked(self, path: Path) -> None:
        """A picked file has been read."""

    def share(self, text: str, done: Done) -> None: ...

    def share_picture(self, name: str, png: bytes, done: Done) -> None: ...

    def save_file(self, name: str, mime_type: str, data: bytes, done: Done) -> None: ...
