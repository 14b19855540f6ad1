"""Reading a photo, and a preview."""

from functools import partial
from pathlib import Path

import cv2

from tools.benchmark.measuring import milliseconds, peak_megabytes, report
from vision import Detector
from vision.detection.networks.runtime import models_folder


def measure(folder: Path, path: Path) -> None:
    detector = Detector()
    for _ in range(3):
        detector.read_photo(path)
    report("peak memory", peak_megabytes(), "MB", "under 300")
    decode, whole = milliseconds(lambda: cv2.imread(str(path)), lambda: detector.read_photo(path))
    for stage, seconds in detector.stage_seconds.items():
        report(f"  stage: {stage}", 1000 * seconds, "ms")
    report(f"{path.name}, file to result", whole, "ms")
    report(f"  against cv2.imread ({decode:.0f} ms)", whole / decode, "times", "at most 0.6")
    few, many = milliseconds(*(partial(detector.read_photo, folder / f"{n}.jpg") for n in (3, 28)))
    report(f"28 tiles against 3 ({few:.0f} ms)", many / few, "times", "at most 2")
    frame, opencv = cv2.imread(str(folder / "720p.png")), Detector("opencv")
    if frame is not None:
        report(
            "720p preview, 14 tiles",
            1000 / milliseconds(lambda: detector.read_image(frame, preview=True))[0],
            "/s",
            "30 or more",
        )
    ours, theirs = milliseconds(lambda: detector.read_photo(path), lambda: opencv.read_photo(path))
    networks = [each.stage_seconds["find"] + each.stage_seconds["read"] for each in (detector, opencv)]
    report(f"cv2.dnn {cv2.__version__} against onnxruntime", theirs / ours, "times", "at most 2")
    report("  the find and read stages alone", networks[1] / networks[0], "times")

    report("models", sum(model.stat().st_size for model in models_folder().glob("*.onnx")) / 1e6, "MB", "under 8")
