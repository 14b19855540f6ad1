"""All that a table keeps beside its log. It is stored whole, so its names are part of the file format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from companion.game.reckoning.evidence import ArmEvidence
from companion.game.tiles import Tile
from companion.table.aims import Subject
from companion.table.count.count import Count, HandsInOrder
from companion.table.count.photographed import SeenHand
from companion.table.pictures import Point

Json = dict[str, Any]
Halves = tuple[tuple[int, tuple[float, ...]], ...]  # values with their colours, as `KnownSet` takes them
Joints = frozenset[frozenset[Tile]]  # each pair of tiles that touch


class Lesson(StrEnum):
    """The steps through which the demo leads a newcomer."""

    ROUND = "round"
    DISPUTE = "dispute"
    FOUL = "foul"


@dataclass(frozen=True)
class Check:
    """The last photo of the line, as people have corrected it."""

    photo: str = ""
    reading: Json = field(default_factory=dict)
    round: int = 0
    serial: int = 0  # rises with every change, since commands name a tile by its place in the reading
    before: Json = field(default_factory=dict)  # the reading before the last correction
    game: str | None = None  # outside a match, the preset by which it is judged, once that was asked
    penalty: int | None = None  # the event with which its last fault was settled
    line_at: tuple[Point, ...] = ()  # the middles of the tiles that were in the line before any was deleted


@dataclass(frozen=True)
class RoundStart:
    """What the table has said of a round before its first tile."""

    round: int = 0
    opener: int | None = None
    is_engine_aside: bool = False


@dataclass(frozen=True)
class Notes:
    # Counting
    counts: Mapping[int, Count] = field(default_factory=dict)  # by round; one of a later round waits for a Redo
    discarded: Mapping[int, Count] = field(default_factory=dict)  # the last count that was thrown away, by its round
    count_serial: int = 0  # no count of this match has had a higher one
    way: Subject = Subject.HANDS  # in which the camera was last shown a round

    # What earlier photos have taught
    nearest: int = 0  # the seat from which the table is photographed
    before_the_gap: int | None = None  # as in a `Sitting`
    hands_in_photos: Mapping[str, HandsInOrder] = field(default_factory=dict)
    seen_hands: tuple[SeenHand, ...] = ()
    dismissed: tuple[str, ...] = ()  # swatches of things that are no tiles
    known_set: Halves = ()
    last_line: Joints = frozenset()  # that of the last round, which may still lie on the table

    # Refereeing
    check: Check = field(default_factory=Check)
    start: RoundStart = field(default_factory=RoundStart)
    follows_turns: bool = False
    ignores_arms: bool = False
    arms: ArmEvidence = field(default_factory=ArmEvidence)
    player_asked: int | None = None  # a play on whose player it depends whether the match is won
    unowned_trains: tuple[int, ...] = ()  # by the event of the first tile
    left_to_people: int = 0  # the last play of a round that hands free must not score
