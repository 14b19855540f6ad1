"""Things on a table that are not tiles, drawn straight onto the picture. `half` is a tile's width in pixels."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.pips import PATTERNS
from vision.synthetic.painting.faces import rounded_outline
from vision.synthetic.painting.marks import paint_ornament
from vision.synthetic.painting.noise import Colour, any_colour, disc, hsv, hull, lettering, mix, one_of, polygon, shade
from vision.synthetic.rendering.pieces import frame, heading

_PAPER: Colour = (235, 238, 240)
_RED_INK: Colour = (40, 40, 200)
# Each finger of a right hand, in tile widths from the tip of the longest: to the side, and back.
_FINGERS = ((-1.0, 0.5), (0.0, 0.0), (0.85, 0.3), (1.7, 1.0), (-2.2, 2.3))

Limb = tuple[Floats, Floats, float]  # its two ends and its width, in pixels


def skin(rng: Generator) -> Colour:
    return hsv(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.95))


def draw_limbs(image: Image, owners: Image, limbs: list[Limb], colour: Colour) -> None:
    """Draws limbs, darker at their edges so that they look round. What they cover is no face's in `owners`."""
    for share, gain in ((1.0, 0.7), (0.8, 0.88), (0.5, 1.0)):
        for start, end, width in limbs:
            ends = tuple(start.astype(int).tolist()), tuple(end.astype(int).tolist())
            thickness = max(1, int(width * share))
            cv2.line(image, *ends, shade(colour, gain), thickness, cv2.LINE_AA)
            cv2.line(owners, *ends, (0,), thickness)


def arm_limbs(tip: Floats, angle: float, half: float, is_left: bool = False) -> list[Limb]:
    """The limbs of an arm whose longest finger ends at `tip`, and which leaves along `angle`."""
    back = heading(angle) * half
    side = heading(angle + math.pi / 2) * half
    if is_left:
        side = -side
    knuckles = tip + back * 3.6
    forearm = (tip + back * 5, tip + back * 60, 2.3 * half)
    palm = (knuckles, tip + back * 4.6, 3.0 * half)
    limbs = [forearm, palm]
    for aside, shorter in _FINGERS:
        fingertip = tip + back * (0.3 + shorter) + side * aside
        knuckle = knuckles + side * aside * 0.6
        limbs.append((fingertip, knuckle, 0.68 * half))
    return limbs


def draw_arm(image: Image, owners: Image, tip: Floats, angle: float, half: float, colour: Colour) -> None:
    """Draws a bare right arm whose longest finger ends at `tip`, and which leaves along `angle`."""
    draw_limbs(image, owners, arm_limbs(tip, angle, half), colour)


def _random_axes(rng: Generator, unit: float) -> Floats:
    """A thing's own along and across, at any angle and `unit` pixels long: 2 x 2."""
    return np.asarray(frame(rng.uniform(0, math.tau)) * unit)


def _ink_on(colour: Colour) -> Colour:
    is_light = max(colour) > 140
    return (25, 25, 25) if is_light else (240, 240, 240)


def _pip_layout(pips: int) -> Floats:
    """Where the usual pattern has its pips, from -1 to 1 both ways: pips x 2."""
    return np.reshape(PATTERNS[pips][0], (-1, 2))


