"""Choosing a backup to restore: from the settings, or when the file will not open."""

from companion.club.members import TextSize, Theme
from companion.game import Reason
from companion.i18n import language, results, say
from companion.i18n.language import N_, _, ngettext
from companion.table.actors import Actor
from companion.views import device
from companion.views.blocks import Blocks, Button, Ink, Item, Look, Pick, Screen, Sheet, Source, Tap, Text, View
from companion.views.parts import CLOSE, card, choose, confirm, loud, main, note, option, present, tell

_OCCASIONS = {
    "daily": N_("Automatic"),
    "before-upgrade": N_("Before an update"),
    "before-restore": N_("Before a restore"),
}


def choose_backup(backups: tuple[device.OfferedBackup, ...]) -> Sheet:
    automatic = (
        option(_when(backup), (device.ReadBackup(backup.name),), "clock", detail=_(_OCCASIONS[backup.occasion]))
        for backup in backups
    )
    return choose(_("Restore"), (Item(_("From a file"), icon="folder", pick=Pick(Source.BACKUP)), *automatic))


def confirm_restoring(prepared: device.BackupContents) -> Sheet:
    holds = ngettext("It holds {count} match.", "It holds {count} matches.", prepared.matches)
    lines = [holds.format(count=prepared.matches)]
    if lost := prepared.damaged_matches:
        lines.append(ngettext("{count} more is damaged.", "{count} more are damaged.", lost).format(count=lost))
    lines.append(_("It replaces everything on this device. A copy of what is here now is kept."))
    question = _("Restore this backup?") if prepared.matches or lost else _("Start with no matches?")
    cancel = Button(_("Cancel"), (device.DiscardBackup(),))
    return confirm(question, " ".join(lines), label=_("Restore"), tap=(device.InstallBackup(),), way_out=cancel)


def rescue_view(actor: Actor, trouble: Reason, facts: device.Facts, told: Reason | None) -> View:
    """The only view there is while the file cannot be used. `facts.backups` holds the newest backup that opens."""
    with language.speaking(actor.language):
        sheet = None
        back: Tap = ()
        if told:
            sheet = tell(say(told))
            back = CLOSE
        elif facts.prepared and actor.is_host:
            sheet = confirm_restoring(facts.prepared)
            back = (device.DiscardBackup(),)
        return View(
            place="Rescue",
            depth=0,
            screen=_rescue_screen(actor, trouble, facts),
            sheet=sheet,
            notice=None,
            back=back,
            language=language.current(),
            theme=Theme.DARK,
            text_size=TextSize.NORMAL,
        )


def _rescue_screen(actor: Actor, trouble: Reason, facts: device.Facts) -> Screen:
    title = _("Your matches cannot be opened")
    warning = card(Text(say(trouble), ink=Ink.DOUBT, icon="warning"))
    if not actor.is_host:
        return Screen(title, body=present(warning))
    cure = main(_("Try again"), (device.Reopen(),), "again")
    if not facts.is_file_damaged:
        return Screen(title, body=present(warning), main=cure)
    if facts.backups:
        newest = facts.backups[0]
        offer = loud(_("The newest backup is from {time}.").format(time=_when(newest)), Ink.TEXT)
        cure = main(_("Restore it"), (device.ReadBackup(newest.name),), "undo")
    else:
        offer = note(_("There is no automatic backup on this device."))
    body: Blocks = present(
        warning,
        offer,
        Button(_("Restore from a file"), pick=Pick(Source.BACKUP)),
        Button(_("Start anew"), (device.ReadBackup(None),), look=Look.QUIET),
        note(_("The damaged file is kept in the folder “backups”.")),
    )
    return Screen(title, body=body, main=cure)


def _when(backup: device.OfferedBackup) -> str:
    return f"{results.day(backup.made)}, {backup.made:%H:%M}"
