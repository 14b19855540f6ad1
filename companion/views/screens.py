"""Leads each person from screen to screen, and gives the view that they now have."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from typing import Any

from companion.club.club import Club
from companion.game.matches.pairing import seating_of
from companion.game.reasons import Refusal
from companion.i18n import language, say
from companion.i18n.language import N_, _
from companion.storage import StorageError
from companion.table.actors import Actor
from companion.table.aims import Aim, Subject
from companion.table.commands import GivePenalty
from companion.table.effects import MatchesStarted, Tell
from companion.views import places
from companion.views.blocks import Button, CameraWish, Look, Notice, Screen, Sheet, Text, View
from companion.views.device import Facts
from companion.views.parts import CLOSE, choose, each_player, loud, option, penalty_label, present, tell
from companion.views.places import Place
from companion.views.sessions import NOTHING_OPEN, Asked, Session
from companion.views.ui import Ui

# The module whose `screen` makes each. It is imported when first shown, so that the first screen waits for no other.
SCREENS: dict[type[Place], str] = {
    places.Home: "club.home",
    places.NewMatch: "club.new_match",
    places.Games: "club.games",
    places.HouseRules: "club.house_rules",
    places.HowToPlay: "club.how_to_play",
    places.KnownPlayers: "club.players",
    places.Evening: "club.evening",
    places.History: "club.history",
    places.Records: "club.records",
    places.Settings: "device_screens.settings",
    places.Invite: "device_screens.invite",
    places.Camera: "counting.camera",
    places.JustCount: "counting.just_count",
    places.Review: "counting.review",
    places.Verdict: "refereeing.verdict",
    places.Referee: "refereeing.live",
    places.Scoreboard: "match.scoreboard",
    places.Seats: "match.seats",
    places.AllRounds: "match.all_rounds",
    places.RoundDetail: "match.round_detail",
    places.Moves: "match.moves",
}
_ANSWERS = {
    "went_out": (N_("Went out"), "flag"),
    "double_blank": (N_("Holds the 0-0"), "tile"),
    "it_is_right": (N_("It is right"), "check"),
    "replace_it": (N_("Replace it with mine"), "swap"),
}


class Screens:
    def __init__(self, club: Club, facts: Facts) -> None:
        self._club, self._facts = club, facts
        self.sessions: dict[str, Session] = {}

    def session(self, actor: str) -> Session:
        if actor not in self.sessions:
            self.sessions[actor] = Session(self._club.members[actor])
        return self.sessions[actor]

    @contextmanager
    def wording_for(self, actor: Actor) -> Iterator[None]:
        """In that person's language, and in the words of the game that they have before them."""
        match_id = self.session(actor.id).match
        rules = None
        with suppress(Refusal):  # a match that is gone or damaged is told of by its screen
            rules = self._club.table(match_id).keeper.setup.rules if match_id else None
        with language.speaking(self._club.members[actor.id].language or actor.language), language.playing(rules):
            yield

    def handle(self, actor: Actor, command: Place | places.Step) -> None:
        session = self.session(actor.id)
        match command:
            case Place():
                self.go(actor.id, command)
            case places.Back() if command.depth == len(session.stack) - 1:
                session.leave()
            case places.Open():
                session.opened = command
            case places.NextHand():
                self._next_hand(session, command)

    def go(self, actor: str, place: Place) -> None:
        if isinstance(place, places.Scoreboard) and not self._club.table(place.match).is_demo:
            self._club.members[actor].match = place.match
        self.session(actor).go(place)

    def save(self, actor: str) -> None:
        session = self.session(actor)
        session.save()
        if session.match != self._club.members[actor].demo:
            self._club.end_demo(self._club.members[actor])

    def aim(self, actor: str) -> Aim | None:
        """What this person's camera is to be pointed at."""
        match self.session(actor).place:
            case places.Camera(aim=aim):
                return aim
            case places.Referee(match=match_id, films=True):
                return Aim(Subject.GAME, match_id)
        return None

    def after_shot(self, actor: str, aim: Aim) -> None:
        """Whoever has gone elsewhere meanwhile is left there."""
        session = self.session(actor)
        if self.aim(actor) != aim:
            return
        if aim.goes_on and aim.match is not None:
            return self._next_hand(session, places.NextHand(aim.match, aim.seat))
        session.leave()
        if aim.subject is Subject.LINE:
            session.go(places.Verdict(aim.match))
        elif aim.subject is not Subject.ACCUSED:
            session.go(places.JustCount() if aim.match is None else places.Review(aim.match, aim.round))

    def follow(self, started: MatchesStarted) -> None:
        """A phone that films a table stays with the table, and any other goes where its name does."""
        evening = self._club.evening(started.evening)
        new = [match for match in evening.matches if match.id in started.matches]
        over = {match.id: match.details.table for match in evening.matches if match.summary.is_over}
        for actor, session in self.sessions.items():
            place, name = session.place, self._club.members[actor].name
            if isinstance(place, places.Scoreboard | places.Referee) and place.match in over:
                films = isinstance(place, places.Referee) and place.films
                seated = [match for match in new if name in seating_of(match.summary) and not films]
                for match in (seated or [match for match in new if match.details.table == over[place.match]])[:1]:
                    self.go(actor, places.Scoreboard(match.id))
                    if films:
                        session.go(places.Referee(match.id, films=True))
                    session.save()

    def view(self, actor: Actor) -> View:
        session, member = self.session(actor.id), self._club.members[actor.id]
        with self.wording_for(actor):
            ui, screen = self._screen(actor, session)
            sheet = ui.open_sheet()
            session.opened = session.opened if sheet else NOTHING_OPEN
            over = self._told(session.told) if session.told else _asked(session.asked) if session.asked else sheet
            camera = ui.camera
            # A page goes on trying a camera that is busy, as during a call, and so comes back by itself.
            may_work = camera.trouble is None or camera.trouble.code == "source-busy"
            is_wished = camera.is_on_the_page and camera.is_running and may_work
            return View(
                place=type(session.place).__name__,
                depth=ui.depth,
                screen=screen,
                sheet=over or screen.question,
                notice=_notice(session),
                back=CLOSE if over else ui.back if ui.depth else (),
                language=language.current(),
                theme=member.theme,
                text_size=member.text_size,
                keeps_awake=session.match is not None or (actor.is_host and self._facts.invitation is not None),
                camera=CameraWish(camera.is_torch_on, camera.still) if is_wished else None,
            )

    def _screen(self, actor: Actor, session: Session) -> tuple[Ui, Screen]:
        """A screen whose subject has gone, by an undo or from another phone, gives way to the one behind it."""
        while True:
            place, depth = session.place, len(session.stack) - 1
            ui = Ui(self._club, actor, self._club.members[actor.id], self._facts, depth, session.opened)
            if place.needs_vision and not self._facts.has_vision:
                return ui, Screen("", body=(Text(_("One moment"), is_centred=True),))
            make: Callable[[Ui, Any], Screen] = import_module(f"companion.views.{SCREENS[type(place)]}").screen
            try:
                return ui, make(ui, place)
            except Refusal as refusal:
                if not depth:
                    raise
                session.told = Tell(actor.id, (refusal.reason,)) if isinstance(refusal, StorageError) else session.told
                session.leave()

    def _next_hand(self, session: Session, step: places.NextHand) -> None:
        table = self._club.table(step.match)
        counting = table.counter.counting
        order = counting.setup.order
        start = order.index(step.after) + 1 if step.after in order else 0
        seat = next((seat for seat in order[start:] + order[:start] if seat in counting.unknown_seats), None)
        place = session.place
        if isinstance(place, places.Camera):
            session.leave()
        if seat is None:
            session.go(places.Review(table.id, table.round))
        else:
            aim = Aim(Subject.HAND, table.id, table.round, seat, goes_on=True)
            session.go(replace(place, aim=aim) if isinstance(place, places.Camera) else places.Camera(aim))

    def _told(self, told: Tell) -> Sheet:
        headline, *more = map(say, told.reasons)
        sheet = tell(headline, " ".join(more))
        if told.penalty_in is None or self._club.store.entry_count(told.penalty_in) is None:
            return sheet
        table = self._club.table(told.penalty_in)
        setup = table.keeper.setup
        players = each_player(setup, lambda seat: (GivePenalty(table.id, table.entries, seat),))
        offer = loud(f"{penalty_label(setup)}. {_('Who made the mistake?')}")
        return Sheet(headline, present(*sheet.body, offer, *players), (Button(_("No penalty"), CLOSE),))


def _asked(asked: Asked) -> Sheet:
    query = asked.query
    answers = [option(_(_ANSWERS[n][0]), (answer, *asked.rest), _ANSWERS[n][1]) for n, answer in query.answers.items()]
    again = asked.typed_in and "it_is_right" in query.answers
    way_out = option(_("Type it again"), (asked.typed_in,), "keypad") if again and asked.typed_in else None
    cancel = option(_("Leave it as it is"), CLOSE, "close") if "replace_it" in query.answers else None
    return choose(say(query.reason), (way_out, *answers, cancel))


def _notice(session: Session) -> Notice | None:
    if (notice := session.notice) is None:
        return None
    label, icon = (_("Redo"), "redo") if notice.reason.code == "undone" else (_("Undo"), "undo")
    return Notice(say(notice.reason), Button(label, (notice.way_back,), icon, Look.QUIET) if notice.way_back else None)
