"""One look at the table."""

from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Floats, Image
from vision.reading import Reading
from vision.tracking.arms import Reach
from vision.tracking.frames.steadying import Thumbnail

_SNAPSHOT_SIDE = 320  # pixels
AS_A_PHOTO = 2.0  # the most that any number of frames can weigh: those a moment apart share their mistakes


@dataclass(frozen=True, eq=False)
class Sight:
    """The reading of a frame or a photo, with a small copy of its picture and what is known of its worth."""

    reading: Reading
    snapshot: Thumbnail
    time: float | None = None  # None for a photo, which gets no second look
    weight: float = AS_A_PHOTO  # as evidence: 1 for a frame that is sharp and calm, 0 for a blur
    is_restless: bool = False  # much of the picture was in motion
    follows_motion: bool = False  # it is the first since something moved at the line
    to_picture: Floats = field(default_factory=lambda: np.eye(3))  # from the steadied scene
    reaches: tuple[Reach, ...] = ()  # the arms of the last half minute

    @classmethod
    def of(cls, reading: Reading, image: Image, time: float | None = None) -> "Sight":
        """A sight with the weight of a photo. `image` may be a reduced copy of the picture that was read."""
        return cls(reading, Thumbnail(image, _SNAPSHOT_SIDE, reading.size[0]), time)
