"""Everyone who has a screen: where each is, what they see, and what they are told of other people's changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from companion.club.state import ClubState
from companion.club.taps.devices import on_arrival, on_moving
from companion.game.reasons import Reason, because
from companion.runtime.keeping.clubhouse import Clubhouse
from companion.runtime.loop import reason_for
from companion.runtime.world import World
from companion.storage import StorageError
from companion.table.actors import HOST, REFEREE, Actor
from companion.table.change import News
from companion.table.effects import Notify, Tell
from companion.views.blocks import View
from companion.views.screens import SCREENS, Shown, Snapshot, view_for, wording_for
from companion.views.sessions import Session

_NOTICE_SECONDS = 7


class Audience:
    """A change only marks views as stale. `refresh` makes one anew, and is what moves or tells its person."""

    def __init__(self, clubhouse: Clubhouse, world: World, calendar: Callable[[], datetime]) -> None:
        self._clubhouse, self._world, self._calendar = clubhouse, world, calendar
        self.present: dict[str, Actor] = {}
        self.stale: set[str] = set()
        self._sessions: dict[str, Session] = {}
        self._views: dict[str, View] = {}
        self._unheard: dict[str, News] = {}

    @property
    def known(self) -> list[str]:
        """All who have been here since the start, also those whose phones now sleep."""
        return list(self._sessions)

    def session(self, actor: str) -> Session:
        return self._sessions.get(actor) or Session.restored(actor, self._clubhouse.state.member(actor))

    def view(self, actor: Actor) -> View:
        is_current = self.present.get(actor.id) == actor and actor.id not in self.stale
        return self._views[actor.id] if is_current else self._shown(actor, self.session(actor.id)).view

    def arrive(self, actor: Actor) -> None:
        if actor.id not in self._sessions:
            self._sessions[actor.id] = self.session(actor.id)
            if not actor.is_host:
                with suppress(StorageError):  # with no room to remember a guest, they can still look on
                    self._clubhouse.commit(on_arrival(self._clubhouse.state, actor))
        if self.present.get(actor.id) != actor:
            self.present[actor.id] = actor
            self.changed(actor.id)

    def leave(self, actor: str) -> None:
        self.present.pop(actor, None)
        self.stale.discard(actor)

    def changed(self, actor: str | None = None) -> None:
        """Something has changed for one person's eyes; or, by default, for anybody's."""
        self.stale |= self.present.keys() if actor is None else self.present.keys() & {actor}
        self._world.has_changed()

    def put(self, actor: str, session: Session) -> None:
        self._sessions[actor] = session
        self.changed(actor)

    def tell(self, told: Tell) -> None:
        self.put(told.to, replace(self.session(told.to), told=told))

    def notify(self, notice: Notify) -> None:
        def take_away() -> None:
            if (session := self.session(notice.to)).notice is notice:
                self.put(notice.to, replace(session, notice=None))

        self.put(notice.to, replace(self.session(notice.to), notice=notice))
        self._world.turns.later(_NOTICE_SECONDS, take_away)

    def spread(self, news: News) -> None:
        """Each hears it at their next refresh, if it has altered their screen. A sleeping phone keeps its table's."""
        for actor, session in self._sessions.items():
            may_matter = actor in self.present or (news.match is not None and news.match == session.match)
            earlier = self._unheard.get(actor)
            is_lesser = earlier is not None and (news.is_routine or (earlier.is_reversal and not news.is_reversal))
            if may_matter and actor != news.author and not is_lesser:
                self._unheard[actor] = news
        self.changed()

    def refresh(self, actor: Actor) -> View:
        before = self.session(actor.id)
        shown = self._shown(actor, before)
        self._sessions[actor.id] = shown.session
        if (news := self._unheard.pop(actor.id, None)) and self._pass_on(news, actor.id, before, shown):
            shown = self._shown(actor, self.session(actor.id))
        self._views[actor.id] = shown.view
        self.stale.discard(actor.id)
        self._save(actor)
        return shown.view

    @contextmanager
    def wording_for(self, actor: Actor) -> Iterator[None]:
        session = self.session(actor.id)
        club = self._clubhouse.state
        # A match that is not loaded by now is damaged, and its screen will say so.
        with wording_for(club, actor, Session() if session.match in club.unloaded_matches else session):
            yield

    def _shown(self, actor: Actor, session: Session) -> Shown:
        seeing = self._world.vision.loaded
        screens = seeing.screens if seeing else SCREENS

        def show(session: Session, club: ClubState) -> Shown:
            return view_for(Snapshot(club, self._world.facts, self._calendar()), actor, session, screens)

        try:
            return self._clubhouse.read(partial(show, session))
        except Exception as error:
            # Whatever is wrong with the screen that was stored must not keep the app from opening.
            at_home = Session(told=Tell(actor.id, (reason_for(error),)))
            return self._clubhouse.read(partial(show, at_home))

    def _pass_on(self, news: News, actor: str, before: Session, shown: Shown) -> bool:
        """Whoever the news interrupts must dismiss it, and others see it in passing. Returns whether it was told."""
        has_lost_a_screen = shown.session.stack != before.stack
        has_lost_a_sheet = shown.session.opened != before.opened
        last = self._views.get(actor)
        is_altered = last is not None and replace(last, notice=shown.view.notice) != shown.view
        if has_lost_a_sheet or (news.is_reversal and has_lost_a_screen) or (is_altered and news.concerns == actor):
            if before.told is None:
                self.tell(Tell(actor, (news.what, because("changed-by", who=self._author_of(news)))))
            return True
        if has_lost_a_screen or (is_altered and not news.is_routine):
            self.notify(Notify(actor, because("news", who=self._author_of(news), what=news.what)))
            return True
        return False

    def _author_of(self, news: News) -> Reason:
        club = self._clubhouse.state
        if news.author == REFEREE.id:
            return because("author-referee")
        if (person := club.member(news.author).person) is not None:
            return because("author-player", player=club.people[person].name)
        return because("author-host" if news.author == HOST.id else "author-guest")

    def _save(self, actor: Actor) -> None:
        session = self.session(actor.id)
        # On a full disk people can still move about, and so make a backup. The next score will tell them of it.
        with suppress(StorageError):
            self._clubhouse.commit(on_moving(self._clubhouse.state, actor, session.stored, session.match))
