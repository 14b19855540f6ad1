"""Choosing a backup to restore: from the settings, or when the file will not open."""

from companion.club.members import TextSize, Theme
from companion.game import Reason
from companion.i18n import language, results, say
from companion.i18n.language import N_, _, ngettext
from companion.table.actors import Actor
from companion.views import device
from companion.views.blocks import Blocks, Button, Ink, Item, Look, Pick, Screen, Sheet, Source, Text, View
from companion.views.parts import CLOSE, card, choose, confirm, loud, main, note, option, present, tell

_OCCASIONS = {
    "daily": N_("Automatic"),
    "before-upgrade": N_("Before an update"),
    "before-restore": N_("Before a restore"),
}


def choose_backup(backups: tuple[device.OfferedBackup, ...]) -> Sheet:
    automatic = (option(_when(b), (device.ReadBackup(b.name),), "clock", _(_OCCASIONS[b.occasion])) for b in backups)
    return choose(_("Restore"), (Item(_("From a file"), icon="folder", pick=Pick(Source.BACKUP)), *automatic))


def confirm_restoring(prepared: device.BackupContents) -> Sheet:
    holds = ngettext("It holds {count} match.", "It holds {count} matches.", prepared.matches)
    lines = [holds.format(count=prepared.matches)]
    if lost := prepared.damaged_matches:
        lines.append(ngettext("{count} more is damaged.", "{count} more are damaged.", lost).format(count=lost))
    lines.append(_("It replaces everything on this device. A copy of what is here now is kept."))
    question = _("Restore this backup?") if prepared.matches or lost else _("Start with no matches?")
    cancel = Button(_("Cancel"), (device.DiscardBackup(),))
    return confirm(question, " ".join(lines), _("Restore"), (device.InstallBackup(),), cancel)


def rescue_view(actor: Actor, trouble: Reason, facts: device.Facts, told: Reason | None) -> View:
    """In place of every other, while the file cannot be used. `facts.backups` holds the newest that opens."""
    with language.speaking(actor.language):
        cures: Blocks = ()
        cure = main(_("Try again"), (device.Reopen(),), "again")
        newest = next(iter(facts.backups), None)
        if facts.is_file_damaged and actor.is_host:
            offer = newest and loud(_("The newest backup is from {time}.").format(time=_when(newest)), Ink.TEXT)
            cure = main(_("Restore it"), (device.ReadBackup(newest.name),), "undo") if newest else cure
            cures = present(
                offer or note(_("There is no automatic backup on this device.")),
                Button(_("Restore from a file"), pick=Pick(Source.BACKUP)),
                Button(_("Start anew"), (device.ReadBackup(None),), look=Look.QUIET),
                note(_("The damaged file is kept in the folder “backups”.")),
            )
        body = present(card(Text(say(trouble), ink=Ink.DOUBT, icon="warning")), *cures)
        screen = Screen(_("Your matches cannot be opened"), body=body, main=cure if actor.is_host else None)
        question = confirm_restoring(facts.prepared) if facts.prepared and actor.is_host else None
        sheet, back = (tell(say(told)), CLOSE) if told else (question, (device.DiscardBackup(),) if question else ())
        return View("Rescue", 0, screen, sheet, None, back, language.current(), Theme.DARK, TextSize.NORMAL)


def _when(backup: device.OfferedBackup) -> str:
    return f"{results.day(backup.made)}, {backup.made:%H:%M}"
