"""Who is asking."""

from dataclasses import dataclass

from companion.game.reasons import Refusal
from companion.table.command import Command

EVERYONE = ""  # stands for the sender of what lay face up before the whole table
DOUBLE_TAP_SECONDS = 0.7  # within which a second tap is taken for a shaky finger


@dataclass(frozen=True)
class Actor:
    """One device. The host is the one that keeps the matches; the others are its guests."""

    id: str
    language: str | None = None  # that of the device, if it is not the one that the core runs on

    @property
    def is_host(self) -> bool:
        return self.id == HOST.id

    def require_right_to(self, command: Command) -> None:
        if command.is_for_the_host and not self.is_host:
            raise Refusal("host-only")


HOST = Actor("host")
REFEREE = Actor(EVERYONE)  # the author of what the camera or a countdown does by itself
