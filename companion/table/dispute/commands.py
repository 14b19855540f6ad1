"""What can be done with a photo of the line. A tile is named by its place in the reading of that serial."""

from companion.table.command import Command
from companion.table.pictures import Pips


class CheckCommand(Command):
    needs_vision = True
    match: int | None  # None outside a match
    serial: int


class CorrectChecked(CheckCommand):
    """The pips are in the order in which the line is drawn. None says that no tile is there."""

    entered = "pips"
    tile: int
    pips: Pips | None = None


class UndoCorrection(CheckCommand): ...


class TakeBackChecked(CheckCommand):
    tile: int


class LetCheckedStand(CheckCommand):
    penalty_for: int | None = None


class NameGame(CheckCommand):
    """Says by which game's rules a line outside a match is judged."""

    preset: str


class AskCanPlay(CheckCommand):
    entered = "pips"
    pips: Pips = (0, 0)


class AskIfBlocked(CheckCommand): ...
