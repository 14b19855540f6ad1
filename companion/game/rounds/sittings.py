"""Whose each hand in a photo may be. A photo shows where the hands lie, and never who sits there."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeVar

from companion.game.reasons import Reason, because

T = TypeVar("T", bound=Hashable)
SETTLED = 0.97  # the share of the weight with which one answer needs no question
_ALL_BUT_RULED_OUT = 0.003


@dataclass(frozen=True)
class Sitting:
    """One way to put names to the places."""

    seats: tuple[int, ...]  # at each hand of the photo, and then at each place with none
    taken_from: int
    out: int | None  # None where nobody is seen to be: a place with no hand may be out of the picture
    before_the_gap: int | None  # of three at a square table, the player who has the free side on the left
    weight: float


@dataclass(frozen=True)
class Sittings:
    """The sittings that fit one photo, and what the table has said of them."""

    options: tuple[Sitting, ...]
    hands: int  # how many the photo shows
    said_from: int | None = None
    said_out: int | None = None
    is_astray: bool = False  # the hands hardly lie before anyone, or may be split another way
    is_agreed: bool = False  # the table has looked at the names, and they are right

    @property
    def best(self) -> Sitting:
        """The weightiest of the sittings that give the hands their likeliest owners."""
        owners, _share = self._likeliest(self._owners)
        agreeing = (sitting for sitting in self._fitting if self._owners(sitting) == owners)
        return max(agreeing, key=lambda sitting: sitting.weight)

    @property
    def out(self) -> int | None:
        """Who went out, if that is said or seen."""
        if self.said_out is not None:
            has_a_hand = self.said_out in self._owners(self.best)
            return None if has_a_hand else self.said_out
        seat, share = self._likeliest(lambda sitting: sitting.out)
        return seat if share > SETTLED else None

    @property
    def is_ending_settled(self) -> bool:
        """Whether it is clear who went out, or that nobody did."""
        _seat, share = self._likeliest(lambda sitting: sitting.out)
        return share > SETTLED

    @property
    def before_the_gap(self) -> int | None:
        """Which of three players has the table's free side on the left, if that is clear."""
        seat, share = self._likeliest(lambda sitting: sitting.before_the_gap)
        return seat if share > SETTLED else None

    @property
    def doubt(self) -> Reason | None:
        """The question whose answer would settle the names."""
        if self.is_agreed:
            return None
        _owners, share = self._likeliest(self._owners)
        if share < SETTLED:
            return self._question_about_owners
        has_a_hand_and_is_out = self.said_out is not None and self.out is None
        if self.is_astray or has_a_hand_and_is_out:
            return because("check-the-names")
        return None

    def from_the_seat_of(self, seat: int) -> "Sittings":
        """The sittings once it is said whose seat the photo is from. An earlier word that rules it out is dropped."""
        said = replace(self, said_from=seat, is_agreed=False)
        return said if said._is_possible else replace(said, said_out=None)

    def with_out(self, seat: int) -> "Sittings":
        """The sittings once it is said who went out. An earlier word that rules it out is dropped."""
        said = replace(self, said_out=seat, is_agreed=False)
        return said if said._is_possible else replace(said, said_from=None)

    @property
    def _question_about_owners(self) -> Reason:
        someone_is_out, share = self._likeliest(lambda sitting: sitting.out is not None)
        if self.said_out is None and someone_is_out and share > SETTLED:
            return because("who-went-out")
        if self.said_from is None:
            return because("whose-seat")
        return because("check-the-names")

    @property
    def _from_the_seat(self) -> list[Sitting]:
        return [sitting for sitting in self.options if self.said_from in (None, sitting.taken_from)]

    @property
    def _as_said(self) -> list[Sitting]:
        return [sitting for sitting in self._from_the_seat if self.said_out in (None, sitting.out)]

    @property
    def _is_possible(self) -> bool:
        as_said = sum(sitting.weight for sitting in self._as_said)
        return as_said > _ALL_BUT_RULED_OUT * sum(sitting.weight for sitting in self._from_the_seat)

    @property
    def _fitting(self) -> list[Sitting]:
        """The sittings that fit what was said. If none has the right player out, all those from the right seat."""
        return self._as_said or self._from_the_seat

    def _owners(self, sitting: Sitting) -> tuple[int, ...]:
        return sitting.seats[: self.hands]

    def _likeliest(self, answer: Callable[[Sitting], T]) -> tuple[T, float]:
        """The answer that the sittings weigh most for, and its share of their weight."""
        weights = defaultdict[T, float](float)
        for sitting in self._fitting:
            weights[answer(sitting)] += sitting.weight
        likeliest = max(weights, key=weights.__getitem__)
        return likeliest, weights[likeliest] / sum(weights.values())
