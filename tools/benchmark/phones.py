"""The server, on loopback. The phones are threads of the same process."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import cv2

from companion.table.actors import HOST
from companion.table.commands import GivePenalty
from tools.benchmark.measuring import peak_megabytes, report
from tools.serving import Phone, Serving

_PLAYERS = "ABCDEFGH"


def measure(folder: Path, photo: Path) -> None:
    with closing(Serving(Path(tempfile.mkdtemp(dir=folder)))) as serving, ThreadPoolExecutor(len(_PLAYERS)) as pool:
        table = serving.start("mexican-train", _PLAYERS)
        phones = [Phone(serving.server).sit(name) for name in _PLAYERS]

        def all_send(picture: bytes) -> float:
            started = time.perf_counter()
            list(pool.map(lambda phone, pick: phone.send_file(pick, picture).raise_for_status(), phones, picks))
            return time.perf_counter() - started

        def all_hear() -> float:
            before, started = phones[0].blocks("Score"), time.perf_counter()
            serving.call(lambda: serving.server.runtime.tap(HOST, (GivePenalty(table.id, table.entries, 0),)))
            for phone in phones:
                phone.until(lambda view: view["screen"]["hero"][0]["sides"][0]["total"] != before[0]["total"])
            return time.perf_counter() - started

        report("a score reaches eight phones", statistics.median(all_hear() for _ in range(9)), "s", "within 0.2")
        picks = [phone.aim("Count my hand") for phone in phones]  # the review follows, which every photo changes
        seconds = statistics.median(all_send(photo.read_bytes()) for _ in range(5))
        report("eight 12-megapixel photos at once are all answered", seconds, "s", "within 2")
        small = cv2.imencode(".jpg", cv2.imread(str(photo), cv2.IMREAD_REDUCED_COLOR_4))[1].tobytes()  # type: ignore[arg-type]
        for sent in range(len(phones), 1001, len(phones)):
            all_send(small)
            if sent in (200, 1000):
                report(f"peak memory after {sent} more photos", peak_megabytes(), "MB", "level")
