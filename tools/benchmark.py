"""python -m tools.benchmark [PART...]: speed and memory, on one core. Each part runs in a process of its own."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.arrays import Image


def report(name: str, value: float, unit: str, goal: str = "") -> None:
    print(f"  {name:<52}{value:>9.3g} {unit:<6}{goal}", flush=True)


def milliseconds(*actions: Callable[[], object], repeats: int = 15) -> list[float]:
    """Medians. The actions take turns, so that a busy spell of the machine falls on all alike."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(repeats + 1):
        for action, taken in zip(actions, times, strict=True):
            started = time.perf_counter()
            action()
            taken.append(1000 * (time.perf_counter() - started))
    return [statistics.median(taken[1:]) for taken in times]


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _tiles(count: int, width: int, height: int) -> "Image":
    import numpy as np

    from vision.synthetic.arrangements import block
    from vision.synthetic.camera import Camera
    from vision.synthetic.noise import grain
    from vision.synthetic.pieces import full_set
    from vision.synthetic.stage import Stage

    rng = np.random.default_rng(0)
    pieces = block(rng, full_set(6)[-count:], (0, 0), 0, 7, 0.3)
    image = Stage(Camera(width, height, height / 11, 10)).picture(pieces).image
    return np.asarray(np.clip(image + grain(rng, width, height) * 2, 0, 255), np.uint8)


