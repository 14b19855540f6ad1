"""Chooses a file or a folder on a computer. Android has a picker of its own."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any, cast

from companion.fronts.kivy.drawing.drawn import Entry
from companion.fronts.kivy.stage import Stage
from companion.i18n import language
from companion.i18n.language import _
from companion.views.blocks import (
    Arrangement,
    Button,
    Group,
    Ink,
    Item,
    Listing,
    Look,
    Pick,
    Sheet,
    Size,
    Tap,
    Text,
    TextEntry,
)  # fmt: skip

_LONGEST_PATH = 4096  # letters, as on Linux


def _step(take: Callable[..., object], *values: object) -> Tap:
    """A tap that never leaves the chooser, and so needs no command."""
    return cast(Tap, (partial(take, *values),))


def _icon_of(path: Path) -> str:
    if path.is_dir():
        return "folder"
    if path.suffix in (".sqlite3", ".txt"):
        return "save"
    return "picture"


class Chooser:
    """A sheet that lists one folder after another, until a file with one of the suffixes is tapped.

    With no suffixes, a folder is what is chosen.
    """

    def __init__(self, stage: Stage, suffixes: Collection[str], chosen: Callable[[Path], object]) -> None:
        self._stage, self._suffixes, self._chosen = stage, suffixes, chosen
        self._typed = ""

    def open(self, path: Path) -> None:
        """Lists a folder, or chooses a file."""
        if path.is_dir():
            self._stage.ask(self._listing_of(path), self._send)
        else:
            self._choose(path)

    def _listing_of(self, folder: Path) -> Sheet:
        items = tuple(Item(path.name, _step(self.open, path), icon=_icon_of(path)) for path in self._entries(folder))
        body = (Text(str(folder), Size.SMALL, Ink.MUTED), Listing(items))
        go_up = Button(_("Parent folder"), _step(self.open, folder.parent))
        type_a_path = Button(_("Type a path"), _step(self._ask_for_path, folder))
        ways_on = Group(Arrangement.ROW, (go_up, type_a_path))
        if self._suffixes:
            return Sheet(_("Choose a file"), body, (ways_on,), key=str(folder))
        use_it = Button(_("Use this folder"), _step(self._choose, folder), look=Look.MAIN)
        return Sheet(_("Choose a folder"), body, (ways_on, use_it), key=str(folder))

    def _entries(self, folder: Path) -> list[Path]:
        """What a folder offers: its newest photos first, as cameras name them, and then its folders."""
        try:
            visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
            files = [path for path in visible if path.suffix.lower() in self._suffixes and path.is_file()]
            folders = [path for path in visible if path.is_dir()]
        except OSError:
            return []
        return sorted(files, reverse=True) + sorted(folders)

    def _ask_for_path(self, folder: Path) -> None:
        ok = Button(_("OK"), _step(self._open_typed))
        field = TextEntry(ok, str(folder), _LONGEST_PATH)
        self._stage.ask(Sheet(_("Path of a file or folder"), (field,)), self._send)

    def _choose(self, path: Path) -> None:
        self._stage.ask(None)
        self._chosen(path)

    def _open_typed(self) -> None:
        unquoted = self._typed.strip(' "')  # Windows copies a path with quotes round it
        self.open(Path(unquoted).expanduser())

    def _send(self, tap: Any, entry: Entry | None = None, pick: Pick | None = None) -> None:
        self._typed = str(entry)
        [take_step] = tap
        with language.speaking(self._stage.view.language):
            take_step()
