"""A photo, and what can be wrong with one. Nothing here needs NumPy, OpenCV or Pillow."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.arrays import Image

MOST_PIXELS = 250_000_000  # more than any phone takes
FIRST_LOOK = 900  # pixels on the long side
FIRST_LOOK_AT_A_TABLE = 1400  # its tiles are small, and a second decoding would cost more
LARGEST_LOOK = 4200  # a photo of 12 megapixels is kept whole
BEHIND_TRANSPARENCY = "#606060"  # both white and black tiles show against grey


class PhotoTrouble(StrEnum):
    """Why a file cannot be read as a picture."""

    MISSING = "missing"
    FORBIDDEN = "forbidden"
    EMPTY = "empty"
    NOT_A_PICTURE = "not-a-picture"
    DAMAGED = "damaged"
    TOO_LARGE = "too-large"
    HEIC = "heic"


class PhotoError(ValueError):
    """A file that cannot be read as a picture; `kind` names the cause."""

    def __init__(self, kind: PhotoTrouble, message: str) -> None:
        super().__init__(message)
        self.kind = kind


@dataclass(frozen=True)
class LoadedPhoto:
    """A picture's pixels, and the size that it has in its file."""

    image: "Image"  # upright, and perhaps reduced
    size: tuple[int, int]  # of the full-size, upright picture

    @classmethod
    def from_image(cls, image: "Image") -> "LoadedPhoto":
        """The photo of a BGR array, at its full size. Raises ValueError for any other array."""
        has_three_channels = image.ndim == 3 and image.shape[2] == 3
        if image.dtype != "uint8" or not has_three_channels or not image.size:
            raise ValueError(f"expected a BGR array of uint8, height x width x 3; got {image.dtype} {image.shape}")
        height, width, _channels = image.shape
        return cls(image, (width, height))

    @property
    def reduction(self) -> float:
        """How many times larger the full-size picture is, along a side."""
        return float(max(self.size) / max(self.image.shape[:2]))


class DecodedPhoto(ABC):
    """A file that the platform has decoded and turned upright by itself, as a browser does."""

    size: tuple[int, int]

    @abstractmethod
    def reduced(self, long_side: int) -> LoadedPhoto:
        """The photo, with at least `long_side` pixels on its long side if it has that many. Raises PhotoError."""


PhotoFile = str | os.PathLike[str] | bytes | DecodedPhoto  # bytes are the file's content
