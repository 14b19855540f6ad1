"""The stored matches: the recent ones, past evenings, and the records of players and pairs."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from companion.game.matches.results import Standing, standings
from companion.storage.store import Listed, Store

_RECENT = 24  # matches


@dataclass(frozen=True)
class PastEvening:
    id: int
    matches: list[Listed]  # oldest first

    @property
    def started(self) -> datetime:
        return self.matches[0].started

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(match.summary for match in self.matches)


class History:
    """Only the recent matches are read again after every move; thousands of older ones would hold the tables up."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._first_recent = min(store.match_ids()[:_RECENT], default=0)
        self._recent: tuple[int, list[Listed], int] | None = None  # each with how many more are damaged
        self._older: tuple[list[Listed], int] | None = None
        self._evenings: dict[int, PastEvening] = {}

    def touch(self, match_id: int = 0) -> None:
        """That match has changed; by default, any may have."""
        if match_id < self._first_recent:
            self._older = None

    @property
    def recent(self) -> list[Listed]:
        """Oldest first."""
        return self._read_recent()[0]

    def since(self, match_id: int) -> list[Listed]:
        older = self._read_older()[0] if match_id < self._first_recent else []
        return [match for match in (*older, *self.recent) if match.id >= match_id]

    @property
    def evenings(self) -> list[PastEvening]:
        """Newest first."""
        by_evening = defaultdict(list)
        for match in self.since(0):
            by_evening[match.details.evening].append(match)
        known = self._evenings
        self._evenings = {
            key: known[key] if key in known and known[key].matches == matches else PastEvening(key, matches)
            for key, matches in sorted(by_evening.items(), reverse=True)
        }
        return list(self._evenings.values())

    @property
    def damaged(self) -> int:
        """How many matches cannot be listed."""
        return self._read_older()[1] + self._read_recent()[1]

    def records(self, of_pairs: bool = False, since: date = date.min, until: date = date.max) -> list[Standing]:
        """Over the evenings that began on those days, or between them."""
        within = (evening for evening in self.evenings if since <= evening.started.date() <= until)
        return standings((match.summary for evening in within for match in evening.matches), of_pairs)

    def _read_recent(self) -> tuple[list[Listed], int]:
        if self._recent is None or self._recent[0] != self._store.records_version:
            self._recent = (self._store.records_version, *self._store.listed(self._first_recent))
        return self._recent[1:]

    def _read_older(self) -> tuple[list[Listed], int]:
        if self._older is None:
            matches, damaged = self._store.listed()
            self._older = ([m for m in matches if m.id < self._first_recent], damaged - self._read_recent()[1])
        return self._older
