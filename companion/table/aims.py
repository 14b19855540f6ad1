"""What a camera is pointed at, and why."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.reading import Reading


class Subject(StrEnum):
    TILES = "tiles"  # just a total, with no match
    HANDS = "hands"  # every hand of a round
    HAND = "hand"
    PILE = "pile"  # the tiles that make one number for a side
    LINE = "line"
    ACCUSED = "accused"  # a hand that is neither shown nor kept
    GAME = "game"  # every move, for the live referee


WAYS = (Subject.HANDS, Subject.HAND, Subject.PILE)  # in which a table can show the camera the end of a round


@dataclass(frozen=True)
class Aim:
    """It names its match and its round, so that a reading which comes late cannot land in another."""

    subject: Subject
    match: int | None = None
    round: int = 0
    seat: int | None = None
    goes_on: bool = False  # to the next player's hand
    ends: tuple[int, ...] = ()  # on which the accused passed or drew
    drawn: int = 0  # by the accused, since then
    out: int | None = None  # who is said to have gone out


@dataclass(frozen=True)
class Shot:
    """What the networks made of one photo. Of a line, it holds nothing else; of an accused's hand, no picture."""

    aim: Aim
    reading: "Reading"
    jpeg: bytes = b""
    may_replace: bool = False  # what another device has sent: its sender was asked
