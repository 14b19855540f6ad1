"""A match as lists show it, which needs none of its log."""

from dataclasses import dataclass
from datetime import datetime

from companion.game.matches.results import Summary


@dataclass(frozen=True)
class Listed:
    id: int
    started: datetime
    evening: int  # the id of the evening's first match
    table: int  # its number, from 1
    summary: Summary[int]
