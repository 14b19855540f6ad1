"""Decodes a picture file with Pillow, and names the cause when it cannot."""

import io
import math
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, ImageOps, UnidentifiedImageError
from PIL import Image as Pillow

from vision.arrays import Image
from vision.capture import heic
from vision.capture.photo import BEHIND_TRANSPARENCY, LARGEST_LOOK, MOST_PIXELS, LoadedPhoto, PhotoError, PhotoTrouble

_File = str | os.PathLike[str] | bytes
_MOST_DECODER_BYTES = 820_000_000  # with the program itself, under 1 GB
_COPIES = {"WEBP": 4.5, "AVIF": 4, "HEIF": 3.5, "TIFF": 2}  # of the whole picture, that its decoder holds at once
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
_JPEG_FORMATS = ("JPEG", "MPO")  # the second is a JPEG with more pictures after it
_COMMON_SIGNATURES = (b"\xff\xd8", b"\x89PNG")  # of the formats that Pillow opens without loading all its plugins
_HEAD_BYTES = 64  # enough to tell the format
_BYTES_PER_COLOUR_PIXEL = 4  # as Pillow stores it, with or without transparency
_BYTES_PER_PROGRESSIVE_SAMPLE = 2
_BYTES_PER_DRAFT_PIXEL = 0.3  # for the reduced result, by the pixel of the whole picture
_UPRIGHT, _SIDEWAYS = 1, (5, 6, 7, 8)  # EXIF's orientations
_STRIP_PIXELS = 60_000  # converted at a time, within the cache, so that a huge picture is never copied whole
_size_limit_lock = threading.Lock()


def decode(path: _File, long_side: int) -> LoadedPhoto:
    """The upright photo, with at least `long_side` pixels on its long side if it has that many. Raises PhotoError."""
    with _opened(path) as picture:
        return _decode(picture, long_side)


def count_pixels(path: _File) -> int:
    """How many pixels a picture has, by its header alone. Raises PhotoError."""
    with _opened(path, is_header_enough=True) as picture:
        return picture.width * picture.height


@contextmanager
def _opened(path: _File, *, is_header_enough: bool = False) -> Iterator[Pillow.Image]:
    """Opens a picture, and turns whatever goes wrong with it, then or in the `with` block, into a PhotoError."""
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
    head = file.read(_HEAD_BYTES)
    if not head:
        raise PhotoError(PhotoTrouble.EMPTY, "the file is empty")
    if heic.is_heic(head):
        return _open_heic(head + file.read(), is_header_enough)
    Pillow.preinit()
    if not head.startswith(_COMMON_SIGNATURES):
        Pillow.init()
    formats = [name for name in _FORMATS if name in Pillow.OPEN]
    # Pillow's own limit is lower than ours, and is a global that belongs to the host program.
    with _size_limit_lock:
        pillows_limit = Pillow.MAX_IMAGE_PIXELS
        Pillow.MAX_IMAGE_PIXELS = None
        try:
            return Pillow.open(file, formats=formats)
        finally:
            Pillow.MAX_IMAGE_PIXELS = pillows_limit


def _open_heic(data: bytes, is_header_enough: bool) -> Pillow.Image:
    if not heic.has_decoder():  # as on Android
        advice = "send it as JPEG, or switch off “High efficiency” in the camera app"
        raise PhotoError(PhotoTrouble.HEIC, f"HEIC pictures cannot be read here; {advice}")
    most_pixels = _MOST_DECODER_BYTES // (_BYTES_PER_COLOUR_PIXEL * _COPIES["HEIF"])
    picture = heic.decode_apart(data, 0 if is_header_enough else int(most_pixels))
    picture.format = "HEIF"
    return picture


def _refuse_if_huge(picture: Pillow.Image) -> None:
    pixels = picture.width * picture.height
    if pixels > MOST_PIXELS:
        cause = f"the picture has {pixels / 1e6:.0f} megapixels; the limit is {MOST_PIXELS / 1e6:.0f}"
        raise PhotoError(PhotoTrouble.TOO_LARGE, cause)
    if pixels * _decoder_bytes_per_pixel(picture) > _MOST_DECODER_BYTES:
        raise PhotoError(
            PhotoTrouble.TOO_LARGE, "the picture would need over 1 GB of memory; save it smaller, or as a plain JPEG"
        )


