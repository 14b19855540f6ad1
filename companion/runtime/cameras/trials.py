"""The trials of "Check this phone" that need numpy. They run among the loop's jobs."""

import time
from contextlib import closing

from companion.game.reasons import Reason
from companion.runtime.cameras.supplies import Supply
from companion.views.findings import Finding, Grade, Trial, of_a_camera
from vision import Detector
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet

_KNOWN_HAND = ((6, 5), (4, 3), (2, 1), (6, 0))
_ROW_GAP = 1.3  # tile widths
_QUICK_SECONDS = 1.0
_CAMERA_SECONDS = 15


def known_photo_findings(detector: Detector) -> dict[Trial, Finding]:
    """The photo is a render. Its second reading is timed, since the first also warms the networks up."""
    middle = (len(_KNOWN_HAND) - 1) / 2
    pieces = [Piece(pips, 0, _ROW_GAP * (row - middle)) for row, pips in enumerate(_KNOWN_HAND)]
    image = FilmSet(Pinhole(1280, 960, 110)).picture(pieces).image
    detector.read_image(image)
    began = time.perf_counter()
    reading = detector.read_image(image)
    seconds = time.perf_counter() - began
    found = sorted((max(tile.pips), min(tile.pips)) for tile in reading.tiles)
    grade = Grade.FAILED
    if found == sorted(_KNOWN_HAND):
        grade = Grade.GOOD if reading.sure else Grade.POOR
    return {
        Trial.PHOTO: Finding(grade),
        Trial.SPEED: Finding(Grade.GOOD if seconds < _QUICK_SECONDS else Grade.POOR, f"{seconds * 1000:.0f} ms"),
    }


def camera_finding(supply: Supply) -> Finding:
    """From its first frame. It closes the camera."""
    until = time.monotonic() + _CAMERA_SECONDS
    with closing(supply):
        while time.monotonic() < until:
            taken = supply.take()
            if isinstance(taken, Reason) and taken.code != "source-asking":
                return Finding(Grade.FAILED, taken.code)
            if taken is not None and not isinstance(taken, Reason):
                height, width = taken.image.shape[:2]
                return of_a_camera(width, height)
    return Finding(Grade.FAILED)
