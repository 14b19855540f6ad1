"""What a table knows of a round before it is photographed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.game.seating import Setup
from companion.game.tiles import Tile


@dataclass(frozen=True)
class RoundFacts:
    """What the log and the players have said of a round, which helps to read a photo of its end."""

    setup: Setup
    played: frozenset[Tile] = frozenset()  # as far as the log has them
    sizes: Mapping[int, int] = field(default_factory=dict)  # of the hands, by seat, where the log has followed them
    out: int | None = None  # who is said to have gone out
    taken_from: int | None = None  # the seat at which the camera is known to be
    usual_seat: int | None = None  # the seat at which the camera last was
    before_the_gap: int | None = None  # as in a `Sitting`, from an earlier round
