"""Starts the app.

Kivy reads its settings as it is imported, and opens the window as its widgets are. So the settings are made here first,
and Kivy and the app are imported only inside the functions.
"""

import logging
import os
import sys

from companion.fronts.kivy.garbage import loading_for_good
from companion.fronts.kivy.window import PHONE, fit_window, system_allows_motion, system_text_scale
from companion.runtime.platforms import IS_ANDROID

_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")  # on Linux, one of them names a screen
_CANNOT_OPEN = 2  # the exit status


def configure_kivy() -> None:
    """Makes Kivy's settings. It must come before anything else imports Kivy."""
    # Left alone, Kivy takes over the command line and standard error, and writes to the home folder.
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    if not IS_ANDROID and not os.environ.get("DOMINO_DEBUG"):
        # It also reports each optional helper that is absent (xclip, mtdev) with a traceback.
        logging.getLogger("kivy").addHandler(logging.NullHandler())
    from kivy.config import Config

    Config.set("kivy", "exit_on_escape", "0")
    if not IS_ANDROID:
        width, height = _size_asked_for() or PHONE
        Config.set("graphics", "width", width)
        Config.set("graphics", "height", height)
        Config.set("input", "mouse", "mouse,disable_multitouch")  # or a right click would leave a red dot
        Config.remove_option("input", "%(name)s")  # or a laptop's touchpad would be taken for a touchscreen


def run(_args: object = None) -> int:
    """Opens the app, and returns the exit status when it is closed."""
    if _has_no_screen():
        print("domino: there is no screen to open the app on. `domino --help` lists the commands.", file=sys.stderr)
        return _CANNOT_OPEN
    if not IS_ANDROID:
        os.environ.setdefault("KIVY_METRICS_FONTSCALE", str(system_text_scale()))
    with loading_for_good():
        configure_kivy()
        from kivy.base import ExceptionManager
        from kivy.core.window import Window

        if Window is None:
            print("domino: no window could be opened. Set DOMINO_DEBUG=1 to see why.", file=sys.stderr)
            return _CANNOT_OPEN
        if not IS_ANDROID and not _size_asked_for():
            fit_window()
        from companion.fronts.kivy.app import DominoApp, SafetyNet
        from companion.fronts.kivy.theme import theme

    theme.let_move(_is_motion_allowed())
    app = DominoApp()
    ExceptionManager.add_handler(SafetyNet(app))
    app.run()
    return 0


def _is_motion_allowed() -> bool:
    if not IS_ANDROID:
        return system_allows_motion()
    from companion.runtime.platforms.android import system  # it calls Java as it is imported

    return system.allows_motion()


def _size_asked_for() -> list[str] | None:
    """The width and the height in DOMINO_WINDOW, such as "360x640"."""
    size = os.environ.get("DOMINO_WINDOW")
    return size.split("x") if size else None


def _has_no_screen() -> bool:
    is_desktop_linux = sys.platform == "linux" and not IS_ANDROID
    return is_desktop_linux and not any(map(os.environ.get, _SCREEN_VARIABLES))
