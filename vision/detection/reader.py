"""Straightens each proposed tile, tightens its outline, and reads it from several views."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.finder import Proposal, sigmoid
from vision.detection.pyramid import Pyramid
from vision.detection.runtime import Network
from vision.detection.tensors import (
    CORNER_SHIFTS,
    CROP_HALF,
    CROP_TILE,
    IS_COVERED,
    IS_TILE,
    SHIFT_UNIT,
    VALUES,
    crop_to_image,
    normalised,
    straightened,
)
from vision.geometry import half_size, transformed

# Each view names the corners in another order: as found, turned round, and their two mirror images.
_VIEWS = ((0, 1, 2, 3), (2, 3, 0, 1), (3, 2, 1, 0), (1, 0, 3, 2))
_BATCH = 16
_HOPELESS = 0.01
_SETTLED = 0.998


@dataclass
class Candidate:
    """What the views of one proposal showed."""

    outline: Quad
    heat: float
    standing: float
    values: list[Floats] = field(default_factory=list)  # for each view, 2 x 13 chances
    tile_chances: list[float] = field(default_factory=list)
    covered_chances: list[float] = field(default_factory=list)
    last_shift: float = 0.0  # how far the last view moved the outline, in tile widths
    prior: float = 1.0  # an odds factor, from the rest of the picture
    is_on_a_face: bool = False
    crop: Image = field(default_factory=lambda: np.zeros(0))

    @property
    def _trusted(self) -> slice:
        """The first view is cut from the finder's rough outline, so it stops counting once there are enough others."""
        return slice(1 if len(self.values) > 2 else 0, None)

    @property
    def chances(self) -> Floats:
        views = self.values[self._trusted]
        return np.asarray(sum(views) / len(views))

    @property
    def by_reader(self) -> float:
        views = self.tile_chances[self._trusted]
        return min(max(sum(views) / len(views), 1e-5), 1 - 1e-5)

    @property
    def presence(self) -> float:
        """The chance that this is a face-up tile. The finder's loss keeps its heat low, so that counts for less."""
        odds = self.by_reader / (1 - self.by_reader) * min(2, (2 * self.heat / (1.001 - self.heat)) ** 1.5) * self.prior
        return float(odds / (1 + odds))

    @property
    def has_dark_bar(self) -> bool:
        return _body_if_light(self.crop) is not None

    @property
    def covered(self) -> float:
        views = self.covered_chances[self._trusted]
        return sum(views) / len(views)

    @property
    def is_settled(self) -> bool:
        is_plain = self.presence > _SETTLED and self.covered < 0.1 and self.last_shift < 0.12
        return is_plain and self.chances.max(1).min() > _SETTLED


class Reader:
    def __init__(self, network: Network, temperature: float) -> None:
        self._network = network
        self._temperature = temperature

    def read(self, pyramid: Pyramid, proposals: list[Proposal], views: int = len(_VIEWS)) -> list[Candidate]:
        candidates = [Candidate(proposal.outline, proposal.heat, proposal.standing) for proposal in proposals]
        pending = candidates
        for order in _VIEWS[:views]:
            for start in range(0, len(pending), _BATCH):
                self._view(pyramid, pending[start : start + _BATCH], list(order))
            pending = [one for one in pending if one.by_reader > _HOPELESS and not one.is_settled]
        return [candidate for candidate in candidates if candidate.by_reader > _HOPELESS]

    def _view(self, pyramid: Pyramid, candidates: list[Candidate], order: list[int]) -> None:
        outlines = np.array([candidate.outline for candidate in candidates])[:, order]
        matrices = [crop_to_image(outline) for outline in outlines]
        crops = [_crop(pyramid, matrix, half) for matrix, half in zip(matrices, half_size(outlines), strict=True)]
        shown = crops if order[0] == 0 else map(_without_glare, crops)
        output = self._network(np.stack([normalised(crop) for crop in shown]))
        logits = output[:, : 2 * VALUES].reshape(-1, 2, VALUES) / self._temperature
        chances = np.exp(logits - logits.max(-1, keepdims=True))
        chances /= chances.sum(-1, keepdims=True)
        shifts = output[:, CORNER_SHIFTS].reshape(-1, 4, 2) * SHIFT_UNIT
        tile, covered = sigmoid(output[:, [IS_TILE, IS_COVERED]]).T.tolist()
        for index, candidate in enumerate(candidates):
            candidate.values.append(chances[index] if order[0] in (0, 3) else chances[index, ::-1])
            candidate.tile_chances.append(tile[index])
            candidate.covered_chances.append(covered[index])
            candidate.crop = crops[index]
            candidate.last_shift = float(np.abs(shifts[index]).max()) / CROP_HALF
            tightened = transformed(CROP_TILE + shifts[index], matrices[index])[order]
            if cv2.isContourConvex(tightened.astype(np.float32)):
                candidate.outline = tightened


def _body_if_light(crop: Image) -> Floats | None:
    """The colour of a tile that is much lighter than its bar."""
    face = crop[15:-15:2, 19:-19:2].reshape(-1, 3)
    order = np.argsort(face.sum(1), kind="stable")
    body = face[order[len(order) * 11 // 20 : len(order) * 13 // 20]].mean(0)
    bar = crop[20:-20, 50:-50].mean((0, 2)).min()
    return (
        np.asarray(body) if bar < 0.72 * body.mean() and np.ptp(body) < 0.5 * body.max() and body.mean() > 70 else None
    )


def _without_glare(crop: Image) -> Image:
    """On a light tile with dark marks, whatever is brighter than the tile itself is a reflection."""
    body = _body_if_light(crop)
    return crop if body is None else np.minimum(crop, np.minimum(255, body * 1.04).astype(np.uint8))


def _crop(pyramid: Pyramid, to_picture: Floats, half: float) -> Image:
    image, factor = pyramid.level(half / (0.8 * CROP_HALF))
    shift = (1 / factor - 1) / 2
    return straightened(image, np.array([[1 / factor, 0, shift], [0, 1 / factor, shift], [0, 0, 1]]) @ to_picture)
