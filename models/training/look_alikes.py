"""Things that are easily taken for a tile, laid on the bare table of a finished scene. The image changes in place."""

import cv2
import numpy as np
from numpy.random import Generator

from models.training.photographs import load_photographs
from vision.arrays import Floats, Image
from vision.geometry import UNIT_TILE, half_size, homography, on_tile
from vision.synthetic.painting.noise import any_colour, disc, flat, lettering, log_uniform, polygon, shade
from vision.synthetic.rendering.clutter import draw_dice, draw_pen
from vision.synthetic.rendering.pieces import frame, heading


def _a_free_place(rng: Generator, image: Image, tiles: Floats) -> tuple[Floats, float]:
    """And the size of the tile nearest to it."""
    spots = rng.uniform(0.1, 0.9, (6, 2)) * image.shape[1::-1]
    apart = np.linalg.norm(spots[:, None] - tiles.mean(1), axis=-1)
    freest = apart.min(1).argmax()
    return spots[freest], max(4.0, float(half_size(tiles[apart[freest].argmin()])))


def _any_place(rng: Generator, image: Image, tiles: Floats) -> tuple[Floats, float]:
    """As often against a tile as away from them all, or whatever touches a tile would be taken for another."""
    if rng.random() < 0.5:
        return _a_free_place(rng, image, tiles)
    tile = tiles[rng.integers(len(tiles))]
    return on_tile(tile, heading(rng.uniform(0, 2 * np.pi)) * (1.8, 1.25)), max(4.0, float(half_size(tile)))


def _put_down(image: Image, drawn: Image, owners: Image, light: float = 1.0) -> None:
    soft = cv2.convertScaleAbs(cv2.GaussianBlur(drawn, (0, 0), 0.6), alpha=light)
    np.copyto(image, soft, where=((drawn != image).any(2) & (owners == 0))[..., None])


def lay_clutter(rng: Generator, image: Image, owners: Image, tiles: Floats) -> None:
    """Draughtsmen of the tiles' own colour, or a pen."""
    (at, half), drawn = _any_place(rng, image, tiles), image.copy()
    if owners.any() and rng.random() < 0.65:
        body, radius = tuple(np.median(image[owners > 0][::7], axis=0)), half * rng.uniform(0.4, 0.85)
        rings = rng.uniform(0.75, 1.25, rng.integers(1, 8))
        for x, y in [at, *(at + rng.normal(0, 2 * radius, (rng.integers(3), 2)))]:
            for ring, gain in enumerate(rings):
                disc(drawn, x, y, radius * (1 - ring / len(rings)), shade(body, gain))
        _put_down(image, drawn, owners)
    else:
        draw_pen(rng, drawn, at, half)
        _put_down(image, drawn, owners, max(0.3, image.max() / 255))


def lay_dice(rng: Generator, image: Image, owners: Image, tiles: Floats) -> None:
    """Not for the finder: one that meets too many dice begins to pass over tiles with a thin bar."""
    drawn = image.copy()
    draw_dice(rng, drawn, *_a_free_place(rng, image, tiles))
    _put_down(image, drawn, owners, max(0.3, image.max() / 255))


def lay_a_thing(rng: Generator, image: Image, owners: Image, tiles: Floats) -> None:
    """A real one, from a photograph, and often dyed the tiles' own colour."""
    (at, half), drawn = _any_place(rng, image, tiles), image.copy()
    cover = load_photographs().draw_thing(rng, drawn, at, half * log_uniform(rng, 1, 4)) > 0.5
    if owners.any() and cover.any() and rng.random() < 0.6:
        grey = drawn[cover].mean(1, keepdims=True) + 20
        drawn[cover] = np.clip(np.median(image[owners > 0][::7], axis=0) * grey / np.median(grey), 0, 255)
    _put_down(image, drawn, owners)


def lay_two_squares(rng: Generator, image: Image, owners: Image, tiles: Floats) -> None:
    """Of a cloth, with a seam between them. Only their colour tells them from a 0-0."""
    (at, half), drawn = _a_free_place(rng, image, tiles), image.copy()
    axes, colour = frame(rng.uniform(0, np.pi)) * half * rng.uniform(0.8, 1.25), any_colour(rng)
    polygon(drawn, at + UNIT_TILE @ axes, colour)
    polygon(drawn, at + UNIT_TILE * (0.03, rng.uniform(0.8, 1)) @ axes, shade(colour, rng.uniform(0.1, 0.5)))
    _put_down(image, drawn, owners, max(0.3, image.max() / 255))


def lay_a_picture_of_tiles(rng: Generator, image: Image, owners: Image, tiles: Floats) -> None:
    """As on a box, where it is a photograph: as lifelike as any tiles, but in ink, and of another size."""
    (at, half), drawn, size = _a_free_place(rng, image, tiles), image.copy(), image.shape[1::-1]
    shown = np.bincount(owners.ravel(), minlength=len(tiles) + 1)[1:] / half_size(tiles) ** 2
    models = tiles[np.argsort(-shown)[: rng.choice([1, 1, 2, 3])]]
    half *= log_uniform(rng, 0.45, 0.78) if rng.random() < 0.5 else log_uniform(rng, 1.25, 1.9)
    axes, faded, face = frame(rng.uniform(0, 2 * np.pi)) * half, rng.uniform(0.03, 0.3), np.zeros_like(owners)
    polygon(drawn, at + UNIT_TILE * rng.uniform(1.1, 1.7, 2) * (1, 1.2 * len(models)) @ axes, any_colour(rng))
    for x, y in at + rng.uniform(-1, 1, (3, 2)) * (1.2, 0.8 * len(models)) @ axes:
        lettering(rng, drawn, x, y, half * 0.3, any_colour(rng))
    copy = np.zeros_like(image)
    for row, model in enumerate(models):
        printed = at + (UNIT_TILE + (rng.normal(0, 0.15), 1.2 * (row - (len(models) - 1) / 2))) @ axes
        face_of_one = np.zeros_like(owners)
        polygon(face_of_one, printed, (255, 0, 0))
        np.copyto(copy, cv2.warpPerspective(image, homography(model, printed), size), where=face_of_one[..., None] > 0)
        face |= face_of_one
    ink = cv2.addWeighted(copy, (1 - faded) * rng.uniform(0.7, 1), flat(any_colour(rng), *size), faded, 0)
    np.copyto(drawn, ink, where=face[..., None] > 127)
    _put_down(image, drawn, owners)
