"""What a screen is built from: whose it is, and the sheets that it can open."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from companion.club.members import Member
from companion.club.planning import Planning
from companion.club.state import ClubState
from companion.i18n.language import _
from companion.table.actors import Actor
from companion.table.aims import Aim
from companion.table.command import Command
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Button, Item, Look, Sheet, Tap
from companion.views.device import CameraState, Facts
from companion.views.parts import choose

MakeSheet = Callable[[], Sheet | None]


def fingerprint(subject: object) -> str:
    """A part of a sheet's key, by which the sheet closes when someone else changes what it is about."""
    return f"{zlib.crc32(repr(subject).encode()):x}"


@dataclass
class Ui:
    """What one person's screen is made from, and the sheets that the screen has offered so far.

    A sheet is made only while it is open, and anew after every change, so it never shows what is no longer so.
    """

    club: ClubState
    facts: Facts
    now: datetime
    actor: Actor
    depth: int
    opened: places.Open
    scope: str = ""  # what the screen is about just now; its sheets close when that changes
    _path: tuple[str, ...] = ()  # of the sheet that is being made; empty while the screen itself is
    _sheets: dict[str, MakeSheet] = field(default_factory=dict)

    @property
    def member(self) -> Member:
        return self.club.member(self.actor.id)

    @property
    def planning(self) -> Planning:
        return Planning(self.club, self.member.plan)

    @property
    def back(self) -> Tap:
        return (places.Back(self.depth),)

    @property
    def camera(self) -> CameraState:
        return self.facts.cameras.get(self.actor.id) or CameraState()

    def table(self, match_id: int) -> TableState:
        """The screen's table. Its round becomes the scope, so a number typed for one cannot be given to the next."""
        table = self.club.table(match_id)
        self.scope = f"{match_id}.{table.round}"
        return table

    def seat(self, table: TableState) -> int | None:
        return self.club.seat_of(self.actor.id, table)

    def may(self, command: type[Command]) -> bool:
        return self.actor.is_host or not command.is_for_the_host

    def sheet(self, key: str, make: MakeSheet) -> Tap:
        """Offers a sheet under that key, and gives the tap that opens it. Inside a sheet, it opens over that one."""
        self._sheets[key] = make
        if not self._path:
            return self.opening(key)
        return (places.Open((*self._path, key), entry=self.opened.entry),)

    def opening(self, key: str) -> Tap:
        """The tap that opens a sheet of the screen itself; or of the next screen, if that has the same scope."""
        return (places.Open((self.scope, key)),)

    def marked(self, marks: Iterable[str]) -> Tap:
        """The tap that keeps the open sheet, with just these things switched on in it."""
        return (replace(self.opened, marks=tuple(sorted(marks))),)

    def menu(self, title: str, options: Callable[[], Iterable[Item | None]]) -> Button:
        tap = self.sheet("menu", lambda: choose(title, options()))
        return Button(_("More"), tap, "menu", Look.QUIET, is_icon_only=True)

    def shoot(self, label: str, aim: Aim, icon: str = "camera", look: Look = Look.PLAIN, first: Tap = ()) -> Button:
        """A button that sends `first` and opens the camera."""
        return Button(label, (*first, places.Camera(aim)), icon, look)

    def open_sheet(self) -> Sheet | None:
        """The sheet that is open. It can be asked for only once the screen has been made."""
        scope, *keys = self.opened.path or ("",)
        self._path = (scope,)
        if scope != self.scope:
            return None
        sheet = None
        for key in keys:
            # Each sheet on the path is made in turn, since only that offers the next.
            make = self._sheets.get(key)
            self._sheets = {}
            self._path = (*self._path, key)
            sheet = make() if make else None
            if sheet is None:
                return None
        return sheet and replace(sheet, key="/".join((*self._path, sheet.key)))
