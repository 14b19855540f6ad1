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


def centre_of(image: Image) -> Floats:
    """The x and y of an image's middle, counted from the middle of its first pixel."""
    height, width = image.shape[:2]
    return np.array([(width - 1) / 2, (height - 1) / 2])


def paint_half(rng: Generator, face: Image, style: Style, value: int, half: int, light: float, mirror: int) -> None:
    """Paints half 0 or 1 of a face. `mirror` is -1 to turn its pattern over, or else 1."""
    side = face.shape[0]
    from_the_bar = (style.length / 4 + style.pip_outset) * side
    middle = centre_of(face) + (from_the_bar if half else -from_the_bar, 0)
    if value == PICTURE:
        _paint_picture(rng, face, style, middle)
    elif style.numerals:
        _paint_numeral(rng, face, style, style.numerals, value, middle, half)
    else:
        if style.dimples:
            _paint_dimples(face, style, middle, light)
        if value:
            _paint_pips(rng, face, style, value, middle, light, mirror)


def paint_hollow(
    image: Image, at: Floats, radius: float, colour: Colour, light: float, depth: float, shine: float, shine_size: float
) -> None:
    """Paints a round hollow. Its wall is dark on the lamp's side, and lit on the other."""
    x, y = at
    lampward_x = math.cos(light) * radius
    lampward_y = math.sin(light) * radius
    disc(image, x, y, radius, shade(colour, 1 - depth))
    disc(image, x - lampward_x * 0.2, y - lampward_y * 0.2, radius * 0.76, colour)
    if shine:
        disc(image, x - lampward_x * 0.35, y - lampward_y * 0.35, radius * shine_size, mix(colour, WHITE, shine))


def _pattern(rng: Generator, style: Style, value: int) -> Floats:
    """Where each pip lies on its half, from -1 to 1 both ways: pips x 2."""
    if value > 9 and style.invents_layouts:
        return invented_layout(rng, value)
    patterns = PATTERNS[value] if value <= MOST_PIPS else (_BEYOND[value],)
    return np.array(patterns[style.pattern % len(patterns)])


def _paint_dimples(face: Image, style: Style, middle: Floats, light: float) -> None:
    """Paints the bare hollows that some moulds leave at all nine places."""
    side = face.shape[0]
    spread = np.array(style.pip_spread) * side
    radius = style.pip_radius * side
    to_the_floor = np.array([math.cos(light), math.sin(light)]) * radius * 0.2
    for place in middle + np.array(PATTERNS[9][0]) * spread:
        x, y = place
        disc(face, x, y, radius * 1.15, mix(style.body, WHITE, style.dimples))
        x, y = place + to_the_floor
        disc(face, x, y, radius * 0.9, shade(style.body, 0.75))


def _paint_pips(
    rng: Generator, face: Image, style: Style, value: int, middle: Floats, light: float, mirror: int
) -> None:
    places, radius = _place_pips(rng, style, value, middle, mirror, side=face.shape[0])
    shine = style.pip_shine * rng.uniform(0.4, 1)
    # A lamp mirrored in a glossy hollow can wash out most of its paint.
    washed_out = rng.uniform(0.2, 0.6) if rng.random() < style.glare * 0.2 else 0.0
    jitter = rng.normal(0, (0.004 + style.by_hand / 2) * face.shape[0], places.shape)
    for place in places + jitter:
        fade = max(washed_out * rng.uniform(0.5, 1), style.wear * rng.random() ** 2)
        colour = mix(style.paint(value), style.body, fade)
        own_radius = radius * (1 + rng.normal(0, 3 * style.by_hand))
        paint_hollow(face, place, own_radius, colour, light, style.pip_depth, shine, style.shine_size)
        has_a_glint = rng.random() < style.glare * 0.07
        if has_a_glint:
            glint_size = (radius * 1.8, radius * rng.uniform(0.2, 0.7))
            cv2.ellipse(face, ((place[0], place[1]), glint_size, rng.uniform(0, 180)), WHITE, -1, cv2.LINE_AA)
        is_chipped = rng.random() < style.wear * 0.4
        if is_chipped:
            x, y = place + rng.normal(0, radius * 0.4, 2)
            disc(face, x, y, radius * rng.uniform(0.2, 0.55), shade(style.body, 0.9))


