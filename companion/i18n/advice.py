"""What to do about a camera, on the system at hand."""

import os
import sys

from companion.game.reasons import Reason
from companion.i18n.language import N_, _

_TO_ALLOW = {
    "darwin": N_(
        "In System Settings, Privacy & Security, Camera, switch on Domino Companion, or the terminal that started "
        "it. Then open the app again."
    ),
    "win32": N_("In Settings, Privacy & security, Camera, switch on “Let desktop apps access your camera”."),
    "linux": N_("Add your user to the group “video”, then log out and in again."),
    "android": N_("Allow it for this app in the device's settings."),
}
_TO_FIND = N_("Plug one in, choose another in Settings, or invite a phone to be the camera.")


def camera_advice(trouble: Reason | None, system: str = sys.platform) -> str:
    """What to do about a camera that is refused or missing. Empty for any other trouble."""
    if trouble is None:
        return ""
    if "ANDROID_PRIVATE" in os.environ:
        system = "android"
    if trouble.code == "source-refused" and system in _TO_ALLOW:
        return _(_TO_ALLOW[system])
    if trouble.code == "source-missing" and system != "android":
        return _(_TO_FIND)
    return ""
