"""Paints the flat picture of a tile's face or back."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.painting.backs import MOTIFS
from vision.synthetic.painting.marks import centre_of, paint_half, paint_hollow
from vision.synthetic.painting.noise import (
    WHITE,
    Colour,
    flat,
    hsv,
    log_uniform,
    mix,
    polygon,
    shade,
    smooth_noise,
    veiled,
)
from vision.synthetic.painting.style import Style

_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])  # clockwise
_DIRT: Colour = (110, 120, 130)


def rounded_outline(length: float, width: float, rounding: float) -> Floats:
    """Sixteen points, clockwise around a rounded rectangle centred on the origin."""
    quarter_turns = np.repeat(np.arange(4), 4) * np.pi / 2
    round_each_corner = np.tile(np.linspace(0, np.pi / 2, 4), 4)
    angles = np.pi + quarter_turns + round_each_corner
    centres = np.repeat(_CORNERS, 4, 0) * (length / 2 - rounding, width / 2 - rounding)  # of the arcs: 16 x 2
    outline: Floats = centres + rounding * np.stack([np.cos(angles), np.sin(angles)], 1)
    return outline


def paint_face(rng: Generator, style: Style, pips: tuple[int, int], side: int, light: float) -> Image:
    """A tile's face. `side` is pixels per half, and `light` the lamp's bearing in the tile's own frame."""
    face = _blank(style, style.body, side, light)
    _paint_bar(rng, face, style)
    if style.pin:
        _paint_pin(rng, face, style, light)
    mirror = rng.choice([-1, 1])
    for half, value in enumerate(pips):
        paint_half(rng, face, style, value, half, light, mirror)
    if rng.random() < 0.12 + style.wear:
        _paint_dirt(rng, face, style)
    return _with_reflections(rng, face, style)


def paint_back(rng: Generator, style: Style, side: int, light: float) -> Image:
    """A tile's back, with `side` and `light` as for a face."""
    back = _blank(style, style.back, side, light)
    is_light = max(style.back) > 110
    relief = shade(style.back, 0.7) if is_light else mix(style.back, WHITE, 0.2)
    motif = MOTIFS[style.back_motif % len(MOTIFS)]
    same_for_the_whole_set = np.random.default_rng(style.back_motif)
    motif(same_for_the_whole_set, back, style.back_ink or relief)
    return _with_reflections(rng, back, style)


def _blank(style: Style, colour: Colour, side: int, light: float) -> Image:
    """A bare face or back, whose bevel catches the light on the lamp's side."""
    image = flat(shade(colour, style.bevel), round(style.length * side), side)
    rim = 0.04 + style.rounding * 0.35
    inner = centre_of(image) + rounded_outline(style.length - rim, 1 - rim, style.rounding) * side
    toward_lamp = np.array([math.cos(light), math.sin(light)]) * side * rim * 0.35
    shine = style.pip_shine * 0.4 if style.has_painted_bar else 0
    polygon(image, inner + toward_lamp, mix(colour, WHITE, shine))
    polygon(image, inner, colour)
    return image


def _paint_bar(rng: Generator, face: Image, style: Style) -> None:
    side = face.shape[0]
    centre = centre_of(face)
    bar = _CORNERS * (style.bar_width, style.bar_length) * side / 2
    if style.bar != style.body:
        # An antialiased polygon comes out a little too large.
        inset = np.sign(bar) * min(0.4, style.bar_width * side / 2)
        polygon(face, centre + bar - inset, style.bar)
    if style.bar_width > 0.06 and rng.random() < style.pip_shine:
        glint = bar * (0.05, 0.9)
        polygon(face, centre + glint, mix(style.bar, WHITE, rng.uniform(0.1, 0.6)))


def _paint_pin(rng: Generator, face: Image, style: Style, light: float) -> None:
    centre = centre_of(face)
    radius = style.pin * face.shape[0]
    if style.has_painted_bar:
        metal = hsv(0.12, rng.uniform(0, 0.6), rng.uniform(0.35, 0.85))
        paint_hollow(face, centre, radius, metal, light, depth=0.5, shine=0.9, shine_size=0.45)
    else:
        # A boss in the tile's own plastic, which shows only by its shade and its glint.
        plastic = shade(style.body, rng.uniform(0.6, 1.4))
        shine = rng.uniform(0.04, 0.4)
        depth = rng.uniform(0.2, 0.6)
        paint_hollow(face, centre, radius, plastic, light, depth, shine, shine_size=rng.uniform(0.25, 0.6))


def _paint_dirt(rng: Generator, face: Image, style: Style) -> None:
    """Paints a few specks and scratches."""
    height, width = face.shape[:2]
    for _ in range(rng.integers(1, 5)):
        stain = mix(style.body, _DIRT, rng.uniform(0.15, 0.8))
        start = rng.random(2) * (width, height)
        end = start + rng.normal(0, height * rng.choice([0.01, 0.15]), 2)
        cv2.line(face, tuple(start.astype(int)), tuple(end.astype(int)), stain, 1, cv2.LINE_AA)


def _with_reflections(rng: Generator, face: Image, style: Style) -> Image:
    """The face or back with what its style mirrors: a window's sheen, and a lamp's glints."""
    if style.sheen and rng.random() < 0.6:
        face = _with_sheen(rng, face, style)
    if style.glare:
        # Glints are far brighter than the tile, so a camera that holds them shows the tile darker.
        face = cv2.convertScaleAbs(face, alpha=1.1 - 0.42 * style.glare)
        if rng.random() <= 0.65:
            face = _with_glints(rng, face)
    return face


def _with_sheen(rng: Generator, face: Image, style: Style) -> Image:
    height, width = face.shape[:2]
    patch = smooth_noise(rng, width, height, height * rng.uniform(0.6, 2))
    tint = mix(shade(style.body, 2.2), WHITE, rng.uniform(0.3, 1))
    opacity = patch * 0.2 + rng.uniform(0.1, style.sheen)
    return veiled(face, tint, np.clip(opacity, 0, style.sheen))


def _with_glints(rng: Generator, face: Image) -> Image:
    """The face with small flecks of light, gathered in broad patches."""
    height, width = face.shape[:2]
    patches = smooth_noise(rng, width, height, height * rng.uniform(0.25, 0.9), height * rng.uniform(0.25, 0.9))
    across = height * log_uniform(rng, 0.03, 0.22)
    down = height * log_uniform(rng, 0.03, 0.22)
    flecks = smooth_noise(rng, width, height, across, down)
    if rng.random() < 0.6:
        slant = np.array([[1, rng.normal(0, 0.7), 0], [rng.normal(0, 0.3), 1, 0]])
        flecks = cv2.warpAffine(flecks, slant, (width, height), borderMode=cv2.BORDER_REFLECT)
    strength = patches * 0.9 + flecks * rng.uniform(0.1, 0.7) - rng.uniform(0.7, 1.7)
    hardness = log_uniform(rng, 1, 6)
    brightest = rng.uniform(0.6, 1)
    return veiled(face, (255, 252, 250), np.clip(strength * hardness, 0, brightest))
