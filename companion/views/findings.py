"""What "Check this phone" tries, what it can find, and its commands. No finding holds a name or a picture."""

from dataclasses import dataclass
from enum import StrEnum

from companion.table.command import Command

_ENOUGH_PIXELS = 1280  # on the long side, for a whole table


class Trial(StrEnum):
    SYSTEM = "system"
    STORAGE = "storage"
    KEEPING = "keeping"  # whether a browser promises not to clear the store
    PHOTO = "photo"
    SPEED = "speed"
    CAMERA = "camera"
    FOCUS = "focus"
    SCREEN = "screen"
    SOUND = "sound"
    SHARING = "sharing"


class Grade(StrEnum):
    GOOD = "good"
    POOR = "poor"
    FAILED = "failed"
    UNKNOWN = "unknown"  # the system does not tell


@dataclass(frozen=True)
class Finding:
    grade: Grade
    detail: str = ""  # a measure or a system's own word, which is the same in every language


def of_a_camera(width: int, height: int) -> Finding:
    is_enough = max(width, height) >= _ENOUGH_PIXELS
    return Finding(Grade.GOOD if is_enough else Grade.POOR, f"{width} × {height}")


class CheckupCommand(Command): ...


class StartCheckup(CheckupCommand): ...


class ReportFinding(CheckupCommand):
    """From the page, or from the player, who alone can hear the sound."""

    trial: Trial
    grade: Grade
    detail: str = ""


class ReportCameraSize(CheckupCommand):
    width: int
    height: int


class ShareReport(CheckupCommand): ...
