"""What a poster is drawn on in a browser, whose fonts have every player's letters."""

import struct
import zlib

_BASELINE = 0.93  # of the font's size, under the top of a line
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_RGBA = (8, 6, 0, 0, 0)  # bits, the kind of colour, and the usual compression, filters and order
_UNFILTERED = b"\0"  # before each row


class BrowserCanvas:
    """A poster's `Canvas`, over the browser's OffscreenCanvas."""

    def __init__(self, width: int, height: int) -> None:
        from js import OffscreenCanvas  # only a browser has it, and the tests import this module elsewhere

        self._width, self._height = width, height
        self._pen = OffscreenCanvas.new(width, height).getContext("2d")

    def width_of(self, text: str, size: int, is_bold: bool) -> float:
        self._choose_font(size, is_bold)
        return float(self._pen.measureText(text).width)

    def write(self, left: float, top: float, text: str, size: int, colour: str, is_bold: bool) -> None:
        self._choose_font(size, is_bold)
        self._pen.fillStyle = colour
        self._pen.fillText(text, left, top + _BASELINE * size)

    def fill(self, left: float, top: float, right: float, bottom: float, radius: float, colour: str) -> None:
        self._pen.fillStyle = colour
        self._pen.beginPath()
        self._pen.roundRect(left, top, right - left, bottom - top, radius)
        self._pen.fill()

    def png(self) -> bytes:
        """The picture as a PNG. It is written here, since the browser's own encoder answers only later."""
        rgba = self._pen.getImageData(0, 0, self._width, self._height).data.to_bytes()
        row_bytes = 4 * self._width
        rows = (_UNFILTERED + rgba[start : start + row_bytes] for start in range(0, len(rgba), row_bytes))
        header = struct.pack(">IIBBBBB", self._width, self._height, *_PNG_RGBA)
        pixels = zlib.compress(b"".join(rows))
        return _PNG_SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")

    def _choose_font(self, size: int, is_bold: bool) -> None:
        weight = "bold" if is_bold else "normal"
        self._pen.font = f"{weight} {size}px system-ui, sans-serif"


def _chunk(kind: bytes, data: bytes) -> bytes:
    """A part of a PNG, between its length and its checksum."""
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
