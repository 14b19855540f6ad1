"""What one tap comes to for the whole club. `Clubhouse.commit` is the only place that writes it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from companion.club.members import Member
from companion.club.state import ClubState
from companion.game import Setup
from companion.game.matches.book import Scorebook
from companion.game.matches.listing import DeletedMatch
from companion.game.reasons import Reason, because
from companion.table.actors import REFEREE, Actor
from companion.table.change import Changeset, News, TableChange
from companion.table.state import TableState


class ClubChange(Changeset):
    """`state` is the club as the change has left it so far."""

    def __init__(self, state: ClubState, actor: Actor = REFEREE) -> None:
        super().__init__(actor)
        self.before = self.state = state
        self.brought_back: set[int] = set()
        self.wiped_matches: set[int] = set()
        self.expired_matches: list[DeletedMatch] = []
        self._news = News(actor.id, because("changed-elsewhere"))
        self._at_a_table: TableChange | None = None

    @classmethod
    def at_a_table(cls, state: ClubState, change: TableChange) -> "ClubChange":
        whole = cls(state, change.actor)
        whole.take(change)
        return whole

    @property
    def member(self) -> Member:
        """What is kept for the device that acts."""
        return self.state.member(self.actor.id)

    @member.setter
    def member(self, member: Member) -> None:
        self.state = self.state.with_member(self.actor.id, member)

    @property
    def news(self) -> News:
        return self._at_a_table.news if self._at_a_table else self._news

    def announce(self, what: Reason) -> None:
        """Says what was done, to anyone else whose screen it alters."""
        self._news = News(self.actor.id, what)

    def take(self, change: TableChange) -> None:
        """Makes a table's change part of this one."""
        self.state = self.state.with_table(change.state)
        self.effects += change.effects
        self.new_photos |= change.new_photos
        self.dropped_photos |= change.dropped_photos
        self._at_a_table = change

    def start_match(
        self, setup: Setup, persons: Sequence[int], started: datetime, evening: int | None = None, table: int = 1
    ) -> int:
        """`persons` are the ids of the players of `setup`. With no `evening`, the match begins one. Returns its id."""
        match_id = self.state.next_match
        book = Scorebook.open(setup, persons, self.state.people)
        begun = TableState(match_id, started.replace(microsecond=0), evening or match_id, table, book)
        self.state = replace(self.state.with_table(begun), next_match=match_id + 1)
        return match_id

    def drop_table(self, match_id: int) -> None:
        state = self.state
        self.state = replace(
            state,
            tables={key: table for key, table in state.tables.items() if key != match_id},
            unloaded_matches=state.unloaded_matches - {match_id},
            history=state.history.without(match_id),
        )
        for actor, member in state.members.items():
            if member.match == match_id:
                self.state = self.state.with_member(actor, replace(member, match=None))
