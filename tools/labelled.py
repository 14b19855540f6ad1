"""Folders of labelled photos, as the tools that measure on them read them."""

import json
import sys
from pathlib import Path
from typing import Any

Label = dict[str, Any]

SAME_TILE = 0.6  # halves between a labelled tile's middle and that of the tile that was read there


def labels_in(folder: Path) -> dict[str, Label]:
    """The label of each photo, by its file's name. Ends the program if the folder has no labels."""
    try:
        labels: dict[str, Label] = json.loads((folder / "labels.json").read_text("utf-8"))["photos"]
    except OSError as error:
        sys.exit(f"Nothing was measured: cannot read {folder / 'labels.json'} ({error.strerror}).")
    return labels


def originals_in(folder: Path) -> dict[str, Label]:
    """The labels of a folder, less those of copies in which one tile was flipped."""
    return {name: label for name, label in labels_in(folder).items() if not name.startswith("flipped-")}


def source_of(name: str) -> str:
    """Where a photo comes from: its name up to the first hyphen."""
    return name.split("-")[0]


def is_clean(label: Label) -> bool:
    """Whether a photo can be both exact and sure: it has tiles, and none is unreadable or repeated."""
    different = {tuple(sorted(tile["pips"])) for tile in label["tiles"]}
    return bool(different) and len(different) == len(label["tiles"]) and not label["skip"]
