"""How soon the site starts, reads and answers. Each figure is by the clock, so the machine should be idle.

Several builds take turns at each job, so that a busy spell of the machine falls on all alike.
"""

import base64
import json
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tools.site.trials.chromium import Visit
from tools.site.trials.scenes import COUNT_FRAMES, jpeg, table_picture, tiles_picture, wavering, write_film

_STARTS, _TAPS, _PREVIEW_SECONDS, _FRAME_RATE = 5, 30, 8, 30
_STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text("utf-8")
_GOALS = {
    "to fetch, gzipped, MB": "18",
    "  before a score can be typed, MB": "10",
    "a later start: the scoreboard, s": "0.5",
    "  a hand of five tiles is read, s": "half of f692638's",
    "a whole table, from the photo to the review, s": "half of f692638's",
    "720p previews of 14 tiles, a second": "10",
    "720p previews of a whole table, a second": "8",
    "  a tap meanwhile, nine times in ten, s": "0.1",
}

Figures = Iterator[tuple[str, float]]


@dataclass(frozen=True)
class Build:
    """A site that a browser has stored."""

    folder: Path
    visit: Callable[..., Visit]


def run(builds: list[Build], scratch: Path, tables: list[Path]) -> None:
    """`tables` are photos of the end of a round; with none, some are rendered."""
    photos = [path.read_bytes() for path in tables] or [jpeg(table_picture(seed, 2560, 1920)) for seed in range(5)]
    of_tiles = write_film(scratch / "tiles.y4m", wavering(tiles_picture(14, 1280, 720)), _FRAME_RATE)
    of_a_table = write_film(scratch / "table.y4m", wavering(table_picture(2, 1280, 720)), _FRAME_RATE)
    jobs: list[Callable[[Build], Figures]] = [
        _size,
        partial(_whole_tables, photos),
        *[partial(_start, jpeg(tiles_picture(5, 1280, 960)))] * _STARTS,
        partial(_previews, of_tiles, "14 tiles", ["End round"]),
        partial(_previews, of_a_table, "a whole table", ["End round"]),
        partial(_previews, of_tiles, "14 tiles, each frame read", ["Back", "Just count"]),
    ]
    for build in builds:
        with _timed(build, of_tiles).open() as phone:
            phone.tap("New match", "Game", "Partners", "Start the match", "End round")
            phone.wait_for("frames_sent > 0 || Boolean(player.control('OK'))")
            phone.ask("player.tap('OK')")  # the tips, which f692638 shows once
            phone.ask("stopwatch.leave()")
    for job in dict.fromkeys(jobs):
        figures = defaultdict[str, list[list[float]]](lambda: [[] for _ in builds])
        for _ in range(jobs.count(job)):
            for column, build in enumerate(builds):
                for name, value in job(build):
                    figures[name][column].append(value)
        for name, columns in figures.items():
            medians = "".join(f"{statistics.median(values):>9.3g}" for values in columns)
            print(f"{name:<56}{medians}   {_GOALS.get(name, '')}", flush=True)


def _size(build: Build) -> Figures:
    stages = json.loads((build.folder / "build.json").read_bytes())["stages"]
    sizes = {name: sum(piece["bytes"] for file in stages[name] for piece in file["pieces"]) / 1e6 for name in stages}
    yield "to fetch, gzipped, MB", sum(sizes.values())
    yield "  before a score can be typed, MB", sizes["page"] + sizes["core"]


def _timed(build: Build, film: Path | None = None) -> Visit:
    phone = build.visit(film)
    phone.browser.add_init_script(_STOPWATCH)
    phone.browser.add_init_script(COUNT_FRAMES)
    return phone


def _start(hand: bytes, build: Build) -> Figures:
    with _timed(build) as phone:
        phone.browser.add_init_script(f"window.times = stopwatch.start('{base64.b64encode(hand).decode()}')")
        scoreboard, answered, read = phone.open().ask("times")
        yield "a later start: the scoreboard, s", scoreboard
        yield "  Python answers, s", answered
        yield "  a hand of five tiles is read, s", read
        yield "  processor time until then, in all threads, s", phone.busy_seconds()


def _whole_tables(photos: list[bytes], build: Build) -> Figures:
    """The first photo is read once more beforehand, since it also waits for the networks."""
    with _timed(build).open() as phone:
        for number, photo in enumerate([photos[0], *photos]):
            phone.tap("End round")
            busy = phone.busy_seconds()
            phone.choose("From a file", photo)
            seconds = phone.ask(
                "stopwatch.fromTheFileUntil(() => document.body.dataset.place === 'Review' && player.hasPhoto())"
            )
            if number:
                yield "a whole table, from the photo to the review, s", seconds
                yield "  processor time, in all threads, s", phone.busy_seconds() - busy
            _start_the_count_over(phone)
        yield "  memory afterwards, MB", phone.megabytes()


def _previews(film: Path, subject: str, way_there: list[str], build: Build) -> Figures:
    """Behind a sheet the viewfinder runs on, and no photo takes itself."""
    with _timed(build, film).open() as phone:
        phone.tap(*way_there)
        phone.is_at("Camera")
        phone.tap("More")
        phone.wait_for("frames_sent > 10")
        first, busy = phone.ask("frames_sent"), phone.busy_seconds()
        phone.page.wait_for_timeout(1000 * _PREVIEW_SECONDS)
        count, busy = phone.ask("frames_sent") - first, phone.busy_seconds() - busy
        yield f"720p previews of {subject}, a second", count / _PREVIEW_SECONDS
        yield "  for each second of processor time", count / busy
        waits = phone.ask(f"stopwatch.taps({_TAPS})")
        yield "  a tap meanwhile, in the median, s", statistics.median(waits)
        yield "  a tap meanwhile, nine times in ten, s", statistics.quantiles(waits, n=10)[-1]
        phone.ask("stopwatch.leave()")


def _start_the_count_over(phone: Visit) -> None:
    phone.tap("More", "Start over")
    phone.ask("player.tap('Start over')")
    phone.ask("stopwatch.leave()")
