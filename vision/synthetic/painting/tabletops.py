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
    one_of,
    polygon,
    scaled,
    shade,
    smooth_noise,
    veiled,
)

SIDE = 512  # pixels of every table top


def plain(rng: Generator) -> Image:
    """A cloth of one colour, with a nap and folds."""
    dark = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.3))
    like_a_tile = hsv(rng.uniform(0.05, 0.17), rng.uniform(0, 0.14), rng.uniform(0.6, 1))
    colour = one_of(rng, [dark, like_a_tile, any_colour(rng)])
    nap = smooth_noise(rng, SIDE, SIDE, log_uniform(rng, 1.5, 5)) * log_uniform(rng, 0.005, 0.25)
    folds = smooth_noise(rng, SIDE, SIDE, log_uniform(rng, 20, 200), log_uniform(rng, 20, 200))
    return scaled(flat(colour, SIDE, SIDE), 1 + nap + folds * log_uniform(rng, 0.01, 0.2))


def wood(rng: Generator) -> Image:
    """Planks, with knots that are about as large as pips."""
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
    """Stone, with veins and specks."""
    field = smooth_noise(rng, SIDE, SIDE, 130) + smooth_noise(rng, SIDE, SIDE, 25) * 0.25
    veins = np.exp(-np.abs(field) * rng.uniform(3, 20)) * rng.uniform(0.3, 0.9)
    top = veiled(plain(rng), any_colour(rng), veins)
    specks = smooth_noise(rng, SIDE, SIDE, log_uniform(rng, 2, 9)) + field * 0.5 - rng.uniform(1, 2.5)
    return veiled(top, any_colour(rng), np.clip(specks * 3, 0, 1))


def weave(rng: Generator) -> Image:
    """Threads, stripes or checks, by their period."""
    period = log_uniform(rng, 3, 90)
    wave = np.sin(np.arange(SIDE, dtype=np.float32) * 2 * np.pi / period)
    hardness = rng.choice([1, 8])
    columns = np.clip(wave * hardness + rng.uniform(-0.5, 0.5), 0, 1)
    rows = columns[:, None]
    if rng.random() < 0.7:
        is_gingham = rng.integers(2) == 1
        pattern = (rows + (columns if is_gingham else np.zeros_like(columns))) / 2
    else:
        pattern = np.abs(rows - columns)
    return veiled(plain(rng), any_colour(rng), pattern * rng.uniform(0.2, 1))


