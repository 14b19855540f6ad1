"""In WebKit, the referee films without a pause, and the memory of all the browser's processes must stay level."""

import statistics
import time
from pathlib import Path

from tools.benchmark.measuring import report
from tools.site.trials.scenes import COUNT_FRAMES, start_match
from tools.site.trials.server import Server
from tools.site.trials.webkit import webkit

_MOST_GROWTH = 50  # megabytes
_SAMPLES = 60


def run(site: Path, minutes: float) -> bool:
    with webkit(has_camera=True) as phone:
        phone.install(Server(site))
        start_match(phone)
        phone.ask(f"void (() => {{ {COUNT_FRAMES} }})()")
        phone.tap("Referee")
        phone.wait_for("frames_sent > 2")
        sizes = []
        for _ in range(_SAMPLES):
            time.sleep(60 * minutes / _SAMPLES)
            sizes.append(phone.megabytes())
            print(f"{sizes[-1]:.0f}", end=" ", flush=True)
        frames_sent = phone.ask("frames_sent")
    second_quarter, last_quarter = (statistics.median(sizes[_SAMPLES * n // 4 :][: _SAMPLES // 4]) for n in (1, 3))
    growth = last_quarter - second_quarter
    print(f"MB\n{minutes:g} minutes: {frames_sent} frames")
    report("most memory, in all processes", max(sizes), "MB")
    report("growth from the second quarter to the last", growth, "MB", f"under {_MOST_GROWTH}")
    has_kept_filming = frames_sent > 30 * minutes
    return growth < _MOST_GROWTH and has_kept_filming
