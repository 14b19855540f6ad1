"""What the screens with a camera share: its picture, its troubles, its torch, and advice on the aim."""

from companion.game import Reason
from companion.i18n import say
from companion.i18n.advice import camera_advice
from companion.i18n.language import _
from companion.table.aims import Aim
from companion.views import device, places
from companion.views.blocks import Button, Group, Ink, Item, Look, Pick, Source, Text
from companion.views.lessons import demos
from companion.views.parts import card, present, row
from companion.views.ui import Ui

_AIM_ICONS = {
    "aim-closer": "closer",
    "doubt-too-small": "closer",
    "doubt-cut-off": "further",
    "end-out-of-view": "further",
    "doubt-glare": "tilt",
}


def aim_icon(advice: Reason | None) -> str:
    code = advice.code if advice else ""
    return next((icon for start, icon in _AIM_ICONS.items() if code.startswith(start)), "")


def camera_tools(ui: Ui) -> tuple[Button, ...]:
    camera = ui.camera
    if camera.is_demo:
        return (Button(_("Demo"), look=Look.QUIET),)
    icon, tap = "sun" if camera.is_torch_on else "torch", (device.SetTorch(not camera.is_torch_on),)
    return (Button(_("Torch"), tap, icon, Look.QUIET, is_icon_only=True),) if camera.has_torch else ()


def from_a_file(aim: Aim) -> Item:
    return Item(_("From a file"), icon="picture", pick=Pick(Source.GALLERY, aim))


def trouble_card(ui: Ui, aim: Aim) -> Group | None:
    camera = ui.camera
    if (trouble := camera.trouble) is None:
        return None
    if camera.is_on_the_page:
        is_refused = trouble.code == "source-refused"
        advice = _("Allow the camera for this page in the browser's settings.") if is_refused else ""
        cure = Button(_("Use the camera app"), pick=Pick(Source.CAMERA_APP, aim))
    elif trouble.code == "source-refused" and ui.facts.has_permissions:
        advice, cure = camera_advice(trouble), Button(_("Allow the camera"), (device.AllowCamera(),))
    else:
        advice, cure = camera_advice(trouble), Button(_("Settings"), (places.Settings(),))
    others = (
        Button(_("From a file"), pick=Pick(Source.GALLERY, aim)),
        Button(_("Try the demo table"), ui.sheet("demo", demos)),
    )
    return card(
        *present(Text(say(trouble), ink=Ink.DOUBT, is_bold=True, icon="camera"), Text(advice) if advice else None),
        row(Button(_("Try again"), (device.RetryCamera(),), look=Look.MAIN), cure),
        row(*others),
    )
