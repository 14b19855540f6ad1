"""The live referee."""

import statistics
import time
from functools import partial
from pathlib import Path

from companion.game import Rules
from companion.runtime.cameras.watcher import Watcher
from tools.benchmark.measuring import peak_megabytes, report
from vision import Detector
from vision.capture.sources import VideoFile
from vision.tracking.lookout import Lookout


def _wants(lookout: Lookout, lap_start: float, time: float) -> bool:
    return lookout.wants(lap_start + time)


def measure(folder: Path, _photo: Path) -> None:
    watcher, lookout, clock, plays = Watcher(Rules()), Lookout(Detector(), 6), 0.0, 0
    for lap in range(10):
        started, lap_start = time.perf_counter(), clock + 1 / 30
        # As `domino watch` does, it unpacks only the frames that the lookout wants.
        film = VideoFile(folder / "film.mp4", partial(_wants, lookout, lap_start))
        for frame in film.frames():
            clock = lap_start + frame.time
            plays += sum(call.kind == "play" for call in watcher.feed(lookout, frame.image, clock))
        if not lap:
            speed = clock / (time.perf_counter() - started)
            report(f"shaking 1080p, 30 a second, {clock:.0f} s, {plays} plays", speed, "times", "real time; 4 or more")
            report("peak memory after one film", peak_megabytes(), "MB")
    report("peak memory after ten", peak_megabytes(), "MB", "level, under 400")
    watcher, lookout, taken = Watcher(Rules()), Lookout(Detector(), 6), []
    for frame in VideoFile(folder / "idle.mp4").frames():
        started = time.perf_counter()
        watcher.feed(lookout, frame.image, frame.time)
        taken.append(1000 * (time.perf_counter() - started))
    report("an idle, shaking table: mean frame, beyond decoding", statistics.mean(taken[30:]), "ms", "under 3")