def prepare(folder: Path, _photo: Path) -> None:
    import cv2
    from PIL import Image

    from vision.synthetic.films import Film

    for count in (3, 28):
        cv2.imwrite(str(folder / f"{count}.jpg"), _tiles(count, 4032, 3024), [cv2.IMWRITE_JPEG_QUALITY, 85])
    cv2.imwrite(str(folder / "720p.png"), _tiles(14, 1280, 720))
    Image.open(folder / "3.jpg").resize((16320, 12240), Image.Resampling.NEAREST).save(folder / "200mp.jpg")
    film = Film.random(5, rounds=2, moves=8, height=1080, rate=30)
    fullest = replace(max(film.beats, key=lambda beat: len(beat.pieces) * (beat.name == "play")), reach=None)
    for name, beats, rest in (("idle", [fullest], 17), ("film", film.beats[:-1], 2)):
        writer = cv2.VideoWriter(str(folder / f"{name}.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 30, (1920, 1080))
        for frame in Film(beats, film.stage, 30, rest, shake=4).frames():
            writer.write(frame.image)
        writer.release()


def photo(folder: Path, path: Path) -> None:
    import cv2

    from vision import Detector

    detector = Detector()
    for _ in range(3):
        detector.read_photo(path)
    report("peak memory", peak_megabytes(), "MB", "under 300")
    decode, whole = milliseconds(lambda: cv2.imread(str(path)), lambda: detector.read_photo(path))
    for stage, seconds in detector.stage_seconds.items():
        report(f"  stage: {stage}", 1000 * seconds, "ms")
    report(f"{path.name}, file to result", whole, "ms")
    report(f"  against cv2.imread ({decode:.0f} ms)", whole / decode, "times", "at most 1.5")
    few, many = milliseconds(*(partial(detector.read_photo, folder / f"{n}.jpg") for n in (3, 28)))
    report(f"28 tiles against 3 ({few:.0f} ms)", many / few, "times", "at most 2")
    frame, opencv = cv2.imread(str(folder / "720p.png")), Detector("opencv")
    if frame is not None:
        report(
            "720p preview, 14 tiles",
            1000 / milliseconds(lambda: detector.read_image(frame, preview=True))[0],
            "/s",
            "15 or more",
        )
    ours, theirs = milliseconds(lambda: detector.read_photo(path), lambda: opencv.read_photo(path))
    networks = [each.stage_seconds["find"] + each.stage_seconds["read"] for each in (detector, opencv)]
    report(f"cv2.dnn {cv2.__version__} against onnxruntime", theirs / ours, "times", "at most 2")
    report("  the find and read stages alone", networks[1] / networks[0], "times")
    from vision.detection.runtime import models_folder

    report("models", sum(model.stat().st_size for model in models_folder().glob("*.onnx")) / 1e6, "MB", "under 4")


def huge(folder: Path, _photo: Path) -> None:
    from vision import read_photo

    count = len(read_photo(folder / "200mp.jpg").tiles)
    report(f"peak memory, 200-megapixel JPEG ({count} tiles read)", peak_megabytes(), "MB", "under 500")


def game(_folder: Path, _photo: Path) -> None:
    from companion.game import Play, Rules, Setup, Tile, replay
    from companion.storage import parse_record

    moves = (
        "round;N plays 6-6;S plays 6-3;N plays 3-1;S draws;N plays 1-4;S plays 4-2;N plays 2-0;S plays 0-5;N plays 5-5;"
    )
    one = (moves + "N holds nothing;S holds 2-2 3-4 0-3;").replace(";", "\n")
    texts = [f"set target 9999\nplayers: N, S\n{one * rounds}" for rounds in (50, 500)]
    short, long = milliseconds(
        lambda: parse_record(texts[0]).replay(), lambda: parse_record(texts[1]).replay(), repeats=5
    )
    report(f"replay of 500 rounds against 50 ({short:.0f} ms)", long / short, "times", "about 10")
    setup, plays = Setup(Rules(), ("N", "S")), [Play(0, (6, 6)), Play(1, (6, 3))]
    judging = milliseconds(lambda: replay(setup, plays).rounds[0].state.can_play(Tile(3, 1)), repeats=500)[0]
    report("a move judged, with the replay of two before it", judging, "ms", "under 1")


def film(folder: Path, _photo: Path) -> None:
    from companion.game import Rules
    from companion.referee.live.watcher import Watcher
    from vision import Detector
    from vision.capture.sources import VideoFile
    from vision.tracking.lookout import Lookout

    watcher, lookout, clock, plays = Watcher(Rules()), Lookout(Detector(), 6), 0.0, 0
    for lap in range(10):
        started = time.perf_counter()
        for frame in VideoFile(folder / "film.mp4").frames():
            clock += 1 / 30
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


def app(folder: Path, path: Path) -> None:
    from companion.storage.settings import CameraKind
    from tools.driver import Driver

    driver = Driver(Path(tempfile.mkdtemp(dir=folder)))
    report("first screen, from the start of the process", time.time() - float(os.environ["STARTED"]), "s", "within 2")
    driver.app.flows.choose_camera(CameraKind.FILE, str(path))
    driver.tap("Just count")
    driver.wait_for("count")
    frames: list[float] = []
    for _ in range(5):
        driver.app.replace("capture", mode="count")
        driver.frame()
        while driver.place != "count":
            started = time.perf_counter()
            driver.frame()
            frames.append(1000 * (time.perf_counter() - started))
        frames.pop()  # the frame that builds the result's screen comes after the reading
    report(f"longest of {len(frames)} frames while a photo is read", max(frames), "ms", "at most 50")
    driver.close()


PARTS = {part.__name__: part for part in (photo, huge, game, film, app)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--photo", type=Path, help="a 12-megapixel JPEG; by default, a rendered one")
    parser.add_argument("--inputs", type=Path, help="keep the rendered inputs in this folder, and use them again")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.here:
        # The app has a thread for the screen and one for reading, and is measured as it runs.
        if args.parts != ["app"] and hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        (PARTS | {"prepare": prepare})[args.parts[0]](args.inputs, args.photo or args.inputs / "28.jpg")
        return
    with tempfile.TemporaryDirectory() as scratch:
        inputs = args.inputs or Path(scratch)
        inputs.mkdir(exist_ok=True)
        for part in ["prepare"] * (not (inputs / "film.mp4").exists()) + (args.parts or list(PARTS)):
            print(part, flush=True)
            options = ["--here", "--inputs", inputs, *(["--photo", args.photo] if args.photo else [])]
            subprocess.run(
                [sys.executable, "-m", "tools.benchmark", part, *options],
                env=os.environ | {"STARTED": str(time.time())},
                check=True,
            )


if __name__ == "__main__":
    main()