def board(rng: Generator) -> Image:
    """A ruled game board, a tiled top or a cloth with polka dots."""
    top = plain(rng)
    step = int(log_uniform(rng, 10, 70))
    ink = any_colour(rng)
    dot_colour = any_colour(rng)
    dot_radius = step * rng.uniform(0.08, 0.3)
    if rng.random() < 0.65:
        for at in range(0, SIDE, step):
            cv2.line(top, (at, 0), (at, SIDE), ink, 1 + step // 40)
            cv2.line(top, (0, at), (SIDE, at), ink, 1 + step // 40)
    dotted_share = rng.choice([0, 0.25, 1])
    stagger = rng.choice([0, 0.5])  # of every other row, in squares
    squares = SIDE // step + 1
    is_dotted = rng.random((squares, squares)) < dotted_share
    for row, column in np.argwhere(is_dotted).tolist():
        shift = stagger if row % 2 else 0
        disc(top, (column + 0.5 + shift) * step, (row + 0.5) * step, dot_radius, dot_colour)
    return _with_print(rng, top, int(rng.integers(20)))


def chequered(rng: Generator) -> Image:
    """Squares about as large as a tile's half, some with a dot or a sprig."""
    top = plain(rng)
    step = int(log_uniform(rng, 18, 64))
    square_colour = one_of(rng, [any_colour(rng), (235, 238, 240)])
    ink = any_colour(rng)
    seam = int(rng.integers(3))
    has_grout = rng.random() < 0.4  # every square is painted, and not only every other
    dotted_share = rng.choice([0, 0.3, 1])
    squares = SIDE // step + 1
    for row, column in np.ndindex(squares, squares):
        left, upper = column * step, row * step
        if has_grout or (row + column) % 2:
            top_left = (left + 1 + seam, upper + 1 + seam)
            bottom_right = (left + step - 1, upper + step - 1)
            cv2.rectangle(top, top_left, bottom_right, square_colour, -1)
        if rng.random() < dotted_share:
            disc(top, left + step / 2, upper + step / 2, step * 0.12, ink)
    return _crumpled(rng, top) if rng.random() < 0.3 else top


def printed(rng: Generator) -> Image:
    """A newspaper, a magazine or a printed oilcloth."""
    return _with_print(rng, plain(rng), int(log_uniform(rng, 20, 400)))


def floral(rng: Generator) -> Image:
    """Small sprigs all over, and large shaded pictures among them."""
    top = plain(rng)
    size = log_uniform(rng, 1.5, 6)
    palette = [any_colour(rng) for _ in range(4)]
    sprigs = int(rng.uniform(1500, 4000) / size**1.5)
    for sprig in rng.random((sprigs, 2)) * SIDE:
        for colour in palette[: rng.integers(1, 5)]:
            x, y = sprig + rng.normal(0, size * 1.2, 2)
            disc(top, x, y, size * rng.uniform(0.4, 1), colour)
    shapes = printed(rng)
    shading = 1 + smooth_noise(rng, SIDE, SIDE, 4, rng.uniform(4, 20)) * 0.15
    pictures = _crumpled(rng, scaled(shapes, shading))
    is_a_picture = smooth_noise(rng, SIDE, SIDE, 60) > rng.uniform(0, 1)
    np.copyto(top, pictures, where=is_a_picture[..., None])
    return top


def room(rng: Generator) -> Image:
    """Shaded shapes of every size, as the things beyond the table's edge look."""
    shapes = _with_print(rng, marble(rng), 150)
    enlarged = cv2.resize(shapes[:200, :200], (SIDE, SIDE))
    things = _crumpled(rng, enlarged)
    relief = sum(smooth_noise(rng, SIDE, SIDE, size) * rng.uniform(0, 0.2) for size in (3, 10, 40))
    grey = cv2.cvtColor(cv2.cvtColor(things, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    dulled = cv2.addWeighted(things, 0.4, grey, 0.6, 0)
    return scaled(dulled, np.exp(relief))


def _crumpled(rng: Generator, top: Image) -> Image:
    size = log_uniform(rng, 15, 90)
    rows, columns = np.indices((SIDE, SIDE), np.float32)
    across, down = (grid + smooth_noise(rng, SIDE, SIDE, size) * size * 0.15 for grid in (columns, rows))
    return cv2.remap(top, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _with_print(rng: Generator, top: Image, count: int) -> Image:
    """Prints so many discs, ovals, labels, triangles and words on a top, the largest first, and returns it."""
    palette = [any_colour(rng) for _ in range(5)] + [(20, 20, 20), (240, 240, 240)]
    sizes = [log_uniform(rng, 2, 70) for _ in range(count)]
    for size in sorted(sizes, reverse=True):
        colour = one_of(rng, palette)
        kind = rng.random()
        x, y = rng.random(2) * SIDE
        if kind < 0.3:
            is_filled = rng.random() < 0.8
            disc(top, x, y, size / 2, colour, thickness=-1 if is_filled else 2)
        elif kind < 0.5:
            extent = (size * 1.5, size * rng.uniform(0.1, 1))
            cv2.ellipse(top, ((x, y), extent, rng.uniform(0, 180)), colour, -1)
        elif kind < 0.7:
            extent = (size * 1.6, size * rng.uniform(0.05, 1))
            any_angle = size * 50
            polygon(top, cv2.boxPoints(((x, y), extent, rng.choice([0, 90, any_angle]))), colour)
            if size > 20:
                lettering(rng, top, x - size * 0.7, y + size * 0.2, size * 0.4, one_of(rng, palette))
        elif kind < 0.85:
            polygon(top, (x, y) + rng.normal(0, size / 2, (3, 2)), colour)
        else:
            lettering(rng, top, x, y, max(8, size * 0.8), colour)
    return top


# Each painter of tops, with its share of the training scenes.
TABLES: dict[Callable[[Generator], Image], float] = {
    plain: 0.27, wood: 0.14, marble: 0.08, weave: 0.11, board: 0.09, chequered: 0.05, printed: 0.1, floral: 0.09,
    room: 0.07,
}  # fmt: skip


def random_table(rng: Generator) -> Image:
    painters = list(TABLES)
    paint = painters[rng.choice(len(painters), p=list(TABLES.values()))]
    return paint(rng)
