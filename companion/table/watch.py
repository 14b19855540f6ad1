"""What the live referee remembers between two sights. None of it is stored: the log says what was played."""

from collections.abc import Mapping
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace

from companion.game import Reason, Tile
from companion.referee.arms.seats import SeatBearings
from companion.referee.clutter import Clutter
from companion.referee.face_up import FaceUp
from companion.referee.live.findings import Call, Findings
from companion.referee.live.follower import Follower
from companion.table.pictures import Picture
from vision.arrays import Floats, Image
from vision.tracking.lookout import Attention
from vision.tracking.sight import Sight


@dataclass(frozen=True)
class LastSight:
    number: int
    sight: Sight
    line: Image  # with all else hidden
    findings: Findings


@dataclass(frozen=True)
class Countdown:
    """It holds only for the count and the log that were announced, so that nothing else is ever written."""

    due: float
    serial: int
    entries: int
    tiles: frozenset[Tile]
    picture: Picture


@dataclass
class ArmsMemory:
    seats: SeatBearings
    nearest: int  # the seat that was last at the bottom of the picture
    are_named: bool = False  # something has shown that the seats have their right names
    is_being_propped: bool = False  # the table has just said where the camera is, which may still be shifted a little
    bearings: dict[int, float] = field(default_factory=dict)  # of the arms that laid this round's tiles, by event
    spent: set[int] = field(default_factory=set)  # the reaches that are explained
    to_picture: Floats | None = None


@dataclass
class HandsMemory:
    now: float = 0.0
    countdown: Countdown | None = None
    wanted: Reason | None = None  # what keeps the hands from being scored
    wanted_from: float = 0.0  # the time at which it is said
    has_said_it: bool = False
    plays: tuple[int, ...] = ()
    face_up: FaceUp = field(default_factory=FaceUp)
    clutter: Clutter = field(default_factory=Clutter)
    most_face_up: int = 0  # at any one look since the last play
    own_count: int | None = None  # the serial of the count that hands free has made


@dataclass
class Watch:
    """Once committed it is never changed. Each change works on its own `copy`."""

    arms: ArmsMemory
    hands: HandsMemory = field(default_factory=HandsMemory)
    follower: Follower = field(default_factory=Follower)
    attention: Attention = field(default_factory=Attention)
    last_sight: LastSight | None = None
    faces: Mapping[int, int] = field(default_factory=dict)  # each play's tile in that sight, by event
    calls: tuple[Call, ...] = ()  # of that sight
    last_call: Call | None = None  # that was no doubt
    advice: Reason | None = None  # about the aim
    announced: Reason | None = None  # the open foul, as it was at the last sight

    def copy(self) -> "Watch":
        follower = copy(self.follower)
        follower.patience = copy(follower.patience)
        hands = replace(self.hands, clutter=deepcopy(self.hands.clutter))
        return replace(self, arms=deepcopy(self.arms), hands=hands, follower=follower)
