"""python -m tools.screenshots: every screen, at phone and tablet size, in English and Spanish."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = ("360x640", "1280x800")
LANGUAGES = ("en", "es")


def tour(folder: Path, data: Path) -> None:
    from companion.i18n.language import _
    from companion.storage.settings import CameraKind
    from tools.driver import Driver

    driver = Driver(data)
    taken: list[str] = []

    def shoot(name: str) -> None:
        taken.append(name)
        driver.screenshot(folder / f"{len(taken):02}-{name}.png")

    def visit(label: str, name: str) -> None:
        driver.tap(label)
        shoot(name)

    shoot("home")
    visit("New match", "new-match")
    driver.tap("Add a player")
    visit(_("Player {number}").format(number=1), "name")
    driver.write("María José [b]")
    visit("House rules", "house-rules")
    driver.back()
    visit("How to play", "rules")
    driver.back()
    driver.tap("Start")
    driver.app.flows.choose_camera(CameraKind.WEBCAM, 99)
    driver.tap("End round")
    driver.wait(lambda: driver.shows(_("Try again")))
    shoot("no-camera")
    visit("Keypad", "keypad")
    driver.tap("Went out")
    driver.key_in(104)
    driver.back()
    shoot("hand-by-hand")
    driver.tap("Type")
    driver.key_in(9)
    visit("Accept", "winner")
    driver.back()
    visit("History", "history")
    driver.back()
    visit("Settings", "settings")
    driver.tap("Try the demo table")
    for round_number in range(3):
        driver.tap("End round")
        if not round_number:
            driver.wait(lambda: any(getattr(widget, "marks", None) for widget in driver.widgets()))
            shoot("capture")
        driver.wait_for("review")
        if not round_number:
            shoot("review")
            driver.touch(next(widget for widget in driver.widgets() if hasattr(widget, "ring")))
            shoot("pip-picker")
            driver.back()
        driver.tap("Accept")
    shoot("scoreboard")
    driver.app.go("round_detail", index=0, seat=1)
    shoot("round-detail")
    driver.back()
    driver.tap("Check the table")
    driver.wait_for("dispute")
    shoot("dispute")
    visit("You could have played!", "accusation")
    driver.tap("Scan your own hand")
    driver.wait_for("dispute")
    shoot("answer")
    driver.back()
    driver.back()
    driver.tap("Watch the table")
    driver.tap("More")
    driver.tap("Follow turns too")
    driver.tap(_("South"))
    driver.wait(lambda: driver.app.sheet)
    shoot("foul")
    driver.tap("Let it stand")
    driver.wait(lambda: len(driver.keeper.round.steps) > 4)
    driver.app.close_sheet()
    shoot("live")
    driver.app.go("timeline", index=3)
    shoot("timeline")
    driver.app.flows.choose_camera(CameraKind.DEMO, "")
    driver.app.go("capture", mode="count")
    driver.wait_for("count")
    shoot("count")
    driver.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/screenshots"))
    parser.add_argument("--only", metavar="SIZE-LANGUAGE", help="for example 360x640-es")
    args = parser.parse_args()
    if not args.only:
        # Without a display, Kivy's window cannot change its size, so each set has a process of its own.
        for each in (f"{size}-{language}" for size in SIZES for language in LANGUAGES):
            subprocess.run([sys.executable, "-m", "tools.screenshots", "--out", args.out, "--only", each], check=True)
        return
    os.environ["DOMINO_WINDOW"], os.environ["LANGUAGE"] = args.only.split("-")
    (args.out / args.only).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        tour(args.out / args.only, Path(data))


if __name__ == "__main__":
    main()
