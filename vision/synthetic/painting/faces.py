"""Paints the flat picture of a tile's face or back."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.painting.backs import MOTIFS
from vision.synthetic.painting.marks import paint_half, paint_hollow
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


def rounded_outline(length: float, width: float, rounding: float) -> Floats:
    """Sixteen points, clockwise around a rounded rectangle centred on the origin."""
    angles = np.pi + np.repeat(np.arange(4), 4) * np.pi / 2 + np.tile(np.linspace(0, np.pi / 2, 4), 4)
    centres = np.repeat([[-1, -1], [1, -1], [1, 1], [-1, 1]], 4, 0) * (length / 2 - rounding, width / 2 - rounding)
    outline: Floats = centres + rounding * np.stack([np.cos(angles), np.sin(angles)], 1)
    return outline


def paint_face(rng: Generator, style: Style, pips: tuple[int, int], side: int, light: float) -> Image:
    """`side` is pixels per half, and `light` the lamp's bearing in the tile's own frame."""
    face = _blank(style, style.body, side, light)
    centre = (np.array(face.shape[1::-1]) - 1) / 2
    bar = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (style.bar_width, style.bar_length) * side / 2
    if style.bar != style.body:
        polygon(face, centre + bar - np.sign(bar) * min(0.4, style.bar_width * side / 2), style.bar)
    if style.bar_width > 0.06 and rng.random() < style.pip_shine:
        polygon(face, centre + bar * (0.05, 0.9), mix(style.bar, WHITE, rng.uniform(0.1, 0.6)))
    if style.pin and not style.has_painted_bar:
        # A boss in the tile's own plastic, which shows only by its shade and its glint.
        boss, shine = shade(style.body, rng.uniform(0.6, 1.4)), rng.uniform(0.04, 0.4)
        paint_hollow(face, centre, style.pin * side, boss, light, rng.uniform(0.2, 0.6), shine, rng.uniform(0.25, 0.6))
    elif style.pin:
        metal = hsv(0.12, rng.uniform(0, 0.6), rng.uniform(0.35, 0.85))
        paint_hollow(face, centre, style.pin * side, metal, light, depth=0.5, shine=0.9, shine_size=0.45)
    mirror = rng.choice([-1, 1])
    for half, value in enumerate(pips):
        paint_half(rng, face, style, value, half, light, mirror)
    return _with_glare(rng, _with_dirt(rng, face, style), style)


def paint_back(rng: Generator, style: Style, side: int, light: float) -> Image:
    back = _blank(style, style.back, side, light)
    relief = shade(style.back, 0.7) if max(style.back) > 110 else mix(style.back, WHITE, 0.2)
    # Every tile of a set has the same back.
    MOTIFS[style.back_motif % len(MOTIFS)](np.random.default_rng(style.back_motif), back, style.back_ink or relief)
    return _with_glare(rng, back, style)


def _blank(style: Style, colour: Colour, side: int, light: float) -> Image:
    image = flat(shade(colour, style.bevel), round(style.length * side), side)
    centre = (np.array(image.shape[1::-1]) - 1) / 2
    rim = 0.04 + style.rounding * 0.35
    inner = rounded_outline(style.length - rim, 1 - rim, style.rounding) * side
    toward_lamp = np.array([math.cos(light), math.sin(light)]) * side * rim * 0.35
    shine = style.pip_shine * 0.4 if style.has_painted_bar else 0
    polygon(image, centre + inner + toward_lamp, mix(colour, WHITE, shine))
    polygon(image, centre + inner, colour)
    return image


def _with_dirt(rng: Generator, face: Image, style: Style) -> Image:
    height, width = face.shape[:2]
    if rng.random() < 0.12 + style.wear:
        for _ in range(rng.integers(1, 5)):
            stain = mix(style.body, (110, 120, 130), rng.uniform(0.15, 0.8))
            start = rng.random(2) * (width, height)
            end = start + rng.normal(0, height * rng.choice([0.01, 0.15]), 2)
            cv2.line(face, tuple(start.astype(int)), tuple(end.astype(int)), stain, 1, cv2.LINE_AA)
    return face


def _with_glare(rng: Generator, face: Image, style: Style) -> Image:
    height, width = face.shape[:2]
    if style.sheen and rng.random() < 0.6:
        patch = smooth_noise(rng, width, height, height * rng.uniform(0.6, 2))
        tint = mix(shade(style.body, 2.2), WHITE, rng.uniform(0.3, 1))
        face = veiled(face, tint, np.clip(patch * 0.2 + rng.uniform(0.1, style.sheen), 0, style.sheen))
    if not style.glare:
        return face
    # Glints are far brighter than the tile, so a camera that holds them shows the tile darker.
    face = cv2.convertScaleAbs(face, alpha=1.1 - 0.42 * style.glare)
    if rng.random() > 0.65:
        return face
    patch = smooth_noise(rng, width, height, height * rng.uniform(0.25, 0.9), height * rng.uniform(0.25, 0.9))
    across, down = (height * log_uniform(rng, 0.03, 0.22) for _ in range(2))
    flecks = smooth_noise(rng, width, height, across, down)
    if rng.random() < 0.6:
        slant = np.array([[1, rng.normal(0, 0.7), 0], [rng.normal(0, 0.3), 1, 0]])
        flecks = cv2.warpAffine(flecks, slant, (width, height), borderMode=cv2.BORDER_REFLECT)
    strength = patch * 0.9 + flecks * rng.uniform(0.1, 0.7) - rng.uniform(0.7, 1.7)
    return veiled(face, (255, 252, 250), np.clip(strength * log_uniform(rng, 1, 6), 0, rng.uniform(0.6, 1)))
