"""Straightens each proposed tile, tightens its outline, and judges it from several views."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.candidate import Candidate, presence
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
class _Views:
    """What the views of one proposal have shown so far."""

    proposal: Proposal
    outline: Quad
    answers: list[Floats] = field(default_factory=list)  # the chances that the network gave, by view
    last_shift: float = 0.0  # how far the last view moved the outline, in tile widths
    crop: Image = field(init=False)

    def chances(self) -> tuple[float, float, Floats]:
        """That it is a tile, that it is covered, and that each half is wiped out."""
        # The first view is cut from the finder's rough outline, so it stops counting once there are enough others.
        trusted = self.answers[1 if len(self.answers) > 2 else 0 :]
        mean = np.asarray(sum(trusted)) / len(trusted)
        return min(max(float(mean[IS_TILE]), 1e-5), 1 - 1e-5), float(mean[IS_COVERED]), mean[WIPED]

    @property
    def is_open(self) -> bool:
        """Whether another view could change the verdict."""
        tile, covered, wiped = self.chances()
        is_plain = covered < 0.05 and max(wiped) < 0.01 and self.last_shift < 0.12
        return tile > _HOPELESS and not (is_plain and presence(tile, self.proposal.heat) > _SETTLED)

    def candidate(self) -> Candidate:
        return Candidate(self.outline, self.crop, self.proposal.heat, self.proposal.standing, *self.chances())


class Reader:
    def __init__(self, network: Network) -> None:
        self._network = network

    def read(self, pyramid: Pyramid, proposals: list[Proposal], views: int = len(_VIEWS)) -> list[Candidate]:
        pending = everything = [_Views(proposal, proposal.outline) for proposal in proposals]
        for order in _VIEWS[:views]:
            for start in range(0, len(pending), _BATCH):
                self._view(pyramid, pending[start : start + _BATCH], list(order))
            pending = [one for one in pending if one.is_open]
        return [candidate for one in everything if (candidate := one.candidate()).by_reader > _HOPELESS]

    def _view(self, pyramid: Pyramid, batch: list[_Views], order: list[int]) -> None:
        outlines = np.array([one.outline for one in batch])[:, order]
        matrices = [crop_to_image(outline) for outline in outlines]
        reductions = (half_size(outlines) / (0.8 * CROP_HALF)).tolist()
        crops = [straightened(*pyramid.seen_through(*view)) for view in zip(matrices, reductions, strict=True)]
        output = self._network(np.stack([normalised(crop) for crop in crops]))
        way = 1 if order[0] in (0, 3) else -1
        answers = sigmoid(output[:, : CORNER_SHIFTS.start])
        answers[:, WIPED] = answers[:, WIPED][:, ::way]
        shifts = output[:, CORNER_SHIFTS].reshape(-1, 4, 2) * SHIFT_UNIT
        moves = (np.abs(shifts).max((1, 2)) / CROP_HALF).tolist()
        for index, one in enumerate(batch):
            one.answers.append(answers[index])
            one.crop, one.last_shift = crops[index][:, ::way], moves[index]
            tightened = transformed(CROP_TILE + shifts[index], matrices[index])[order]
            if cv2.isContourConvex(tightened.astype(np.float32)):
                one.outline = tightened
