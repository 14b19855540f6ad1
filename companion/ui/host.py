"""What a screen may ask of the app."""

from pathlib import Path
from typing import Any, Protocol

from kivy.uix.widget import Widget

from companion.flows.companion import Companion


class Host(Protocol):
    flows: Companion
    sheet: Widget | None

    def go(self, name: str, **arguments: Any) -> None: ...

    def replace(self, name: str, **arguments: Any) -> None:
        """Go on without leaving this screen behind for Back; a screen of that name further down is returned to."""

    def amend_place(self, **arguments: Any) -> None:
        """Change the arguments with which the screen in view would be opened again."""

    def back(self) -> None: ...

    def show_match(self) -> None:
        """Go to the scoreboard of the match in hand, with only Home behind it."""

    def count_file(self, path: Path) -> None: ...
