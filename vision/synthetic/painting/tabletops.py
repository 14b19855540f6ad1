"""Paints table tops, including those whose patterns resemble pips and tiles."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Image
from vision.synthetic.painting.noise import (
    any_colour,
    disc,
    flat,
    hsv,
    lettering,
    log_uniform,
    polygon,
    scaled,
    shade,
    smooth_noise,
    veiled,
)

SIDE = 512


def plain(rng: Generator) -> Image:
    colour = (
        hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.3)),
        hsv(rng.uniform(0.05, 0.17), rng.uniform(0, 0.14), rng.uniform(0.6, 1)),
        any_colour(rng),
    )[rng.integers(3)]
    nap = smooth_noise(rng, SIDE, SIDE, log_uniform(rng, 1.5, 5)) * log_uniform(rng, 0.005, 0.25)
    folds = smooth_noise(rng, SIDE, SIDE, log_uniform(rng, 20, 200), log_uniform(rng, 20, 200))
    return scaled(flat(colour, SIDE, SIDE), 1 + nap + folds * log_uniform(rng, 0.01, 0.2))


def wood(rng: Generator) -> Image:
    colour = hsv(rng.uniform(0.03, 0.12), rng.uniform(0.2, 0.8), rng.uniform(0.25, 0.9))
    fibres = smooth_noise(rng, SIDE, SIDE, 150, rng.uniform(1.5, 5)) * rng.uniform(0.02, 0.14)
    rings = np.sin(smooth_noise(rng, SIDE, SIDE, 300, 70) * rng.uniform(4, 16)) * rng.uniform(0.02, 0.16)
    top = scaled(flat(colour, SIDE, SIDE), 1 + fibres + rings)
    for _ in range(rng.integers(25)):
        x, y = rng.random(2) * SIDE
        disc(top, x, y, log_uniform(rng, 1, 9), shade(colour, rng.uniform(0.2, 0.7)))
    for y in rng.integers(SIDE, size=rng.integers(4)).tolist():
        cv2.line(top, (0, y), (SIDE, y), shade(colour, 0.3), int(rng.integers(1, 4)))
    return top


def marble(rng: Generator) -> Image:
    field = smooth_noise(rng, SIDE, SIDE, 130) + smooth_noise(rng, SIDE, SIDE, 25) * 0.25
    veins = np.exp(-np.abs(field) * rng.uniform(3, 20)) * rng.uniform(0.3, 0.9)
    top = veiled(plain(rng), any_colour(rng), veins)
    specks = smooth_noise(rng, SIDE, SIDE, log_uniform(rng, 2, 9)) + field * 0.5 - rng.uniform(1, 2.5)
    return veiled(top, any_colour(rng), np.clip(specks * 3, 0, 1))


def weave(rng: Generator) -> Image:
    """Threads, stripes or checks, by their period."""
    wave = np.sin(np.arange(SIDE, dtype=np.float32) * 2 * np.pi / log_uniform(rng, 3, 90))
    wave = np.clip(wave * rng.choice([1, 8]) + rng.uniform(-0.5, 0.5), 0, 1)
    pattern = (wave[:, None] + wave * rng.integers(2)) / 2 if rng.random() < 0.7 else np.abs(wave[:, None] - wave)
    return veiled(plain(rng), any_colour(rng), pattern * rng.uniform(0.2, 1))


def board(rng: Generator) -> Image:
    """A ruled game board, a tiled top or a cloth with polka dots."""
    top, step = plain(rng), int(log_uniform(rng, 10, 70))
    ink, dot, radius = any_colour(rng), any_colour(rng), step * rng.uniform(0.08, 0.3)
    if rng.random() < 0.65:
        for at in range(0, SIDE, step):
            cv2.line(top, (at, 0), (at, SIDE), ink, 1 + step // 40)
            cv2.line(top, (0, at), (SIDE, at), ink, 1 + step // 40)
    share, stagger = rng.choice([0, 0.25, 1]), rng.choice([0, 0.5])
    for row, column in np.argwhere(rng.random((SIDE // step + 1,) * 2) < share).tolist():
        disc(top, (column + 0.5 + stagger * (row % 2)) * step, (row + 0.5) * step, radius, dot)
    return _with_print(rng, top, int(rng.integers(20)))


def chequered(rng: Generator) -> Image:
    """Squares about as large as a tile's half, some with a dot or a sprig."""
    top, step = plain(rng), int(log_uniform(rng, 18, 64))
    light, ink = (any_colour(rng), (235, 238, 240))[rng.integers(2)], any_colour(rng)
    seam, has_grout, dotted = int(rng.integers(3)), rng.random() < 0.4, rng.choice([0, 0.3, 1])
    for row, column in np.ndindex(SIDE // step + 1, SIDE // step + 1):
        left, upper = column * step, row * step
        if has_grout or (row + column) % 2:
            cv2.rectangle(top, (left + 1 + seam, upper + 1 + seam), (left + step - 1, upper + step - 1), light, -1)
        if rng.random() < dotted:
            disc(top, left + step / 2, upper + step / 2, step * 0.12, ink)
    return _crumpled(rng, top) if rng.random() < 0.3 else top


def printed(rng: Generator) -> Image:
    return _with_print(rng, plain(rng), int(log_uniform(rng, 20, 400)))


def floral(rng: Generator) -> Image:
    """Small sprigs all over, and large shaded pictures among them."""
    top, size = plain(rng), log_uniform(rng, 1.5, 6)
    palette = [any_colour(rng) for _ in range(4)]
    for sprig in rng.random((int(rng.uniform(1500, 4000) / size**1.5), 2)) * SIDE:
        for colour in palette[: rng.integers(1, 5)]:
            x, y = sprig + rng.normal(0, size * 1.2, 2)
            disc(top, x, y, size * rng.uniform(0.4, 1), colour)
    pictures = scaled(printed(rng), 1 + smooth_noise(rng, SIDE, SIDE, 4, rng.uniform(4, 20)) * 0.15)
    np.copyto(top, _crumpled(rng, pictures), where=smooth_noise(rng, SIDE, SIDE, 60)[..., None] > rng.uniform(0, 1))
    return top


def room(rng: Generator) -> Image:
    """Shaded shapes of every size, as the things beyond the table's edge look."""
    things = _crumpled(rng, cv2.resize(_with_print(rng, marble(rng), 150)[:200, :200], (SIDE, SIDE)))
    relief = sum(smooth_noise(rng, SIDE, SIDE, size) * rng.uniform(0, 0.2) for size in (3, 10, 40))
    grey = cv2.cvtColor(cv2.cvtColor(things, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return scaled(cv2.addWeighted(things, 0.4, grey, 0.6, 0), np.exp(relief))


def _crumpled(rng: Generator, top: Image) -> Image:
    size = log_uniform(rng, 15, 90)
    rows, columns = np.indices((SIDE, SIDE), np.float32)
    across, down = (grid + smooth_noise(rng, SIDE, SIDE, size) * size * 0.15 for grid in (columns, rows))
    return cv2.remap(top, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _with_print(rng: Generator, top: Image, count: int) -> Image:
    palette = [any_colour(rng) for _ in range(5)] + [(20, 20, 20), (240, 240, 240)]
    for size in sorted((log_uniform(rng, 2, 70) for _ in range(count)), reverse=True):
        colour, kind = palette[rng.integers(len(palette))], rng.random()
        x, y = rng.random(2) * SIDE
        if kind < 0.3:
            disc(top, x, y, size / 2, colour, -1 if rng.random() < 0.8 else 2)
        elif kind < 0.5:
            cv2.ellipse(top, ((x, y), (size * 1.5, size * rng.uniform(0.1, 1)), rng.uniform(0, 180)), colour, -1)
        elif kind < 0.7:
            box = cv2.boxPoints(((x, y), (size * 1.6, size * rng.uniform(0.05, 1)), rng.choice([0, 90, size * 50])))
            polygon(top, box, colour)
            if size > 20:
                lettering(rng, top, x - size * 0.7, y + size * 0.2, size * 0.4, palette[rng.integers(len(palette))])
        elif kind < 0.85:
            polygon(top, (x, y) + rng.normal(0, size / 2, (3, 2)), colour)
        else:
            lettering(rng, top, x, y, max(8, size * 0.8), colour)
    return top


TABLES: dict[Callable[[Generator], Image], float] = {
    plain: 0.27, wood: 0.14, marble: 0.08, weave: 0.11, board: 0.09, chequered: 0.05, printed: 0.1, floral: 0.09,
    room: 0.07,
}  # fmt: skip


def random_table(rng: Generator) -> Image:
    return list(TABLES)[rng.choice(len(TABLES), p=list(TABLES.values()))](rng)