def draw_dice(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """Draws one die or several. Two side by side are the nearest thing to a tile."""
    axes = _random_axes(rng, half)
    side = rng.uniform(0.55, 1.1)
    colour = _PAPER if rng.random() < 0.7 else any_colour(rng)
    rim = rounded_outline(1, 1, rounding=rng.uniform(0.08, 0.26))
    pip_radius = rng.uniform(0.075, 0.12)
    pip_spread = rng.uniform(0.22, 0.29)
    to_the_base = rng.normal(0, half * 0.15, 2)
    is_seen_aslant = rng.random() < 0.7
    if not is_seen_aslant:
        to_the_base = np.zeros(2)
    pitch = side * (1.02 + rng.exponential(0.12))
    disorder = rng.choice([0.01, 0.12])
    dice = []
    for place in range(rng.choice([1, 2, 2, 2, 3])):
        turn = rng.normal(0, disorder) + int(rng.integers(2)) * math.pi / 2
        offset = np.array([place * pitch, rng.normal(0, disorder)])
        dice.append((at + offset @ axes, frame(turn) @ axes * side))
    for middle, own_axes in dice:
        top_and_base = np.vstack([middle + rim @ own_axes, middle + to_the_base + rim @ own_axes])
        polygon(image, hull(top_and_base), shade(colour, 0.6))
    for middle, own_axes in dice:
        polygon(image, middle + rim @ own_axes, colour)
        pips = _pip_layout(int(rng.integers(1, 7)))
        for x, y in middle + pips @ own_axes * pip_spread:
            disc(image, x, y, half * side * pip_radius, _ink_on(colour))


def draw_coin(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """Draws a coin, a counter or a bottle's cap."""
    is_metal = rng.random() < 0.7
    colour = hsv(rng.uniform(0.04, 0.17), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9)) if is_metal else any_colour(rng)
    radius = rng.uniform(0.27, 0.62) * half
    edge_gain = rng.uniform(0.5, 0.9)
    field_gain = rng.uniform(0.85, 1.1)
    for share, gain in ((1, edge_gain), (0.92, 1.1), (0.8, field_gain)):
        disc(image, at[0], at[1], radius * share, shade(colour, gain))
    bump_count = rng.choice([0, 4, 25])
    bumps = rng.normal(0, radius * 0.27, (bump_count, 2)).clip(-radius / 2, radius / 2)
    for x, y in at + bumps:
        disc(image, x, y, radius * rng.uniform(0.05, 0.22), shade(colour, rng.uniform(0.65, 1.25)))


def draw_marker(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """Draws a small plastic train."""
    axes = _random_axes(rng, half * rng.uniform(0.6, 1.2))
    colour = hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.4, 1))
    chassis = (0, 1.0, 0.42, 0.7)
    boiler = (0.1, 0.75, 0.3, 1)
    cab = (-0.32, 0.34, 0.46, 0.9)
    for offset, length, width, gain in (chassis, boiler, cab):
        part = rounded_outline(length, width, 0.08) + (offset, 0)
        polygon(image, at + part @ axes, shade(colour, gain))
    funnel_x, funnel_y = at + axes[0] * 0.3
    disc(image, funnel_x, funnel_y, half * 0.09, shade(colour, 0.5))


def draw_card(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """Draws a playing card, a note or a packet."""
    axes = _random_axes(rng, half)
    width = rng.uniform(0.8, 2.8)
    colour = one_of(rng, [any_colour(rng), _PAPER])
    ink = one_of(rng, [_ink_on(colour), _RED_INK, any_colour(rng)])
    length = width * rng.uniform(1.3, 2.2)
    polygon(image, at + rounded_outline(length, width, 0.12) @ axes, colour)
    if rng.random() < 0.5:
        faded_ink = mix(colour, ink, rng.uniform(0.3, 1))
        lettering(rng, image, at[0] - half * width / 2, at[1], half * 0.35, faded_ink)
        return
    is_round = rng.random() < 0.4
    spots = _pip_layout(int(rng.integers(1, 11))) * (0.42, 0.24) * width
    for spot in at + spots @ axes:
        if is_round:
            disc(image, spot[0], spot[1], half * width * 0.085, ink)
        else:
            same_suit = np.random.default_rng(int(width * 100))
            paint_ornament(same_suit, image, spot, half * width * 0.12, ink)


def draw_pen(rng: Generator, image: Image, at: Floats, half: float) -> None:
    axes = _random_axes(rng, half)
    length = rng.uniform(4, 7)
    width = rng.uniform(0.15, 0.8)
    colour = one_of(rng, [any_colour(rng), _PAPER])
    barrel = rounded_outline(length, width, 0.06)
    cap = rounded_outline(length / 4, width * 1.1, 0.06) + (length * 0.4, 0)
    polygon(image, at + barrel @ axes, colour)
    polygon(image, at + cap @ axes, any_colour(rng))
    for along in rng.uniform(-0.4, 0.2, rng.integers(25)) * length:
        stripe = rounded_outline(rng.uniform(0.02, 0.1), width * rng.uniform(0.2, 0.7), 0.01) + (along, 0)
        polygon(image, at + stripe @ axes, _ink_on(colour))


def draw_track(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """Draws a row of squares with pips in them, as printed on a game board or a cloth."""
    axes = _random_axes(rng, half * rng.uniform(0.45, 1.3))
    along = axes[0]
    paper = any_colour(rng)
    ink = one_of(rng, [any_colour(rng), _ink_on(paper)])
    pitch = rng.uniform(1.03, 1.15)
    for place in range(-rng.integers(2, 9), rng.integers(2, 9)):
        middle = at + along * place * pitch
        polygon(image, middle + rounded_outline(1, 1, 0.03) @ axes, paper)
        pips = _pip_layout(int(rng.integers(7)))
        for x, y in middle + pips @ axes * 0.27:
            disc(image, x, y, 0.1 * math.hypot(*along), ink)


_TRINKETS = (draw_dice, draw_dice, draw_coin, draw_marker, draw_card, draw_card, draw_pen)


def draw_trinket(rng: Generator, image: Image, at: Floats, half: float) -> None:
    """Draws any one of the small things, most often those that are most like a tile."""
    draw = one_of(rng, _TRINKETS)
    draw(rng, image, at, half)
