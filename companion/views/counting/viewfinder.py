"""What the screens with a camera share: its picture, its troubles, its torch, and advice on the aim."""

from companion.game import Reason
from companion.i18n import say
from companion.i18n.advice import camera_advice
from companion.i18n.language import _
from companion.table.aims import Aim
from companion.views import device, places
from companion.views.blocks import Button, Group, Ink, Item, Look, Pick, Source, Text
from companion.views.lessons import demos
from companion.views.parts import card, row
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
    if not camera.has_torch:
        return ()
    icon = "sun" if camera.is_torch_on else "torch"
    return (Button(_("Torch"), (device.SetTorch(not camera.is_torch_on),), icon, Look.QUIET, is_icon_only=True),)


def from_a_file(aim: Aim) -> Item:
    return Item(_("From a file"), icon="picture", pick=Pick(Source.GALLERY, aim))


def trouble_card(ui: Ui, aim: Aim) -> Group | None:
    """Says why the camera does not work, and offers a cure and the ways round it."""
    trouble = ui.camera.trouble
    if trouble is None:
        return None
    advice = _advice(ui, trouble)
    try_again = Button(_("Try again"), (device.RetryCamera(),), look=Look.MAIN)
    use_a_file = Button(_("From a file"), pick=Pick(Source.GALLERY, aim))
    return card(
        Text(say(trouble), ink=Ink.DOUBT, is_bold=True, icon="camera"),
        Text(advice) if advice else None,
        row(try_again, _cure(ui, trouble, aim)),
        row(use_a_file, Button(_("Try the demo table"), ui.sheet("demo", demos))),
    )


def _advice(ui: Ui, trouble: Reason) -> str:
    if not ui.camera.is_on_the_page:
        return camera_advice(trouble)
    if trouble.code == "source-refused":
        return _("Allow the camera for this page in the browser's settings.")
    return ""


def _cure(ui: Ui, trouble: Reason, aim: Aim) -> Button:
    if ui.camera.is_on_the_page:
        return Button(_("Use the camera app"), pick=Pick(Source.CAMERA_APP, aim))
    if trouble.code == "source-refused" and ui.facts.has_permissions:
        return Button(_("Allow the camera"), (device.AllowCamera(),))
    return Button(_("Settings"), (places.Settings(),))
