"""Straightens each proposed tile, tightens its outline, and judges it from several views."""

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
    FOREIGN,
    IS_COVERED,
    IS_TILE,
    SHIFT_UNIT,
    WIPED,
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
    wiped_chances: list[Floats] = field(default_factory=list)
    tile_chances: list[float] = field(default_factory=list)
    covered_chances: list[float] = field(default_factory=list)
    last_shift: float = 0.0  # how far the last view moved the outline, in tile widths
    counted: Floats = field(default_factory=lambda: np.zeros((2, FOREIGN + 1)))  # the counter's chances, by half
    prior: float = 1.0  # an odds factor, from the rest of the picture
    is_on_a_face: bool = False
    crop: Image = field(default_factory=lambda: np.zeros(0))  # of the last view, with the first half on the left

    @property
    def _trusted(self) -> slice:
        """The first view is cut from the finder's rough outline, so it stops counting once there are enough others."""
        return slice(1 if len(self.tile_chances) > 2 else 0, None)

    @property
    def chances(self) -> Floats:
        """Of each value, on each half. They fall short of 1 by the chance of a face of no known set."""
        return self.counted[:, :FOREIGN]

    @property
    def legibility(self) -> float:
        """The chance of the likeliest value, on the worse half."""
        return float(self.chances.max(1).min())

    @property
    def has_marks(self) -> bool:
        return bool(self.chances.argmax(1).any())

    @property
    def foreign(self) -> float:
        return float(self.counted[:, FOREIGN].max())

    @property
    def wiped(self) -> Floats:
        """For each half, the chance that glare or a shadow could hide a pip on it."""
        views = self.wiped_chances[self._trusted]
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
        face = self.crop[15:-15:2, 19:-19:2].reshape(-1, 3)
        order = np.argsort(face.sum(1), kind="stable")
        body = face[order[len(order) * 11 // 20 : len(order) * 13 // 20]].mean(0)
        bar = self.crop[20:-20, 50:-50].mean((0, 2)).min()
        return bool(bar < 0.72 * body.mean() and np.ptp(body) < 0.5 * body.max() and body.mean() > 70)

    @property
    def covered(self) -> float:
        views = self.covered_chances[self._trusted]
        return sum(views) / len(views)

    @property
    def is_settled(self) -> bool:
        return self.presence > _SETTLED and self.covered < 0.05 and self.wiped.max() < 0.01 and self.last_shift < 0.12


class Reader:
    def __init__(self, network: Network) -> None:
        self._network = network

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
        reductions = half_size(outlines) / (0.8 * CROP_HALF)
        crops = [straightened(*pyramid.seen_through(*view)) for view in zip(matrices, reductions, strict=True)]
        output = self._network(np.stack([normalised(crop) for crop in crops]))
        way = 1 if order[0] in (0, 3) else -1
        wiped = sigmoid(output[:, WIPED])[:, ::way]
        shifts = output[:, CORNER_SHIFTS].reshape(-1, 4, 2) * SHIFT_UNIT
        tile, covered = sigmoid(output[:, [IS_TILE, IS_COVERED]]).T.tolist()
        for index, candidate in enumerate(candidates):
            candidate.wiped_chances.append(wiped[index])
            candidate.tile_chances.append(tile[index])
            candidate.covered_chances.append(covered[index])
            candidate.crop = crops[index][:, ::way]
            candidate.last_shift = float(np.abs(shifts[index]).max()) / CROP_HALF
            tightened = transformed(CROP_TILE + shifts[index], matrices[index])[order]
            if cv2.isContourConvex(tightened.astype(np.float32)):
                candidate.outline = tightened
