"""The matches of one sitting: who is at which table, the standings, and the next pairing. Everyone is an id."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property

from companion.game import Rules
from companion.game.matches.listing import Listed
from companion.game.matches.pairing import Pairing, Seating, longest_wait_first, next_seatings, waiting_queue
from companion.game.matches.results import Standing, Summary, standings, tally
from companion.game.people import People

LONGEST_PAUSE = timedelta(hours=6)  # from the start of one match to that of the next


@dataclass(frozen=True)
class EveningNotes:
    """What is kept of an evening beside its matches. The names are part of the file format."""

    came: tuple[int, ...] = ()  # whether they are at a table or waiting
    gone: frozenset[int] = frozenset()
    returned: frozenset[int] = frozenset()  # after leaving a match
    arrivals: Mapping[int, int] = field(default_factory=dict)  # of each who came late: how many matches had ended
    pairing: Pairing | None = None

    def with_present(self, present: Sequence[int]) -> "EveningNotes":
        """These are here now, besides those at the tables."""
        return replace(self, came=tuple(dict.fromkeys(present)), gone=self.gone - set(present))

    def after_merges(self, people: People) -> "EveningNotes":
        def now(persons: Iterable[int]) -> list[int]:
            return [people[person].id for person in persons]

        arrivals = dict(zip(now(self.arrivals), self.arrivals.values(), strict=True))
        return EveningNotes(
            tuple(now(self.came)), frozenset(now(self.gone)), frozenset(now(self.returned)), arrivals, self.pairing
        )


@dataclass(frozen=True, eq=False)
class Evening:
    id: int
    matches: list[Listed]  # oldest first
    notes: EveningNotes
    people: People
    rules_of: Callable[[int], Rules]  # those with which a match ended

    @cached_property
    def summaries(self) -> tuple[Summary[int], ...]:
        return tuple(match.summary for match in self.matches)

    @cached_property
    def everyone(self) -> set[int]:
        """All who have played or waited, also if they have gone home."""
        return {*self.notes.came, *(person for summary in self.summaries for person in summary.players)}

    @cached_property
    def labels(self) -> dict[int, str]:
        return self.people.labels(self.everyone)

    @cached_property
    def tables(self) -> dict[int, Listed]:
        """The latest match at each table whose players have not moved on to another."""
        latest: dict[int, Listed] = {}
        for match in self.matches:
            seated = set(match.summary.seating)
            latest = {table: other for table, other in latest.items() if seated.isdisjoint(other.summary.seating)}
            latest[match.table] = match
        return dict(sorted(latest.items()))

    @property
    def finished(self) -> list[Listed]:
        return [match for match in self.tables.values() if match.summary.is_over]

    @property
    def playing(self) -> list[Listed]:
        return [match for match in self.tables.values() if not match.summary.is_over]

    @property
    def seated(self) -> list[int]:
        return [person for match in self.tables.values() for person in match.summary.seating]

    @property
    def busy(self) -> dict[int, Listed]:
        """Those who are in the middle of a match, each with that match."""
        return {person: match for match in self.playing for person in match.summary.seating}

    @cached_property
    def present(self) -> list[int]:
        """Those at a table and those who wait, but not who has gone home."""
        # Who leaves a match has gone, unless they are said to have arrived since.
        left = {person for match in self.tables.values() for side in match.summary.left for person in side.players}
        waiting = [person for person in self.notes.came if person not in left - self.notes.returned]
        return [person for person in dict.fromkeys(self.seated + waiting) if person not in self.notes.gone]

    @property
    def free(self) -> list[int]:
        busy = self.busy
        return [person for person in self.present if person not in busy]

    @property
    def waiting(self) -> list[int]:
        """Those at no table, the longest wait first."""
        seated = set(self.seated)
        return self._in_line([person for person in self.present if person not in seated])

    @property
    def sitting_out(self) -> list[int]:
        """Those who will wait if the proposal is taken."""
        proposed = {person for seating in self.proposal.values() for person in seating}
        return self._in_line([person for person in self.free if person not in proposed])

    @property
    def queue(self) -> list[tuple[int, ...]]:
        """Who sits out, in the order in which they get a seat when winners stay."""
        in_pairs = any(match.summary.is_in_pairs for match in self.tables.values())
        return waiting_queue(self.sitting_out, self.summaries, in_pairs)

    @property
    def pairing(self) -> Pairing:
        return self.notes.pairing or (Pairing.WINNERS_STAY if self.waiting else Pairing.SAME)

    @cached_property
    def proposal(self) -> dict[int, Seating]:
        """For each table that has finished, who sits there next. One that cannot be filled is left out."""
        present, waiting, finished = set(self.present), self.waiting, self.finished
        while finished:
            gone = frozenset(person for match in finished for person in match.summary.seating) - present
            if len(gone) <= len(waiting):
                summaries = tuple(match.summary for match in finished)
                seatings = next_seatings(self.pairing, summaries, tuple(waiting), gone, self.summaries)
                return {match.table: seating for match, seating in zip(finished, seatings, strict=True)}
            dissolved = finished.pop()
            waiting += [person for person in dissolved.summary.seating if person in present]
            if not finished and self._seats_so_many(dissolved, len(waiting)):
                return {dissolved.table: tuple(waiting)}
        return {}

    def is_under_way(self, now: datetime) -> bool:
        return now - self.matches[-1].started <= LONGEST_PAUSE

    def names(self, persons: Iterable[int]) -> list[str]:
        return [self.labels[person] for person in persons]

    def standings(self, of_pairs: bool = False) -> list[Standing]:
        return standings(self.summaries, self.labels, of_pairs)

    def tally(self, match_id: int) -> list[int]:
        """For each side of that match, the matches that it has won against the others."""
        sides = next((match.summary.sides for match in self.matches if match.id == match_id), ())
        return tally(self.summaries, sides)

    def _in_line(self, persons: list[int]) -> list[int]:
        return longest_wait_first(persons, self.summaries, self.notes.arrivals)

    def _seats_so_many(self, match: Listed, count: int) -> bool:
        fewest, most = self.rules_of(match.id).player_range
        return fewest <= count <= most
