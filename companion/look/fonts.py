"""Finds a font for each letter: the app's own Roboto, or else one of the system's."""

import os
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

# Where the systems keep fonts for Arabic, Hebrew, the scripts of India and of East Asia, and for emoji and ticks.
_KNOWN = {
    "/system/fonts": (
        "NotoNaskhArabic-Regular.ttf", "NotoSansHebrew-*", "NotoSansDevanagari-*", "NotoSansBengali-*",
        "NotoSansTamil-*", "NotoSansThai-*", "NotoSansCJK-Regular.ttc", "NotoColorEmoji*.ttf",
        "NotoSansSymbols-*",
    ),
    f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts": (
        "segoeui.ttf", "Nirmala.tt?", "LeelawUI.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "seguiemj.ttf",
        "seguisym.ttf",
    ),
    "/System/Library/Fonts": (
        "Supplemental/Arial Unicode.ttf", "GeezaPro.ttc", "Kohinoor.ttc", "Hiragino Sans GB.ttc",
        "AppleSDGothicNeo.ttc", "Apple Color Emoji.ttc",
    ),
}  # fmt: skip
_ANY_SIZE = 16
_BITMAP_SIZES = (109, 160)  # a colour emoji font opens only at the size of its pictures: Noto's, and Apple's
_NO_LETTER = "\U0010ffff"


@cache
def roboto(is_bold: bool = False) -> str:
    """It comes with Kivy, which is not imported for it."""
    kivy = find_spec("kivy")
    folder = Path(next(iter(kivy.submodule_search_locations or ()))) if kivy else Path()
    return str(folder / "data" / "fonts" / f"Roboto-{'Bold' if is_bold else 'Regular'}.ttf")


@cache
def load(path: str, size: int) -> ImageFont.FreeTypeFont | None:
    """At that size if it can be scaled, or else at its own."""
    for tried in (size, *_BITMAP_SIZES):
        try:
            return ImageFont.truetype(path, tried)
        except OSError:
            continue
    return None


def is_attached(letter: str) -> bool:
    """It has no shape of its own, or belongs to the letter before it."""
    return unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf") or "\U0001f3fb" <= letter <= "\U0001f3ff"


@cache
def fallback_for(letter: str) -> str | None:
    """None if Roboto has it, or no font has."""
    is_typographic = letter in "–—−…·“”’«»"
    if letter < "\u0180" or is_typographic or is_attached(letter) or _has(roboto(), letter):
        return None
    return next((path for path in _system_fonts(letter) if _has(path, letter)), None)


def needs_fallback(text: str) -> bool:
    return not text.isascii() and any(map(fallback_for, text))


def _has(path: str, letter: str) -> bool:
    font = load(path, _ANY_SIZE)
    if font is None:
        return False
    drawn, missing = (font.getmask(each, "L") for each in (letter, _NO_LETTER))
    return drawn.getbbox() is not None and bytes(drawn) != bytes(missing)


def _system_fonts(letter: str) -> Iterator[str]:
    for folder, patterns in _KNOWN.items():
        yield from (str(path) for pattern in patterns for path in sorted(Path(folder).glob(pattern)))
    if fontconfig := shutil.which("fc-match"):
        family = "emoji" if unicodedata.category(letter) == "So" else "sans"
        query = [fontconfig, "--format=%{file}", f"{family}:charset={ord(letter):x}"]
        yield subprocess.run(query, capture_output=True, text=True, check=False).stdout
