"""Things on a table that are not tiles, drawn straight onto the picture. `half` is a tile's width in pixels."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.pips import PATTERNS
from vision.synthetic.painting.faces import rounded_outline
from vision.synthetic.painting.marks import paint_ornament
from vision.synthetic.painting.noise import Colour, any_colour, disc, hsv, lettering, mix, polygon, shade
from vision.synthetic.rendering.pieces import frame, heading

_PAPER: Colour = (235, 238, 240)


def skin(rng: Generator) -> Colour:
    return hsv(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.95))


def draw_limbs(image: Image, owners: Image, limbs: list[tuple[Floats, Floats, float]], colour: Colour) -> None:
    """Each limb is its two ends and its width, in pixels."""
    for share, gain in ((1.0, 0.7), (0.8, 0.88), (0.5, 1.0)):
        for start, end, width in limbs:
            ends = tuple(start.astype(int).tolist()), tuple(end.astype(int).tolist())
            thickness = max(1, int(width * share))
            cv2.line(image, *ends, shade(colour, gain), thickness, cv2.LINE_AA)
            cv2.line(owners, *ends, (0,), thickness)


def draw_arm(image: Image, owners: Image, tip: Floats, angle: float, half: float, colour: Colour) -> None:
    """An arm whose longest finger ends at `tip`, and which leaves along `angle`."""
    back, side = heading(angle) * half, heading(angle + math.pi / 2) * half
    limbs = [(tip + back * 5, tip + back * 60, 2.3 * half), (tip + back * 3.6, tip + back * 4.6, 3.0 * half)]
    for place, shorter in ((-1.0, 0.5), (0.0, 0.0), (0.85, 0.3), (1.7, 1.0), (-2.2, 2.3)):
        limbs.append((tip + back * (0.3 + shorter) + side * place, tip + back * 3.6 + side * place * 0.6, 0.68 * half))
    draw_limbs(image, owners, limbs, colour)


def _axes(rng: Generator, half: float) -> Floats:
    return np.asarray(frame(rng.uniform(0, math.tau)) * half)


def _ink_on(colour: Colour) -> Colour:
    return (25, 25, 25) if max(colour) > 140 else (240, 240, 240)


def draw_dice(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """One die or several. Two side by side are the nearest thing to a tile."""
    axes, side = _axes(rng, half), rng.uniform(0.55, 1.1)
    colour = _PAPER if rng.random() < 0.7 else any_colour(rng)
    rounding, radius, spread = rng.uniform(0.08, 0.26), rng.uniform(0.075, 0.12), rng.uniform(0.22, 0.29)
    depth = rng.normal(0, half * 0.15, 2) * (rng.random() < 0.7)
    pitch, disorder = side * (1.02 + rng.exponential(0.12)), rng.choice([0.01, 0.12])
    dice = []
    for place in range(rng.choice([1, 2, 2, 2, 3])):
        turn = rng.normal(0, disorder) + int(rng.integers(2)) * math.pi / 2
        own = frame(turn) @ axes * side
        dice.append((at + np.array([place * pitch, rng.normal(0, disorder)]) @ axes, own))
    rim = rounded_outline(1, 1, rounding)
    for middle, own in dice:
        solid = np.vstack([middle + rim @ own, middle + depth + rim @ own]).astype(np.float32)
        polygon(image, cv2.convexHull(solid)[:, 0], shade(colour, 0.6))
    for middle, own in dice:
        polygon(image, middle + rim @ own, colour)
        for x, y in middle + np.array(PATTERNS[int(rng.integers(1, 7))][0]) @ own * spread:
            disc(image, x, y, half * side * radius, _ink_on(colour))


def draw_coin(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """Or a counter, or a bottle's cap."""
    is_metal = rng.random() < 0.7
    colour = hsv(rng.uniform(0.04, 0.17), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9)) if is_metal else any_colour(rng)
    radius = rng.uniform(0.27, 0.62) * half
    for share, gain in ((1, rng.uniform(0.5, 0.9)), (0.92, 1.1), (0.8, rng.uniform(0.85, 1.1))):
        disc(image, at[0], at[1], radius * share, shade(colour, gain))
    for x, y in at + rng.normal(0, radius * 0.27, (rng.choice([0, 4, 25]), 2)).clip(-radius / 2, radius / 2):
        disc(image, x, y, radius * rng.uniform(0.05, 0.22), shade(colour, rng.uniform(0.65, 1.25)))


