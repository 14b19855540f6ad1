"""The matches of one sitting: who is at which table, the standings, and the next pairing."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from companion.club.history import History
from companion.game import Refusal, Rules, Setup
from companion.game.matches.pairing import (
    MOST_PEOPLE,
    Pairing,
    Seating,
    longest_wait_first,
    next_seatings,
    seating_of,
    waiting_queue,
)
from companion.game.matches.results import Standing, Summary, standings, tally
from companion.storage.settings import EveningNotes
from companion.storage.store import Details, Listed, Store

LONGEST_PAUSE = timedelta(hours=6)  # from the start of one match to that of the next


class Evening:
    def __init__(self, store: Store, history: History, evening_id: int, rules_of: Callable[[int], Rules]) -> None:
        """`rules_of` gives those with which a match ended."""
        self._store, self._history, self.id, self._rules_of = store, history, evening_id, rules_of
        self._notes = EveningNotes(store, evening_id)
        self._read: tuple[int, list[Listed]] | None = None
        self._proposed: tuple[int, dict[int, Seating]] | None = None

    @property
    def matches(self) -> list[Listed]:
        """Oldest first."""
        if self._read is None or self._read[0] != self._store.records_version:
            found = [match for match in self._history.since(self.id) if match.details.evening == self.id]
            self._read = (self._store.records_version, found)
        return self._read[1]

    @property
    def summaries(self) -> list[Summary]:
        return [match.summary for match in self.matches]

    @property
    def tables(self) -> dict[int, Listed]:
        """The latest match at each table whose players have not moved on to another."""
        latest: dict[int, Listed] = {}
        for match in self.matches:
            seated = set(seating_of(match.summary))
            latest = {table: other for table, other in latest.items() if seated.isdisjoint(seating_of(other.summary))}
            latest[match.details.table] = match
        return dict(sorted(latest.items()))

    @property
    def finished(self) -> list[Listed]:
        return [match for match in self.tables.values() if match.summary.is_over]

    @property
    def playing(self) -> list[Listed]:
        return [match for match in self.tables.values() if not match.summary.is_over]

    def is_under_way(self, now: datetime) -> bool:
        return bool(self.matches) and now - self.matches[-1].started <= LONGEST_PAUSE

    def is_of(self, players: set[str]) -> bool:
        has_played = {name for summary in self.summaries for name in summary.players}
        return not players.isdisjoint({*self.present, *has_played})

    @property
    def busy(self) -> set[str]:
        """Those who are in the middle of a match."""
        return {name for match in self.playing for name in seating_of(match.summary)}

    @property
    def free(self) -> list[str]:
        busy = self.busy
        return [name for name in self.present if name not in busy]

    @property
    def sitting_out(self) -> list[str]:
        """If the proposal is taken."""
        seated = {name for seating in self.proposal().values() for name in seating}
        return self._in_line([name for name in self.free if name not in seated])

    @property
    def queue(self) -> list[tuple[str, ...]]:
        """Who sits out, in the order in which they get a seat when winners stay."""
        in_pairs = any(len(match.summary.sides[0].players) == 2 for match in self.tables.values())
        return waiting_queue(self.sitting_out, self.summaries, in_pairs)

    @property
    def present(self) -> list[str]:
        """Those at a table, and those who wait; not who has gone home."""
        people, gone = self._store.people.by_id(), self._notes.gone
        seated = [name for match in self.tables.values() for name in seating_of(match.summary)]
        came = [people[key].name for key in self._notes.people if key in people]
        # Who leaves a match has gone, unless they are said to have arrived since.
        left = {name for match in self.tables.values() for side in match.summary.left for name in side.players}
        waiting = [name for name in came if name not in left or name in self._notes.returned]
        return [name for name in dict.fromkeys(seated + waiting) if name not in gone]

    @property
    def waiting(self) -> list[str]:
        seated = {name for match in self.tables.values() for name in seating_of(match.summary)}
        return self._in_line([name for name in self.present if name not in seated])

    @property
    def candidates(self) -> list[str]:
        present = self.present
        return [person.name for person in self._store.people.listed() if person.name not in present]

    @property
    def pairing(self) -> Pairing:
        return self._notes.pairing or (Pairing.WINNERS_STAY if self.waiting else Pairing.SAME)

    def choose_pairing(self, pairing: Pairing) -> None:
        self._notes.pairing = pairing

    def standings(self, of_pairs: bool = False) -> list[Standing]:
        return standings(self.summaries, of_pairs)

    def tally(self, match_id: int) -> list[int]:
        """For each side of that match, the matches that it has won against the others."""
        sides = next((match.summary.sides for match in self.matches if match.id == match_id), ())
        return tally(self.summaries, sides)

    def gather(self, names: list[str]) -> None:
        """These people are here now, besides those at the tables; whoever else was waiting has gone."""
        with self._store.together():
            people = [self._store.people.add(name) for name in names]
            self._notes.people = tuple(person.id for person in people)
            self._notes.gone = tuple(set(self._notes.gone) - {person.name for person in people})

    def arrive(self, name: str) -> None:
        if len(self.present) >= MOST_PEOPLE:
            raise Refusal("too-many-present", most=MOST_PEOPLE)
        self.gather([*(other for other in self.present if self._store.people.named(other)), name])
        person, ended = self._store.people.add(name), sum(summary.is_over for summary in self.summaries)
        self._notes.returned = (*self._notes.returned, person.name)
        self._notes.arrivals = {**self._notes.arrivals, person.id: ended}

    def go_home(self, name: str) -> None:
        self._notes.gone = (*self._notes.gone, name)

    def proposal(self) -> dict[int, Seating]:
        """For each table that has finished, who sits there next. One that cannot be filled is left out."""
        if self._proposed is None or self._proposed[0] != self._store.version:
            self._proposed = (self._store.version, self._propose())
        return self._proposed[1]

    def _in_line(self, names: list[str]) -> list[str]:
        people = self._store.people.by_id()
        arrivals = {people[key].name: ended for key, ended in self._notes.arrivals.items() if key in people}
        return longest_wait_first(names, self.summaries, arrivals)

    def _propose(self) -> dict[int, Seating]:
        present, waiting, finished = set(self.present), self.waiting, self.finished
        while finished:
            gone = [name for match in finished for name in seating_of(match.summary) if name not in present]
            if len(gone) <= len(waiting):
                break
            dissolved = finished.pop()
            waiting += [name for name in seating_of(dissolved.summary) if name in present]
            if not finished and self._seats_enough(dissolved, len(waiting)):
                return {dissolved.details.table: tuple(waiting)}
        if not finished:
            return {}
        stand_ins = dict(zip(gone, waiting, strict=False))
        tables = [match.summary.renamed(stand_ins) for match in finished]
        seatings = next_seatings(self.pairing, tables, waiting[len(gone) :], self.summaries)
        return {match.details.table: seating for match, seating in zip(finished, seatings, strict=True)}

    def start_next(self) -> list[int]:
        """Starts the proposed matches, each under the rules with which its table ended. Returns their ids."""
        tables, started = self.tables, []
        teams = {frozenset(side.players): side.team for past in self.summaries for side in past.sides if side.team}
        proposal, present = self.proposal(), [name for name in self.present if self._store.people.named(name)]
        with self._store.together():
            self.gather(present)
            for table, seating in proposal.items():
                rules = replace(self._rules_of(tables[table].id), first_round=1)
                named = tuple(teams.get(frozenset(seating[seat % 2 :: 2]), "") for seat in range(len(seating)))
                setup = Setup(rules, seating, (), named if rules.pairs else ())
                unnamed = [name for name in seating if self._store.people.named(name) is None]
                started.append(self._store.create_match(setup, Details(self.id, table), unnamed))
        return started

    def _seats_enough(self, match: Listed, people: int) -> bool:
        fewest, most = self._rules_of(match.id).player_range
        return fewest <= people <= most
