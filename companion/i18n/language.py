"""The language in force, and gettext in it."""

import gettext
import locale
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from companion.game.rules import Rules
from companion.i18n import caribbean

LANGUAGES = {"en": "English", "es": "Español"}
LOCALE_FOLDER = Path(__file__).parent / "locale"

_chosen: str | None = None
_of_the_reader: ContextVar[str | None] = ContextVar("language", default=None)
_is_caribbean = ContextVar("caribbean", default=False)


def choose(language: str | None) -> None:
    """Sets the app's language. None follows the device."""
    global _chosen
    _chosen = language


def current() -> str:
    """The language of the reader at hand; failing that the app's, and then the device's."""
    return _of_the_reader.get() or _chosen or _device_language()


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Puts sentences in one reader's language, such as a guest's. None is the app's own language."""
    token = _of_the_reader.set(language)
    try:
        yield
    finally:
        _of_the_reader.reset(token)


@contextmanager
def playing(rules: Rules | None) -> Iterator[None]:
    """Puts sentences in the words of the place that this game comes from. None is the usual words."""
    token = _is_caribbean.set(rules is not None and rules.preset in caribbean.PRESETS)
    try:
        yield
    finally:
        _is_caribbean.reset(token)


@cache
def _device_language() -> str:
    in_environment = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    locale_name = next(filter(None, in_environment), "") or _system_locale()
    language = locale_name[:2].lower()
    return language if language in LANGUAGES else "en"


def _system_locale() -> str:
    """Asks the system for its locale. Outside a terminal, only Linux puts it in the environment."""
    if "ANDROID_PRIVATE" in os.environ:
        from jnius import autoclass  # late, since only Android has it

        return str(autoclass("java.util.Locale").getDefault().getLanguage())
    if sys.platform == "win32":
        import ctypes  # late, since it loads a native library at every start, which only Windows needs

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        query = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(query, capture_output=True, text=True).stdout
    return ""


def catalogue(language: str) -> gettext.NullTranslations:
    """The translations into a language, in the words of the game that is being played."""
    return _catalogue(language, language == "es" and _is_caribbean.get())


@cache
def _catalogue(language: str, is_caribbean: bool) -> gettext.NullTranslations:
    texts = caribbean.Caribbean() if is_caribbean else gettext.NullTranslations()
    texts.add_fallback(gettext.translation("domino", LOCALE_FOLDER, [language], fallback=True))
    return texts


def _(text: str) -> str:
    return catalogue(current()).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(current()).ngettext(one, many, count)


def N_(text: str) -> str:
    """Marks a text for the catalogue, where it is translated later."""
    return text


def Nn_(one: str, many: str) -> tuple[str, str]:
    """Marks a text and its plural for the catalogue, where they are translated later."""
    return one, many


def listed(items: object, language: str | None = None) -> str:
    """A list or a tuple as "A, B and C". Anything else is given as it is."""
    if not isinstance(items, list | tuple):
        return str(items)
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    language = language or current()
    joined = catalogue(language).gettext(N_("{first} and {last}"))
    if language == "es" and re.match(r"h?[ií](?![aeo])", words[-1], re.IGNORECASE):
        joined = joined.replace(" y ", " e ")  # as in "Ana e Inés"
    return joined.format(first=", ".join(words[:-1]), last=words[-1])
