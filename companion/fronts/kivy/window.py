"""Fits the window to a computer's screen, and learns the size of text that its user has asked the system for."""

import ctypes
import shutil
import subprocess
import sys
from contextlib import suppress

if sys.platform == "win32":
    import winreg

# All in dp.
PHONE = (420, 740)
_SIDEWAYS = (900, 560)
_LEAST_UPRIGHT_HEIGHT = 600
_TITLE_BAR = 48

_GSETTINGS_SECONDS = 0.5  # the first screen waits for its answer


def fitted(room: tuple[int, int]) -> tuple[int, int]:
    """The window's size on a screen with that much room, both in dp. On a low screen it lies sideways."""
    most_width = room[0]
    most_height = room[1] - _TITLE_BAR
    width, height = PHONE if most_height >= _LEAST_UPRIGHT_HEIGHT else _SIDEWAYS
    return (min(width, most_width), min(height, most_height))


def fit_window() -> None:
    """Sizes the window for the screen, and centres it.

    Kivy has no call for the screen's size, but the SDL that it has loaded has. Its unit is Kivy's dp everywhere.
    """
    from kivy.core.window import Window, _window_sdl2  # importing it opens the window

    with suppress(OSError, AttributeError):
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else _window_sdl2.__file__)
        usable = (ctypes.c_int * 4)()
        has_failed = sdl.SDL_GetDisplayUsableBounds(0, usable)
        if has_failed:
            return
        screen_left, screen_top, screen_width, screen_height = usable
        width, height = fitted((screen_width, screen_height))
        Window.size = (width, height)
        Window.left = screen_left + (screen_width - width) // 2
        Window.top = screen_top + (screen_height + _TITLE_BAR - height) // 2


def system_text_scale() -> float:
    """By how much Windows or GNOME was asked to enlarge text. Kivy reads Android's by itself, and macOS has none."""
    with suppress(OSError, ValueError, subprocess.TimeoutExpired):
        if sys.platform == "win32":
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Accessibility") as key:
                percent, _kind = winreg.QueryValueEx(key, "TextScaleFactor")
            return float(percent) / 100
        if gsettings := shutil.which("gsettings"):
            query = [gsettings, "get", "org.gnome.desktop.interface", "text-scaling-factor"]
            answer = subprocess.run(query, capture_output=True, text=True, timeout=_GSETTINGS_SECONDS)
            return float(answer.stdout)
    return 1.0
