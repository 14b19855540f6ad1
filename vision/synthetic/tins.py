"""The lid of the tin that the set came in, with tiles printed on it."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.painting import tabletops as tables
from vision.synthetic.painting.faces import rounded_outline
from vision.synthetic.painting.noise import any_colour, flat, lettering, log_uniform, polygon, shade
from vision.synthetic.painting.style import Style, random_style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import frame
from vision.synthetic.rendering.render import Lamp, render

_WIDTH, _HEIGHT = 400, 250  # of the lid's picture
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
_WORDS = ("DOMINOES", "Dominoes", "DOUBLE", "DOMINO", "Mexican Train", "COLOR DOT", "Ages 6+", "28", "55", "91")


def draw_tin(rng: Generator, table: Image, camera: Pinhole, style: Style, at: Floats) -> Floats:
    """`at` is a point of the table. Returns the outlines of the printed tiles."""
    length = log_uniform(rng, 4, 11)
    lid, printed = _lid(rng, style, length)
    axes, extent = frame(rng.uniform(0, math.tau)), np.array([length, length * _HEIGHT / _WIDTH])

    def seen(points: Floats, height: float) -> Floats:
        return camera.project(np.column_stack([at + points @ axes, np.full(len(points), -height)]))

    height, rim = rng.choice([0.1, rng.uniform(0.3, 1.5)]), rounded_outline(extent[0] + 0.3, extent[1] + 0.3, 0.3)
    metal = any_colour(rng)
    solid = np.vstack([seen(rim, 0), seen(rim, height)]).astype(np.float32)
    polygon(table, cv2.convexHull(solid)[:, 0], shade(metal, 0.55))
    polygon(table, seen(rim, height), metal)
    source, target = (_CORNERS + 0.5) * (_WIDTH, _HEIGHT), seen(_CORNERS * extent, height)
    warp = cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))
    on_the_lid = np.zeros_like(table)
    polygon(on_the_lid, target, (255, 255, 255))
    np.copyto(table, cv2.warpPerspective(lid, warp, table.shape[1::-1]), where=on_the_lid == 255)
    return cv2.perspectiveTransform(printed.reshape(-1, 1, 2), warp).reshape(-1, 4, 2) if len(printed) else printed


def _lid(rng: Generator, style: Style, length: float) -> tuple[Image, Floats]:
    """The print often shows the very set that is on the table, but seldom at its true size."""
    size = log_uniform(rng, 0.35, 0.8) if rng.random() < 0.55 else log_uniform(rng, 1.2, 2.2)
    half = min(90.0, _WIDTH / length * size)
    camera = Pinhole(_WIDTH, _HEIGHT, half, rng.choice([0, rng.uniform(10, 50)]), rng.uniform(0, 360), 30)
    shown = replace(style if rng.random() < 0.5 else random_style(rng), glare=0.0, wear=0.0, sheen=0.0)
    shown = replace(shown, thickness=0.01, pip_depth=0.0, bevel=0.3) if rng.random() < 0.4 else shown
    tiles = [(high, low) for high, low in rng.integers(10, size=(rng.integers(1, 9), 2)).tolist()]
    at = rng.normal(0, _WIDTH / half / 7, 2).tolist()
    pieces = scatter(rng, tiles, at, _WIDTH / half * rng.uniform(0.1, 0.4), clearance=rng.choice([-0.5, 0.02]))
    ground = tables.printed(rng)[:_HEIGHT, :_WIDTH] if rng.random() < 0.4 else flat(any_colour(rng), _WIDTH, _HEIGHT)
    picture = render(rng, ground, pieces, shown, camera, Lamp(shadow=rng.uniform(0, 0.4)))
    lid = picture.image
    for _ in range(rng.integers(1, 4)):
        word, font, scale = str(rng.choice(_WORDS)), int(rng.integers(5)), log_uniform(rng, 0.7, 2.2)
        place = (int(rng.uniform(0, 0.45) * _WIDTH), int(rng.uniform(0.15, 0.95) * _HEIGHT))
        for weight in (5, 2.5)[rng.integers(2) :]:
            cv2.putText(lid, word, place, font, scale, any_colour(rng), round(weight * scale), cv2.LINE_AA)
    for x, y in rng.random((rng.integers(2, 9), 2)) * (_WIDTH, _HEIGHT):
        lettering(rng, lid, x, y, rng.uniform(7, 16), any_colour(rng))
    # Ink has less contrast than plastic and paint.
    faded = rng.uniform(0.03, 0.3)
    lid = cv2.addWeighted(lid, 1 - faded, flat(any_colour(rng), _WIDTH, _HEIGHT), faded, 0)
    outlines = np.array([face.corners for face in picture.faces]).reshape(-1, 4, 2)
    return cv2.GaussianBlur(lid, (0, 0), rng.uniform(0.5, 1.1)), outlines
