"""The stored preferences, with their types. Their names and their JSON are part of the file format."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar, cast

from companion.game.matches.pairing import Pairing
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.storage.formats.codec import UNDECODABLE, converter
from companion.storage.store import Store

T = TypeVar("T")
Json = dict[str, Any]
Place = tuple[str, Json]  # a screen's name, and its arguments
TileGroups = frozenset[frozenset[Tile]]


class CameraKind(StrEnum):
    WEBCAM = "webcam"
    STREAM = "stream"
    FILE = "file"
    DEMO = "demo"


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"


class TextSize(StrEnum):
    NORMAL = "normal"
    LARGE = "large"
    LARGEST = "largest"


@dataclass(frozen=True)
class CameraChoice:
    kind: CameraKind = CameraKind.WEBCAM
    value: int | str = 0  # its number, address or path


@dataclass(frozen=True)
class Plan:
    """The next match as it is being set up; kept, so that it is filled in the next time."""

    rules: Rules = field(default_factory=Rules)
    names: tuple[str, ...] = ("", "")  # in the order of seats; empty for one not yet named
    starts: tuple[int, ...] = (0, 0)
    teams: tuple[str, str] = ("", "")
    tables: int = 0  # 0 for as many as the players can fill


@converter.register_structure_hook
def _plan_from_json(stored: Json, _kind: type) -> Plan:
    count = stored.get("count", len(stored["names"]))  # format 1 also kept the names of empty seats
    seated = {"names": stored["names"][:count], "starts": stored["starts"][:count]}
    return converter.structure_attrs_fromdict(stored | seated, Plan)


class Preferences:
    """A class made of `Stored` values. `prefix` goes before each of their names."""

    def __init__(self, store: Store, prefix: str = "") -> None:
        self.store, self.prefix = store, prefix


class Stored(Generic[T]):
    """One preference, of any type that the converter knows. What no longer decodes as `kind` gives the default."""

    def __init__(self, name: str, kind: Any, default: T) -> None:
        self.name, self.kind, self.default = name, kind, default

    def __get__(self, owner: Preferences, _class: type | None = None) -> T:
        stored = owner.store.preference(owner.prefix + self.name)
        try:
            return self.default if stored is None else cast(T, converter.structure(stored, self.kind))
        except UNDECODABLE:
            return self.default

    def __set__(self, owner: Preferences, value: T) -> None:
        stored = None if value == self.default else converter.unstructure(value, self.kind)
        owner.store.set_preference(owner.prefix + self.name, stored)


class Settings(Preferences):
    camera = Stored("camera", CameraChoice, CameraChoice())
    language = Stored[str | None]("language", str | None, None)  # None follows the device
    theme = Stored("theme", Theme, Theme.DARK)
    text_size = Stored("text-size", TextSize, TextSize.NORMAL)
    speaks = Stored("speech", bool, True)
    sounds = Stored("sound", bool, True)
    hands_free = Stored("hands-free", bool, True)
    match = Stored[int | None]("match", int | None, None)  # the one in hand
    demo = Stored[int | None]("demo", int | None, None)  # the demo match, while it is being played
    places = Stored[list[Place]]("places", list[Place], [("home", {})])  # only read, from the first releases
    plan = Stored("plan", Plan, Plan())
    count = Stored[Json]("count", Any, {})  # the last one that belongs to no match, with the name of its photo


class MatchNotes(Preferences):
    """What is kept with a match beside its log, and deleted with it."""

    follows_turns = Stored("turns", bool, False)
    nearest = Stored("nearest", int, 0)  # the seat from which the table is photographed
    lessons = Stored[tuple[str, ...]]("lessons", tuple[str, ...], ())  # of the demo, that are done
    draft = Stored[Json]("draft", Any, {})
    last_line = Stored[TileGroups]("last-line", TileGroups, frozenset())  # its joints

    def __init__(self, store: Store, match_id: int) -> None:
        super().__init__(store, f"match/{match_id}/")

    def standing(self, round_number: int) -> TileGroups:
        """The faults that were let stand in a release that kept no pardons."""
        return Stored(f"standing/{round_number}", TileGroups, frozenset[frozenset[Tile]]()).__get__(self)


class EveningNotes(Preferences):
    # Everyone who came, by id, whether at a table or waiting.
    people = Stored[tuple[int, ...]]("people", tuple[int, ...], ())
    gone = Stored[tuple[str, ...]]("gone", tuple[str, ...], ())  # by name, since an unnamed player has no id
    returned = Stored[tuple[str, ...]]("returned", tuple[str, ...], ())  # after leaving a match
    arrivals = Stored[dict[int, int]]("arrivals", dict[int, int], {})  # by id: how many matches had ended by then
    pairing = Stored[Pairing | None]("pairing", Pairing | None, None)

    def __init__(self, store: Store, evening: int) -> None:
        super().__init__(store, f"evening/{evening}/")
