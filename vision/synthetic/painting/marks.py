"""Paints what one half of a face shows: pips, a numeral, or something that no set of ours has."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.pips import MOST_PIPS, PATTERNS, rows
from vision.synthetic.painting.crowds import invented_layout
from vision.synthetic.painting.glyphs import Numerals, SixMark, glyph, stamp
from vision.synthetic.painting.noise import WHITE, Colour, any_colour, disc, mix, polygon, shade
from vision.synthetic.painting.style import Style

PICTURE = 19  # the value of a half with a picture or a letter on it; those between it and MOST_PIPS are double-eighteen
_BEYOND = {16: rows(4, 4, 4, 4), 17: rows(6, 5, 6), 18: rows(6, 6, 6)}
_LETTERS = "ACDEFHKMNPRTUWXYaefhkmnrtwxy&%#?@"  # none that could pass for a figure
_WIDEST_NUMERAL = 0.8  # tile widths


def paint_half(rng: Generator, face: Image, style: Style, value: int, half: int, light: float, mirror: int) -> None:
    side = face.shape[0]
    middle = (np.array(face.shape[1::-1]) - 1) / 2 + ((2 * half - 1) * (style.length / 4 + style.pip_outset) * side, 0)
    if value == PICTURE:
        _paint_picture(rng, face, style, middle)
    elif style.numerals:
        _paint_numeral(rng, face, style, style.numerals, value, middle, half)
    else:
        _paint_pips(rng, face, style, value, middle, light, mirror)


def paint_hollow(
    image: Image, at: Floats, radius: float, colour: Colour, light: float, depth: float, shine: float, shine_size: float
) -> None:
    x, y = at
    dx, dy = math.cos(light) * radius, math.sin(light) * radius
    disc(image, x, y, radius, shade(colour, 1 - depth))
    disc(image, x - dx * 0.2, y - dy * 0.2, radius * 0.76, colour)
    if shine:
        disc(image, x - dx * 0.35, y - dy * 0.35, radius * shine_size, mix(colour, WHITE, shine))


def _pattern(rng: Generator, style: Style, value: int) -> Floats:
    if value > 9 and style.invents_layouts:
        return invented_layout(rng, value)
    patterns = PATTERNS[value] if value <= MOST_PIPS else (_BEYOND[value],)
    return np.array(patterns[style.pattern % len(patterns)])


def _paint_pips(
    rng: Generator, face: Image, style: Style, value: int, middle: Floats, light: float, mirror: int
) -> None:
    side = face.shape[0]
    spread, radius = np.array(style.pip_spread) * side, style.pip_radius * side
    if style.dimples:
        for x, y in middle + np.array(PATTERNS[9][0]) * spread:
            disc(face, x, y, radius * 1.15, mix(style.body, WHITE, style.dimples))
            lit_x, lit_y = x + math.cos(light) * radius * 0.2, y + math.sin(light) * radius * 0.2
            disc(face, lit_x, lit_y, radius * 0.9, shade(style.body, 0.75))
    if not value:
        return
    spots = _pattern(rng, style, value) * (mirror, 1)
    spots = spots[:, ::-1] if style.crosswise_rows else spots
    if value > 9:
        spread = np.maximum(spread, side * (0.27 if value < 13 else 0.29))
        apart = np.linalg.norm((spots[:, None] - spots) * spread, axis=-1)
        radius = min(radius * 0.85, apart[apart > 0].min() * style.crowding)
    if style.by_hand:
        centred = middle
        middle = middle + rng.normal(0, 2 * style.by_hand * side, 2).clip(-0.14 * side, 0.14 * side)
        spread = np.minimum(spread * rng.uniform(0.55, 1.05, 2), 0.4 * side - np.abs(middle - centred))
        radius = min(radius, spread.min() * 0.42)
    shine = style.pip_shine * rng.uniform(0.4, 1)
    # A lamp mirrored in a glossy hollow can wash out most of its paint.
    washed = rng.uniform(0.2, 0.6) if rng.random() < style.glare * 0.2 else 0.0
    for spot in middle + spots * spread + rng.normal(0, (0.004 + style.by_hand / 2) * side, spots.shape):
        fade = max(washed * rng.uniform(0.5, 1), style.wear * rng.random() ** 2)
        colour, size = mix(style.paint(value), style.body, fade), radius * (1 + rng.normal(0, 3 * style.by_hand))
        paint_hollow(face, spot, size, colour, light, style.pip_depth, shine, style.shine_size)
        if rng.random() < style.glare * 0.07:
            streak = ((spot[0], spot[1]), (radius * 1.8, radius * rng.uniform(0.2, 0.7)), rng.uniform(0, 180))
            cv2.ellipse(face, streak, WHITE, -1, cv2.LINE_AA)
        if rng.random() < style.wear * 0.4:
            x, y = spot + rng.normal(0, radius * 0.4, 2)
            disc(face, x, y, radius * rng.uniform(0.2, 0.55), shade(style.body, 0.9))


def _paint_numeral(
    rng: Generator, face: Image, style: Style, numerals: Numerals, value: int, middle: Floats, half: int
) -> None:
    if not value and numerals.has_blanks:
        return
    side, ink = face.shape[0], style.paint(value or 1)
    mark = numerals.mark if numerals.marks_all or value in (6, 9) else SixMark.NONE
    mask = glyph(numerals.font, str(value), numerals.weight, mark)
    height, widest = numerals.height * side, _WIDEST_NUMERAL * side
    if numerals.is_reversed:
        disc(face, middle[0], middle[1], 0.42 * side, ink)
        ink, height, widest = style.body, min(height, 0.55 * side), 0.6 * side
    width = min(widest, height * numerals.stretch * mask.shape[1] / mask.shape[0])
    place, degrees = middle + rng.normal(0, 0.025 * side, 2), 90 * numerals.turns[half]
    stamp(face, mask, place, (width, height), degrees, mix(ink, style.body, style.wear * 0.5 * rng.random()))


def _paint_picture(rng: Generator, face: Image, style: Style, middle: Floats) -> None:
    side, kind = face.shape[0], rng.random()
    size = side * rng.uniform(0.45, 0.8)
    if kind < 0.25:
        font = style.numerals.font if style.numerals else None
        mask = glyph(font, str(rng.choice(list(_LETTERS))), int(rng.integers(3)))
        stamp(face, mask, middle, (size * 0.85, size), 90 * int(rng.integers(4)), style.paint(int(rng.integers(1, 9))))
    elif kind < 0.6:
        paint_ornament(rng, face, middle, size / 2, style.paint(int(rng.integers(1, 9))))
    else:
        palette = [style.paint(1), any_colour(rng), any_colour(rng)]
        for step in range(rng.integers(4, 12)):
            x, y = middle + rng.uniform(-1, 1, 2) * size * (0.3 if step else 0.05)
            extent = rng.uniform(0.08, 0.5, 2) * size if step else rng.uniform(0.6, 0.9, 2) * size
            cv2.ellipse(face, ((x, y), extent.tolist(), rng.uniform(0, 180)), palette[step % 3], -1, cv2.LINE_AA)


def paint_ornament(rng: Generator, image: Image, middle: Floats, radius: float, colour: Colour) -> None:
    """A star, a flower, a cross or a plain polygon."""
    points, notch = int(rng.integers(3, 9)), rng.uniform(0.3, 0.75)
    angles = rng.uniform(0, math.tau) + np.arange(2 * points) * math.pi / points
    tips = middle + np.stack([np.cos(angles), np.sin(angles)], 1) * radius * np.tile([1, notch], points)[:, None]
    is_flower = rng.random() < 0.3
    for index in range(0, 2 * points, 2):
        polygon(image, np.array([middle, tips[index - 1], tips[index], tips[index + 1]]), colour)
        if is_flower:
            x, y = middle + (tips[index] - middle) * 0.68
            disc(image, x, y, radius * 0.32, colour)
