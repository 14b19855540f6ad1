"""Turns a typed file, however it was saved, into lines."""

import json
import re
import unicodedata
from typing import Any

from companion.game.names import INVISIBLE

# ftfy is to mend encodings, and to respell no name.
_LEFT_AS_TYPED: dict[str, Any] = dict.fromkeys(
    (
        "uncurl_quotes",
        "unescape_html",
        "fix_latin_ligatures",
        "fix_character_width",
        "fix_line_breaks",
        "remove_control_chars",
    ),
    False,
)
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_APOSTROPHES = {0x2018: "'", 0x2019: "'"}


def decode(data: bytes) -> str:
    """The text of a file in whatever encoding. Raises UnicodeError for UTF-16 that is cut short."""
    # ftfy knows UTF-16 only by its byte-order mark. This turns every wide form into UTF-8, and changes no other byte.
    narrow = data.decode(json.detect_encoding(data), "surrogateescape").encode("utf-8", "surrogateescape")
    try:
        import ftfy  # late, since it is slow to load, and the browser has none
    except ImportError:
        return _decoded_whole(narrow)
    text, _encoding = ftfy.guess_bytes(narrow)
    return ftfy.fix_text(text, ftfy.TextFixerConfig()._replace(**_LEFT_AS_TYPED))


def _decoded_whole(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def lines(text: str) -> list[str]:
    """The lines of a text, split only where an editor does, so that line numbers agree with it."""
    return re.split(r"\r*\n|[\r\v\u2028\u2029]", unicodedata.normalize("NFC", text.translate(INVISIBLE)))


def folded(text: str) -> str:
    """The text without the differences that a keyboard makes: case, spacing, dashes and apostrophes."""
    return " ".join(text.translate(_DASHES | _APOSTROPHES).casefold().split())


def without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
