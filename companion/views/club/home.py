"""The first screen. Every unfinished match is in reach from it, and the last finished one."""

from collections.abc import Iterator
from dataclasses import replace

from companion.club.commands import ChooseGame
from companion.club.history import named
from companion.game import PRESETS
from companion.game.matches.listing import Listed
from companion.game.matches.results import Side
from companion.i18n import results, words
from companion.i18n.language import _, ngettext
from companion.look.badges import badges
from companion.table.aims import Aim, Subject
from companion.views import places
from companion.views.blocks import (
    Block,
    Blocks,
    Button,
    Gallery,
    Heading,
    Item,
    Listing,
    Look,
    Score,
    Screen,
    Text,
    Totals,
)
from companion.views.club.evening import match_item
from companion.views.device import StartInviting
from companion.views.device_screens.backups import reminder
from companion.views.device_screens.invite import phones_connected
from companion.views.lessons import demos
from companion.views.parts import game_card, link, main, present, table_in_play
from companion.views.ui import Ui

_SHOWN_GAMES = ("color-dot", "dominican", "mexican-train", "all-fives")
_MOST_OTHERS = 6  # unfinished matches on the first screen; a link leads to the rest


def screen(ui: Ui, _place: places.Home) -> Screen:
    in_hand = _match_in_hand(ui)
    others = [match for match in ui.club.history.unfinished if match != in_hand]
    is_inviting = ui.facts.invitation is not None  # the computer listens, which must show without scrolling
    news = present(_invitation(ui) if is_inviting else None, reminder(ui))
    welcome = Text(_("Play with your own tiles. The camera does the counting."), is_bold=True, is_centred=True)
    return Screen(
        "Domino Companion",
        tools=(Button(_("Settings"), (places.Settings(),), "settings", Look.QUIET, is_icon_only=True),),
        hero=(*news, *_scores_in_hand(ui, in_hand)) if in_hand else (),
        hero_share=0.5,
        lead=() if in_hand else present(*news, *(() if others else (welcome, table_in_play()))),
        body=present(
            *_other_matches(ui, others, has_heading=in_hand is not None),
            link(_("Try the demo table"), ui.sheet("demo", demos), "play"),
            None if is_inviting else _invitation(ui),
            *_last_finished(ui),
            *(() if in_hand else _games()),
        ),
        filler=table_in_play() if in_hand else None,
        actions=(
            ui.shoot(_("Just count"), Aim(Subject.TILES)),
            ui.shoot(_("Check the table"), Aim(Subject.LINE), "scales"),
            Button(_("History"), (places.History(),), "clock"),
        ),
        main=Button(_("New match"), (places.NewMatch(),), "plus", Look.CARD if in_hand else Look.MAIN),
    )


def unfinished_screen(ui: Ui, _place: places.Unfinished) -> Screen:
    items = tuple(match_item(ui, match) for match in ui.club.history.unfinished)
    return Screen(_("Matches under way"), body=(Listing(items),))


def _scores_in_hand(ui: Ui, match: Listed) -> Blocks:
    """The match's name, its totals, and the way back to it."""
    summary = named(match.summary, ui.club.people)
    resume = (places.Scoreboard(match.id),)
    by_name = dict(zip(summary.seating, badges(summary.seating), strict=True))

    def score(side: Side[str]) -> Score:
        own = tuple(by_name[player] for player in side.players)
        crown = "crown" if summary.margin(side) > 0 else ""
        return Score(results.name_of(side), side.total, own[0].seat, resume, icon=crown, badges=own)

    heading = replace(match_item(ui, match), lines=())
    return heading, Totals(tuple(map(score, summary.sides))), main(_("Continue"), resume, "play")


def _other_matches(ui: Ui, others: list[Listed], has_heading: bool) -> Iterator[Block]:
    if others and has_heading:
        yield Heading(_("Other matches under way"))
    yield from (match_item(ui, match) for match in others[:_MOST_OTHERS])
    if left_off := len(others[_MOST_OTHERS:]):
        label = ngettext("{count} more match under way", "{count} more matches under way", left_off)
        yield link(label.format(count=left_off), (places.Unfinished(),), "clock")


def _games() -> Blocks:
    """Some of the games, each of which leads to a new match of it."""

    def card(game: str) -> Item:
        choose = (ChooseGame(game), places.NewMatch())
        return replace(game_card(words.preset_name(game), PRESETS[game], choose), detail="")

    return Heading(_("Which game?")), Gallery(tuple(map(card, _SHOWN_GAMES)))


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
