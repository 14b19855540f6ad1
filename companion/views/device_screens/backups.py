"""Choosing a backup to restore: from the settings, or when the file will not open."""

from collections.abc import Iterator
from functools import partial

from companion.club.commands import PutOffReminder
from companion.club.members import TextSize, Theme
from companion.game import Reason
from companion.i18n import language, results, say
from companion.i18n.language import N_, _, ngettext
from companion.table.actors import Actor
from companion.views import device
from companion.views.blocks import Block, Blocks, Button, Ink, Item, Look, Pick, Screen, Sheet, Source, Tap, Text, View
from companion.views.parts import CLOSE, card, choose, confirm, loud, main, note, option, present, row, tell
from companion.views.ui import Ui

_WORTH_A_REMINDER = 5  # matches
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


def ask_how_to_restore(ui: Ui, prepared: device.BackupContents) -> Sheet:
    """Adding is the usual way, and replacing takes a second question."""
    if not prepared.is_anything_here:
        return _confirm_replacing(prepared)
    lacking = prepared.missing + prepared.played_further
    lines = [*_contents(prepared), *_differences(prepared)]
    add = main(_("Add what is missing"), (device.AddFromBackup(),), "plus") if lacking else None
    replace_all = Button(_("Replace everything"), ui.sheet("replace", partial(_confirm_replacing, prepared)))
    # In this order, a second tap on the same spot lands on the next question's Cancel.
    controls: Blocks = present(add, row(replace_all, _cancel()))
    return Sheet(_("Restore this backup?"), (Text(" ".join(lines)),), controls=controls)


def checking(facts: device.Facts) -> Block | None:
    """While a backup is being read through."""
    if facts.percent_checked is None:
        return None
    return card(Text(_("Checking the backup: {percent}%").format(percent=facts.percent_checked)), _cancel())


def reminder(ui: Ui) -> Block | None:
    """Where a browser may clear the store, once enough matches are in no saved backup."""
    unsaved = ui.club.next_match - ui.member.reminded_at
    if not ui.facts.may_be_cleared or unsaved < _WORTH_A_REMINDER or not ui.club.has_anything_stored:
        return None
    why = _("A browser may clear what it has stored. Save a backup, so that you do not lose your matches.")
    answers = row(Button(_("Not now"), (PutOffReminder(),)), Button(_("Back up"), backing_up(ui)))
    return card(Text(why, icon="save"), answers)


def backing_up(ui: Ui) -> Tap:
    return (device.SaveBackup(), PutOffReminder()) if ui.facts.may_be_cleared else (device.SaveBackup(),)


def _confirm_replacing(prepared: device.BackupContents) -> Sheet:
    lines = _contents(prepared)
    question = (
        _("Restore this backup?") if prepared.matches or prepared.damaged_matches else _("Start with no matches?")
    )
    if prepared.is_anything_here:
        question = _("Replace everything?")
    lines.append(_("It replaces everything on this device. A copy of what is here now is kept."))
    label = _("Replace everything") if prepared.is_anything_here else _("Restore")
    return confirm(question, " ".join(lines), label=label, tap=(device.InstallBackup(),), way_out=_cancel())


def _contents(prepared: device.BackupContents) -> list[str]:
    holds = ngettext("It holds {count} match.", "It holds {count} matches.", prepared.matches)
    lines = [holds.format(count=prepared.matches)]
    if lost := prepared.damaged_matches:
        lines.append(ngettext("{count} more is damaged.", "{count} more are damaged.", lost).format(count=lost))
    return lines


def _differences(prepared: device.BackupContents) -> Iterator[str]:
    if count := prepared.missing:
        yield ngettext("{count} is not on this device.", "{count} are not on this device.", count).format(count=count)
    if count := prepared.played_further:
        further = ngettext("{count} was played further there.", "{count} were played further there.", count)
        yield further.format(count=count)
    if count := prepared.different:
        different = ngettext(
            "{count} went on differently there, and stays as it is here.",
            "{count} went on differently there, and stay as they are here.",
            count,
        )
        yield different.format(count=count)
    if not prepared.missing + prepared.played_further:
        yield _("There is nothing to add.")


def _cancel() -> Button:
    return Button(_("Cancel"), (device.DiscardBackup(),))


def rescue_view(actor: Actor, trouble: Reason, facts: device.Facts, told: Reason | None) -> View:
    """The only view there is while the file cannot be used. `facts.backups` holds the newest backup that opens."""
    with language.speaking(actor.language):
        sheet = None
        back: Tap = ()
        if told:
            sheet = tell(say(told))
            back = CLOSE
        elif facts.prepared and actor.is_host:
            sheet = _confirm_replacing(facts.prepared)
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
    if progress := checking(facts):
        return Screen(title, body=present(warning, progress))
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
