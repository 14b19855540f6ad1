"""Renders the photos and films that the other parts read."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from vision.arrays import Image
from vision.synthetic.filming.films import Film
from vision.synthetic.laying.arrangements import block
from vision.synthetic.laying.endings import random_ending, seat_camera
from vision.synthetic.painting.noise import grain
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import full_set
from vision.synthetic.rendering.stage import FilmSet


def _tiles(count: int, width: int, height: int) -> Image:
    rng = np.random.default_rng(0)
    pieces = block(rng, full_set(6)[-count:], (0, 0), 0, 7, 0.3)
    return _grainy(FilmSet(Pinhole(width, height, height / 11, 10)).picture(pieces).image)


def _grainy(image: Image) -> Image:
    noise = grain(np.random.default_rng(0), image.shape[1], image.shape[0])
    return np.asarray(np.clip(image + noise * 2, 0, 255), np.uint8)


def _whole_table(folder: Path) -> None:
    """All 28 tiles, from a seat; and a film of them from a phone that wavers."""
    pieces = random_ending(2, 4, is_all_dealt=True, went_out=2).pieces
    for width in (2560, 4032):
        image = _grainy(FilmSet(seat_camera(0, 4, width)).picture(pieces).image)
        cv2.imwrite(str(folder / f"table-{width}.jpg"), image, [cv2.IMWRITE_JPEG_QUALITY, 85])
    writer = cv2.VideoWriter(str(folder / "aiming.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 30, (1280, 720))
    for step in range(120):
        camera = replace(seat_camera(0, 4, 1280), height=720, target=(np.sin(step / 15), np.sin(step / 9) / 2))
        writer.write(_grainy(FilmSet(camera).picture(pieces).image))
    writer.release()


def measure(folder: Path, _photo: Path) -> None:
    _whole_table(folder)
    for count in (3, 28):
        cv2.imwrite(str(folder / f"{count}.jpg"), _tiles(count, 4032, 3024), [cv2.IMWRITE_JPEG_QUALITY, 85])
    cv2.imwrite(str(folder / "720p.png"), _tiles(14, 1280, 720))
    Pillow.open(folder / "3.jpg").resize((16320, 12240), Pillow.Resampling.NEAREST).save(folder / "200mp.jpg")
    film = Film.random(5, rounds=2, moves=8, height=1080, rate=30)
    fullest = replace(max(film.beats, key=lambda beat: len(beat.pieces) * (beat.name == "play")), reach=None)
    for name, beats, rest in (("idle", [fullest], 17), ("film", film.beats[:-1], 2)):
        writer = cv2.VideoWriter(str(folder / f"{name}.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 30, (1920, 1080))
        for frame in Film(beats, film.stage, 30, rest, shake=4).frames():
            writer.write(frame.image)
        writer.release()
