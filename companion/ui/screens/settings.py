"""The camera, the language, and what is stored."""

from functools import partial

from companion import __version__
from companion.i18n import language
from companion.i18n.language import _
from companion.storage.settings import CameraKind
from companion.storage.store import MOST_PHOTO_BYTES
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, grid, heading, row


class SettingsScreen(Screen):
    def title(self) -> str:
        return _("Settings")

    def body(self) -> Parts:
        camera, use, platform = self.flows.settings.camera, self.flows.choose_camera, self.flows.platform
        kinds: dict[CameraKind, sheets.Option] = {
            CameraKind.WEBCAM: (_("Camera"), partial(use, CameraKind.WEBCAM, 0)),
            CameraKind.DEMO: (_("Demo table"), partial(use, CameraKind.DEMO)),
        }
        if platform.has_streams:
            webcams = [(_("Camera {number}").format(number=n), partial(use, CameraKind.WEBCAM, n)) for n in range(4)]
            hint = _("Start a camera app that serves a stream on the phone, and type the address that it shows.")
            address = str(camera.value) if camera.kind is CameraKind.STREAM else "http://"
            ask = partial(sheets.ask_text, _("Network stream"), address, partial(use, CameraKind.STREAM), hint=hint)
            kinds |= {
                CameraKind.WEBCAM: (_("Camera"), partial(sheets.choose, _("Camera"), webcams)),
                CameraKind.STREAM: (_("Network stream"), ask),
                CameraKind.FILE: (
                    _("File"),
                    partial(platform.pick_photo, lambda path: use(CameraKind.FILE, str(path))),
                ),
            }
        yield heading(_("Pictures come from"))
        yield grid(
            2,
            [
                TextButton(label, action, "chosen" if kind == camera.kind else "plain")
                for kind, (label, action) in kinds.items()
            ],
        )
        yield Text(f"{kinds[camera.kind][0]} {camera.value}", theme.SMALL, theme.MUTED)
        yield heading(_("Language"))
        chosen = self.flows.settings.language
        names: dict[str | None, str] = {None: _("As the device")}
        names.update(language.LANGUAGES.items())
        yield row(
            *(
                TextButton(name, partial(self.flows.choose_language, code), "chosen" if code == chosen else "plain")
                for code, name in names.items()
            )
        )
        yield TextButton(_("Try the demo table"), self.start_demo, "cell")
        about = _(
            "Everything stays on this device. Photos are stored small and without a location; "
            "beyond {megabytes} MB the oldest are deleted. Scores are always kept."
        )
        yield card(
            Text(about.format(megabytes=MOST_PHOTO_BYTES // 10**6), theme.SMALL, theme.MUTED),
            heading(f"Domino Companion {__version__}"),
        )


SCREEN = SettingsScreen
