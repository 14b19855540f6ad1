"""The deleted matches, while they can still be brought back."""

from dataclasses import replace
from functools import partial

from companion.club.commands import BringBackMatch, WipeMatch
from companion.game.matches.listing import DeletedMatch
from companion.game.reasons import Refusal
from companion.i18n import results
from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Item, Listing, Screen, Sheet
from companion.views.club.evening import match_item
from companion.views.parts import choose, confirm, option
from companion.views.ui import Ui


def screen(ui: Ui, _place: places.DeletedMatches) -> Screen:
    if not ui.club.deleted:
        raise Refusal("no-such-match")
    latest_first = sorted(ui.club.deleted.values(), key=lambda deleted: (deleted.at, deleted.listed.id), reverse=True)
    return Screen(_("Deleted matches"), body=(Listing(tuple(_item(ui, deleted) for deleted in latest_first)),))


def _item(ui: Ui, deleted: DeletedMatch) -> Item:
    ask = ui.sheet(f"deleted/{deleted.listed.id}", partial(_choices, ui, deleted))
    return replace(match_item(ui, deleted.listed), tap=ask, detail=results.day(deleted.listed.started), icon="bin")


def _choices(ui: Ui, deleted: DeletedMatch) -> Sheet:
    match_id = deleted.listed.id
    options = (
        option(_("Bring it back"), (BringBackMatch(match_id),), "undo"),
        option(_("Wipe it now"), ui.sheet("wipe", partial(_confirm_wiping, match_id)), "bin"),
    )
    return choose(_("It is kept until {day}.").format(day=results.day(deleted.kept_until)), options)


def _confirm_wiping(match_id: int) -> Sheet:
    text = _("Its photos go too, also from the automatic backups. This cannot be undone.")
    return confirm(_("Wipe this match?"), text, label=_("Delete for good"), tap=(WipeMatch(match_id),))
