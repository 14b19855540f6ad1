"""What is kept for each device: its settings, its player, its plan and its screens.

Each `Member` is stored whole, so these names are part of the file format.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from companion.game.rules import Rules
from companion.table.count.count import Count
from companion.table.notes import Check, Json


class CameraKind(StrEnum):
    WEBCAM = "webcam"
    STREAM = "stream"
    FILE = "file"


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"


class TextSize(StrEnum):
    NORMAL = "normal"
    LARGE = "large"
    LARGEST = "largest"


@dataclass(frozen=True)
class CameraChoice:
    kind: CameraKind = CameraKind.WEBCAM
    value: int | str = 0  # its number, address or path


@dataclass(frozen=True)
class PlannedPlayer:
    """A known person; or a typed name, which becomes a person when the match starts; or neither yet."""

    person: int | None = None
    name: str = ""
    is_new: bool = False  # the typed name is said to be someone else's than any known person's
    start: int = 0

    @property
    def is_unnamed(self) -> bool:
        return self.person is None and not self.name


@dataclass(frozen=True)
class Plan:
    """The next match as it is being set up. It is kept, so that it is filled in the next time."""

    rules: Rules = field(default_factory=Rules)
    players: tuple[PlannedPlayer, ...] = (PlannedPlayer(), PlannedPlayer())  # in the order of seats
    teams: tuple[str, str] = ("", "")
    tables: int = 0  # 0 for as many as the players can fill


@dataclass(frozen=True)
class Tally:
    """The count of one photo, with no match."""

    photo: str
    count: Count


@dataclass(frozen=True)
class Member:
    camera: CameraChoice = field(default_factory=CameraChoice)
    language: str | None = None  # None follows the device
    theme: Theme = Theme.DARK
    text_size: TextSize = TextSize.NORMAL
    speaks: bool = True
    sounds: bool = True
    hands_free: bool = True
    reminded_at: int = 1  # the id that the next match had when a backup was last saved, or put off

    person: int | None = None  # whose phone it is
    is_onlooker: bool = False
    came: int = 0  # of the guests, the one that came last has the highest

    match: int | None = None  # the one in hand
    screens: tuple[Json, ...] = ()  # as views/wire.py writes places, so that a restart comes back to them
    plan: Plan = field(default_factory=Plan)
    tally: Tally | None = None
    check: Check = field(default_factory=Check)  # of a line outside a match

    @property
    def photos(self) -> list[str]:
        """The names of its photos that belong to no match."""
        names = [self.check.photo, self.tally.photo if self.tally else ""]
        return [name for name in names if name]
