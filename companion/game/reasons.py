"""Why: a code with values, which companion.i18n turns into a sentence in the reader's language."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from companion.game.tiles import Tile


@dataclass(frozen=True)
class Reason:
    """A sentence that has no language yet: its code, and the values to fill in."""

    code: str
    values: dict[str, Any] = field(default_factory=dict)


def because(code: str, **values: Any) -> Reason:
    return Reason(code, values)


@dataclass(frozen=True)
class Answer:
    """Yes or no, and why."""

    yes: bool
    reason: Reason

    def __bool__(self) -> bool:
        return self.yes


class FaultKind(StrEnum):
    MISMATCH = "mismatch"
    BRANCH = "branch"
    DUPLICATE = "duplicate"
    NOT_IN_SET = "not-in-set"
    OUT_OF_TURN = "out-of-turn"
    WRONG_OPENING = "wrong-opening"
    FALSE_DRAW = "false-draw"
    FALSE_PASS = "false-pass"
    MUST_DRAW = "must-draw"
    HAND_SIZE = "hand-size"
    CLOSED_TRAIN = "closed-train"
    MUST_COVER = "must-cover"
    TOO_MANY_PIPS = "too-many-pips"


@dataclass(frozen=True)
class Fault:
    """An act that broke a rule, or that cannot be as it was entered."""

    kind: FaultKind
    event: int  # the id of the wrong act
    player: int | None  # a seat; None when nobody can be named
    reason: Reason
    proof: tuple[Tile, ...] = ()


class Refusal(ValueError):
    """Input that cannot be taken. Nothing has changed."""

    def __init__(self, code: str, **values: Any) -> None:
        super().__init__(code, values)
        self.reason = Reason(code, values)
        self.event: int | None = None

    @classmethod
    def of(cls, reason: Reason) -> "Refusal":
        return cls(reason.code, **reason.values)
