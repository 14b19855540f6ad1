"""The camera, the language, and what is stored."""

from functools import partial

from companion import __version__
from companion.i18n import language
from companion.i18n.language import _
from companion.storage.store import MOST_PHOTO_BYTES
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.screens.home import start_demo
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, grid, heading, row


class SettingsScreen(Screen):
    def title(self) -> str:
        return _("Settings")

    def body(self) -> Parts:
        store = self.app.store
        camera = store.preference("camera", {"kind": "webcam", "value": 0})
        kinds = {
            "webcam": (_("Camera"), partial(self._use, "webcam", 0)),
            "demo": (_("Demo table"), partial(self._use, "demo", "")),
        }
        if self.app.platform.has_streams:
            webcams = [
                (_("Camera {number}").format(number=number), partial(self._use, "webcam", number))
                for number in range(4)
            ]
            hint = _("Start a camera app that serves a stream on the phone, and type the address that it shows.")
            address = camera["value"] if camera["kind"] == "stream" else "http://"
            kinds |= {
                "webcam": (_("Camera"), partial(sheets.choose, _("Camera"), webcams)),
                "stream": (
                    _("Network stream"),
                    partial(sheets.ask_text, _("Network stream"), address, partial(self._use, "stream"), hint=hint),
                ),
                "file": (_("File"), partial(self.app.platform.pick_photo, lambda path: self._use("file", str(path)))),
            }
        yield heading(_("Pictures come from"))
        yield grid(
            2,
            [
                TextButton(label, action, "chosen" if kind == camera["kind"] else "plain")
                for kind, (label, action) in kinds.items()
            ],
        )
        yield Text(f"{kinds[camera['kind']][0]} {camera['value']}", theme.SMALL, theme.MUTED)
        yield heading(_("Language"))
        chosen = store.preference("language")
        names: dict[str | None, str] = {None: _("As the device")}
        names.update(language.LANGUAGES.items())
        yield row(
            *(
                TextButton(name, partial(self._speak, code), "chosen" if code == chosen else "plain")
                for code, name in names.items()
            )
        )
        yield TextButton(_("Try the demo table"), partial(start_demo, self), "cell")
        about = _(
            "Everything stays on this device. Photos are stored small and without a location; "
            "beyond {megabytes} MB the oldest are deleted. Scores are always kept."
        )
        yield card(
            Text(about.format(megabytes=MOST_PHOTO_BYTES // 10**6), theme.SMALL, theme.MUTED),
            heading(f"Domino Companion {__version__}"),
        )

    def _use(self, kind: str, value: object) -> None:
        self.app.store.set_preference("camera", {"kind": kind, "value": value})
        self.refresh()

    def _speak(self, code: str | None) -> None:
        self.app.store.set_preference("language", code)
        language.choose(code)
        self.refresh()


SCREEN = SettingsScreen
