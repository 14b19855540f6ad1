"""python -m tools.trials.taps: seeded random taps and keys in the real app.

No error may escape, and every total on show must be the one that a fresh replay of the stored log gives.
"""

import argparse
import logging
import os
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2

from companion.game import PRESETS, Setup
from companion.game.matches.match import Match, replay
from companion.game.reasons import because
from companion.i18n import say
from companion.scorekeeper import Scorekeeper
from tools.bare_platform import BarePlatform
from tools.driver import Driver
from tools.trials.samples import sample_size
from vision.synthetic.demo import demo_picture
from vision.synthetic.laying.games import Deal

_NAMES = ("Ana", "[b]Bo[/b]", "  ", "José Luis de la Cruz y Fernández", "ana", "李娜", "=1+1", "{0}")
_TAPS_A_LAUNCH = 200
# These would reach beyond the app's own folder.
_LEFT_ALONE = ("Invite phones", "Pictures come from", "From a file", "Restore", "Check this computer")


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.seen: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.seen.append(self.format(record))


def _replayed(driver: Driver, match_id: int) -> Match:
    """From the store; or, for a demo, which is never stored, from its log in memory."""
    table = driver.table
    if table.is_demo:
        return replay(table.match.first_setup, table.match.events, strict=False)
    return Scorekeeper(driver.club.store, match_id).match


def _unexplained(driver: Driver) -> Iterator[str]:
    from companion.fronts.kivy.widgets.text import Figures

    if match_id := driver.match_on_screen:
        stored, shown = _replayed(driver, match_id), driver.table.match
        if (stored.running_totals, stored.winners) != (shown.running_totals, shown.winners):
            yield f"the app has {shown.running_totals}, and its log {stored.running_totals}"
        if driver.place == "Scoreboard" and not driver.stage.sheet:
            numbers = sorted(int(widget.text) for widget in driver.widgets() if isinstance(widget, Figures))
            if numbers != sorted(stored.running_totals[side[0]] for side in stored.setup.sides):
                yield f"the screen has {numbers}, and the log {stored.running_totals}"


def _act(driver: Driver, rng: random.Random, tried: Counter[tuple[str, str]]) -> str:
    left_alone = {driver.said(label) for label in _LEFT_ALONE}
    controls = [control for control in driver.controls() if control.label not in left_alone and not control.disabled]
    if any(getattr(widget, "focus", False) for widget in driver.widgets()):
        driver.write(name := rng.choice(_NAMES))
        return f"wrote {name}"
    if rng.random() < 0.08 or not controls:
        key, *modifiers = rng.choice((["escape"], ["escape"], ["z", "ctrl"], ["enter"], ["7"], ["2"]))
        driver.press(key, *modifiers)
        return f"pressed {key}"
    # The main action is the likeliest, as at a real table; and then what has seldom been tried, to reach every screen.
    kinds = [(driver.place, re.sub(r"\d+", "0", control.label)) for control in controls]
    (chosen,) = rng.choices(range(len(controls)), [(1 + tried[kind]) ** -2 for kind in kinds])
    control = controls[-1 if rng.random() < 0.2 else chosen]
    tried.update([kinds[controls.index(control)]])
    driver.touch(control)
    if driver.place == "Camera" and rng.random() < 0.5:
        _await_the_shot(driver)
    return f"tapped {control.label}"


def _await_the_shot(driver: Driver) -> None:
    """It takes itself, unless the screen says why not."""
    hold_up = say(because("aim-at-next-hand"))
    driver.wait(lambda: driver.place != "Camera" or driver.stage.sheet or driver.shows(hold_up))


def _launch(folder: Path, seed: int) -> Driver:
    driver, rng = Driver(folder), random.Random(seed)
    for name in ("share", "save_file"):  # these too
        vars(driver.app.platform)[name] = getattr(BarePlatform(), name)
    cv2.imwrite(str(folder / "view.bmp"), demo_picture(("ending", "dispute", "hand")[seed % 3], seed, Deal()))
    driver.aim_at(folder / "view.bmp")
    if seed % 4:
        rules = PRESETS[rng.choice(list(PRESETS))]
        driver.start_match(Setup(rules, tuple("ABCDEFGH"[: rng.randint(*rules.player_range)])))
    return driver


def trial(seed: int, taps: int, folder: Path, places: Counter[str], tried: Counter[tuple[str, str]]) -> list[str]:
    errors, rng, done = _Errors(), random.Random(seed), list[str]()
    logging.getLogger("domino").addHandler(errors)
    driver = _launch(folder, seed)
    try:
        for _tap in range(taps):
            places.update([driver.place])
            done.append(f"{driver.place}: {_act(driver, rng, tried)}")
            if problems := [*errors.seen, *_unexplained(driver)]:
                return [f"seed {seed}, after {done[-6:]}: {problem}" for problem in problems]
    except Exception:
        print(f"seed {seed}, after {done[-6:]}:")
        raise
    finally:
        driver.close()
        logging.getLogger("domino").removeHandler(errors)
    return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--taps", type=sample_size, default=5000)
    args = parser.parse_args()
    os.environ["LANGUAGE"] = "en"
    places, tried, problems = Counter[str](), Counter[tuple[str, str]](), list[str]()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(args.first_seed, args.first_seed + max(1, args.taps // _TAPS_A_LAUNCH)):
            problems += trial(seed, _TAPS_A_LAUNCH, Path(folder), places, tried)
    print(*problems, f"screens: {', '.join(sorted(places))}", sep="\n")
    print(f"taps={places.total()} screens={len(places)} problems={len(problems)}")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