def _decoder_bytes_per_pixel(picture: Pillow.Image) -> float:
    """The memory that decoding will take at its peak."""
    if picture.format not in _JPEG_FORMATS:
        return _stored_bytes_per_pixel(picture.mode) * _COPIES.get(picture.format or "", 1)
    if not picture.info.get("progressive"):
        return 0  # it is reduced as it is read
    # A progressive file keeps every sample until its last scan. Its colours may have fewer samples than its greys.
    samples = [across * down for _, across, down, _ in getattr(picture, "layer", [])] or [1]
    samples_per_pixel = float(sum(samples) / max(samples))
    return _BYTES_PER_PROGRESSIVE_SAMPLE * samples_per_pixel + _BYTES_PER_DRAFT_PIXEL


def _stored_bytes_per_pixel(mode: str) -> int:
    if mode in ("1", "L", "P"):
        return 1
    if mode.startswith("I;16"):
        return 2
    return _BYTES_PER_COLOUR_PIXEL


def _decode(picture: Pillow.Image, long_side: int) -> LoadedPhoto:
    width, height = _load(picture, long_side)
    orientation = _orientation_of(picture)
    if orientation in _SIDEWAYS:
        width, height = height, width
    if max(picture.size) > LARGEST_LOOK:  # before it is turned, which holds two copies for a moment
        with closing(picture) as whole:
            picture = _reduced(whole, math.ceil(max(whole.size) / LARGEST_LOOK))
    _turn_upright(picture, orientation)
    return LoadedPhoto(_as_bgr(picture), (width, height))


def _load(picture: Pillow.Image, long_side: int) -> tuple[int, int]:
    """Reads the pixels, and of a JPEG no more than `long_side` needs. Returns the picture's full size."""
    if picture.format not in _JPEG_FORMATS:
        picture.load()
        return picture.size  # only now, since Pillow turns a TIFF as it loads it
    width, height = picture.size
    share = min(1, long_side / max(width, height))
    picture.draft(None, (math.ceil(width * share), math.ceil(height * share)))
    picture.load()
    return (width, height)


def _orientation_of(picture: Pillow.Image) -> object:
    try:
        return picture.getexif().get(ExifTags.Base.Orientation, _UPRIGHT)
    except (SyntaxError, ValueError, OSError):  # damaged metadata does not concern the pixels
        return _UPRIGHT


def _turn_upright(picture: Pillow.Image, orientation: object) -> None:
    # Pillow would write the file's metadata anew, and fails on any of it that is damaged.
    picture.info = {key: value for key, value in picture.info.items() if key == "transparency"}
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(picture, in_place=True)


def _reduced(picture: Pillow.Image, factor: int) -> Pillow.Image:
    """The picture in RGB, with each square of `factor` by `factor` pixels made into one."""
    reduced = Pillow.new("RGB", (math.ceil(picture.width / factor), math.ceil(picture.height / factor)))
    for top, strip in _rgb_strips(picture, factor):
        reduced.paste(strip.reduce(factor), (0, top // factor))
    return reduced


def _as_bgr(picture: Pillow.Image) -> Image:
    image = np.empty((picture.height, picture.width, 3), np.uint8)
    for top, strip in _rgb_strips(picture):
        rows = image[top : top + strip.height]
        rows[:] = np.frombuffer(strip.tobytes("raw", "BGR"), np.uint8).reshape(rows.shape)
    return image


def _rgb_strips(picture: Pillow.Image, row_multiple: int = 1) -> Iterator[tuple[int, Pillow.Image]]:
    """The picture's strips from the top down, each with the number of its first row, which is such a multiple."""
    strip_height = max(1, _STRIP_PIXELS // picture.width // row_multiple) * row_multiple
    for top in range(0, picture.height, strip_height):
        bottom = min(top + strip_height, picture.height)
        yield top, _as_rgb(picture.crop((0, top, picture.width, bottom)))


def _as_rgb(picture: Pillow.Image) -> Pillow.Image:
    if picture.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip and not scale
        upper_bytes = np.asarray(picture) >> 8
        picture = Pillow.fromarray(upper_bytes.astype(np.uint8))
    if picture.has_transparency_data:
        backdrop = Pillow.new("RGBA", picture.size, BEHIND_TRANSPARENCY)
        picture = Pillow.alpha_composite(backdrop, picture.convert("RGBA"))
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    return picture
