"""What the tours of the app and of the page both show the referee."""

import cv2
import numpy as np

from companion.game import Event, Holds, NewRound, Pass, Play, Remedy, Ruling, Tile
from vision.arrays import Image
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

_FLOOR = (70, 110, 160)  # BGR
# A round of Block for two, with three tiles each, that waits for a ruling.
FALSE_PASS: tuple[Event, ...] = (
    NewRound(),
    Play(0, (6, 6)),
    Play(1, (6, 3)),
    Play(0, (3, 1)),
    Pass(1),
    Play(0, (1, 4)),
    Holds(0),
    Holds(1, (Tile(2, 1), Tile(5, 0))),
    Ruling(1, Remedy.ASK),
)


def propping_picture() -> Image:
    """A table whose edges show, with a handful of tiles face up on it."""
    camera = Pinhole(1350, 900, 34, 25, distance=30)
    handful = scatter(np.random.default_rng(0), [(6, 3), (5, 5), (1, 0), (4, 2), (2, 2)], (0, 0), 3, clearance=0.7)
    image = FilmSet(camera).picture(handful).image
    corners = camera.project(np.array([(-13, -12, 0), (13, -12, 0), (13, 11, 0), (-13, 11, 0)]))
    is_table = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), np.rint(corners).astype(np.int32), (1,))
    image[is_table == 0] = _FLOOR
    return image
