"""python -m tools.verdicts PHOTOS: has every labelled line and heap checked at a table, under every game.

It fails if the screen's verdict is not that of `domino check --rules`, if a heap is accused, or if there is no
line or no heap to check.
"""

import argparse
import sys
import tempfile
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path

from companion.club.commands import ChooseGame, StartPlanned
from companion.game import PRESETS
from companion.game.reasons import FaultKind
from companion.referee import check
from companion.referee.verdict import Legality
from companion.views.blocks import Band
from tools.headless import Host
from tools.labelled import labels_in
from vision import Detector

_WORDS = {Legality.LEGAL: "Legal", Legality.ILLEGAL: "Illegal", Legality.UNSURE: "Not sure", Legality.EMPTY: "No line"}
_FAULTS = ("different", "heap accused")


def compared(host: Host, detector: Detector, photo: Path, is_a_heap: bool) -> str:
    """Checks one photo at the host's table, and says how the screen's verdict compares with the command's."""
    table = host.table_of()
    rules = table.setup.rules
    opening = table.book.round.opening_tile
    host.tap("More", "Check the table")
    host.photograph(photo)
    shown = host.all(Band)[0].word
    host.back()
    _, reading = detector.load_and_read(photo, rules.highest)
    if is_a_heap and shown == _WORDS[Legality.ILLEGAL]:
        return "heap accused"
    if shown == _WORDS[check(reading, rules).verdict]:
        return "the same"
    # Unlike the command, a table knows which tile its round must open with.
    at_the_table = check(reading, rules, opening=opening)
    is_wrongly_opened = any(fault.kind is FaultKind.WRONG_OPENING for fault in at_the_table.faults)
    is_about_the_opening = at_the_table.verdict is Legality.UNSURE or is_wrongly_opened
    if is_about_the_opening and shown == _WORDS[at_the_table.verdict]:
        return "another opening"
    return "different"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    folder = parser.parse_args().photos
    labels = labels_in(folder)
    lines = [name for name, label in labels.items() if "chain" in label]
    heaps = [name for name, label in labels.items() if label.get("heap")]
    for kind, names in (("line", lines), ("heap", heaps)):
        if not names:
            sys.exit(f"Nothing was measured: {folder} has no labelled {kind}.")
    chosen = [name for name in labels if name in lines or name in heaps]
    detector = Detector()
    detector.load_and_read = cache(detector.load_and_read)  # type: ignore[method-assign, assignment]
    results = Counter[str]()
    for preset in PRESETS:
        with tempfile.TemporaryDirectory() as home:
            host = Host(Path(home), detector)
            with closing(host.runtime):
                host.send((ChooseGame(preset), StartPlanned()))
                for name in chosen:
                    result = compared(host, detector, folder / name, is_a_heap=name in heaps)
                    results[result] += 1
                    if result in _FAULTS:
                        print(f"{name}, {preset}: {result}")
    print(f"{len(chosen)} photos under {len(PRESETS)} games: {dict(results)}")
    return 1 if any(results[fault] for fault in _FAULTS) else 0


if __name__ == "__main__":
    sys.exit(main())
