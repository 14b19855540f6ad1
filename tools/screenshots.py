"""python -m tools.screenshots: every screen, on phone and tablet, in both languages and themes, and in large text."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

SETS = (
    "360x640-en", "360x640-es", "1280x800-en", "1280x800-es", "740x360-es", "320x568-es", "390x800-es",
    "360x640-en-light", "1280x800-es-light", "360x640-es-large", "1280x800-en-large",
    "800x1280-en", "320x568-es-light-large", "800x390-es-large",
)  # fmt: skip
_FOR_README = ("review", "scoreboard-pairs", "dispute", "referee")
_FOR_GUIDES = {
    "open": ("home-first-run", "demo"),
    "start": ("new-match", "games"),
    "count": ("scoreboard-first", "camera", "review"),
    "correct": ("review-doubt", "tile-picker"),
    "type": ("keypad", "one-number"),
    "score": ("scoreboard-pairs", "score-sheet-eight"),
    "mend": ("round-detail", "seats"),
    "dispute": ("dispute", "accusation"),
    "referee": ("referee", "foul", "hands-free"),
    "replay": ("replay", "replay-mistake", "replay-other-ending"),
    "evening": ("result", "evening"),
    "settings": ("settings", "settings-backups"),
}
_FOR_DOCS = {"en": "360x640-en", "es": "360x640-es"}
_DOCS, _GAP = Path(__file__).resolve().parents[1] / "docs", 12


def draw(name: str, folder: Path) -> list[str]:
    """Returns what is wrong with the layouts."""
    os.environ["DOMINO_WINDOW"], os.environ["LANGUAGE"], *looks = name.split("-")
    from companion.club.commands import ChooseTextSize, ChooseTheme
    from companion.club.members import TextSize, Theme
    from companion.storage.database import FILE_NAME
    from tools.driver import Driver
    from tools.layout_faults import layout_faults, out_of_sight
    from tools.tour import NAMES, Tour

    folder.mkdir(parents=True, exist_ok=True)
    for earlier in folder.glob("??-*.png"):
        earlier.unlink()
    taken, faults = list[str](), list[str]()

    def shoot(screen: str) -> None:
        taken.append(screen)
        driver.screenshot(folder / f"{len(taken):02}-{screen}.png")
        found = [*layout_faults(driver, NAMES), *(() if "large" in looks else out_of_sight(driver))]
        faults.extend(f"{name}/{screen}: {fault}" for fault in found)

    with tempfile.TemporaryDirectory() as data:
        driver = Driver(Path(data))
        driver.send(
            ChooseTheme(Theme.LIGHT if "light" in looks else Theme.DARK),
            ChooseTextSize(TextSize.LARGEST if "large" in looks else TextSize.NORMAL),
        )
        Tour(driver, Path(data), shoot).take()
        driver.close()
        (Path(data) / FILE_NAME).write_bytes(b"")
        driver = Driver(Path(data))
        shoot("damaged-file")
        driver.close()
    return faults


def _joined(folder: Path, names: Sequence[str]) -> Image.Image:
    screens = [Image.open(next(folder.glob(f"??-{name}.png"))) for name in names]
    width, height = screens[0].size
    joined = Image.new("RGBA", (len(screens) * (width + _GAP) - _GAP, height))
    for place, screen in enumerate(screens):
        joined.paste(screen, (place * (width + _GAP), 0))
    return joined


def illustrate_the_docs(out: Path) -> None:
    _joined(out / _FOR_DOCS["en"], _FOR_README).save(_DOCS / "screens.png", optimize=True)
    for language, name in _FOR_DOCS.items():
        (folder := _DOCS / "pictures" / language).mkdir(parents=True, exist_ok=True)
        for task, screens in _FOR_GUIDES.items():
            joined = _joined(out / name, screens)
            joined.resize((joined.width * 3 // 4, joined.height * 3 // 4)).save(folder / f"{task}.webp", quality=75)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/screenshots"))
    parser.add_argument("--only", metavar="SET", help="for example 360x640-es, or 360x640-en-light-large")
    parser.add_argument("--docs", action="store_true", help="redraw the pictures of the README and the guides")
    args = parser.parse_args()
    if args.only:
        sys.exit("\n".join(draw(args.only, args.out / args.only)) or 0)
    # Without a display, Kivy's window cannot change its size, so each set has a process of its own.
    command = [sys.executable, "-m", "tools.screenshots", "--out", args.out, "--only"]
    runs = [subprocess.run([*command, name]) for name in (_FOR_DOCS.values() if args.docs else SETS)]
    if any(run.returncode for run in runs):
        sys.exit(1)
    if args.docs:
        illustrate_the_docs(args.out)


if __name__ == "__main__":
    main()
