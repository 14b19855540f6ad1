"""domino restore."""

import argparse
import shlex
import subprocess
import sys

from companion.fronts.cli.output import emit
from companion.game.reasons import Reason
from companion.i18n.language import _, ngettext
from companion.storage.database import DAMAGE, data_folder
from companion.storage.restoring import newest_that_opens, restore

_as_typed = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def run(args: argparse.Namespace) -> int:
    restored, old_file = restore(data_folder(), args.backup)
    matches = restored.matches
    damaged = restored.damaged_matches
    if args.json:
        emit({"matches": matches, "damaged_matches": damaged, "old_file": str(old_file) if old_file else None})
        return 0
    print(ngettext("Restored {count} match.", "Restored {count} matches.", matches).format(count=matches))
    if damaged:
        lost = ngettext(
            "{count} more is damaged, and does not open.", "{count} more are damaged, and do not open.", damaged
        )
        print(lost.format(count=damaged))
    if old_file:
        print(_("The old file is kept as {path}").format(path=old_file))
    return 0


def cure_for(trouble: Reason) -> list[str]:
    """The lines that tell how to restore a backup, if that would help."""
    if trouble.code not in DAMAGE:
        return []
    if newest := newest_that_opens(data_folder()):
        return [_("This command restores the newest backup that opens:"), _restore_command(str(newest.path))]
    return [
        _("No automatic backup opens. If you saved a backup yourself, this command restores it:"),
        _restore_command("BACKUP"),
    ]


def _restore_command(backup: str) -> str:
    return "  " + _as_typed(["domino", "restore", backup])
