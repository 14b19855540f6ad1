"""The look, the voice, the camera, and what is stored. A guest has only the first two."""

from collections.abc import Iterator
from functools import partial

from companion import __version__
from companion.club import commands as do
from companion.club.members import CameraKind, TextSize, Theme
from companion.i18n import language, say
from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Block, Heading, Ink, Item, Pick, Screen, Sheet, Source
from companion.views.device_screens import checkup
from companion.views.device_screens.backups import ask_how_to_restore, backing_up, checking, choose_backup
from companion.views.findings import StartCheckup
from companion.views.parts import ask_text, choices, choose, link, note, option, picker, present, switch
from companion.views.ui import Ui

_LONGEST_ADDRESS = 500


def screen(ui: Ui, _place: places.Settings) -> Screen:
    member, prepared = ui.member, ui.facts.prepared
    sizes = {TextSize.NORMAL: _("Normal"), TextSize.LARGE: _("Large"), TextSize.LARGEST: _("Largest")}
    languages: dict[str | None, str] = {None: _("As the device")}
    languages.update(language.LANGUAGES.items())
    stored = _stored(ui) if ui.actor.is_host else ()
    return Screen(
        _("Settings"),
        lead=present(
            Heading(_("Text size")),
            choices(sizes, member.text_size, do.ChooseTextSize),
            Heading(_("Colours")),
            choices({Theme.DARK: _("Dark"), Theme.LIGHT: _("Light")}, member.theme, do.ChooseTheme),
            Heading(_("Language")),
            choices(languages, member.language, do.ChooseLanguage),
        ),
        body=present(*_at_the_table(ui), *stored, Heading(f"Domino Companion {__version__}"), _checkup(ui)),
        question=ask_how_to_restore(ui, prepared) if prepared and ui.actor.is_host else None,
    )


def _at_the_table(ui: Ui) -> Iterator[Block | None]:
    def setting(name: do.Switch, label: str, icon: str, detail: str) -> Item:
        is_on = getattr(ui.member, name)
        return switch(label, is_on, (do.SetSwitch(name, not is_on),), icon=icon, detail=detail)

    no_voice = _(
        "No voice for this language is installed, so nothing is said. "
        "Add one in the system's speech settings; on Linux, install espeak-ng."
    )
    yield Heading(_("At the table"))
    yield setting(do.Switch.SPEAKS, _("Speech"), "speech", _("Says fouls, points, totals and who opens."))
    if ui.actor.is_host and ui.facts.has_voice is False:
        yield note(no_voice, Ink.DOUBT)
    yield setting(do.Switch.SOUNDS, _("Sound"), "sound", _("Rings at a foul."))
    yield setting(
        do.Switch.HANDS_FREE, _("Hands free"), "eye", _("The referee scores the hands as they are turned up.")
    )
    if ui.actor.is_host and ui.facts.has_own_cameras:
        yield picker(_("Pictures come from"), _camera_name(ui), ui.sheet("camera", partial(_cameras, ui)), "camera")


def _stored(ui: Ui) -> Iterator[Block | None]:
    about = _(
        "Everything stays on this device. Photos are stored small and without a location; "
        "beyond {megabytes} MB the oldest are deleted. Scores are always kept."
    )
    restore = ui.sheet("restore", lambda: choose_backup(ui.facts.backups))
    yield Heading(_("Your matches"))
    yield note(about.format(megabytes=ui.facts.most_photo_bytes // 10**6))
    if ui.facts.backup_trouble:
        yield note(say(ui.facts.backup_trouble), Ink.FAULT, "warning")
    yield link(
        _("Back up"), backing_up(ui), "save", detail=_("Everything in one file, to keep or to take to a new device.")
    )
    yield checking(ui.facts) or link(
        _("Restore"), restore, "undo", detail=_("From such a file, or from an automatic backup.")
    )


def _checkup(ui: Ui) -> Item:
    what = _("Tries the camera, the sound and more, and gives a report.")
    return link(checkup.title(ui), (StartCheckup(), places.Checkup()), "check", detail=what)


def _webcam_name(ui: Ui, number: int) -> str:
    return ui.facts.webcams.get(number) or _("Camera {number}").format(number=number + 1)


def _camera_name(ui: Ui) -> str:
    camera = ui.member.camera
    if camera.kind is CameraKind.WEBCAM and isinstance(camera.value, int):
        return _webcam_name(ui, camera.value)
    return str(camera.value)


def _cameras(ui: Ui) -> Sheet:
    camera = ui.member.camera
    chosen = _camera_name(ui)
    webcams = {number: _webcam_name(ui, number) for number in ui.facts.webcams or [0]}
    options = [
        option(name, (do.ChooseCamera(CameraKind.WEBCAM, number),), "camera", is_chosen=name == chosen)
        for number, name in webcams.items()
    ]
    if ui.facts.has_streams:
        hint = _("Start a camera app that serves a stream on the phone, and type the address that it shows.")
        address = str(camera.value) if camera.kind is CameraKind.STREAM else "http://"
        use = (do.ChooseCamera(CameraKind.STREAM),)
        ask = partial(ask_text, _("Network stream"), use, text=address, hint=hint, longest=_LONGEST_ADDRESS)
        options += [
            option(_("Network stream"), ui.sheet("stream", ask), "share"),
            Item(_("A photo or a video"), icon="picture", pick=Pick(Source.CAMERA_FILE)),
            Item(_("A folder of photos"), icon="folder", pick=Pick(Source.CAMERA_FOLDER)),
        ]
    return choose(_("Pictures come from"), options)
