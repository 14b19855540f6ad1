"""The server, on loopback. The phones are threads of the same process."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import cv2

from companion.game import PRESETS, Penalty, Setup
from tools.benchmark.measuring import peak_megabytes, report
from tools.serving import Phone, Serving

_PHONES = 8


def measure(folder: Path, photo: Path) -> None:
    setup = Setup(PRESETS["mexican-train"], tuple("ABCDEFGH"))
    with closing(Serving(Path(tempfile.mkdtemp(dir=folder)))) as serving, ThreadPoolExecutor(_PHONES) as pool:
        playing = serving.call(partial(serving.flows.start_match, setup))
        phones = [Phone(serving.server).sit(playing.id, seat) for seat in range(_PHONES)]

        def all_send(picture: bytes) -> float:
            def send(seat: int) -> None:
                phones[seat].photo(picture, "hands", seat=seat).raise_for_status()

            started = time.perf_counter()
            list(pool.map(send, range(_PHONES)))
            return time.perf_counter() - started

        def all_hear() -> float:
            before, started = phones[0].until(lambda _view: True)["match"]["log"], time.perf_counter()
            serving.call(partial(playing.keeper.record_in_round, Penalty(0, 1)))
            for phone in phones:
                phone.until(lambda view: view["match"]["log"] != before)
            return time.perf_counter() - started

        report("a score reaches eight phones", statistics.median(all_hear() for _ in range(9)), "s", "within 0.2")
        seconds = statistics.median(all_send(photo.read_bytes()) for _ in range(5))
        report("eight 12-megapixel photos at once are all answered", seconds, "s", "within 2")
        small = cv2.imencode(".jpg", cv2.imread(str(photo), cv2.IMREAD_REDUCED_COLOR_4))[1].tobytes()  # type: ignore[arg-type]
        for lap in range(1, 1000 // _PHONES + 1):
            all_send(small)
            for phone in phones:
                phone.until(lambda _view: True)
                del phone.views[:-1]
            if lap * _PHONES in (200, 1000):
                report(f"peak memory after {lap * _PHONES} more photos", peak_megabytes(), "MB", "level")
