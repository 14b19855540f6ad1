"""How soon the site starts and reads. Each figure is by the clock, so the machine should be idle."""

import base64
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from tools.benchmark.measuring import report
from tools.site.trials.chromium import Visit
from tools.site.trials.scenes import COUNT_FRAMES, jpeg, start_match, tiles_picture, write_film
from vision import Detector

_STARTS, _READINGS, _PREVIEW_SECONDS = 5, 7, 10
# Times are from the beginning of the page's loading.
_AT_THE_START = """
const now = () => performance.now() / 1000;
const drawn = new Promise((resolve) => {
  new MutationObserver(() => document.querySelector("domino-total") && resolve(now()))
    .observe(document, { childList: true, subtree: true });
});
window.times = drawn.then(async (scoreboard) => {
  const tapped = (await import(new URL("transport.js", location))).picture("").then(now);
  const read = domino.read(new Blob([Uint8Array.from(atob("%s"), (letter) => letter.charCodeAt(0))])).then(now);
  return [scoreboard, await tapped, await read];
});
"""


def run(visit: Callable[..., Visit], scratch: Path, site: Path, photo: Path | None) -> None:
    stages = json.loads((site / "build.json").read_bytes())["stages"]
    sizes = {name: sum(piece["bytes"] for file in stages[name] for piece in file["pieces"]) / 1e6 for name in stages}
    report("to fetch, gzipped", sum(sizes.values()), "MB", "at most 25")
    report("  before a score can be typed", sizes["page"] + sizes["core"], "MB", "at most 10")
    with visit().open() as phone:
        start_match(phone)
    _starts(visit)
    _photo(visit, photo.read_bytes() if photo else jpeg(tiles_picture(28, 4032, 3024)))
    _previews(visit, scratch)


def _starts(visit: Callable[..., Visit]) -> None:
    hand, runs = base64.b64encode(jpeg(tiles_picture(5, 1280, 960))).decode(), []
    for _ in range(_STARTS):
        with visit() as phone:
            phone.browser.add_init_script(_AT_THE_START % hand)
            runs.append([*phone.open().ask("times"), phone.busy_seconds()])
    scoreboard, tapped, read, busy = map(statistics.median, zip(*runs, strict=True))
    report("a later start: the scoreboard", scoreboard, "s", "at most 0.5")
    report("  Python answers", tapped, "s")
    report("  a hand of five tiles is read", read, "s", "at most 4")
    report("  processor time until then, in all threads", busy, "s")


def _photo(visit: Callable[..., Visit], photo: bytes) -> None:
    """The two take turns, so that a busy spell of the machine falls on both."""
    detector, runs = Detector(), []
    with visit().open() as phone:
        phone.ask(f"void (window.photo = new Blob([player.bytes('{base64.b64encode(photo).decode()}')]))")
        for _ in range(_READINGS + 2):
            began, busy = time.perf_counter(), phone.busy_seconds()
            phone.ask("domino.read(photo)")
            there, busy = time.perf_counter() - began, phone.busy_seconds() - busy
            began, busy_here = time.perf_counter(), time.process_time()
            detector.read_photo(photo)
            runs.append((there, time.perf_counter() - began, busy / (time.process_time() - busy_here)))
        there, here, in_processor_time = map(statistics.median, zip(*runs[2:], strict=True))
        report("a 12-megapixel photo", there, "s")
        report(f"  against the native time ({here:.2f} s)", there / here, "times", "at most 4")
        report("  the same, in processor time", in_processor_time, "times")
        report("  memory afterwards", phone.megabytes(), "MB", "under 500")


def _previews(visit: Callable[..., Visit], scratch: Path) -> None:
    """Behind the sheet of tips the viewfinder runs on, and no photo takes itself."""
    with visit(write_film(scratch / "table.y4m", [tiles_picture(14, 1280, 720)], 15)) as phone:
        phone.browser.add_init_script(COUNT_FRAMES)
        phone.open().tap("End round")
        phone.wait_for("frames_sent > 10")
        first, busy = phone.ask("frames_sent"), phone.busy_seconds()
        time.sleep(_PREVIEW_SECONDS)
        count, busy = phone.ask("frames_sent") - first, phone.busy_seconds() - busy
        report("720p previews of 14 tiles, from camera to screen", count / _PREVIEW_SECONDS, "/s", "5 or more")
        report("  for each second of processor time", count / busy, "/s")
