"""What the views know of the world outside the store, and the commands that only the runtime can carry out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from companion.game.analysis.analysis import Analysis
from companion.game.analysis.course import Course
from companion.game.reasons import Reason, because
from companion.table.command import Command
from companion.table.pictures import Picture
from companion.table.state import TableState
from companion.views.findings import Finding, Trial


@dataclass(frozen=True)
class Address:
    label: str  # such as 192.168.1.4:8765
    url: str
    code: tuple[str, ...]  # the rows of its QR code, of "1" for dark and "0" for light, with the quiet zone


@dataclass(frozen=True)
class Invitation:
    addresses: tuple[Address, ...]  # the likeliest first
    phones: int = 0
    is_reachable: bool = True


@dataclass(frozen=True)
class CameraState:
    picture: Picture | None = None
    status: Reason = field(default_factory=lambda: because("camera-starting"))
    advice: Reason | None = None
    trouble: Reason | None = None
    is_running: bool = False
    is_on_the_page: bool = False  # its frames are sent by the actor's own browser
    is_demo: bool = False
    has_ended: bool = False  # it showed a film, which is over
    is_reading: bool = False  # the photo has been taken
    has_torch: bool = False
    is_torch_on: bool = False
    still: int = 0  # the number of the sharp photo that the page was last asked for


@dataclass(frozen=True)
class OfferedBackup:
    """One of the automatic backups."""

    name: str
    made: datetime
    occasion: str


@dataclass(frozen=True)
class BackupContents:
    matches: int
    damaged_matches: int
    is_anything_here: bool = False  # that replacing everything would take away
    # How many of its matches this device lacks, has fewer steps of, and has with other steps.
    missing: int = 0
    played_further: int = 0
    different: int = 0


@dataclass(frozen=True)
class Facts:
    """What the runtime tells the views about this device, its cameras and its backups."""

    most_photo_bytes: int = 0
    is_file_damaged: bool = False  # in a way that a backup can cure
    has_own_cameras: bool = False  # the host is no browser, and its camera is chosen in its settings
    has_streams: bool = False
    has_permissions: bool = False
    has_voice: bool | None = None
    webcams: Mapping[int, str] = field(default_factory=dict)
    may_invite: bool = False
    invitation: Invitation | None = None
    backups: tuple[OfferedBackup, ...] = ()
    prepared: BackupContents | None = None  # a backup that waits for the word to restore it
    percent_checked: int | None = None  # of one that is being read through
    backup_trouble: Reason | None = None  # why the last automatic one failed
    may_be_cleared: bool = False  # the store is a browser's
    checkups: Mapping[str, Mapping[Trial, Finding | None]] = field(default_factory=dict)  # by actor
    cameras: Mapping[str, CameraState] = field(default_factory=dict)  # by actor
    analyses: Mapping[Course, Analysis] = field(default_factory=dict)  # of the rounds that were replayed last
    record: TableState | None = None  # the written one that the host has opened


class ShareReplay(Command):
    match: int
    index: int


class CameraCommand(Command): ...


class TakePhoto(CameraCommand): ...


class SetTorch(CameraCommand):
    is_on: bool


class RetryCamera(CameraCommand): ...


class HostCommand(Command):
    is_for_the_host = True


class AllowCamera(HostCommand): ...


class StartInviting(HostCommand): ...


class StopInviting(HostCommand): ...


class CopyLink(HostCommand):
    address: int


class SaveBackup(HostCommand): ...


class ReadBackup(HostCommand):
    name: str | None  # of an automatic one; None for a new and empty file


class AddFromBackup(HostCommand): ...


class InstallBackup(HostCommand):
    """Replaces everything."""


class DiscardBackup(HostCommand): ...


class Reopen(HostCommand): ...
