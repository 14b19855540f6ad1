"""The camera while a shot is aimed, and where the result leads."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp

from companion.flows.shooting import Shooting
from companion.flows.shots import Accused
from companion.i18n import say
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts
from companion.ui.screens.camera_screen import CameraScreen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, row


class Capture(CameraScreen):
    hero_share = 0.8

    def __init__(
        self,
        app: Host,
        mode: str,
        in_match: bool = False,
        seat: int | None = None,
        ends: list[int] | None = None,
        drawn: int = 0,
    ) -> None:
        table = app.flows.playing() if in_match else app.flows
        shoot: dict[str, Callable[[], Shooting]] = {
            "count": app.flows.shoot_tiles,
            "check": table.shoot_table,
            "accused": partial(table.shoot_accused, ends or [], drawn),
        }
        self._shooting = shoot[mode]() if mode in shoot else app.flows.playing().shoot_hands(seat)
        super().__init__(app, self._shooting)
        self._mode, self._in_match, self._seat = mode, in_match, seat
        self._status = Text(size=theme.TITLE, bold=True, halign="center")
        self._advice = Text(colour=theme.MUTED, halign="center")

    def title(self) -> str:
        if self._seat is not None:
            return self.keeper.setup.players[self._seat]
        titles = {"all": _("End round"), "check": _("Check the table"), "accused": _("Scan your own hand")}
        return titles.get(self._mode, _("Just count"))

    def enter(self) -> None:
        self._shooting.taken.connect(self._go_on)
        super().enter()

    def leave(self) -> None:
        self._shooting.taken.disconnect(self._go_on)
        super().leave()

    def sheet_changed(self) -> None:
        self._shooting.is_held_back = self.app.sheet is not None

    def show_picture(self) -> None:
        super().show_picture()
        self._status.text, self._advice.text = say(self._shooting.status), say(self._shooting.advice)

    def body(self) -> Parts:
        for label in (self._status, self._advice):
            if label.parent:
                label.parent.remove_widget(label)
        return [self.trouble_card()] if self._shooting.trouble else [self._status, self._advice]

    def foot(self) -> Parts:
        others = []
        if self._mode in ("all", "hand"):
            others.append(TextButton(_("Keypad"), partial(self.app.replace, "review", typing=True, seat=self._seat)))
        if self._mode == "all":
            others.append(TextButton(_("Hand by hand"), partial(self.app.replace, "review")))
        yield row(*others, TextButton(_("From a file"), self._shooting.pick_file))
        if not self._shooting.trouble:
            yield TextButton(_("Take the photo"), self._shooting.take, "primary", height=dp(58), font_size=theme.TITLE)

    def _go_on(self) -> None:
        if isinstance(shot := self._shooting.shot, Accused) and shot.answer:
            self.app.back()
            sheets.tell(*map(say, shot.answer))
        elif self._mode == "check":
            self.app.replace("dispute", in_match=self._in_match)
        else:
            self.app.replace("count" if self._mode == "count" else "review")


SCREEN = Capture
