"""What the core asks of the world. Each is a value; companion/runtime carries them out."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.game.reasons import Reason
from companion.table.command import Command
from companion.table.count.count import Count


class Effect:
    pass


@dataclass(frozen=True)
class Announce(Effect):
    """Words to be said aloud, by whichever device speaks for that table."""

    match: int
    words: Callable[[], str]  # asked once in each listener's language
    is_alarm: bool = False


@dataclass(frozen=True)
class Tell(Effect):
    """A message that one actor must dismiss. The first reason is its headline."""

    to: str
    reasons: tuple[Reason, ...]
    penalty_in: int | None = None  # the match in which to offer a penalty for what is told


@dataclass(frozen=True)
class Notify(Effect):
    """Says for a few seconds what was just done."""

    to: str
    reason: Reason
    way_back: Command | None = None


@dataclass(frozen=True)
class WakeAt(Effect):
    match: int
    time: float


@dataclass(frozen=True)
class LearnFrom(Effect):
    """An accepted count is to teach its table the set's colours. That needs vision, for which Accept must not wait."""

    match: int
    count: Count


@dataclass(frozen=True)
class ShowMatch(Effect):
    to: str
    match: int


@dataclass(frozen=True)
class MatchesStarted(Effect):
    """Whoever is still at a finished table of that evening follows their player to the new one."""

    evening: int
    matches: tuple[int, ...]


@dataclass(frozen=True)
class Speak(Effect):
    to: str
    text: str
    language: str


@dataclass(frozen=True)
class Ring(Effect):
    to: str


@dataclass(frozen=True)
class Probe(Effect):
    """A page is to try its camera, its wake lock and its sharing, and report what it finds."""

    to: str


@dataclass(frozen=True)
class SaveFile(Effect):
    to: str
    name: str
    mime_type: str
    data: bytes


@dataclass(frozen=True)
class ShareText(Effect):
    to: str
    text: str


@dataclass(frozen=True)
class SharePicture(Effect):
    to: str
    name: str
    png: bytes


@dataclass(frozen=True)
class DrawPoster(Effect):
    """A picture of a result is to be drawn, and then shared."""

    to: str
    name: str
    title: str
    subtitle: str
    rows: tuple[tuple[str, str, str, bool], ...]  # a name, its figure, a note, and whether it has won


Delivery = Speak | Ring | Probe | SaveFile | ShareText | SharePicture  # those that end on an actor's own device
