"""The lid of the tin that the set came in, with tiles printed on it."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.painting import tabletops
from vision.synthetic.painting.faces import rounded_outline
from vision.synthetic.painting.noise import any_colour, flat, hull, lettering, log_uniform, one_of, polygon, shade
from vision.synthetic.painting.style import Style, random_style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import frame
from vision.synthetic.rendering.render import Lamp, Render, render

_WIDTH, _HEIGHT = 400, 250  # pixels of the lid's picture
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
_WORDS = ("DOMINOES", "Dominoes", "DOUBLE", "DOMINO", "Mexican Train", "COLOR DOT", "Ages 6+", "28", "55", "91")


def draw_tin(rng: Generator, table: Image, camera: Pinhole, style: Style, at: Floats) -> Floats:
    """Draws a tin at a point of the table. Returns the outlines of the printed tiles, in the picture's pixels."""
    length = log_uniform(rng, 4, 11)
    width = length * _HEIGHT / _WIDTH
    lid, printed = _lid(rng, style, length)
    axes = frame(rng.uniform(0, math.tau))

    def in_picture(points: Floats, height: float) -> Floats:
        return camera.project(np.column_stack([at + points @ axes, np.full(len(points), -height)]))

    height = rng.choice([0.1, rng.uniform(0.3, 1.5)])  # a lid by itself, or a whole tin
    rim = rounded_outline(length + 0.3, width + 0.3, 0.3)
    metal = any_colour(rng)
    base_and_top = np.vstack([in_picture(rim, 0), in_picture(rim, height)])
    polygon(table, hull(base_and_top), shade(metal, 0.55))
    polygon(table, in_picture(rim, height), metal)

    source = (_CORNERS + 0.5) * (_WIDTH, _HEIGHT)
    target = in_picture(_CORNERS * (length, width), height)
    warp = cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))
    on_the_lid = np.zeros_like(table)
    polygon(on_the_lid, target, (255, 255, 255))
    np.copyto(table, cv2.warpPerspective(lid, warp, table.shape[1::-1]), where=on_the_lid == 255)
    if not len(printed):
        return printed
    return cv2.perspectiveTransform(printed.reshape(-1, 1, 2), warp).reshape(-1, 4, 2)


def _lid(rng: Generator, style: Style, length: float) -> tuple[Image, Floats]:
    """The flat picture of a lid, and the outlines of its tiles: tiles x 4 x 2."""
    picture = _printed_tiles(rng, style, length)
    lid = picture.image
    for _ in range(rng.integers(1, 4)):
        _print_a_title(rng, lid)
    small_print = rng.random((rng.integers(2, 9), 2)) * (_WIDTH, _HEIGHT)
    for x, y in small_print:
        lettering(rng, lid, x, y, rng.uniform(7, 16), any_colour(rng))
    # Ink has less contrast than plastic and paint.
    faded = rng.uniform(0.03, 0.3)
    lid = cv2.addWeighted(lid, 1 - faded, flat(any_colour(rng), _WIDTH, _HEIGHT), faded, 0)
    outlines = np.array([face.corners for face in picture.faces]).reshape(-1, 4, 2)
    return cv2.GaussianBlur(lid, (0, 0), rng.uniform(0.5, 1.1)), outlines


def _printed_tiles(rng: Generator, style: Style, length: float) -> Render:
    """The print often shows the very set that is on the table, but seldom at its true size."""
    times_true_size = log_uniform(rng, 0.35, 0.8) if rng.random() < 0.55 else log_uniform(rng, 1.2, 2.2)
    half = min(90.0, _WIDTH / length * times_true_size)
    tilt = rng.choice([0, rng.uniform(10, 50)])
    camera = Pinhole(_WIDTH, _HEIGHT, half, tilt, yaw=rng.uniform(0, 360), distance=30)
    shown = style if rng.random() < 0.5 else random_style(rng)
    shown = replace(shown, glare=0.0, wear=0.0, sheen=0.0)
    is_a_drawing = rng.random() < 0.4
    if is_a_drawing:
        shown = replace(shown, thickness=0.01, pip_depth=0.0, bevel=0.3)
    count = rng.integers(1, 9)
    tiles = [(first, second) for first, second in rng.integers(10, size=(count, 2)).tolist()]
    lid_length = _WIDTH / half  # in the widths of its own tiles
    at = rng.normal(0, lid_length / 7, 2).tolist()
    pieces = scatter(rng, tiles, at, lid_length * rng.uniform(0.1, 0.4), clearance=rng.choice([-0.5, 0.02]))
    is_patterned = rng.random() < 0.4
    ground = tabletops.printed(rng)[:_HEIGHT, :_WIDTH] if is_patterned else flat(any_colour(rng), _WIDTH, _HEIGHT)
    return render(rng, ground, pieces, shown, camera, Lamp(shadow=rng.uniform(0, 0.4)))


def _print_a_title(rng: Generator, lid: Image) -> None:
    word = str(rng.choice(_WORDS))
    font = int(rng.integers(5))
    scale = log_uniform(rng, 0.7, 2.2)
    place = (int(rng.uniform(0, 0.45) * _WIDTH), int(rng.uniform(0.15, 0.95) * _HEIGHT))
    outlined = [5, 2.5]
    plain = [2.5]
    for weight in one_of(rng, [outlined, plain]):
        cv2.putText(lid, word, place, font, scale, any_colour(rng), round(weight * scale), cv2.LINE_AA)
