"""What the phone is shown, and the taps that several trials share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from tools.site.trials.player import Player
from vision.arrays import Image
from vision.synthetic.laying.arrangements import block
from vision.synthetic.laying.endings import random_ending, seat_camera
from vision.synthetic.painting.noise import grain
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import full_set
from vision.synthetic.rendering.stage import FilmSet

_WAVER = 20  # pixels to each side
_FRAMES_OF_A_WAVER = 60

COUNT_FRAMES = """
window.frames_sent = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, transfer) {
  window.frames_sent += message.type === "frame";
  post.call(this, message, transfer);
};
"""


def tiles_picture(count: int, width: int, height: int) -> Image:
    rng = np.random.default_rng(0)
    pieces = block(rng, full_set(6)[-count:], (0, 0), 0, 7, 0.3)
    return _grainy(FilmSet(Pinhole(width, height, height / 11, 10)).picture(pieces).image)


def table_picture(seed: int, width: int, height: int) -> Image:
    """The end of a round for four, with all 28 tiles face up, from a seat."""
    pieces = random_ending(seed, 4, is_all_dealt=True, went_out=2).pieces
    return _grainy(FilmSet(replace(seat_camera(0, 4, width), height=height)).picture(pieces).image)


def wavering(image: Image) -> Iterator[Image]:
    """The frames of a phone that is held in the hand. They end where they began."""
    height, width = image.shape[:2]
    for angle in np.linspace(0, 2 * np.pi, _FRAMES_OF_A_WAVER, endpoint=False):
        shift = np.array([[1, 0, _WAVER * np.sin(angle)], [0, 1, _WAVER / 2 * np.sin(2 * angle)]])
        yield cv2.warpAffine(image, shift, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _grainy(image: Image) -> Image:
    height, width = image.shape[:2]
    return np.asarray(np.clip(image + grain(np.random.default_rng(0), width, height) * 2, 0, 255), np.uint8)


def jpeg(image: Image) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def write_film(path: Path, images: Iterable[Image], rate: int) -> Path:
    """As .y4m, which Chromium takes for a camera with no decoding."""
    with path.open("wb") as file:
        for number, image in enumerate(images):
            if not number:
                file.write(f"YUV4MPEG2 W{image.shape[1]} H{image.shape[0]} F{rate}:1 Ip A1:1 C420jpeg\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


def start_match(player: Player) -> None:
    player.tap("New match", "Start the match")
    player.has_totals(0, 0)


def type_round(player: Player, pips: int) -> None:
    """Up to Accept. The first player holds so many, and the second has gone out."""
    player.tap("Keypad", *str(pips), "OK")
    player.sees("Pips left: Player 2")
    player.tap("Went out")
    player.wait_for("Boolean(player.control('Accept'))")
