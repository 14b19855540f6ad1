"""The stored preferences, with their types. Their names and their JSON are part of the file format."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.storage import codec
from companion.storage.store import Store

T = TypeVar("T")
Json = dict[str, Any]
Place = tuple[str, Json]  # a screen's name, and its arguments
TileGroups = frozenset[frozenset[Tile]]
_MOST_SEATS = 8


class CameraKind(StrEnum):
    WEBCAM = "webcam"
    STREAM = "stream"
    FILE = "file"
    DEMO = "demo"


@dataclass(frozen=True)
class CameraChoice:
    kind: CameraKind = CameraKind.WEBCAM
    value: int | str = 0  # its number, address or path


@dataclass(frozen=True)
class Plan:
    """The next match as it is being set up; kept, so that it is filled in the next time."""

    rules: Rules = field(default_factory=Rules)
    names: tuple[str, ...] = ("",) * _MOST_SEATS  # perhaps more than play now; empty for one not yet named
    count: int = 2
    starts: tuple[int, ...] = (0,) * _MOST_SEATS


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
    return Plan(
        codec.rules_from_json(stored["rules"]), tuple(stored["names"]), stored["count"], tuple(stored["starts"])
    )


def _groups_from_json(stored: list[list[list[int]]]) -> TileGroups:
    return frozenset(frozenset(Tile(*pips) for pips in group) for group in stored)


def _groups_to_json(groups: TileGroups) -> list[list[Tile]]:
    return sorted(map(sorted, groups))


class Settings(_Preferences):
    camera = _Stored("camera", CameraChoice(), lambda it: CameraChoice(CameraKind(it["kind"]), it["value"]), vars)
    language: _Stored[str | None] = _Stored("language", None)  # None follows the device
    match: _Stored[int | None] = _Stored("match", None)  # the one in hand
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

    is_demo = _Stored("demo", False)
    follows_turns = _Stored("turns", False)
    nearest = _Stored("nearest", 0)  # the seat from which the table is photographed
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
