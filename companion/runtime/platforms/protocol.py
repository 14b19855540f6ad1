"""What the runtime and the app may ask of the device."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from companion.game.reasons import Reason

if TYPE_CHECKING:
    from vision.capture.sources import FrameSource

Post = Callable[[Callable[[], object]], None]  # runs an action on the front's thread
Chosen = Callable[[Path], object]  # hears which file or folder was picked
Done = Callable[[Reason], object]  # hears what to tell the user, where the system itself shows nothing


class Platform(Protocol):
    """A device: its cameras, its voice, and its ways to pick, save and share files."""

    has_streams: bool  # and films, and a choice of cameras
    has_permissions: bool  # a page of settings for the camera, which the app can open

    def camera(self, number: int) -> "FrameSource":
        """The camera with that number, not yet opened."""

    def camera_names(self) -> dict[int, str]:
        """The cameras that are plugged in, by number; none where there is no choice."""

    def release_cameras(self) -> None:
        """Closes any camera that was kept open, since none will be needed soon."""

    def allow_asking_again(self) -> None:
        """Lets the next opening of the camera ask for permission once more."""

    def open_permissions(self) -> None:
        """Opens the system's settings for the camera. Only where `has_permissions`."""

    def keep_awake(self, is_on: bool) -> None:
        """Keeps the screen on, or lets it sleep again."""

    def alarm(self) -> None:
        """Rings for a foul."""

    def speak(self, text: str, language: str) -> None:
        """Starts to say a text, and returns at once. With no voice for that language, nothing is said."""

    def has_voice(self, language: str) -> bool:
        """Whether a voice for that language is installed. Finding out may take a few seconds."""

    def leave(self) -> None:
        """Does what Back means on the first screen."""

    def pick_photo(self, chosen: Chosen) -> None:
        """Lets the user pick a photo; or a film, where `has_streams`."""

    def pick_folder(self, chosen: Chosen) -> None:
        """Lets the user pick a folder of photos. Only where `has_streams`."""

    def pick_backup(self, chosen: Chosen) -> None:
        """Lets the user pick a backup, or a written record."""

    def forget_picked(self, path: Path) -> None:
        """Deletes any copy that was made of a picked file, once it has been read."""

    def share(self, text: str, done: Done) -> None: ...

    def share_picture(self, name: str, png: bytes, done: Done) -> None: ...

    def save_file(self, name: str, mime_type: str, data: bytes, done: Done) -> None: ...
