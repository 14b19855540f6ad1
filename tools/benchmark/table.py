"""The end of a round, from a seat: its photo, and the viewfinder before it."""

import time
from datetime import datetime
from pathlib import Path

import cv2

from companion.game import Rules, Setup
from companion.game.matches.book import Scorebook
from companion.game.rounds.facts import RoundFacts
from companion.referee.ending.round_reading import read_round
from companion.runtime.cameras.viewfinder import Viewfinder
from companion.table.actors import HOST
from companion.table.aims import Aim, Subject
from companion.table.state import TableState
from tools.benchmark.measuring import milliseconds, report
from vision import Detector
from vision.capture.sources import Frame, VideoFile

_SETUP = Setup(Rules(), ("A", "B", "C", "D"))


def measure(folder: Path, _photo: Path) -> None:
    detector = Detector()
    for path in sorted(folder.glob("table-*.jpg")):
        _one_photo(detector, path)
    _previews(detector, list(VideoFile(folder / "aiming.mp4").frames()))


def _one_photo(detector: Detector, path: Path) -> None:
    def count() -> None:
        read_round(detector.load_and_read(path, 6, is_of_a_table=True)[1], RoundFacts(_SETUP, out=2))

    decode, whole = milliseconds(lambda: cv2.imread(str(path)), count)
    report(f"{path.name}, file to hands", whole, "ms")
    report(f"  against cv2.imread ({decode:.0f} ms)", whole / decode, "times", "at most 4")


def _previews(detector: Detector, frames: list[Frame]) -> None:
    table = TableState(1, datetime.now().astimezone(), 1, 1, Scorebook.for_strangers(_SETUP))
    viewfinder = Viewfinder(detector, Aim(Subject.HANDS, table.id, table.round, out=2), table, HOST, seat=None)
    started = time.perf_counter()
    for frame in frames:
        viewfinder.look(frame)
    report(
        "720p previews of a whole table, in a hand", len(frames) / (time.perf_counter() - started), "/s", "30 or more"
    )
