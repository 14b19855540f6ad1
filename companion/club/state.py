"""Everything that the app knows, as one frozen value. Handlers turn it into the next, and views only read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from companion.club.evening import LONGEST_PAUSE, Evening, EveningNotes
from companion.club.history import MatchIndex
from companion.club.loading import EveningNotLoaded, TableNotLoaded
from companion.club.members import Member
from companion.game import Refusal, Rules
from companion.game.matches.listing import DeletedMatch, Listed
from companion.game.people import People
from companion.table.state import TableState

_NEWCOMER = Member()


@dataclass(frozen=True)
class Moment:
    seconds: float  # on a clock that never goes back
    date: datetime  # by which one evening is told from the next


@dataclass(frozen=True, eq=False)
class ClubState:
    """With no arguments it is a club that has never played, and that needs no store."""

    people: People = field(default_factory=People)
    house_rules: Mapping[str, Rules] = field(default_factory=dict)
    members: Mapping[str, Member] = field(default_factory=dict)  # by actor
    history: MatchIndex = field(default_factory=MatchIndex)
    tables: Mapping[int, TableState] = field(default_factory=dict)  # by match
    evening_notes: Mapping[int, EveningNotes] = field(default_factory=dict)
    photos: frozenset[str] = frozenset()  # the names of those that are still stored
    deleted: Mapping[int, DeletedMatch] = field(default_factory=dict)  # by match; they can still be brought back
    next_match: int = 1
    next_demo: int = -1

    # What is stored, and has not been loaded yet.
    unloaded_matches: frozenset[int] = frozenset()
    unloaded_evenings: frozenset[int] = frozenset()

    @property
    def has_anything_stored(self) -> bool:
        return bool(self.history.at_hand or self.deleted or self.house_rules)

    def member(self, actor: str) -> Member:
        return self.members.get(actor, _NEWCOMER)

    def has_match(self, match_id: int) -> bool:
        return match_id in self.tables or match_id in self.unloaded_matches

    def table(self, match_id: int) -> TableState:
        if match_id in self.unloaded_matches:
            raise TableNotLoaded(match_id)
        if match_id not in self.tables:
            raise Refusal("no-such-match")
        return self.tables[match_id]

    def evening(self, evening_id: int) -> Evening:
        if evening_id in self.unloaded_evenings:
            raise EveningNotLoaded(evening_id)
        matches = [match for match in reversed(self.history.newest_first) if match.evening == evening_id]
        if not matches:
            raise Refusal("no-such-match")
        notes = self.evening_notes.get(evening_id, EveningNotes())
        return Evening(evening_id, matches, notes, self.people, lambda match_id: self.table(match_id).setup.rules)

    def evening_of(self, table: TableState) -> Evening | None:
        return None if table.is_demo else self.evening(table.evening)

    def evenings_under_way(self, now: datetime) -> list[Evening]:
        """Newest first."""
        lately = (match for match in self.history.newest_first if now - match.started <= LONGEST_PAUSE)
        return [self.evening(evening_id) for evening_id in dict.fromkeys(match.evening for match in lately)]

    def being_played(self, now: datetime) -> list[Listed]:
        return [match for match in self.history.unfinished if now - match.started <= LONGEST_PAUSE]

    def seat_of(self, actor: str, table: TableState) -> int | None:
        """Where that device's player sits at this table, if they do."""
        return None if table.is_demo else table.book.seat_of(self.member(actor).person)

    def with_member(self, actor: str, member: Member) -> "ClubState":
        return replace(self, members={**self.members, actor: member})

    def with_evening_notes(self, evening_id: int, notes: EveningNotes) -> "ClubState":
        return replace(self, evening_notes={**self.evening_notes, evening_id: notes})

    def with_table(self, table: TableState) -> "ClubState":
        before = self.tables.get(table.id)
        is_listed_anew = not table.is_demo and (before is None or before.book is not table.book)
        history = self.history.with_matches([table.listed]) if is_listed_anew else self.history
        return replace(self, tables={**self.tables, table.id: table}, history=history)

    def with_people(self, people: People) -> "ClubState":
        """Every table looks its players' names up anew. A demo has people of its own."""
        if people is self.people:
            return self
        tables = {
            match_id: table if table.is_demo else replace(table, book=table.book.with_people(people))
            for match_id, table in self.tables.items()
        }
        return replace(self, people=people, tables=tables)
