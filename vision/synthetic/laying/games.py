"""The little that the renderer knows of a game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Deal:
    """How a round is dealt and played."""

    players: int = 4
    size: int = 5  # of a hand
    has_draws: bool = True  # one tile, which ends the turn
    is_to_the_left: bool = True
    is_all_fives: bool = False  # the first double is a spinner, and a player draws until able to play
    trains: "TrainGame | None" = None  # for Mexican Train, in which a drawn tile may be played


@dataclass(frozen=True)
class TrainGame:
    """A round of Mexican Train or, with feet, of Chicken Foot."""

    highest: int = 12
    engine: int = 12
    has_feet: bool = False
