"""Fits the window to a computer's screen, and learns whether the system is set for large text, or for no motion."""

import ctypes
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

_ANSWER_SECONDS = 0.5  # the first screen waits for the system's answer
_GET_CLIENT_AREA_ANIMATION = 0x1042  # what Windows calls "Animation effects"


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
        return float(_gnome_setting("text-scaling-factor"))
    return 1.0


def system_allows_motion() -> bool:
    """False where "reduce motion" is on in macOS, or animations are off in Windows or GNOME."""
    with suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform == "win32":
            is_on = ctypes.c_int(1)
            ctypes.windll.user32.SystemParametersInfoW(_GET_CLIENT_AREA_ANIMATION, 0, ctypes.byref(is_on), 0)
            return bool(is_on.value)
        if sys.platform == "darwin":
            return _answer_of("defaults", "read", "com.apple.universalaccess", "reduceMotion") != "1"
        return _gnome_setting("enable-animations") != "false"
    return True


def _gnome_setting(key: str) -> str:
    return _answer_of("gsettings", "get", "org.gnome.desktop.interface", key)


def _answer_of(*command: str) -> str:
    """Raises OSError where the program is absent."""
    return subprocess.run(command, capture_output=True, text=True, timeout=_ANSWER_SECONDS).stdout.strip()