def draw_marker(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """A small plastic train."""
    axes, colour = _axes(rng, half * rng.uniform(0.6, 1.2)), hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.4, 1))
    for offset, length, width, gain in ((0, 1.0, 0.42, 0.7), (0.1, 0.75, 0.3, 1), (-0.32, 0.34, 0.46, 0.9)):
        polygon(image, at + (rounded_outline(length, width, 0.08) + (offset, 0)) @ axes, shade(colour, gain))
    x, y = at + axes[0] * 0.3
    disc(image, x, y, half * 0.09, shade(colour, 0.5))


def draw_card(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """A playing card, a note or a packet."""
    axes, width = _axes(rng, half), rng.uniform(0.8, 2.8)
    colour = (any_colour(rng), _PAPER)[rng.integers(2)]
    ink = (_ink_on(colour), (40, 40, 200), any_colour(rng))[rng.integers(3)]
    polygon(image, at + rounded_outline(width * rng.uniform(1.3, 2.2), width, 0.12) @ axes, colour)
    if rng.random() < 0.5:
        lettering(rng, image, at[0] - half * width / 2, at[1], half * 0.35, mix(colour, ink, rng.uniform(0.3, 1)))
        return
    is_round = rng.random() < 0.4
    for spot in at + (np.array(PATTERNS[int(rng.integers(1, 11))][0]) * (0.42, 0.24) * width) @ axes:
        if is_round:
            disc(image, spot[0], spot[1], half * width * 0.085, ink)
        else:
            paint_ornament(np.random.default_rng(int(width * 100)), image, spot, half * width * 0.12, ink)


def draw_pen(rng: Generator, image: Image, at: Floats, half: float) -> None:
    axes, length, width = _axes(rng, half), rng.uniform(4, 7), rng.uniform(0.15, 0.8)
    barrel = (any_colour(rng), _PAPER)[rng.integers(2)]
    polygon(image, at + rounded_outline(length, width, 0.06) @ axes, barrel)
    polygon(image, at + (rounded_outline(length / 4, width * 1.1, 0.06) + (length * 0.4, 0)) @ axes, any_colour(rng))
    for along in rng.uniform(-0.4, 0.2, rng.integers(25)) * length:
        stripe = rounded_outline(rng.uniform(0.02, 0.1), width * rng.uniform(0.2, 0.7), 0.01) + (along, 0)
        polygon(image, at + stripe @ axes, _ink_on(barrel))


def draw_track(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """A row of squares with pips in them, printed on a game board or a cloth."""
    axes, paper, ink = _axes(rng, half * rng.uniform(0.45, 1.3)), any_colour(rng), any_colour(rng)
    ink, pitch = (ink, _ink_on(paper))[rng.integers(2)], rng.uniform(1.03, 1.15)
    for place in range(-rng.integers(2, 9), rng.integers(2, 9)):
        middle = at + axes[0] * place * pitch
        polygon(image, middle + rounded_outline(1, 1, 0.03) @ axes, paper)
        for x, y in middle + np.reshape(PATTERNS[int(rng.integers(7))][0], (-1, 2)) @ axes * 0.27:
            disc(image, x, y, 0.1 * math.hypot(*axes[0]), ink)


TRINKETS = (draw_dice, draw_dice, draw_coin, draw_marker, draw_card, draw_card, draw_pen)


def draw_trinket(rng: Generator, image: Image, at: Floats, half: float) -> None:
    TRINKETS[rng.integers(len(TRINKETS))](rng, image, at, half)
