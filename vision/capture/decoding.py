"""Decodes a picture file with Pillow, and names the cause when it cannot."""

import io
import math
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import UnidentifiedImageError

from vision.arrays import Image
from vision.capture import heic
from vision.capture.photo import BEHIND_TRANSPARENCY, LARGEST_LOOK, MOST_PIXELS, Photo, PhotoError, PhotoTrouble

_File = str | os.PathLike[str] | bytes
_MOST_DECODER_BYTES = 820_000_000  # with the program itself, under 1 GB
_COPIES = {"WEBP": 4.5, "AVIF": 4, "HEIF": 3.5, "TIFF": 2}  # of the whole picture, that its decoder holds at once
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
_ORIENTATION_TAG = 0x0112
_STRIP_PIXELS = 200_000
_size_limit_lock = threading.Lock()


def decode(path: _File, long_side: int) -> Photo:
    with _opened(path) as picture:
        return _decode(picture, long_side)


def count_pixels(path: _File) -> int:
    with _opened(path, is_header_enough=True) as picture:
        return picture.width * picture.height


@contextmanager
def _opened(path: _File, *, is_header_enough: bool = False) -> Iterator[Pillow.Image]:
    try:
        # Pillow warns of damaged metadata, which does not concern the pixels.
        with warnings.catch_warnings(action="ignore"), _file(path) as file, _open(file, is_header_enough) as picture:
            _refuse_if_huge(picture)
            yield picture
    except PhotoError:
        raise
    except FileNotFoundError:
        raise PhotoError(PhotoTrouble.MISSING, "there is no such file") from None
    except PermissionError:
        raise PhotoError(PhotoTrouble.FORBIDDEN, "there is no permission to read this file") from None
    except UnidentifiedImageError:
        raise PhotoError(PhotoTrouble.NOT_A_PICTURE, "this is not a picture (JPEG, PNG, WebP, BMP or HEIC)") from None
    except (MemoryError, Pillow.DecompressionBombError):
        raise PhotoError(PhotoTrouble.TOO_LARGE, "the picture is too large for the memory at hand") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        cause = " ".join(str(error).split())
        raise PhotoError(PhotoTrouble.DAMAGED, f"the picture is damaged or incomplete ({cause})") from error


def _file(source: _File) -> BinaryIO:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    path = Path(source)
    if path.exists() and not path.is_file():
        what = "a folder, not a picture" if path.is_dir() else "not a file"
        raise PhotoError(PhotoTrouble.NOT_A_PICTURE, f"this is {what}")
    return path.open("rb")


def _open(file: BinaryIO, is_header_enough: bool) -> Pillow.Image:
    head = file.read(64)
    if not head:
        raise PhotoError(PhotoTrouble.EMPTY, "the file is empty")
    if heic.is_heic(head):
        return _open_heic(head + file.read(), is_header_enough)
    Pillow.preinit()
    if not head.startswith((b"\xff\xd8", b"\x89PNG")):
        Pillow.init()
    # Pillow's own limit is lower than ours, and is a global that belongs to the host program.
    with _size_limit_lock:
        limit, Pillow.MAX_IMAGE_PIXELS = Pillow.MAX_IMAGE_PIXELS, None
        try:
            return Pillow.open(file, formats=[name for name in _FORMATS if name in Pillow.OPEN])
        finally:
            Pillow.MAX_IMAGE_PIXELS = limit


def _open_heic(data: bytes, is_header_enough: bool) -> Pillow.Image:
    if not heic.has_decoder():  # as on Android
        advice = "send it as JPEG, or switch off “High efficiency” in the camera app"
        raise PhotoError(PhotoTrouble.HEIC, f"HEIC pictures cannot be read here; {advice}")
    most_pixels = _MOST_DECODER_BYTES // (4 * _COPIES["HEIF"])
    picture = heic.decode_apart(data, 0 if is_header_enough else int(most_pixels))
    picture.format = "HEIF"
    return picture


def _refuse_if_huge(picture: Pillow.Image) -> None:
    pixels = picture.width * picture.height
    if pixels > MOST_PIXELS:
        raise PhotoError(PhotoTrouble.TOO_LARGE, f"the picture has {pixels / 1e6:.0f} megapixels; the limit is 250")
    if pixels * _decoder_bytes_per_pixel(picture) > _MOST_DECODER_BYTES:
        raise PhotoError(
            PhotoTrouble.TOO_LARGE, "the picture would need over 1 GB of memory; save it smaller, or as a plain JPEG"
        )


def _decoder_bytes_per_pixel(picture: Pillow.Image) -> float:
    if picture.format in ("JPEG", "MPO"):
        if not picture.info.get("progressive"):
            return 0
        # A progressive file keeps two bytes for every sample until its last scan.
        samples = [across * down for _, across, down, _ in getattr(picture, "layer", [])] or [1]
        return float(2 * sum(samples) / max(samples) + 0.3)
    stored = 1 if picture.mode in ("1", "L", "P") else 2 if picture.mode.startswith("I;16") else 4
    return stored * _COPIES.get(picture.format or "", 1)


def _decode(picture: Pillow.Image, long_side: int) -> Photo:
    is_jpeg, size = picture.format in ("JPEG", "MPO"), picture.size
    if is_jpeg:
        share = min(1, long_side / max(size))
        picture.draft(None, (math.ceil(size[0] * share), math.ceil(size[1] * share)))
    picture.load()
    size = size if is_jpeg else picture.size  # Pillow turns a TIFF as it loads it
    try:
        orientation = picture.getexif().get(_ORIENTATION_TAG, 1)
    except (SyntaxError, ValueError, OSError):
        orientation = 1
    image = _reduced(picture, math.ceil(max(picture.size) / LARGEST_LOOK))
    if orientation in (5, 6, 7, 8):
        image, size = cv2.transpose(image), (size[1], size[0])
    flip = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}.get(orientation)
    return Photo(image if flip is None else cv2.flip(image, flip), size)


def _reduced(picture: Pillow.Image, factor: int) -> Image:
    """In strips, so that a change of colour mode never copies a huge picture whole."""
    step = max(1, _STRIP_PIXELS // picture.width // factor) * factor
    image = np.empty((math.ceil(picture.height / factor), math.ceil(picture.width / factor), 3), np.uint8)
    for top in range(0, picture.height, step):
        box = (0, top, picture.width, min(top + step, picture.height))
        strip = _as_rgb(picture if step >= picture.height else picture.crop(box))
        strip = strip.reduce(factor) if factor > 1 else strip
        rows = image[top // factor : top // factor + strip.height]
        rows[:] = np.frombuffer(strip.tobytes("raw", "BGR"), np.uint8).reshape(rows.shape)
    return image


def _as_rgb(picture: Pillow.Image) -> Pillow.Image:
    if picture.mode.startswith("I"):
        picture = Pillow.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        backdrop = Pillow.new("RGBA", picture.size, BEHIND_TRANSPARENCY)
        picture = Pillow.alpha_composite(backdrop, picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")
