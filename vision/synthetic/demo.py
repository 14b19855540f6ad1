"""The demo table: rendered scenes behind the camera's interface, so that the real detector reads them."""

from collections.abc import Iterator

import numpy as np

from vision.arrays import Image
from vision.capture.sources import Frame, Source
from vision.synthetic.arrangements import scatter
from vision.synthetic.camera import Camera
from vision.synthetic.endings import ending_camera, random_ending, shuffled, with_mismatch
from vision.synthetic.films import Film
from vision.synthetic.screenplay import Screenplay
from vision.synthetic.stage import Stage


def demo_picture(scene: str, seed: int, players: int = 4, is_to_the_left: bool = True) -> Image:
    """`scene` is "hand", "ending" or "dispute"."""
    if scene == "hand":
        rng = np.random.default_rng(seed)
        pieces = scatter(rng, shuffled(rng)[: 3 + seed % 3], (0, 0), 2.6, clearance=0.2)
        return Stage(Camera(900, 900, 100, 12, distance=22)).picture(pieces).image
    ending = random_ending(seed, players, is_to_the_left=is_to_the_left)
    if scene == "ending":
        return Stage(ending_camera()).picture(ending.pieces).image
    pieces = [*with_mismatch(ending.line), *ending.pieces[len(ending.line) :]]
    return Stage(Camera(1400, 900, 76, 12, distance=40)).picture(pieces).image


class DemoPicture(Source):
    is_live = False

    def __init__(self, scene: str, seed: int, players: int = 4, is_to_the_left: bool = True) -> None:
        self._scene = (scene, seed, players, is_to_the_left)

    def open(self) -> None:
        self._image, self._time = demo_picture(*self._scene), 0.0

    def read(self) -> Frame | None:
        self._time += 0.15
        return Frame(self._image, self._time)


class DemoFilm(Source):
    is_live = False

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._frames: Iterator[Frame] = iter(())

    def open(self) -> None:
        beats = list(Screenplay(self._seed, trouble=0, fouls=0.25).beats(moves=10))
        stage = Stage(Camera(1280, 720, 52, 28, distance=36))
        self._frames = Film(beats, stage, rate=10, rest=2.2, is_noisy=False).frames()

    def read(self) -> Frame | None:
        return next(self._frames, None)
