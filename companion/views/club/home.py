"""The first screen. Every unfinished match is in reach from it, and the last finished one."""

from functools import partial

from companion.game.matches.listing import Listed
from companion.i18n.language import _, ngettext
from companion.table.aims import Aim, Subject
from companion.views import places
from companion.views.blocks import Button, Heading, Illustration, Item, Listing, Look, Screen
from companion.views.club.evening import match_item
from companion.views.device import StartInviting
from companion.views.device_screens.invite import phones_connected
from companion.views.lessons import demos
from companion.views.parts import link, main, present
from companion.views.ui import Ui

_MOST_OTHERS = 6  # unfinished matches on the first screen; a link leads to the rest


def screen(ui: Ui, _place: places.Home) -> Screen:
    in_hand = _in_hand(ui)
    others = [match for match in ui.club.history.unfinished if match != in_hand]
    finished = _last_finished(ui)
    item = partial(match_item, ui)
    new_match = (places.NewMatch(),)
    welcome = Illustration("aim-2", _("Play with your own tiles. The camera does the counting."))
    return Screen(
        "Domino Companion",
        tools=(Button(_("Settings"), (places.Settings(),), "settings", Look.QUIET, is_icon_only=True),),
        lead=present(
            None if in_hand or others else welcome,
            item(in_hand) if in_hand else None,
            Heading(_("Other matches under way")) if in_hand and others else None,
            *map(item, others[:_MOST_OTHERS]),
            _the_rest(len(others) - _MOST_OTHERS),
        ),
        body=present(
            link(_("New match"), new_match, "plus") if in_hand else None,
            link(_("Try the demo table"), ui.sheet("demo", demos), "play"),
            _invitation(ui),
            Heading(_("Last finished")) if finished else None,
            *map(item, finished),
        ),
        actions=(
            ui.shoot(_("Just count"), Aim(Subject.TILES)),
            ui.shoot(_("Check the table"), Aim(Subject.LINE), "scales"),
            Button(_("History"), (places.History(),), "clock"),
        ),
        main=main(_("Continue"), (places.Scoreboard(in_hand.id),), "play")
        if in_hand
        else main(_("New match"), new_match, "plus"),
    )


def unfinished_screen(ui: Ui, _place: places.Unfinished) -> Screen:
    items = tuple(match_item(ui, match) for match in ui.club.history.unfinished)
    return Screen(_("Matches under way"), body=(Listing(items),))


def _the_rest(count: int) -> Item | None:
    label = ngettext("{count} more match under way", "{count} more matches under way", count).format(count=count)
    return link(label, (places.Unfinished(),), "clock") if count > 0 else None


def _in_hand(ui: Ui) -> Listed | None:
    """The unfinished match that was last looked at; or else, for the host, the newest."""
    unfinished = ui.club.history.unfinished
    own = [match for match in unfinished if match.id == ui.member.match]
    candidates = own or (unfinished if ui.actor.is_host else [])
    return next(iter(candidates), None)


def _last_finished(ui: Ui) -> list[Listed]:
    """The newest finished match; and this device's own, if another table has finished since."""
    finished = [match for match in ui.club.history.newest_first if match.summary.is_over]
    return [match for match in finished if match is finished[0] or match.id == ui.member.match]


def _invitation(ui: Ui) -> Item | None:
    invitation = ui.facts.invitation
    if not ui.actor.is_host or not (ui.facts.may_invite or invitation):
        return None
    status = phones_connected(invitation) if invitation else ""
    return link(_("Invite phones"), (StartInviting(), places.Invite()), "phone", status)
