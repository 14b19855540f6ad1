"""The stored preferences, with their types. Their names and their JSON are part of the file format."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from companion.game.pairing import Pairing
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.storage import codec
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


class _Preferences:
    def __init__(self, store: Store, changed: Callable[[], object] = lambda: None, prefix: str = "") -> None:
        self.store, self.changed, self.prefix = store, changed, prefix


@dataclass(frozen=True)
class _Stored(Generic[T]):
    name: str
    default: T
    from_json: Callable[[Any], T] = lambda stored: stored
    to_json: Callable[[T], Any] = lambda value: value
    is_shown: bool = True  # a front needs to hear of its changes

    def __get__(self, owner: _Preferences, _kind: type | None = None) -> T:
        stored = owner.store.preference(owner.prefix + self.name)
        return self.default if stored is None else self.from_json(stored)

    def __set__(self, owner: _Preferences, value: T) -> None:
        owner.store.set_preference(owner.prefix + self.name, None if value == self.default else self.to_json(value))
        if self.is_shown:
            owner.changed()


def _plan_from_json(stored: Json) -> Plan:
    count = stored.get("count", len(stored["names"]))  # format 1 also kept the names of empty seats
    names, starts, (one, other) = stored["names"][:count], stored["starts"][:count], stored.get("teams", ("", ""))
    return Plan(
        codec.rules_from_json(stored["rules"]), tuple(names), tuple(starts), (one, other), stored.get("tables", 0)
    )


def _groups_from_json(stored: list[list[list[int]]]) -> TileGroups:
    return frozenset(frozenset(Tile(*pips) for pips in group) for group in stored)


def _groups_to_json(groups: TileGroups) -> list[list[Tile]]:
    return sorted(map(sorted, groups))


class Settings(_Preferences):
    camera = _Stored("camera", CameraChoice(), lambda it: CameraChoice(CameraKind(it["kind"]), it["value"]), vars)
    language: _Stored[str | None] = _Stored("language", None)  # None follows the device
    theme = _Stored("theme", Theme.DARK, Theme)
    text_size = _Stored("text-size", TextSize.NORMAL, TextSize)
    speaks = _Stored("speech", True)
    sounds = _Stored("sound", True)
    hands_free = _Stored("hands-free", True)
    match: _Stored[int | None] = _Stored("match", None)  # the one in hand
    demo: _Stored[int | None] = _Stored("demo", None)  # the demo match, while it is being played
    places: _Stored[list[Place]] = _Stored(
        "places", [("home", {})], lambda stored: list(map(tuple, stored)), is_shown=False
    )
    plan = _Stored(
        "plan", Plan(), _plan_from_json, lambda plan: vars(plan) | {"rules": codec.rules_to_json(plan.rules)}
    )
    # The last shot of each kind that belongs to no round, with the name of its photo.
    count: _Stored[Json] = _Stored("count", {})
    dispute: _Stored[Json] = _Stored("dispute", {})


class MatchNotes(_Preferences):
    """What is kept with a match beside its log, and deleted with it."""

    follows_turns = _Stored("turns", False)
    nearest = _Stored("nearest", 0)  # the seat from which the table is photographed
    lessons: _Stored[tuple[str, ...]] = _Stored("lessons", (), tuple)  # of the demo, that are done
    draft: _Stored[Json] = _Stored("draft", {})
    last_line: _Stored[TileGroups] = _Stored("last-line", frozenset(), _groups_from_json, _groups_to_json)  # its joints

    def __init__(self, store: Store, match_id: int, changed: Callable[[], object] = lambda: None) -> None:
        super().__init__(store, changed, f"match/{match_id}/")

    def standing(self, round_number: int) -> TileGroups:
        """The faults of a disputed picture that the table has let stand."""
        return _groups_from_json(self.store.preference(f"{self.prefix}standing/{round_number}", []))

    def let_stand(self, round_number: int, faults: TileGroups) -> None:
        stored = _groups_to_json(self.standing(round_number) | faults)
        self.store.set_preference(f"{self.prefix}standing/{round_number}", stored)
        self.changed()


class EveningNotes(_Preferences):
    # Everyone who came, by id, whether at a table or waiting.
    people: _Stored[tuple[int, ...]] = _Stored("people", (), tuple)
    gone: _Stored[tuple[str, ...]] = _Stored("gone", (), tuple)  # by name, since an unnamed player has no id
    returned: _Stored[tuple[str, ...]] = _Stored("returned", (), tuple)  # after leaving a match
    pairing: _Stored[Pairing | None] = _Stored("pairing", None, Pairing)

    def __init__(self, store: Store, evening: int, changed: Callable[[], object] = lambda: None) -> None:
        super().__init__(store, changed, f"evening/{evening}/")