def _place_pips(
    rng: Generator, style: Style, value: int, middle: Floats, mirror: int, side: int
) -> tuple[Floats, float]:
    """The middles of a half's pips, as pips x 2, and their radius; all in pixels."""
    spread = np.array(style.pip_spread) * side
    radius = style.pip_radius * side
    pattern = _pattern(rng, style, value) * (mirror, 1)
    if style.crosswise_rows:
        pattern = pattern[:, ::-1]
    if value > 9:  # so many pips need more room, and must be smaller
        least_spread = 0.27 if value < 13 else 0.29
        spread = np.maximum(spread, side * least_spread)
        distances = np.linalg.norm((pattern[:, None] - pattern) * spread, axis=-1)  # pips x pips
        radius = min(radius * 0.85, distances[distances > 0].min() * style.crowding)
    if style.by_hand:
        off_centre = rng.normal(0, 2 * style.by_hand * side, 2).clip(-0.14 * side, 0.14 * side)
        middle = middle + off_centre
        room_to_the_edge = 0.4 * side - np.abs(off_centre)
        spread = np.minimum(spread * rng.uniform(0.55, 1.05, 2), room_to_the_edge)
        radius = min(radius, spread.min() * 0.42)
    return middle + pattern * spread, radius


def _paint_numeral(
    rng: Generator, face: Image, style: Style, numerals: Numerals, value: int, middle: Floats, half: int
) -> None:
    if not value and numerals.has_blanks:
        return
    side = face.shape[0]
    ink = style.paint(value or 1)
    is_marked = numerals.marks_all or value in (6, 9)
    mask = glyph(numerals.font, str(value), numerals.weight, numerals.mark if is_marked else SixMark.NONE)
    height = numerals.height * side
    widest = _WIDEST_NUMERAL * side
    if numerals.is_reversed:
        disc(face, middle[0], middle[1], 0.42 * side, ink)
        ink = style.body
        height = min(height, 0.55 * side)
        widest = 0.6 * side
    mask_height, mask_width = mask.shape
    width = min(widest, height * numerals.stretch * mask_width / mask_height)
    place = middle + rng.normal(0, 0.025 * side, 2)
    worn_ink = mix(ink, style.body, style.wear * 0.5 * rng.random())
    stamp(face, mask, place, (width, height), 90 * numerals.turns[half], worn_ink)


def _paint_picture(rng: Generator, face: Image, style: Style, middle: Floats) -> None:
    """Paints a letter, an ornament, or blots that stand for a small drawing."""
    kind = rng.random()
    size = face.shape[0] * rng.uniform(0.45, 0.8)
    if kind < 0.25:
        font = style.numerals.font if style.numerals else None
        letter = str(rng.choice(list(_LETTERS)))
        mask = glyph(font, letter, int(rng.integers(3)))
        degrees = 90 * int(rng.integers(4))
        stamp(face, mask, middle, (size * 0.85, size), degrees, _any_paint(rng, style))
    elif kind < 0.6:
        paint_ornament(rng, face, middle, size / 2, _any_paint(rng, style))
    else:
        palette = [style.paint(1), any_colour(rng), any_colour(rng)]
        for blot in range(rng.integers(4, 12)):
            is_the_body = blot == 0
            x, y = middle + rng.uniform(-1, 1, 2) * size * (0.05 if is_the_body else 0.3)
            smallest, largest = (0.6, 0.9) if is_the_body else (0.08, 0.5)
            extent = rng.uniform(smallest, largest, 2) * size
            cv2.ellipse(face, ((x, y), extent.tolist(), rng.uniform(0, 180)), palette[blot % 3], -1, cv2.LINE_AA)


def _any_paint(rng: Generator, style: Style) -> Colour:
    return style.paint(int(rng.integers(1, 9)))


def paint_ornament(rng: Generator, image: Image, middle: Floats, radius: float, colour: Colour) -> None:
    """Paints a star, a flower, a cross or a plain polygon."""
    points = int(rng.integers(3, 9))
    notch = rng.uniform(0.3, 0.75)  # of the radius, between two points
    angles = rng.uniform(0, math.tau) + np.arange(2 * points) * math.pi / points
    directions = np.stack([np.cos(angles), np.sin(angles)], 1)  # corners x 2: a point, a notch, a point, ...
    corners = middle + directions * radius * np.tile([1, notch], points)[:, None]
    is_flower = rng.random() < 0.3
    for point in range(0, 2 * points, 2):
        polygon(image, np.array([middle, corners[point - 1], corners[point], corners[point + 1]]), colour)
        if is_flower:
            x, y = middle + (corners[point] - middle) * 0.68
            disc(image, x, y, radius * 0.32, colour)
