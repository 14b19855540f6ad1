"""Past evenings, and the records of players and pairs."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from companion.flows.services import Services
from companion.game.results import Standing, standings
from companion.i18n import results
from companion.storage.store import Listed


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

    @cached_property
    def lines(self) -> list[tuple[str, str]]:
        """Names with their wins; or, until a match is finished, the sides of the last with their totals."""
        wins = [(row.players[0], results.wins(row)) for row in self.standings]
        return wins or [(results.name_of(side), str(side.total)) for side in self.matches[-1].summary.ranked]


class History:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._version: int | None = None
        self._evenings: list[PastEvening] = []
        self._damaged = 0

    @property
    def evenings(self) -> list[PastEvening]:
        """Newest first."""
        if self._version != self._store.records_version:
            matches, self._damaged = self._store.listed()
            by_evening = defaultdict(list)
            for match in matches:
                by_evening[match.details.evening].append(match)
            self._evenings = [PastEvening(key, by_evening[key]) for key in sorted(by_evening, reverse=True)]
            self._version = self._store.records_version
        return self._evenings

    @property
    def damaged(self) -> int:
        """How many matches cannot be listed."""
        return self._damaged if self.evenings or self._damaged else 0

    def records(self, of_pairs: bool = False, since: date = date.min, until: date = date.max) -> list[Standing]:
        """Over the evenings that began on those days, or between them."""
        within = (evening for evening in self.evenings if since <= evening.started.date() <= until)
        return standings((match.summary for evening in within for match in evening.matches), of_pairs)
