"""The view that one person has of the club. It reads a frozen snapshot, and changes nothing."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from companion.club.state import ClubState
from companion.game.reasons import Refusal
from companion.i18n import language
from companion.i18n.language import _
from companion.table.actors import Actor
from companion.table.aims import Aim
from companion.views import overlays, places
from companion.views.blocks import CameraWish, Screen, Text, View
from companion.views.club import (
    deleted,
    evening,
    games,
    history,
    home,
    house_rules,
    how_to_play,
    new_match,
    players,
    records,
)
from companion.views.counting import camera, just_count, review
from companion.views.device import CameraState, Facts
from companion.views.device_screens import checkup, invite, settings
from companion.views.match import all_rounds, moves, round_detail, scoreboard, seats
from companion.views.parts import CLOSE
from companion.views.places import Place
from companion.views.replay import record
from companion.views.replay import screen as replay
from companion.views.sessions import NOTHING_OPEN, Session
from companion.views.ui import Ui

Screens = Mapping[type[Place], Callable[[Ui, Any], Screen]]

# Those that need vision are in seeing.py.
SCREENS: Screens = {
    places.Home: home.screen,
    places.Unfinished: home.unfinished_screen,
    places.NewMatch: new_match.screen,
    places.Games: games.screen,
    places.HouseRules: house_rules.screen,
    places.HowToPlay: how_to_play.screen,
    places.KnownPlayers: players.screen,
    places.EveningBoard: evening.screen,
    places.History: history.screen,
    places.DeletedMatches: deleted.screen,
    places.Records: records.screen,
    places.Settings: settings.screen,
    places.Checkup: checkup.screen,
    places.Invite: invite.screen,
    places.Camera: camera.screen,
    places.JustCount: just_count.screen,
    places.Review: review.screen,
    places.Scoreboard: scoreboard.screen,
    places.Seats: seats.screen,
    places.AllRounds: all_rounds.screen,
    places.RoundDetail: round_detail.screen,
    places.Moves: moves.screen,
    places.OpenedRecord: record.screen,
    places.Replay: replay.screen,
}


@dataclass(frozen=True)
class Snapshot:
    club: ClubState
    facts: Facts
    now: datetime


@dataclass(frozen=True)
class Shown:
    view: View
    session: Session  # without the screens and the sheet whose subject has gone


def view_for(snapshot: Snapshot, actor: Actor, session: Session, screens: Screens = SCREENS) -> Shown:
    """A screen whose subject has gone, by an undo or from another phone, gives way to the one behind it."""
    while True:
        try:
            with wording_for(snapshot.club, actor, session):
                return _shown(snapshot, actor, session, screens)
        except Refusal:
            if not session.depth:
                raise
            session = session.leaving()


@contextmanager
def wording_for(club: ClubState, actor: Actor, session: Session) -> Iterator[None]:
    """In that person's language, and in the words of the game that they have before them."""
    match_id = session.match
    rules = club.table(match_id).setup.rules if match_id and club.has_match(match_id) else None
    with language.speaking(club.member(actor.id).language or actor.language), language.playing(rules):
        yield


def _shown(snapshot: Snapshot, actor: Actor, session: Session, screens: Screens) -> Shown:
    ui = Ui(snapshot.club, snapshot.facts, snapshot.now, actor, session.depth, session.opened)
    screen = screens.get(type(session.place), _while_vision_loads)(ui, session.place)
    sheet = ui.open_sheet()
    overlay = overlays.message(snapshot.club, session) or sheet
    way_back = ui.back if ui.depth else ()
    is_serving_phones = actor.is_host and snapshot.facts.invitation is not None
    view = View(
        place=type(session.place).__name__,
        depth=ui.depth,
        screen=screen,
        sheet=overlay or screen.question,
        notice=overlays.notice(session),
        back=CLOSE if overlay else way_back,
        language=language.current(),
        theme=ui.member.theme,
        text_size=ui.member.text_size,
        keeps_awake=session.match is not None or is_serving_phones,
        camera=_wish(ui.camera, session.aim),
    )
    return Shown(view, session if sheet else replace(session, opened=NOTHING_OPEN))


def _while_vision_loads(_ui: Ui, _place: Place) -> Screen:
    return Screen("", body=(Text(_("One moment"), is_centred=True),))


def _wish(state: CameraState, aim: Aim | None) -> CameraWish | None:
    # A page goes on trying a camera that is busy, as during a call, and so comes back by itself.
    may_work = state.trouble is None or state.trouble.code == "source-busy"
    is_wished = state.is_on_the_page and state.is_running and may_work
    return CameraWish(state.is_torch_on, state.still, aim) if is_wished else None
