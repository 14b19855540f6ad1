"""One settled look at the table."""

from dataclasses import dataclass

from vision.arrays import Image
from vision.reading import Reading
from vision.tracking.steadying import Thumbnail

_SNAPSHOT_SIDE = 320


@dataclass(frozen=True, eq=False)
class Sight:
    reading: Reading
    snapshot: Thumbnail
    time: float | None = None  # None for a photo, which gets no second look
    is_restless: bool = False  # much of the picture was in motion

    @classmethod
    def of(cls, reading: Reading, image: Image, time: float | None = None, is_restless: bool = False) -> "Sight":
        """`image` may be a reduced copy of the picture that was read."""
        return cls(reading, Thumbnail(image, _SNAPSHOT_SIDE, reading.size[0]), time, is_restless)
