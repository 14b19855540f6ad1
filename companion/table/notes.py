"""What a table keeps beside its log. It is stored with the match, so that a restart changes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.game.tiles import Tile
from companion.storage.settings import Json, MatchNotes, Stored
from companion.storage.store import Details

Halves = tuple[tuple[int, tuple[float, ...]], ...]  # values with their colours, as `KnownSet` takes them
HandsInOrder = tuple[frozenset[Tile], ...]  # of one photo, in the order of turns, from the camera's place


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
    penalty: int | None = None  # the event with which its fault was settled


@dataclass(frozen=True)
class Pardon:
    """A fault of tiles that are not in the log, which the table has let stand."""

    round: int
    tiles: frozenset[Tile]
    penalty: int | None = None  # it holds only while this event is in the log


@dataclass(frozen=True)
class RoundStart:
    """What the table has said of a round before its first tile."""

    round: int = 0
    opener: int | None = None
    is_engine_aside: bool = False


class Notes(MatchNotes):
    counts_by_hand = Stored("by-hand", bool, False)
    counts_a_pile = Stored("one-pile", bool, False)
    before_the_gap = Stored[int | None]("before-the-gap", int | None, None)  # as in a `Sitting`
    dismissed = Stored[tuple[str, ...]]("dismissed", tuple[str, ...], ())  # swatches of things that are no tiles
    hands_in_photos = Stored[Mapping[str, HandsInOrder]]("hands-in-photos", dict[str, HandsInOrder], {})
    left_to_people = Stored("left-to-people", int, 0)  # the last play of a round that hands free must not score
    pardons = Stored[tuple[Pardon, ...]]("pardons", tuple[Pardon, ...], ())
    check = Stored("check", Check, Check())
    opening = Stored("opening", RoundStart, RoundStart())
    ignores_arms = Stored("ignores-arms", bool, False)
    first_by_arms = Stored("first-by-arms", int, -1)  # the first play of a round whose player an arm showed
    players_asked = Stored[tuple[int, ...]]("players-asked", tuple[int, ...], ())  # plays whose player is in doubt
    unowned_trains = Stored[tuple[int, ...]]("unowned-trains", tuple[int, ...], ())  # by the event of the first tile
    known_set = Stored[Halves]("known-set", Halves, ())

    def lesson(self, details: Details) -> Lesson | None:
        """The first that is not done; none in a real match."""
        return next((lesson for lesson in Lesson if details.is_demo and lesson not in self.lessons), None)

    def tick_off(self, lesson: Lesson, details: Details) -> None:
        if details.is_demo and lesson not in self.lessons:
            self.lessons = (*self.lessons, lesson)
