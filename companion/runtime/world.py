"""What an open club needs of the runtime around it. All of this outlasts a restore."""

from typing import Protocol

from companion.look.poster import NewCanvas
from companion.runtime.late_vision import LateVision
from companion.runtime.loop import Loop
from companion.runtime.outbox import Outbox
from companion.runtime.platforms.protocol import Platform
from companion.views.device import Facts, HostCommand


class World(Protocol):
    turns: Loop
    vision: LateVision
    facts: Facts
    outbox: Outbox
    platform: Platform | None
    new_canvas: NewCanvas | None
    is_paused: bool

    def handle(self, command: HostCommand) -> None: ...

    def has_changed(self) -> None:
        """Some view may be different now."""
