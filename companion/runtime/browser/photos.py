"""A photo or a frame that the browser has decoded: see worker/decoding.js."""

import math
from typing import Any

from vision.capture.photo import BEHIND_TRANSPARENCY, LARGEST_LOOK, DecodedPhoto, LoadedPhoto, PhotoError, PhotoTrouble

_JPEG_FACTORS = (8, 4, 2)  # by which a JPEG can be reduced as it is decoded
_CAUSES = {
    PhotoTrouble.EMPTY: "the file is empty",
    PhotoTrouble.FORBIDDEN: "there is no permission to read this file",
    PhotoTrouble.NOT_A_PICTURE: "this is not a picture (JPEG, PNG, WebP, BMP or HEIC)",
    PhotoTrouble.DAMAGED: "the picture is damaged or incomplete",
    PhotoTrouble.TOO_LARGE: "the picture is too large for the memory at hand",
    PhotoTrouble.HEIC: "this browser cannot read HEIC pictures; send it as JPEG",
}


class BrowserPhoto(DecodedPhoto):
    """A picture that the browser holds. One that could not be decoded raises when it is loaded, as a file does."""

    def __init__(self, decoded: Any) -> None:
        self._decoded = decoded
        self.size = (decoded.width, decoded.height)

    def __del__(self) -> None:
        self._decoded.close()

    def reduced(self, long_side: int) -> LoadedPhoto:
        import numpy as np  # the site fetches it only after the score can be kept

        if self._decoded.trouble:
            trouble = PhotoTrouble(self._decoded.trouble)
            raise PhotoError(trouble, _CAUSES[trouble])
        factor = self._factor(long_side)
        width, height = self.size
        image = np.empty((math.ceil(height / factor), math.ceil(width / factor), 3), np.uint8)
        address, _is_read_only = image.__array_interface__["data"]
        self._decoded.copyTo(address, factor, BEHIND_TRANSPARENCY)
        return LoadedPhoto(image, self.size)

    def _factor(self, long_side: int) -> int:
        """By how much it is reduced: just as under Pillow, so that the networks are shown the same picture."""
        full_side = max(self.size)
        jpeg_factor = 1
        if self._decoded.isJpeg:
            jpeg_factor = next((factor for factor in _JPEG_FACTORS if full_side >= factor * long_side), 1)
        return jpeg_factor * math.ceil(full_side / jpeg_factor / LARGEST_LOOK)
