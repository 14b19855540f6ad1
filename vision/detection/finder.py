"""Proposes tile outlines: a quick look to learn the tiles' size, then one at the size that suits the network."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.pyramid import Pyramid
from vision.detection.runtime import Network
from vision.detection.tensors import (
    FACE,
    FINDER_MULTIPLE,
    FINDER_STRIDE,
    HEAT,
    HIDDEN,
    SHAPE,
    STANDING,
    decode_outlines,
    normalised,
)
from vision.geometry import half_size, transformed

# The geometric mean of width and height. Together the scouts cover halves of 2% to 80% of it.
_FINE_SCOUT, _MIDDLE_SCOUT, _COARSE_SCOUT = 400, 150, 60
_CLOSE_UP = 0.1  # a half's share of that mean
_PLAIN_HEAT = 0.7
_LAST_RESORT_SIDE = 800
_BEST_HALF = 22.0
_MOST_PIXELS = 900 * 700
_LEAST_HEAT = 0.1
_SCALE_HEAT = 0.25
_SAME_SIZE = 0.16  # as a logarithm
_MOST_PROPOSALS = 260


@dataclass(frozen=True)
class Proposal:
    outline: Quad
    heat: float
    standing: float


@dataclass(frozen=True)
class Look:
    """One pass of the finder over a part of the picture."""

    proposals: list[Proposal]
    face: Floats  # for each cell, the chance that a tile's face shows there
    cell_to_picture: Floats
    hidden: Floats  # for each cell, the chance that a tile lies there which is covered, cut off or wiped out


class Finder:
    def __init__(self, network: Network, least_heat: float = _LEAST_HEAT) -> None:
        self._least_heat = least_heat
        self._network = network
        self._last_frame: tuple[int, int, float] | None = None  # its width, height and half

    def find_in_frame(self, pyramid: Pyramid, is_thorough: bool) -> tuple[Look, float | None]:
        """From one frame to the next the tiles mostly keep their size, and then the scouts are spared."""
        size, look, half = (pyramid.width, pyramid.height), None, None
        if self._last_frame and self._last_frame[:2] == size:
            look = self.look_at(pyramid, expected := self._last_frame[2])
            half = _typical_half(look.proposals)
            look = look if half and abs(math.log(half / expected)) < _SAME_SIZE and _plain(look) else None
        if look is None:
            look, half = self.find(pyramid, is_thorough)
        is_cheap = half and pyramid.width * pyramid.height * (_BEST_HALF / half) ** 2 < 2 * _FINE_SCOUT**2
        self._last_frame = (*size, half) if half and is_cheap and _plain(look) else None
        return look, half

    def find(self, pyramid: Pyramid, is_thorough: bool = True) -> tuple[Look, float | None]:
        """The proposals, and the typical side of a half in the picture's pixels if there seem to be tiles."""
        whole = (0.0, 0.0, float(pyramid.width), float(pyramid.height))
        # A strip of a picture is sized by its long side, or it would come out enormous.
        side = max(math.sqrt(pyramid.width * pyramid.height), max(whole) / 2.5)
        scouts = [self._look(pyramid, whole, _MIDDLE_SCOUT / side)]
        if not _is_close_up(scouts[0], side):
            scouts = [self._look(pyramid, whole, wanted / side) for wanted in (_FINE_SCOUT, _COARSE_SCOUT)] + scouts
        half = _typical_half([proposal for scout in scouts for proposal in scout.proposals])
        if half is None and is_thorough and side > _FINE_SCOUT:
            scouts[0] = self._look(pyramid, whole, min(1.5, _LAST_RESORT_SIDE / side))
            half = _typical_half(scouts[0].proposals)
        if half is None:
            return scouts[0], None
        zoom = _BEST_HALF / half
        box = whole if side * zoom < _FINE_SCOUT else _busy_box(scouts[0], half, whole)
        zoom = min(zoom, math.sqrt(_MOST_PIXELS / ((box[2] - box[0]) * (box[3] - box[1]))))
        close = self._look(pyramid, box, zoom)
        # A tile much nearer or farther than the rest shows only at another size.
        strong = [proposal for scout in scouts for proposal in scout.proposals if proposal.heat > 0.5]
        strays = not_among(strong, close.proposals)
        return replace(close, proposals=close.proposals + strays), half

    def look_at(self, pyramid: Pyramid, half: float) -> Look:
        """One pass over the whole picture, for a caller who already knows the tiles' size."""
        zoom = min(_BEST_HALF / half, math.sqrt(_MOST_PIXELS / (pyramid.width * pyramid.height)))
        return self._look(pyramid, (0, 0, pyramid.width, pyramid.height), zoom)

    def look_mirrored(self, pyramid: Pyramid, box: tuple[float, float, float, float], half: float) -> Look:
        """Left for right, which gives a second opinion and keeps standing tiles upright."""
        zoom = min(_BEST_HALF / half, math.sqrt(_MOST_PIXELS / 4 / ((box[2] - box[0]) * (box[3] - box[1]))))
        image, to_picture = pyramid.region(box, zoom)
        look = self._search(image[:, ::-1], to_picture @ [[-1, 0, image.shape[1] - 1], [0, 1, 0], [0, 0, 1]])
        return replace(look, proposals=[replace(one, outline=one.outline[::-1]) for one in look.proposals])

    def _look(self, pyramid: Pyramid, box: tuple[float, float, float, float], zoom: float) -> Look:
        return self._search(*pyramid.region(box, zoom))

    def _search(self, image: Image, to_picture: Floats) -> Look:
        height, width = image.shape[:2]
        padded = np.zeros((1, 3, height + -height % FINDER_MULTIPLE, width + -width % FINDER_MULTIPLE), np.float32)
        padded[0, :, :height, :width] = normalised(image)
        maps = self._network(padded)[0, :, : -(-height // FINDER_STRIDE), : -(-width // FINDER_STRIDE)]
        heat = sigmoid(maps[HEAT])
        rows, columns = np.nonzero((heat > self._least_heat) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
        strongest = np.argsort(-heat[rows, columns], kind="stable")[:_MOST_PROPOSALS]
        rows, columns = rows[strongest], columns[strongest]
        outlines = decode_outlines(np.stack([columns, rows], 1), maps[SHAPE][:, rows, columns].T)
        proposals = [
            Proposal(outline, float(peak), float(standing))
            for outline, peak, standing in zip(
                transformed(outlines, to_picture),
                heat[rows, columns],
                sigmoid(maps[STANDING, rows, columns]),
                strict=True,
            )
        ]
        middle = (FINDER_STRIDE - 1) / 2
        cell_to_input = np.array([[FINDER_STRIDE, 0, middle], [0, FINDER_STRIDE, middle], [0, 0, 1]])
        return Look(proposals, sigmoid(maps[FACE]), to_picture @ cell_to_input, sigmoid(maps[HIDDEN]))


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


def _plain(look: Look) -> list[Proposal]:
    return [proposal for proposal in look.proposals if proposal.heat > _PLAIN_HEAT]


def _is_close_up(scout: Look, side: float) -> bool:
    """Several plain tiles, all large. One alone could be held up before a table, or be the picture on a lid."""
    sizes = [float(half_size(proposal.outline)) for proposal in _plain(scout)]
    return len(sizes) > 1 and min(sizes) > _CLOSE_UP * side


def _typical_half(proposals: list[Proposal]) -> float | None:
    strong = [proposal for proposal in proposals if proposal.heat > _SCALE_HEAT]
    if not strong:
        return None
    sizes = np.log(half_size(np.array([proposal.outline for proposal in strong])))
    # A steep weight, so that one clear tile outvotes a cloth full of faint likenesses.
    votes = (np.abs(sizes[:, None] - sizes) < 0.45) * np.array([proposal.heat for proposal in strong]) ** 4
    return float(np.exp(np.average(sizes, weights=votes[votes.sum(1).argmax()])))


def _busy_box(scout: Look, half: float, whole: tuple[float, ...]) -> tuple[float, float, float, float]:
    cells = np.argwhere(scout.face > 0.2)[:, ::-1]
    marks = np.vstack([transformed(cells, scout.cell_to_picture), *(found.outline for found in scout.proposals)])
    if not len(marks):
        return (0, 0, whole[2], whole[3])
    left, top = np.maximum(marks.min(0) - 2 * half, 0).tolist()
    right, bottom = np.minimum(marks.max(0) + 2 * half, whole[2:]).tolist()
    return (left, top, right, bottom)


def not_among(proposals: list[Proposal], others: list[Proposal]) -> list[Proposal]:
    if not proposals or not others:
        return proposals
    outlines, known = (np.array([proposal.outline for proposal in group]) for group in (proposals, others))
    is_new = np.linalg.norm(outlines.mean(1)[:, None] - known.mean(1), axis=-1).min(1) >= 0.4 * half_size(outlines)
    return [proposal for proposal, keep in zip(proposals, is_new, strict=True) if keep]
