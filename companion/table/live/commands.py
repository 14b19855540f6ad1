"""What can be said to the live referee."""

from companion.table.commands import LogCommand, TableCommand
from companion.table.pictures import Pips


class LiveCommand(TableCommand):
    needs_vision = True


class FoulCommand(LiveCommand):
    """A ruling on one foul. It never falls on the next, if someone else has just settled this one."""

    foul: int


class TakeBackFoul(FoulCommand):
    suspect: int


class LetFoulStand(FoulCommand):
    penalty_for: int | None = None


class CorrectLine(LiveCommand):
    """The table's word on a tile, which outranks the camera's. None says that no tile was played there."""

    entered = "pips"
    event: int
    was: Pips  # as it was shown, so that one correction cannot overwrite another
    pips: Pips | None = None


class NameCameraSeat(LiveCommand):
    """Names the seat from which the camera that films the table looks."""

    seat: int


class Reread(LiveCommand): ...


class Object(LiveCommand):
    """Leaves the round that is being played to be counted by people."""

    round: int


class FollowTurns(LiveCommand):
    is_on: bool


class NameTrain(LiveCommand):
    event: int
    owner: int | None  # None leaves it unknown, and then open to all


class NamePlayer(LiveCommand, LogCommand):
    """Names the opener if one is needed, or else whoever laid the last tile."""

    seat: int


class NamePlayerOf(LiveCommand):
    """The answer to "Who played the 6-3?"."""

    event: int
    seat: int


class SetEngineAside(LiveCommand, LogCommand): ...


class DrawOrPass(LiveCommand, LogCommand): ...


class TakeBackDrawOrPass(LiveCommand, LogCommand): ...
