"""What the screens with a camera share: its picture, its troubles and its torch."""

from functools import partial
from pathlib import Path

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.flows.camera import CameraFlow
from companion.i18n import say
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets.basics import Text, TextButton, card, row
from companion.ui.widgets.photo import PhotoView


class CameraScreen(Screen):
    zooms = False

    def __init__(self, app: Host, camera: CameraFlow) -> None:
        super().__init__(app)
        self.view, self._camera = PhotoView(), camera

    def enter(self) -> None:
        self._camera.picture_changed.connect(self.show_picture)
        self._camera.start()

    def leave(self) -> None:
        self._camera.stop()
        self._camera.picture_changed.disconnect(self.show_picture)

    def take_file(self, path: Path) -> None:
        self._camera.take_file(path)

    def show_picture(self) -> None:
        self.view.present(self._camera.picture, self.zooms)

    def hero(self) -> Widget | None:
        return None if self._camera.trouble else self.view

    def tools(self) -> Parts:
        camera = self._camera
        if camera.is_demo:
            yield Text(
                _("Demo"), theme.SMALL, theme.GOLD, halign="center", size_hint_x=None, width=dp(52), height=theme.TOUCH
            )
        elif camera.has_torch:
            label = _("Light off") if camera.is_torch_on else _("Light on")
            yield TextButton(label, camera.switch_torch, "quiet", width=dp(88))

    def trouble_card(self) -> Widget | None:
        camera = self._camera
        if camera.trouble is None:
            return None
        settings = (
            TextButton(_("Allow the camera"), self.flows.platform.open_permissions)
            if camera.needs_permission
            else TextButton(_("Settings"), partial(self.app.go, "settings"))
        )
        return card(
            Text(say(camera.trouble), theme.TITLE),
            row(TextButton(_("Try again"), camera.retry, "primary"), settings),
            TextButton(_("Try the demo table"), camera.use_demo),
        )
