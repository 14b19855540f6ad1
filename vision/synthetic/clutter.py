"""Things on a table that are not tiles, drawn straight onto the picture."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.pips import PATTERNS
from vision.synthetic.faces import rounded_outline
from vision.synthetic.noise import Colour, any_colour, disc, hsv, lettering, mix, polygon, shade
from vision.synthetic.pieces import heading


def skin(rng: Generator) -> Colour:
    return hsv(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.95))


def draw_arm(image: Image, owners: Image, tip: Floats, angle: float, half: float, colour: Colour) -> None:
    """An arm whose longest finger ends at `tip`, and which leaves along `angle`."""
    back, side = heading(angle) * half, heading(angle + math.pi / 2) * half
    limbs = [(tip + back * 5, tip + back * 60, 2.3), (tip + back * 3.6, tip + back * 4.6, 3.0)]
    for place, shorter in ((-1.0, 0.5), (0.0, 0.0), (0.85, 0.3), (1.7, 1.0), (-2.2, 2.3)):
        limbs.append((tip + back * (0.3 + shorter) + side * place, tip + back * 3.6 + side * place * 0.6, 0.68))
    for share, gain in ((1.0, 0.7), (0.8, 0.88), (0.5, 1.0)):
        for start, end, width in limbs:
            ends = tuple(start.astype(int).tolist()), tuple(end.astype(int).tolist())
            thickness = max(1, int(width * half * share))
            cv2.line(image, *ends, shade(colour, gain), thickness, cv2.LINE_AA)
            cv2.line(owners, *ends, (0,), thickness)


def draw_trinket(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """A die, a coin, a card or a pen."""
    angle = rng.uniform(0, math.tau)
    axes = np.array([heading(angle), heading(angle + math.pi / 2)]) * half
    colour, kind = (any_colour(rng), (235, 238, 240))[rng.integers(2)], rng.random()
    ink: Colour = (25, 25, 25) if max(colour) > 140 else (240, 240, 240)
    if kind < 0.35:
        side = rng.uniform(0.55, 0.95)
        outline = at + rounded_outline(side, side, side * 0.15) @ axes
        polygon(image, outline + rng.normal(0, half * 0.12, 2), shade(colour, 0.6))
        polygon(image, outline, colour)
        for x, y in at + np.array(PATTERNS[int(rng.integers(1, 7))][0]) @ axes * side * 0.26:
            disc(image, x, y, half * side * 0.095, ink)
    elif kind < 0.6:
        metal, radius = hsv(rng.uniform(0.04, 0.14), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9)), rng.uniform(0.3, 0.6)
        for share, gain in ((1, 0.6), (0.93, 1.1), (0.8, 0.9), (0.4, 0.75)):
            disc(image, at[0], at[1], radius * half * share, shade(metal, gain))
    elif kind < 0.85:
        width = rng.uniform(0.8, 2.5)
        polygon(image, at + rounded_outline(width * rng.uniform(1.3, 2.2), width, 0.12) @ axes, colour)
        lettering(rng, image, at[0] - half * width / 2, at[1], half * 0.35, mix(colour, ink, rng.random()))
    else:
        polygon(image, at + rounded_outline(rng.uniform(4, 7), rng.uniform(0.1, 0.4), 0.04) @ axes, colour)
