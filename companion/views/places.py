"""Where a person can be. To send a place is to go there; each names all that its screen is about."""

from datetime import date

from companion.table.aims import Aim
from companion.table.command import Command


class Place(Command):
    def as_stored(self) -> "Place":
        """Where the app comes back to, if it is closed here."""
        return self


class Home(Place): ...


class Unfinished(Place):
    """Every unfinished match, where the first screen has no room for them all."""


class NewMatch(Place): ...


class Games(Place): ...


class HouseRules(Place):
    match: int | None = None  # None for those of the plan
    shows_all: bool = False


class HowToPlay(Place):
    match: int | None = None


class KnownPlayers(Place): ...


class EveningBoard(Place):
    evening: int


class History(Place):
    pages: int = 1  # of evenings, from the newest back


class DeletedMatches(Place):
    is_for_the_host = True


class OpenedRecord(Place):
    """The rounds of a written record."""

    is_for_the_host = True


class Records(Place):
    of_pairs: bool = False
    since: str = date.min.isoformat()
    until: str = date.max.isoformat()


class Settings(Place): ...


class Checkup(Place): ...


class Invite(Place):
    is_for_the_host = True
    address: int = 0


class Camera(Place):
    aim: Aim


class JustCount(Place): ...


class LineCheck(Place):
    needs_vision = True
    match: int | None = None


class MatchPlace(Place):
    match: int


class Scoreboard(MatchPlace):
    """The scores of a match, or its result once it is over. Only the first screen lies behind it."""


class Review(MatchPlace):
    round: int


class Referee(MatchPlace):
    needs_vision = True
    films: bool = False


class Seats(MatchPlace): ...


class AllRounds(MatchPlace): ...


class RoundDetail(MatchPlace):
    index: int


class Moves(MatchPlace):
    index: int


class Replay(MatchPlace):
    entered = "step"
    index: int
    step: int | None = None  # None for the end
    is_playing: bool = False
    instead_of: int | None = None  # the place among the moves of the play whose other ending is shown

    def as_stored(self) -> "Replay":
        """With no step, or each one would be written to the disk."""
        return Replay(self.match, self.index)


class Navigation(Command):
    """A move among the screens and their sheets that names no place."""


class Back(Navigation):
    depth: int  # from which, so that a tap sent twice goes back once


class Open(Navigation):
    """Opens a sheet of the screen in view. One whose subject has gone is simply not shown."""

    entered = "entry"
    path: tuple[str, ...]
    marks: tuple[str, ...] = ()  # what is switched on in it
    entry: int | str | None = None  # what was typed on the way to it


class Dismiss(Navigation): ...


class NextHand(Navigation):
    """Points the camera at the next hand that is still to be counted, or leads to the review."""

    match: int
    after: int | None = None
