"""Lays fingers, coins, glare and shadows over tiles as they are trained on, far more often than the scenes do.

Without this the reader takes a smooth finger for a blank, and the finder takes what is left of the tile for a die.
"""

import cv2
import numpy as np
from numpy.random import Generator

from models.training.photographs import load_photographs
from vision.arrays import Floats, Image, Quad
from vision.detection.networks.tensors import CROP_HALF, CROP_HEIGHT, CROP_WIDTH
from vision.geometry import UNIT_TILE, half_size, homography, narrowest, on_tile
from vision.synthetic.painting.noise import any_colour, flat, log_uniform, polygon, scaled, shade, smooth_noise
from vision.synthetic.rendering.clutter import draw_coin, draw_marker, skin
from vision.synthetic.rendering.lighting import with_glare, with_shadow
from vision.synthetic.rendering.pieces import frame, heading

_STEPS = np.linspace(-0.33, 0.33, 7)
# Sample points over the part of each half that can carry pips.
PROBES = np.array([[(side + x, y) for x in _STEPS for y in _STEPS] for side in (-0.5, 0.5)])
WIPED_OUT = 0.88  # the share of a pixel that glare or a shadow has taken, beyond which nothing shows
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


def pile_up(
    rng: Generator, image: Image, owners: Image, tiles: Floats, is_standing: Floats
) -> tuple[Floats, list[int]]:
    """Lays a copy of one tile on another, in place. Returns the outlines with the copy's, and what each shows."""
    sizes, shown = half_size(tiles), np.bincount(owners.ravel(), minlength=len(tiles) + 1)[1:]
    is_inside = ((tiles > 0) & (tiles < image.shape[1::-1])).all((1, 2))
    is_plain = is_inside & (shown > 1.85 * sizes**2) & (narrowest(tiles) > 0.75 * sizes) & (is_standing == 0)
    if not is_plain.any():
        return tiles, list(range(len(tiles)))
    lender, under = rng.choice(np.flatnonzero(is_plain), 2)
    angle, size = rng.normal(0, 0.3) if rng.random() < 0.3 else rng.uniform(0, 2 * np.pi), image.shape[1::-1]
    top = on_tile(tiles[under], UNIT_TILE @ frame(angle) * 1.02 + rng.normal(0, (0.45, 0.3)))
    copy = cv2.warpPerspective(image, homography(tiles[lender], top), size)
    face, solid = np.zeros((2, *owners.shape), np.uint8)
    polygon(face, top, (255, 0, 0))
    polygon(solid, on_tile(top, UNIT_TILE * (1.03, 1.06)), (255, 0, 0))
    fallen = np.roll(solid, np.rint(rng.normal(0, 0.08, 2) * sizes[under]).astype(int).tolist(), (0, 1))
    softness = float(sizes[under]) * rng.uniform(0.03, 0.15)
    shadow = cv2.GaussianBlur(fallen, (0, 0), softness) * rng.uniform(0.2, 0.7) / 255
    weight = solid.astype(np.float32) / 255
    image[:] = cv2.blendLinear(copy, scaled(image, 1 - shadow), weight, 1 - weight)
    owners[solid > 127], owners[face > 127] = 0, len(tiles) + 1
    return np.concatenate([tiles, top[None]]), [*range(len(tiles)), lender]


def spoil_scene(rng: Generator, image: Image, owners: Image, wiped: Image, tiles: Floats) -> None:
    """Lays a finger, a thing, glare or a shadow over one tile, or on the bare table. The layers change in place."""
    tiles = tiles[((tiles.mean(1) > 0) & (tiles.mean(1) < len(image))).all(1)]
    if not len(tiles):
        return
    tile, kind = tiles[rng.integers(len(tiles))], rng.random()
    half, at = max(4.0, float(half_size(tile))), on_tile(tile, rng.uniform(-1, 1, 2) * (0.8, 0.3))
    if rng.random() < 0.2:
        at = rng.random(2) * len(image)
    if kind < 0.35:
        image[:], loss = with_glare(rng, image, at, half * log_uniform(rng, 0.3, 1.5))
        wiped[loss > WIPED_OUT] = 1
    elif kind < 0.55:
        image[:], loss = with_shadow(rng, image, at, half * log_uniform(rng, 0.35, 1.2), log_uniform(rng, 0.02, 0.5))
        wiped[loss > WIPED_OUT] = 1
    elif kind < 0.63:
        before = image.copy()
        draw_coin(rng, image, at, half)
        owners[(before != image).any(2)] = 0
    elif kind < 0.73:
        owners[load_photographs().draw_thing(rng, image, at, half * log_uniform(rng, 0.8, 3)) > 0.5] = 0
    else:
        owners[_lay_a_finger(rng, image, at, half) > 127] = 0


def _lay_a_finger(rng: Generator, image: Image, tip: Floats, half: float) -> Image:
    """Or a stick of any colour; rounded, with a shadow and often a nail. Returns its mask."""
    back, width = heading(rng.uniform(0, 2 * np.pi)) * half, rng.uniform(0.55, 1.4)
    tip = tip - back * rng.uniform(0, 1) * (rng.random() < 0.5)
    mask, nail = np.zeros((2, *image.shape[:2]), np.uint8)
    for layer, length, share in ((mask, rng.uniform(2, 9), 1), (nail, 0.3, rng.uniform(0.4, 0.7))):
        start, end = np.array([tip, tip + back * length]).astype(int).tolist()
        cv2.line(layer, start, end, (255,), max(1, int(half * width * share)), cv2.LINE_AA)
    soft = cv2.blur(mask, (max(1, int(half * width / 2)),) * 2).astype(np.float32) / 255
    relief = 1 - (1 - soft) * rng.uniform(0, 0.8) + nail / 255 * rng.uniform(-0.05, 0.25)
    paint = shade(skin(rng) if rng.random() < 0.75 else any_colour(rng), max(0.3, image[::8, ::8].max() / 255))
    shadow = np.roll(soft, np.rint(rng.normal(0, 0.15 * half, 2)).astype(int).tolist(), (0, 1)) * rng.uniform(0, 0.5)
    finger, weight = scaled(flat(paint, *image.shape[1::-1]), relief), mask.astype(np.float32) / 255
    image[:] = cv2.blendLinear(finger, scaled(image, 1 - shadow), weight, 1 - weight)
    return np.asarray(mask)
