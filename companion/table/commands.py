"""What can be done to a match. A command names what its sender was looking at, and is refused once that has changed."""

from dataclasses import field

from companion.game.choices import Remedy
from companion.table.command import Command
from companion.table.pictures import Pips


class TableCommand(Command):
    match: int


class LogCommand(TableCommand):
    """It holds only for the log as it was shown, so two people who tap at once make one change."""

    entries: int


class Undo(TableCommand):
    step: int


class Redo(TableCommand):
    step: int


class GiveBonus(LogCommand):
    """A bonus that is won while a round goes on."""

    entered = "points"
    seat: int
    name: str
    points: int | None = None


class GivePenalty(LogCommand):
    seat: int


class EndMatch(LogCommand): ...


class SeatCommand(LogCommand):
    """A change between rounds. One that would end the match is answered with a question first."""

    ends_the_match: bool = field(default=False, kw_only=True)


class Join(SeatCommand):
    """The newcomer is named as club/taps/naming.py describes."""

    entered = "total"
    name: str
    total: int = 0
    person: int | None = None
    is_new: bool = False


class TakeOverSeat(SeatCommand):
    entered = "name"
    seat: int
    name: str = ""
    person: int | None = None
    is_new: bool = False


class Leave(SeatCommand):
    seat: int


class MoveSeat(SeatCommand):
    entered = "to"
    seat: int
    to: int = 0  # a place in the order of turns


class ChangeRule(SeatCommand):
    entered = "value"
    name: str
    value: int | str = 0  # as a record would word it


class ResetRules(SeatCommand): ...


class Correction(LogCommand):
    index: int  # of the round, on the sheet


class CorrectTotal(Correction):
    entered = "pips"
    seat: int
    pips: int = 0
    is_sure: bool = False


class CorrectOut(Correction):
    seat: int


class CorrectTile(Correction):
    """One place past the last adds a tile, and no pips deletes one."""

    entered = "pips"
    seat: int
    place: int
    pips: Pips | None = None


class CorrectScore(Correction):
    entered = "points"
    seat: int
    points: int = 0
    is_sure: bool = False


class CorrectSeat(Correction):
    """Names the seat from which the round's photo was taken."""

    seat: int


class CorrectBlocker(Correction):
    seat: int


class AddBonus(Correction):
    """A bonus of the rules; or, with points, the table's own for going out."""

    entered = "points"
    seat: int
    name: str
    points: int | None = None


class GiveRuling(Correction):
    """Says what that player's false pass or draw costs."""

    seat: int
    remedy: Remedy


class DeleteEvent(Correction):
    event: int


class DeleteRound(Correction): ...


class CreditMove(Correction):
    event: int
    seat: int


class CorrectPlay(Correction):
    entered = "pips"
    event: int
    pips: Pips = (0, 0)


class ConfirmPlayers(Correction): ...
