"""What can be done to a count. Where `is_sure` is false, a doubtful command is answered with a question."""

from companion.table.aims import Subject
from companion.table.command import Command
from companion.table.commands import TableCommand
from companion.table.pictures import Pips


class TileEdit(Command):
    """A change to the counted tiles. It also serves a count with no match, whose round is 0."""

    match: int | None
    round: int


class PutTile(TileEdit):
    entered = "pips"
    tile: int
    was: Pips  # as it was shown, so that one correction cannot overwrite another
    pips: Pips = (0, 0)


class AddTile(TileEdit):
    entered = "pips"
    seat: int
    spot: int | None = None  # the doubtful place that it explains
    pips: Pips = (0, 0)


class DeleteTiles(TileEdit):
    tiles: tuple[int, ...]


class Agree(TileEdit):
    """The tiles are as they were read, and nothing is missing at the spots."""

    items: tuple[int, ...]


class UseHeldPhoto(Command):
    """The photo that its sender was just asked about is to replace what another device has sent."""

    match: int


class CountCommand(TableCommand):
    round: int


class TypeTotal(CountCommand):
    """The pips of one hand, typed. A total of 0 is the 0-0."""

    entered = "pips"
    seat: int
    pips: int = 0
    is_sure: bool = False
    replaces: bool = False  # what another device said


class MarkOut(CountCommand):
    seat: int
    replaces: bool = False


class MoveTile(CountCommand):
    tile: int
    seat: int


class SwapHands(CountCommand):
    serial: int  # of the count, since a second swap would undo the first
    seat: int
    other: int


class NameSeat(CountCommand):
    """Names the seat from which the photo of the table was taken."""

    seat: int


class NameOut(CountCommand):
    """The player at the place that has no hand, which names all the others."""

    seat: int


class AgreeToNames(CountCommand):
    serial: int


class PlaceMissing(CountCommand):
    """The tiles that were found nowhere are that player's, or the line's."""

    serial: int
    seat: int


class NameBlocker(CountCommand):
    seat: int


class PoolHand(CountCommand):
    seat: int
    is_on: bool


class ClaimBonus(CountCommand):
    name: str
    is_on: bool


class GivePile(CountCommand):
    seat: int


class ChooseWay(CountCommand):
    """What this table shows the camera: all the hands, one at a time, or one pile. It is remembered for the match."""

    way: Subject


class DiscardCount(CountCommand): ...


class RestoreCount(CountCommand): ...


class Accept(CountCommand):
    points: tuple[int, ...]  # as they were shown


class ScoreSide(CountCommand):
    """Ends the round with one number."""

    entered = "points"
    seat: int
    bonuses: tuple[str, ...] = ()
    points: int = 0
    is_sure: bool = False


class ScoreBlock(CountCommand):
    """Ends a blocked round of pairs with the pips of each."""

    entered = "second"
    first: int
    winner: int | None = None  # where the rules decide by single hands, the table says
    second: int = 0
    is_sure: bool = False
