"""A place that may be a tile, with what the networks have said of it."""

import statistics
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.glare import wiped_halves
from vision.detection.tensors import FOREIGN
from vision.geometry import UNIT_TILE, half_size, on_tile, widest

FAINTEST = 0.01  # the presence below which a candidate is never chosen
_ILLEGIBLE = 0.7
_WITH_MARGIN = UNIT_TILE * (1.14, 1.3)


@dataclass(eq=False)
class Candidate:
    """The reader makes it and the counter adds `counted`. After that only its weights and its posture change."""

    outline: Quad
    crop: Image  # straightened, with the first half on the left
    heat: float
    standing: float
    by_reader: float  # the chance that it is a tile, from its crop alone
    covered: float
    wiped: Floats  # for each half, the chance that glare or a shadow could hide a pip on it
    counted: Floats = field(init=False)  # the counter's chances, by half
    prior: float = 1.0  # an odds factor, from the rest of the picture
    is_on_a_face: bool = False

    @property
    def presence(self) -> float:
        return presence(self.by_reader, self.heat, self.prior)

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(self.outline.sum(0) / 4)

    @cached_property
    def half(self) -> float:
        return float(half_size(self.outline))

    @cached_property
    def width(self) -> float:
        """A half's side where it is least foreshortened, which is the same for a tile that stands."""
        return float(widest(self.outline))

    @cached_property
    def with_margin(self) -> Quad:
        """Its outline, grown to take in its bevel."""
        return on_tile(self.outline, _WITH_MARGIN)

    @property
    def chances(self) -> Floats:
        """Of each value, on each half. They fall short of 1 by the chance of a face of no known set."""
        return self.counted[:, :FOREIGN]

    @cached_property
    def legibility(self) -> float:
        """The chance of the likeliest value, on the worse half."""
        return float(self.chances.max(1).min())

    @property
    def is_illegible(self) -> bool:
        return self.legibility < _ILLEGIBLE

    @cached_property
    def has_marks(self) -> bool:
        return bool(self.chances.argmax(1).any())

    @property
    def foreign(self) -> float:
        return float(self.counted[:, FOREIGN].max())

    @cached_property
    def body(self) -> Floats:
        """The median colour of its face."""
        pixels = np.sort(self.crop[16:-16:2, 20:-20:2].reshape(-1, 3), axis=0, kind="stable")
        return np.asarray(pixels[len(pixels) // 2], float)

    @cached_property
    def has_dark_bar(self) -> bool:
        face = self.crop[15:-15:2, 19:-19:2].reshape(-1, 3)
        order = np.argsort(face.sum(1), kind="stable")
        body = face[order[len(order) * 11 // 20 : len(order) * 13 // 20]].mean(0)
        bar = self.crop[20:-20, 50:-50].mean((0, 2)).min()
        return bool(bar < 0.72 * body.mean() and np.ptp(body) < 0.5 * body.max() and body.mean() > 70)

    @cached_property
    def glared(self) -> Floats:
        """For each half, whether light may hide a pip on it."""
        return wiped_halves(self.crop, self.wiped)


def usual_half(candidates: list[Candidate]) -> float:
    return statistics.median(one.half for one in candidates)


def presence(by_reader: float, heat: float, prior: float = 1.0) -> float:
    """The chance of a face-up tile. The finder's loss keeps its heat low, so that counts for less."""
    odds = by_reader / (1 - by_reader) * min(2, (2 * heat / (1.001 - heat)) ** 1.5) * prior
    return float(odds / (1 + odds))
