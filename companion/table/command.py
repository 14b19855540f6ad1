"""What every command is. Each kind is a small frozen type; views/wire.py alone decodes them."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, dataclass_transform

from companion.game.reasons import Reason, Refusal


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Command:
    entered: ClassVar[str] = ""  # the field that takes what a player types or picks
    is_for_the_host: ClassVar[bool] = False
    needs_vision: ClassVar[bool] = False  # it waits until numpy has loaded

    def __init_subclass__(cls) -> None:
        # Compiling the next three anew for each of so many kinds would hold up the first screen.
        dataclass(frozen=True, eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def but(self, **fields: Any) -> Self:
        """The same command, with other values in these fields."""
        return type(self)(**vars(self) | fields)


class Reply:
    """One answer to a `Query`: its words, and the commands that it sends."""

    def __init__(self, words: Reason, *commands: Command) -> None:
        self.words, self.commands = words, commands


class Query(Refusal):
    """The command may be meant, but is worth a question first."""

    def __init__(self, question: Reason, *replies: Reply) -> None:
        super().__init__(question.code, **question.values)
        self.replies = replies
