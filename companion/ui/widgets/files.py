"""Chooses a file on a computer. Android has a picker of its own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.i18n.language import _
from companion.ui import theme
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, row
from vision.capture.photos import PHOTO_SUFFIXES

_MEDIA = PHOTO_SUFFIXES | {".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm"}
_PAGE = 24


def choose_file(folder: Path, chosen: Callable[[Path], object], start: int = 0) -> None:
    try:
        entries = [path for path in folder.iterdir() if not path.name.startswith(".")]
        photos = sorted((path for path in entries if path.suffix.lower() in _MEDIA and path.is_file()), reverse=True)
        listed = photos + sorted(path for path in entries if path.is_dir())
    except OSError:
        listed = []

    def take(path: Path) -> None:
        choose_file(path, chosen) if path.is_dir() else sheets.closing(chosen, path)()

    def type_path() -> None:
        sheets.ask_text(
            _("Path of a file or folder"), str(folder), lambda text: take(Path(text.strip(' "')).expanduser())
        )

    sheets.Sheet(
        _("Choose a photo"),
        Text(str(folder), theme.SMALL, theme.MUTED),
        row(
            TextButton(_("Up"), partial(take, folder.parent)),
            TextButton(_("Type a path"), type_path),
            TextButton(_("Cancel"), sheets.close, "quiet"),
        ),
        *(
            TextButton(path.name + "/" * path.is_dir(), partial(take, path), halign="left", shorten=True)
            for path in listed[start : start + _PAGE]
        ),
        TextButton(_("More"), partial(choose_file, folder, chosen, start + _PAGE), "quiet")
        if listed[start + _PAGE :]
        else None,
    )
