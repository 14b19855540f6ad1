"""The first screen. Every unfinished match is in reach from it, and the last finished one."""

from collections.abc import Iterator

from companion.game.matches.listing import Listed
from companion.i18n.language import _, ngettext
from companion.table.aims import Aim, Subject
from companion.views import places
from companion.views.blocks import Block, Button, Heading, Illustration, Item, Listing, Look, Screen
from companion.views.club.evening import match_item
from companion.views.device import StartInviting
from companion.views.device_screens.backups import reminder
from companion.views.device_screens.invite import phones_connected
from companion.views.lessons import demos
from companion.views.parts import link, main, present
from companion.views.ui import Ui

_MOST_OTHERS = 6  # unfinished matches on the first screen; a link leads to the rest


def screen(ui: Ui, _place: places.Home) -> Screen:
    in_hand = _match_in_hand(ui)
    if in_hand:
        main_button = main(_("Continue"), (places.Scoreboard(in_hand.id),), "play")
    else:
        main_button = main(_("New match"), (places.NewMatch(),), "plus")
    is_inviting = ui.facts.invitation is not None  # the computer listens, which must show without scrolling
    return Screen(
        "Domino Companion",
        tools=(Button(_("Settings"), (places.Settings(),), "settings", Look.QUIET, is_icon_only=True),),
        lead=present(_invitation(ui) if is_inviting else None, reminder(ui), *_matches_under_way(ui, in_hand)),
        body=present(
            link(_("New match"), (places.NewMatch(),), "plus") if in_hand else None,
            link(_("Try the demo table"), ui.sheet("demo", demos), "play"),
            None if is_inviting else _invitation(ui),
            *_last_finished(ui),
        ),
        actions=(
            ui.shoot(_("Just count"), Aim(Subject.TILES)),
            ui.shoot(_("Check the table"), Aim(Subject.LINE), "scales"),
            Button(_("History"), (places.History(),), "clock"),
        ),
        main=main_button,
    )


def unfinished_screen(ui: Ui, _place: places.Unfinished) -> Screen:
    items = tuple(match_item(ui, match) for match in ui.club.history.unfinished)
    return Screen(_("Matches under way"), body=(Listing(items),))


def _matches_under_way(ui: Ui, in_hand: Listed | None) -> Iterator[Block]:
    """The match in hand and then the others; or a welcome, where there is none."""
    others = [match for match in ui.club.history.unfinished if match != in_hand]
    if not in_hand and not others:
        yield Illustration("aim-2", _("Play with your own tiles. The camera does the counting."))
    if in_hand:
        yield match_item(ui, in_hand)
    if in_hand and others:
        yield Heading(_("Other matches under way"))
    yield from (match_item(ui, match) for match in others[:_MOST_OTHERS])
    if left_off := len(others[_MOST_OTHERS:]):
        label = ngettext("{count} more match under way", "{count} more matches under way", left_off)
        yield link(label.format(count=left_off), (places.Unfinished(),), "clock")


def _match_in_hand(ui: Ui) -> Listed | None:
    """The unfinished match that was last looked at; or else, for the host, the newest."""
    unfinished = ui.club.history.unfinished
    own = [match for match in unfinished if match.id == ui.member.match]
    candidates = own or (unfinished if ui.actor.is_host else [])
    return next(iter(candidates), None)


def _last_finished(ui: Ui) -> Iterator[Block]:
    """The newest finished match; and this device's own, if another table has finished since."""
    finished = [match for match in ui.club.history.newest_first if match.summary.is_over]
    if finished:
        yield Heading(_("Last finished"))
    for match in finished:
        if match is finished[0] or match.id == ui.member.match:
            yield match_item(ui, match)


def _invitation(ui: Ui) -> Item | None:
    invitation = ui.facts.invitation
    if not ui.actor.is_host or not (ui.facts.may_invite or invitation):
        return None
    label = _("Phones are invited") if invitation else _("Invite phones")
    status = phones_connected(invitation) if invitation else ""
    return link(label, (StartInviting(), places.Invite()), "phone", detail=status)
