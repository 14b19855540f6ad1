"""Lays fingers, coins, glare and shadows over tiles as they are trained on, far more often than the scenes do.

Without this the reader takes a smooth finger for a blank, and the finder takes what is left of the tile for a die.
"""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image, Quad
from vision.detection.tensors import CROP_HALF, CROP_HEIGHT, CROP_WIDTH
from vision.geometry import half_size, on_tile
from vision.synthetic.clutter import draw_coin, draw_marker, skin
from vision.synthetic.lighting import with_glare, with_shadow
from vision.synthetic.noise import any_colour, flat, log_uniform, polygon, scaled, shade, smooth_noise
from vision.synthetic.pieces import heading

_STEPS = np.linspace(-0.33, 0.33, 7)
# Sample points over the part of each half that can carry pips.
PROBES = np.array([[(side + x, y) for x in _STEPS for y in _STEPS] for side in (-0.5, 0.5)])
_LEAST_CONTRAST = 30


def _probed(layer: Floats, tile: Quad) -> Floats:
    probes = np.clip(np.rint(on_tile(tile, PROBES)).astype(int), 0, (CROP_WIDTH - 1, CROP_HEIGHT - 1))
    return np.asarray(layer[probes[..., 1], probes[..., 0]])


def _somewhere(rng: Generator, tile: Quad) -> Floats:
    """Often just where a pip would be."""
    if rng.random() < 0.5:
        return on_tile(tile, rng.uniform(-1, 1, 2) * (1.15, 0.65))
    return on_tile(tile, rng.integers(-1, 2, 2) * 0.27 + (rng.choice([-0.5, 0.5]), 0))


def light(rng: Generator, crop: Image, tile: Quad) -> tuple[Image, Floats]:
    """The crop with glare or a shadow on it, and how far that wipes out the worst place of each half."""
    at = _somewhere(rng, tile)
    if rng.random() < 0.62:
        crop, wiped = with_glare(rng, crop, at, CROP_HALF * log_uniform(rng, 0.14, 0.8))
    else:
        crop, wiped = with_shadow(rng, crop, at, CROP_HALF * log_uniform(rng, 0.22, 1.2), log_uniform(rng, 0.03, 0.7))
    return crop, _probed(wiped, tile).max(1)


def drop_trinket(rng: Generator, crop: Image, tile: Quad) -> tuple[Image, Floats]:
    """The crop with a coin or a train marker on it, and the share of each half that it hides."""
    drawn = crop.copy()
    (draw_coin if rng.random() < 0.6 else draw_marker)(rng, drawn, _somewhere(rng, tile), CROP_HALF)
    mask = (drawn != crop).any(2)
    dimmed = cv2.convertScaleAbs(drawn, alpha=max(0.3, crop.max() / 255))
    weight = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), 0.6)
    soft = cv2.GaussianBlur(dimmed, (0, 0), rng.uniform(0.3, 1.2))
    return cv2.blendLinear(soft, crop, weight, 1 - weight), _probed(mask, tile).mean(1)


def cover(rng: Generator, crop: Image, tile: Quad) -> tuple[Image, Floats]:
    """The crop with something over one end of the tile, and the share of each half that it hides."""
    side = rng.choice([-1, 1])
    tip = on_tile(tile, np.array([side * rng.uniform(0.25, 1.2), rng.normal(0, 0.3)]))
    angle = np.pi * (side < 0) + rng.normal(0, 0.8)
    back, across = heading(angle) * CROP_HALF, heading(angle + np.pi / 2) * CROP_HALF
    mask = np.zeros((CROP_HEIGHT, CROP_WIDTH), np.uint8)
    if rng.random() < 0.7:
        ends = (point.astype(int).tolist() for point in (tip, tip + back * 3))
        cv2.line(mask, next(ends), next(ends), (255,), int(CROP_HALF * rng.uniform(0.55, 1.15)), cv2.LINE_AA)
    else:
        corners = np.array([[-0.4, -1], [3, -1], [3, 1], [-0.4, 1]]) * (1, rng.uniform(0.3, 1.5))
        polygon(mask, tip + corners @ np.array([back, across]), (255, 0, 0))
    body = np.median(crop[16:-16:4, 20:-20:4].reshape(-1, 3), axis=0)
    paint = np.array(skin(rng) if rng.random() < 0.7 else any_colour(rng)) * min(1, max(0.3, crop.max() / 230))
    # Of the tile's own hue, it could as well be a shadow.
    if np.abs(paint - body * paint.sum() / max(1, body.sum())).max() < _LEAST_CONTRAST * (crop.max() / 255):
        return crop, np.zeros(2)
    relief = 1 + smooth_noise(rng, CROP_WIDTH, CROP_HEIGHT, rng.uniform(8, 40)) * rng.uniform(0, 0.12)
    thing = scaled(flat(tuple(paint.tolist()), CROP_WIDTH, CROP_HEIGHT), relief)
    weight = cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.4, 1.8)).astype(np.float32) / 255
    return cv2.blendLinear(thing, crop, weight, 1 - weight), _probed(mask > 127, tile).mean(1)


def cover_in_scene(rng: Generator, image: Image, face_mask: Image, tiles: Floats) -> Floats:
    """Draws over the bar of a tile or two, in place. Returns, for each tile, whether its middle is now hidden."""
    hidden = np.zeros_like(face_mask)
    for tile in tiles[rng.permutation(len(tiles))[: rng.integers(1, 3)]]:
        side = rng.choice([-1, 1])
        path = np.array([[side * rng.uniform(0, 0.5), rng.normal(0, 0.15)], [side * 3, rng.normal(0, 2)]])
        start, end = on_tile(tile, path).astype(int).tolist()
        width = max(1, int(half_size(tile) * rng.uniform(0.7, 1.5)))
        paint = shade(skin(rng) if rng.random() < 0.7 else any_colour(rng), max(0.3, image[::8, ::8].max() / 255))
        cv2.line(image, start, end, paint, width, cv2.LINE_AA)
        cv2.line(hidden, start, end, (255,), width)
    face_mask[hidden > 0] = 0
    middles = np.clip(tiles.mean(1).astype(int), 0, len(image) - 1)
    return np.asarray(hidden[middles[:, 1], middles[:, 0]] > 0)
