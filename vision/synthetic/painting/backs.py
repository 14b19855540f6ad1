"""The motifs that makers press into, or print on, the backs of tiles."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Image
from vision.synthetic.painting.marks import paint_ornament
from vision.synthetic.painting.noise import Colour, disc, lettering, one_of, smooth_noise, veiled

Motif = Callable[[Generator, Image, Colour], None]


def _bare(_rng: Generator, _back: Image, _ink: Colour) -> None:
    pass


def _name(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    left = width * rng.uniform(0.08, 0.3)
    size = height * rng.uniform(0.2, 0.45)
    lettering(rng, back, left, height * 0.65, size, ink)


def _rings(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    for radius in rng.uniform(0.12, 0.42, rng.integers(1, 4)):
        disc(back, width / 2, height / 2, radius * height, ink, max(1, height // 25))


def _engraving(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    relief = smooth_noise(rng, width, height, height / rng.uniform(4, 14))
    inset = int(height * rng.uniform(0, 0.2))
    panel = relief[inset : height - inset, inset : width - inset]
    is_cut = np.pad(panel > 0.3, inset)
    back[:] = veiled(back, ink, is_cut)


def _frame(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    inset = int(height * rng.uniform(0.07, 0.2))
    cv2.rectangle(back, (inset, inset), (width - inset, height - inset), ink, 1 + height // 40)
    if rng.random() < 0.6:
        motif_inside = one_of(rng, [_name, _emblem, _rings])
        motif_inside(rng, back, ink)


def _emblem(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    paint_ornament(rng, back, np.array([width, height]) / 2, height * rng.uniform(0.15, 0.42), ink)


def _lattice(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    step = max(3, int(height * rng.uniform(0.12, 0.35)))
    thickness = 1 + int(height * rng.uniform(0, 0.05))
    crossed = [height, -height]
    diagonal = [height]
    upright = [0]
    for slant in one_of(rng, [crossed, diagonal, upright]):
        for x in range(-height, width + height, step):
            cv2.line(back, (x, 0), (x + slant, height), ink, thickness, cv2.LINE_AA)


def _studs(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    step = height / rng.integers(4, 9)
    for row, y in enumerate(np.arange(step / 2, height, step)):
        first_x = step if row % 2 else step / 2
        for x in np.arange(first_x, width, step):
            disc(back, x, y, step * 0.27, ink)


MOTIFS: tuple[Motif, ...] = (_bare, _name, _rings, _engraving, _frame, _emblem, _lattice, _studs)
