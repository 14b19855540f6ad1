"""Whether the system lets this program use a camera. To OpenCV, a refused camera and a missing one look alike."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from vision.capture.sources import SourceTrouble

if sys.platform == "win32":
    import winreg

_VIDEO = "vide"  # AVMediaTypeVideo
_NOT_ASKED, _AUTHORISED = 0, 3  # of AVAuthorizationStatus
_CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


def obstacle(number: int, system: str) -> SourceTrouble | None:
    """What keeps this program from opening a camera, if anything. `system` is as in `sys.platform`."""
    if system == "darwin":
        return _on_macos()
    if system == "win32":
        return SourceTrouble.REFUSED if "Deny" in windows_consents() else None
    device = Path(f"/dev/video{number}")
    if os.access(device, os.R_OK | os.W_OK):
        return None
    return SourceTrouble.REFUSED if device.exists() else SourceTrouble.MISSING


def _on_macos() -> SourceTrouble | None:
    from AVFoundation import AVCaptureDevice  # macOS alone has it, and it is slow to import

    status = AVCaptureDevice.authorizationStatusForMediaType_(_VIDEO)
    if status == _NOT_ASKED:
        # OpenCV can ask only from the main thread. The system shows one question, however often this is called.
        AVCaptureDevice.requestAccessForMediaType_completionHandler_(_VIDEO, lambda _is_granted: None)
        return SourceTrouble.ASKING
    return None if status == _AUTHORISED else SourceTrouble.REFUSED


def windows_consents() -> list[str]:
    """The privacy switches for the whole machine, for this user, and for their desktop apps."""
    consents: list[str] = []
    if sys.platform == "win32":
        machine, user = winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER
        switches = ((machine, _CONSENT), (user, _CONSENT), (user, rf"{_CONSENT}\NonPackaged"))
        for root, name in switches:
            with suppress(OSError), winreg.OpenKey(root, name) as key:
                consent, _kind = winreg.QueryValueEx(key, "Value")
                consents.append(consent)
    return consents
