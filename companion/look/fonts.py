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
_KNOWN_FONTS = {
    "/system/fonts": (
        "NotoNaskhArabic-Regular.ttf", "NotoSansHebrew-*", "NotoSansDevanagari-*", "NotoSansBengali-*",
        "NotoSansTamil-*", "NotoSansThai-*", "NotoSansCJK-Regular.ttc",
        # From Android 13 on, Pillow can paint the emoji of the first two only.
        "NotoColorEmojiFlags.ttf", "NotoColorEmojiLegacy.ttf", "NotoColorEmoji.ttf", "NotoSansSymbols-*",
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
_BITMAP_SIZES = (109, 160)  # a colour emoji font opens only at the size of its pictures: Noto's, and Apple's
# Roboto has these, so no font is read for the app's own sentences.
_LAST_LATIN_LETTER = "\u017f"
_TYPOGRAPHIC_MARKS = "–—−…·“”’«»"
_ATTACHED_CATEGORIES = ("Mn", "Mc", "Me", "Cf")  # Unicode's combining marks, and its invisible formatting
_SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"


@cache
def roboto(is_bold: bool = False) -> str:
    """The path of the app's own font. It comes with Kivy, which is not imported for it."""
    kivy = find_spec("kivy")
    kivy_folder = Path()
    if kivy and kivy.origin:
        kivy_folder = Path(kivy.origin).parent
    weight = "Bold" if is_bold else "Regular"
    return str(kivy_folder / "data" / "fonts" / f"Roboto-{weight}.ttf")


@cache
def load(path: str, size: int) -> ImageFont.FreeTypeFont | None:
    """Opens a font at that size, or at its own if it cannot be scaled. Gives None if Pillow cannot open it."""
    for tried_size in (size, *_BITMAP_SIZES):
        try:
            return ImageFont.truetype(path, tried_size)
        except OSError:
            continue
    return None


def is_attached(letter: str) -> bool:
    """Whether a letter has no shape of its own, or belongs to the letter before it."""
    return unicodedata.category(letter) in _ATTACHED_CATEGORIES or letter in _SKIN_TONES


@cache
def fallback_for(letter: str) -> str | None:
    """The path of a system font for a letter that Roboto lacks. None if Roboto has it, or no font has."""
    if letter <= _LAST_LATIN_LETTER or letter in _TYPOGRAPHIC_MARKS or is_attached(letter):
        return None
    if ord(letter) in _code_points(roboto()):
        return None
    for path in _system_fonts(letter):
        if ord(letter) in _code_points(path):
            return path
    return None


def needs_fallback(text: str) -> bool:
    """Whether some letter of a text is drawn in a system font."""
    return not text.isascii() and any(map(fallback_for, text))


@cache
def _code_points(path: str) -> frozenset[int]:
    """The letters that a font has. Of a collection, the first font is read, which is the one that Pillow draws in."""
    from fontTools.ttLib import TTFont, TTLibError  # the first screen must not wait for it, and most never need it

    try:
        with Path(path).open("rb") as file:
            return frozenset(TTFont(file, fontNumber=0, lazy=True).getBestCmap() or ())
    except (OSError, TTLibError):  # the system also lists bitmap and PostScript fonts
        return frozenset()


def _system_fonts(letter: str) -> Iterator[str]:
    """The paths of the fonts that may have a letter, the likeliest first."""
    for folder, patterns in _KNOWN_FONTS.items():
        for pattern in patterns:
            yield from map(str, sorted(Path(folder).glob(pattern)))
    if fontconfig := shutil.which("fc-match"):
        is_a_symbol = unicodedata.category(letter) == "So"
        family = "emoji" if is_a_symbol else "sans"
        query = [fontconfig, "--format=%{file}", f"{family}:charset={ord(letter):x}"]
        yield subprocess.run(query, capture_output=True, text=True, check=False).stdout
