"""Turns a typed file, however it was saved, into lines."""

import codecs
import re
import unicodedata

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_APOSTROPHES = {0x2018: "'", 0x2019: "'"}


def decode(data: bytes) -> str:
    """Raises UnicodeDecodeError for what is no text at all."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    head = data[:200]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros.count(0) > len(head) / 4:
            return data.decode(encoding)
    if b"\0" in data:
        raise UnicodeDecodeError("utf-8", data, data.index(0), data.index(0) + 1, "not text")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def lines(text: str) -> list[str]:
    """Split only where an editor does, so that line numbers agree with it."""
    return re.split(r"\r*\n|\r", unicodedata.normalize("NFC", text.translate(_INVISIBLE)))


def folded(text: str) -> str:
    """Without the differences that a keyboard makes: case, spacing, dashes and apostrophes."""
    return " ".join(text.translate(_DASHES | _APOSTROPHES).casefold().split())


def without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
