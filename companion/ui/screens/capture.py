"""Aims the camera, and takes the shot by itself once several frames agree."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kivy.metrics import dp

from companion.game import Reason
from companion.i18n import say
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.screens.base import Parts
from companion.ui.screens.camera_screen import CameraScreen
from companion.ui.shots import Preview, purpose_of
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, row
from companion.ui.widgets.photo import SHOWN_SIDE
from companion.ui.worker import Session
from vision.capture.photos import load_photo
from vision.capture.sources import Frame, Source
from vision.table.masking import shrunk
from vision.tracking.votes import Shutter

if TYPE_CHECKING:
    from companion.ui.app import DominoApp

_PREVIEW_SIDE = 800


class Capture(CameraScreen):
    hero_share = 0.8

    def __init__(self, app: "DominoApp", mode: str, in_match: bool = False, **details: Any) -> None:
        super().__init__(app, in_match)
        self._purpose = purpose_of(app, mode, self.keeper if in_match else None, **details)
        self._shutter, self._is_asked, self._is_taken = Shutter(), False, False
        self._status = Text(size=theme.TITLE, bold=True, halign="center")
        self._advice = Text(colour=theme.MUTED, halign="center")

    def title(self) -> str:
        return self._purpose.title

    def demo(self) -> Callable[[], Source]:
        return self._purpose.demo

    def enter(self) -> None:
        self._shutter, self._is_asked, self._is_taken = Shutter(), False, False
        self._status.text, self._advice.text = _("Starting the camera…"), self._purpose.hint
        super().enter()

    def body(self) -> Parts:
        for label in (self._status, self._advice):
            if label.parent:
                label.parent.remove_widget(label)
        return [self.trouble_card()] if self.trouble else [self._status, self._advice]

    def foot(self) -> Parts:
        others = [TextButton(label, action) for label, action in self._purpose.alternatives()]
        yield row(*others, TextButton(_("From a file"), self._pick_file))
        if not self.trouble:
            yield TextButton(_("Take the photo"), self._ask, "primary", height=dp(58), font_size=theme.TITLE)

    def _ask(self) -> None:
        self._is_asked = True

    def step(self, session: Session, frame: Frame) -> None:
        if self._is_taken:
            return
        detector, purpose = self.app.worker.detector, self._purpose
        is_due = self._is_asked or bool(session.feed and session.feed.source.is_still and not self.app.sheet)
        if not is_due:
            reading = detector.read_image(frame.image, purpose.highest, preview=True)
            preview = purpose.preview(shrunk(frame.image, _PREVIEW_SIDE), reading)
            session.preview(partial(self._show, preview, reading.size))
            # A sheet is open over the camera: the user is busy with something else.
            is_due = self._shutter.is_due(preview.subject, frame.time) and preview.is_complete and not self.app.sheet
        if is_due:
            self._is_taken = True
            still = session.sharp_still()
            image = frame.image if still is None else still
            finish = purpose.develop(shrunk(image, SHOWN_SIDE), detector.read_image(image, purpose.highest))
            session.post(partial(self._finish, finish))

    def _finish(self, finish: Callable[[], object]) -> None:
        try:
            finish()
        finally:
            if self.app.screen is self:
                self.enter()

    def _show(self, preview: Preview, size: tuple[int, int]) -> None:
        self.view.show(preview.image, preview.marks, size)
        self._status.text, self._advice.text = preview.status, preview.advice or self._purpose.hint

    def _pick_file(self) -> None:
        self.app.platform.pick_photo(partial(self._read_file, is_picked=True))

    def take_file(self, path: Path) -> None:
        self._read_file(path)

    def _read_file(self, path: Path, is_picked: bool = False) -> None:
        worker, purpose = self.app.worker, self._purpose
        self.leave()
        self.set_trouble(None)
        self._status.text = _("Reading the photo…")

        def read() -> None:
            try:
                reading = worker.detector.read_photo(path, purpose.highest)
                finish = purpose.develop(shrunk(load_photo(path).image, SHOWN_SIDE), reading)
            finally:
                if is_picked:
                    self.app.platform.forget_photo(path)
            worker.post(lambda: self._finish(finish) if self.app.screen is self else None)

        def failed(reason: Reason) -> None:
            if self.app.screen is self:
                self.enter()
                sheets.tell(say(reason))

        worker.submit(read, failed)


SCREEN = Capture
