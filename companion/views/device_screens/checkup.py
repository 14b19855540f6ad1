"""The screen of "Check this phone", and its report."""

from collections.abc import Mapping

from companion import __version__
from companion.game.reasons import Refusal
from companion.i18n.language import N_, _
from companion.views import places
from companion.views.blocks import Block, Button, Ink, Screen, Text
from companion.views.findings import Finding, Grade, ReportFinding, ShareReport, StartCheckup, Trial
from companion.views.parts import card, loud, main, note, present, row
from companion.views.ui import Ui

Findings = Mapping[Trial, Finding | None]  # None while it is being tried

_NAMES = {
    Trial.SYSTEM: N_("System"),
    Trial.STORAGE: N_("Storage"),
    Trial.KEEPING: N_("Kept by the browser"),
    Trial.PHOTO: N_("A known photo"),
    Trial.SPEED: N_("Speed"),
    Trial.CAMERA: N_("Camera"),
    Trial.FOCUS: N_("Focus"),
    Trial.SCREEN: N_("The screen stays on"),
    Trial.SOUND: N_("Sound"),
    Trial.SHARING: N_("Sharing"),
}
_GRADES = {
    Grade.GOOD: N_("good"),
    Grade.POOR: N_("poor"),
    Grade.FAILED: N_("does not work"),
    Grade.UNKNOWN: N_("not known"),
}
_INKS = {Grade.GOOD: Ink.TEXT, Grade.POOR: Ink.DOUBT, Grade.FAILED: Ink.FAULT, Grade.UNKNOWN: Ink.MUTED}
_ICONS = {Grade.GOOD: "check", Grade.POOR: "warning", Grade.FAILED: "close", Grade.UNKNOWN: "question"}


def title(ui: Ui) -> str:
    is_a_computer = ui.actor.is_host and ui.facts.has_streams
    return _("Check this computer") if is_a_computer else _("Check this phone")


def screen(ui: Ui, _place: places.Checkup) -> Screen:
    findings = ui.facts.checkups.get(ui.actor.id)
    if findings is None:
        raise Refusal("changed-meanwhile")  # The app has been restarted since.
    lines = [_shown(trial, finding) for trial, finding in findings.items() if trial is not Trial.SYSTEM]
    return Screen(
        title(ui),
        lead=present(None if findings[Trial.SOUND] else _ask_about_the_sound()),
        body=present(card(*lines), note(_("The report holds no photo and no name."))),
        actions=(Button(_("Try again"), (StartCheckup(),), "again"),),
        main=main(_("Share the report"), (ShareReport(),), "share"),
    )


def report(findings: Findings) -> str:
    return "\n".join([f"Domino Companion {__version__}", *(_line(*each) for each in findings.items())])


def _ask_about_the_sound() -> Block | None:
    yes = Button(_("Yes"), (ReportFinding(Trial.SOUND, Grade.GOOD),))
    no = Button(_("No"), (ReportFinding(Trial.SOUND, Grade.FAILED),))
    return card(loud(_("Did you hear a bell and a voice?")), row(yes, no))


def _shown(trial: Trial, finding: Finding | None) -> Text:
    if finding is None:
        return Text(_line(trial, finding), ink=Ink.MUTED, icon="clock")
    return Text(_line(trial, finding), ink=_INKS[finding.grade], icon=_ICONS[finding.grade])


def _line(trial: Trial, finding: Finding | None) -> str:
    name = _(_NAMES[trial])
    if finding is None:
        return f"{name}: {_('no answer yet')}"
    if trial is Trial.SYSTEM:
        return f"{name}: {finding.detail}"
    grade = _(_GRADES[finding.grade])
    return f"{name}: {grade} ({finding.detail})" if finding.detail else f"{name}: {grade}"
