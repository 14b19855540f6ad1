"""The motifs that makers press into, or print on, the backs of tiles."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Image
from vision.synthetic.painting.marks import paint_ornament
from vision.synthetic.painting.noise import Colour, disc, lettering, smooth_noise, veiled

Motif = Callable[[Generator, Image, Colour], None]


def _bare(_rng: Generator, _back: Image, _ink: Colour) -> None:
    pass


def _name(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    lettering(rng, back, width * rng.uniform(0.08, 0.3), height * 0.65, height * rng.uniform(0.2, 0.45), ink)


def _rings(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    for radius in rng.uniform(0.12, 0.42, rng.integers(1, 4)):
        disc(back, width / 2, height / 2, radius * height, ink, max(1, height // 25))


def _engraving(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    relief = smooth_noise(rng, width, height, height / rng.uniform(4, 14))
    inset = int(height * rng.uniform(0, 0.2))
    is_cut = np.pad((relief > 0.3)[inset : height - inset, inset : width - inset], inset)
    back[:] = veiled(back, ink, is_cut)


def _frame(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    inset = int(height * rng.uniform(0.07, 0.2))
    cv2.rectangle(back, (inset, inset), (width - inset, height - inset), ink, 1 + height // 40)
    if rng.random() < 0.6:
        (_name, _emblem, _rings)[rng.integers(3)](rng, back, ink)


def _emblem(rng: Generator, back: Image, ink: Colour) -> None:
    paint_ornament(rng, back, np.array(back.shape[1::-1]) / 2, len(back) * rng.uniform(0.15, 0.42), ink)


def _lattice(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    step, thickness = max(3, int(height * rng.uniform(0.12, 0.35))), 1 + int(height * rng.uniform(0, 0.05))
    for slant in ((height, -height), (height,), (0,))[rng.integers(3)]:
        for x in range(-height, width + height, step):
            cv2.line(back, (x, 0), (x + slant, height), ink, thickness, cv2.LINE_AA)


def _studs(rng: Generator, back: Image, ink: Colour) -> None:
    height, width = back.shape[:2]
    step = height / rng.integers(4, 9)
    for row, y in enumerate(np.arange(step / 2, height, step)):
        for x in np.arange(step / 2 * (1 + row % 2), width, step):
            disc(back, x, y, step * 0.27, ink)


MOTIFS: tuple[Motif, ...] = (_bare, _name, _rings, _engraving, _frame, _emblem, _lattice, _studs)
