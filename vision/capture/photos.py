"""Opens picture files as people have them, at no more than the size that is needed."""

from vision.capture.photo import FIRST_LOOK, DecodedPhoto, LoadedPhoto, PhotoFile

PHOTO_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".avif", ".heic", ".heif"}


def load_photo(path: PhotoFile, long_side: int = FIRST_LOOK) -> LoadedPhoto:
    """The upright photo, with at least `long_side` pixels on its long side if it has that many. Raises PhotoError."""
    if isinstance(path, DecodedPhoto):
        return path.reduced(long_side)
    from vision.capture import decoding  # only now, since a browser has no Pillow

    return decoding.decode(path, long_side)


def pixels_in(path: PhotoFile) -> int:
    """How many pixels a picture has, by its header alone. Raises PhotoError."""
    if isinstance(path, DecodedPhoto):
        return path.size[0] * path.size[1]
    from vision.capture import decoding  # only now, since a browser has no Pillow

    return decoding.count_pixels(path)
