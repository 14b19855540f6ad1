"""What tests and trials read and set up past the screens. It is used on the runtime's thread."""

from collections.abc import Callable
from typing import Any, TypeVar

from companion.club.change import ClubChange
from companion.club.evening import Evening
from companion.club.state import ClubState
from companion.game import Event, Setup
from companion.runtime.open_club import OpenClub
from companion.runtime.runtime import Runtime
from companion.storage import Store
from companion.table.actors import HOST, Actor
from companion.table.change import TableChange
from companion.table.state import TableState
from companion.views.sessions import Session

T = TypeVar("T")


class Backstage:
    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        """`runtime` gives the present one, which is another after each restart."""
        self._runtime = runtime

    @property
    def open(self) -> OpenClub:
        club = self._runtime().club
        assert club, "the file did not open"
        return club

    @property
    def state(self) -> ClubState:
        return self.open.state

    @property
    def store(self) -> Store:
        return self.open.clubhouse.store

    def read(self, question: Callable[[ClubState], T]) -> T:
        return self.open.clubhouse.read(question)

    def session(self, actor: Actor = HOST) -> Session:
        return self.open.audience.session(actor.id)

    def table(self, match_id: int) -> "TableOverTime":
        return TableOverTime(self, match_id)

    def table_of(self, actor: Actor = HOST) -> "TableOverTime":
        """The table whose scoreboard is on that person's screen, or behind it; or else their match in hand."""
        return self.table(self.session(actor).match or self.state.member(actor.id).match or 0)

    def evening_of(self, table: "TableOverTime") -> Evening:
        """As it is just now."""
        return self.read(lambda club: club.evening(table.evening))

    def start_match(self, setup: Setup) -> int:
        """As an evening of its own. A name that is known means that person."""

        def start(club: ClubState) -> ClubChange:
            change = ClubChange(club)
            people, persons = club.people.with_names(setup.players)
            change.state = club.with_people(people)
            change.start_match(setup, persons, self.open.calendar())
            return change

        self.apply(start)
        return self.state.next_match - 1

    def apply(self, handler: Callable[[ClubState], ClubChange]) -> None:
        self.open.apply(handler)
        with self._runtime().turn():
            pass  # its end brings every screen up to date


class TableOverTime:
    """Stands for one table through all its changes: each attribute is that of its newest `TableState`."""

    def __init__(self, backstage: Backstage, match_id: int) -> None:
        self._backstage = backstage
        self.id = match_id

    def __getattr__(self, name: str) -> Any:
        return getattr(self.state, name)

    @property
    def state(self) -> TableState:
        return self._backstage.open.table(self.id)

    def apply(self, handler: Callable[[TableState], TableChange]) -> None:
        self._backstage.apply(lambda club: ClubChange.at_a_table(club, handler(club.table(self.id))))

    def edit(self, edit: Callable[[TableChange], object]) -> None:
        """Commits whatever `edit` does to a change, as the host's."""

        def edited(state: TableState) -> TableChange:
            change = TableChange(state, HOST)
            edit(change)
            return change

        self.apply(edited)

    def record(self, *events: Event) -> None:
        self.edit(lambda change: change.record(*events))

    def record_in_round(self, *events: Event) -> None:
        self.edit(lambda change: change.record_in_round(*events))
