"""What stage two hands on: the places that may be tiles, with what the networks say of them."""

from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks import tensors
from vision.reading import LIKELY_STANDING
from vision.table.viewpoint import Viewpoint

PROVEN = 0.9  # the chance of being a tile, or of a half's value, that needs no support from other tiles


@dataclass(frozen=True)
class Candidates:
    """Each array has one row for each candidate."""

    outlines: Floats  # 4 corners x 2, in the picture's pixels
    crops: Image  # straightened, with the first half on the left
    heat: Floats  # from the finder
    standing: Floats  # the chance that it stands on its edge
    answers: Floats  # the reader's chances: WIPED, IS_TILE and IS_COVERED
    counted: Floats  # 2 halves x the counter's chance of each value, and of a face of no known set
    viewpoint: Viewpoint | None = None  # only for a picture that is taken at a slant

    @property
    def tile_chance(self) -> Floats:
        return self.answers[:, tensors.IS_TILE]

    @property
    def covered_chance(self) -> Floats:
        return self.answers[:, tensors.IS_COVERED]

    @property
    def wiped_chance(self) -> Floats:
        """By half, the chance that glare or a shadow could hide a pip on it."""
        return self.answers[:, tensors.WIPED]

    @property
    def foreign_chance(self) -> Floats:
        """The chance of a face of no known set, on the half where that is likelier."""
        return np.asarray(self.counted[..., tensors.FOREIGN].max(1))

    @property
    def is_flat(self) -> Floats:
        return self.standing < LIKELY_STANDING

    @property
    def is_clear(self) -> Floats:
        """Whether each is plainly a tile, with both halves plainly counted."""
        return np.asarray((self.tile_chance > PROVEN) & (legibility(self.counted) > PROVEN))

    def joined(self, other: "Candidates") -> "Candidates":
        """These candidates, and then the other's."""
        return replace(
            self,
            outlines=np.concatenate([self.outlines, other.outlines]),
            crops=np.concatenate([self.crops, other.crops]),
            heat=np.concatenate([self.heat, other.heat]),
            standing=np.concatenate([self.standing, other.standing]),
            answers=np.concatenate([self.answers, other.answers]),
            counted=np.concatenate([self.counted, other.counted]),
        )


def legibility(counted: Floats) -> Floats:
    """For each candidate, the chance of the likeliest value on its less legible half."""
    return np.asarray(counted[..., : tensors.FOREIGN].max(2).min(1))
