"""The live referee watches one filmed round after another, and the memory must stay level."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

from tools.benchmark.measuring import report
from tools.site.trials.scenes import COUNT_FRAMES, start_match, write_film
from tools.site.trials.unobserved import UnobservedVisit
from vision.synthetic.filming.films import Film

_MOST_MEGABYTES, _MOST_GROWTH = 400, 25
_RATE, _SAMPLES = 5, 60
_SETTLING_SECONDS = 30  # in which the debugger's copies are given back
_TELL_OF_SIGHTS = """
from js import BroadcastChannel
from companion.referee.live.follower import Follower
channel, see = BroadcastChannel.new("sights"), Follower.see
Follower.see = lambda *given: channel.postMessage(0) or see(*given)
"""
_COUNT_SIGHTS = """
window.sights = 0;
new BroadcastChannel("sights").onmessage = () => window.sights++;
"""


def run(visit: Callable[..., UnobservedVisit], scratch: Path, minutes: float) -> bool:
    frames = Film.random(5, moves=12, rate=_RATE).frames()
    with visit(write_film(scratch / "game.y4m", (frame.image for frame in frames), _RATE)) as phone:
        phone.browser.add_init_script(COUNT_FRAMES + _COUNT_SIGHTS)
        start_match(phone.open())
        phone.tap("Referee")
        phone.wait_for("frames_sent > 2")
        phone.python(_TELL_OF_SIGHTS)
        sizes = []
        with phone.left_alone():
            time.sleep(_SETTLING_SECONDS)
            for _ in range(_SAMPLES):
                time.sleep(60 * minutes / _SAMPLES)
                sizes.append(phone.megabytes())
                print(f"{sizes[-1]:.0f}", end=" ", flush=True)
            shared = phone.megabytes("RssShmem")
        phone.is_at("Referee")
        frames_sent, sights = phone.ask("frames_sent"), phone.ask("sights")
    second_quarter, last_quarter = (statistics.median(sizes[_SAMPLES * n // 4 :][: _SAMPLES // 4]) for n in (1, 3))
    print(f"MB\n{minutes:g} minutes: {frames_sent} frames, {sights} readings of the table", *phone.troubles, sep="\n")
    report("most memory", max(sizes), "MB", f"under {_MOST_MEGABYTES}")
    report("  and shared, mostly frames that Chromium caches until memory is short", shared, "MB")
    growth = last_quarter - second_quarter
    report("growth from the second quarter to the last", growth, "MB", f"under {_MOST_GROWTH}")
    return max(sizes) < _MOST_MEGABYTES and growth < _MOST_GROWTH and sights > minutes and not phone.troubles
