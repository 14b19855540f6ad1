"""Batches and loss for the inspector. Its hard lessons are the spots where the shipped finder sees most."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.augment import recoloured
from models.training.photographs import load_photographs
from models.training.scenes import Scene
from models.training.staging import Staged, staged
from vision.arrays import Floats, Image
from vision.detection.finder import run_finder
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network, load_network, models_folder
from vision.detection.networks.tensors import (
    PLACE_CELLS,
    PLACE_HALF,
    PLACE_SIDE,
    place_to_image,
    place_view,
    straightened,
)
from vision.geometry import UNIT_TILE, half_size, on_tile
from vision.synthetic.painting.noise import log_uniform, polygon

BATCH = 48
_UNKNOWN = 128  # in a mask of unread tiles, between bare table at 0 and a tile at 255
_LEAST_SIGN = 0.08  # the area, in halves, that must show of a tile for it to be asked for
_PHOTOGRAPHS = 0.2  # the share of the pictures that are real, and have no tile
_MISTAKEN_COLOUR = 0.06
_BOTH_ENDS = np.array([(x, y) for x in (-0.87, -0.13, 0.13, 0.87) for y in (-0.14, 0.14)])  # seldom on a pip


@cache
def _finder() -> Network:
    return load_network(models_folder(), "finder", None, 1)


def batch(rng: Generator, scenes: list[Scene]) -> tuple[Floats, Floats]:
    samples: list[tuple[Floats, Floats]] = []
    while len(samples) < BATCH:
        scene = scenes[rng.integers(len(scenes))]
        half = float(half_size(scene.corners).mean()) if len(scene.corners) else 35.0
        zoom = min(1.0, log_uniform(rng, 19, 30) / half)
        picture = _photograph(rng) if rng.random() < _PHOTOGRAPHS else staged(rng, scene, zoom, most_spoiled=4)
        samples += _samples(rng, picture)
    inputs, targets = zip(*samples[:BATCH], strict=True)
    return np.stack(inputs), np.stack(targets)


def mirrored(inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
    return inputs[..., ::-1], targets[..., ::-1]


def _photograph(rng: Generator) -> Staged:
    image, photographs = cv2.resize(load_photographs().table(rng), (256, 256)), load_photographs()
    for at in rng.uniform(0, 256, (rng.integers(4), 2)):
        photographs.draw_thing(rng, image, at, log_uniform(rng, 30, 160))
    nothing = np.zeros(image.shape[:2], np.uint8)
    return Staged(image, nothing, nothing, np.zeros((0, 4, 2)), np.zeros((0, 2)))


def _samples(rng: Generator, picture: Staged) -> Iterator[tuple[Floats, Floats]]:
    image, tiles = recoloured(rng, picture.image), picture.corners
    halves = np.maximum(half_size(tiles), 1)
    shown = np.bincount(picture.owners[picture.wiped == 0], minlength=len(tiles) + 1)[1:] / halves**2
    is_read = rng.random(len(tiles)) < np.interp(shown, (1, 1.8), (0, 0.93))
    unread, finder_pass = _unread(picture, shown, is_read), run_finder(_finder(), image, np.eye(3))
    signs = finder_pass.maps.max(2)
    for outline in tiles:
        finder_pass.paint(signs, on_tile(outline, UNIT_TILE * (1.1, 1.2)), 0)
    spots = [*_drawn(rng, signs, 3) * 4 + 1.5, rng.random(2) * image.shape[1::-1]]
    owners = picture.owners[::2, ::2]
    # The less that shows of a tile, the likelier it is to be the lesson.
    rarity = np.pad(~is_read * (shown > _LEAST_SIGN / 2) / (shown + 0.2) ** 1.5, (1, 0))
    spots += [*_drawn(rng, rarity[owners], min(4, 2 * int(np.count_nonzero(rarity)))) * 2]
    read = tiles[is_read] + rng.normal(0, 0.035, (is_read.sum(), 4, 2)) * halves[is_read, None, None]
    pyramid = Pyramid(image)
    for spot in spots:
        nearest = np.argsort(np.linalg.norm(read.mean(1) - spot, axis=1))[:1]
        half = float(np.clip(halves[is_read][nearest].mean() if len(read) else PLACE_HALF, 10, 50))
        probes = on_tile(read[nearest[0]], _BOTH_ENDS) if len(read) else spot + rng.normal(0, 4, (5, 2))
        if rng.random() < _MISTAKEN_COLOUR:
            probes = spot + rng.normal(0, 4, (5, 2)) + rng.normal(0, half, 2)
        colours = image[*np.clip(probes.astype(int), 0, np.array(image.shape[1::-1]) - 1).T[::-1]]
        body = np.median(colours, axis=0) * np.exp(rng.normal(0, 0.06) + rng.normal(0, 0.015, 3))
        to_image = place_to_image(spot + rng.normal(0, 0.2 * half, 2), half * log_uniform(rng, 0.82, 1.25))
        view = place_view(pyramid, to_image, read, body)
        yield view, _target(unread, to_image, view[-1] >= 0)


def _drawn(rng: Generator, weights: Floats, count: int) -> Floats:
    """Cells, as column and row."""
    totals = np.cumsum(weights, dtype=float)
    cells = np.searchsorted(totals, rng.random(count * bool(totals[-1])) * totals[-1])
    return np.column_stack(np.unravel_index(cells, weights.shape)[::-1])


def _unread(picture: Staged, shown: Floats, is_read: Floats) -> Image:
    """A tile counts wherever it lies, hidden or not, if enough of it shows or light may have wiped it out."""
    unread = np.zeros_like(picture.owners)
    indexes = np.flatnonzero(~is_read & (np.abs(picture.corners).max((1, 2)) < 2000))
    for index in indexes:
        polygon(unread, on_tile(picture.corners[index], UNIT_TILE * (1.08, 1.16)), (_UNKNOWN, 0, 0))
    is_wiped = np.bincount(picture.owners[picture.wiped > 0], minlength=len(shown) + 1)[1:] > 0
    for index in indexes[(is_wiped | (shown > _LEAST_SIGN))[indexes]]:
        polygon(unread, picture.corners[index], (255, 0, 0))
    return unread


def _target(unread: Image, to_image: Floats, is_inside: Floats) -> Floats:
    """The answers, and their weights."""
    shape = (PLACE_CELLS, PLACE_SIDE // PLACE_CELLS) * 2
    cells = (straightened(unread, to_image, (PLACE_SIDE, PLACE_SIDE)) * is_inside).reshape(shape)
    is_tile, is_bare = (cells > 200).mean((1, 3)) > 0.2, cells.max((1, 3)) == 0
    towards_the_middle = np.hanning(PLACE_CELLS + 2)[1:-1]
    return np.array([is_tile, (is_tile | is_bare) * np.outer(towards_the_middle, towards_the_middle)], np.float32)


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    return {"unread": 3 * functional.binary_cross_entropy_with_logits(output[:, 0], target[:, 0], target[:, 1])}
