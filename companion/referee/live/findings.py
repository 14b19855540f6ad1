"""What the follower makes of one sight."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.game.reasons import Reason
from companion.game.rounds.tableau import Tableau
from companion.referee.live.memory import Memory
from vision.arrays import Floats


class CallKind(StrEnum):
    PLAY = "play"
    REMOVED = "removed"
    UNSURE = "unsure"
    CLEARED = "cleared"


@dataclass(frozen=True)
class Call:
    """Something that the referee has to say."""

    kind: CallKind
    reason: Reason
    open_ends: tuple[int, ...] = ()
    pips: tuple[int, int] | None = None
    is_legal: bool = True
    other: tuple[int, int] | None = None  # the tile across a faulty joint, if the order of play is unknown


@dataclass(frozen=True)
class Worry:
    """Something that keeps the referee from judging."""

    reason: Reason
    faces: frozenset[int] = frozenset()  # the tiles in view that it puts in doubt
    subject: int | None = None  # the event of the end that it concerns


@dataclass(frozen=True)
class Findings:
    """What the follower proposes after one sight. Nothing of it holds until the log has taken it."""

    table: Tableau  # the line as it now lies; new plays have ids from Logged.next_id on
    calls: tuple[Call, ...]
    memory: Memory  # to be kept, once the log has taken the table
    motion: Floats  # of the line, in the picture, since the last sight
    worries: tuple[Worry, ...] = ()
    faces: Mapping[int, int] = field(default_factory=dict)  # event id -> tile in view
    is_new_line: bool = False  # the logged line is gone, and `table` is what came after it
    arms_accounted_for: frozenset[int] = frozenset()  # the reaches that are not to be taken for draws

    @property
    def doubted(self) -> set[int]:
        """The tiles in view that some worry is about, and that are no part of the line."""
        worried_about = {index for worry in self.worries for index in worry.faces}
        return worried_about - set(self.faces.values())
