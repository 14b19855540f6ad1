"""A match as lists show it, which needs none of its log."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from companion.game.matches.results import Summary

KEPT_AFTER_DELETING = timedelta(days=30)


@dataclass(frozen=True)
class Listed:
    id: int
    started: datetime
    evening: int  # the id of the evening's first match
    table: int  # its number, from 1
    summary: Summary[int]

    @property
    def order(self) -> tuple[datetime, int]:
        """From the oldest to the newest. The id alone would not do: a match may have been added from a backup."""
        return self.started, self.id


@dataclass(frozen=True)
class DeletedMatch:
    listed: Listed
    at: datetime

    @property
    def kept_until(self) -> datetime:
        return self.at + KEPT_AFTER_DELETING
