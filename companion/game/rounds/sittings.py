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
    """Those that fit one photo, and what the table has said of them."""

    options: tuple[Sitting, ...]
    hands: int  # how many the photo shows
    said_from: int | None = None
    said_out: int | None = None
    is_astray: bool = False  # the hands hardly lie before anyone, or may be split another way
    is_agreed: bool = False  # the table has looked at the names, and they are right

    @property
    def best(self) -> Sitting:
        owners, _share = self._likeliest(self._owners)
        return max((each for each in self._fitting if self._owners(each) == owners), key=lambda each: each.weight)

    @property
    def out(self) -> int | None:
        """Who went out, if that is said or seen."""
        if self.said_out is not None:
            return self.said_out if self.said_out not in self._owners(self.best) else None
        seat, share = self._likeliest(lambda each: each.out)
        return seat if share > SETTLED else None

    @property
    def is_ending_settled(self) -> bool:
        """Whether it is clear who went out, or that nobody did."""
        return self._likeliest(lambda each: each.out)[1] > SETTLED

    @property
    def before_the_gap(self) -> int | None:
        seat, share = self._likeliest(lambda each: each.before_the_gap)
        return seat if share > SETTLED else None

    @property
    def doubt(self) -> Reason | None:
        """The question whose answer would settle the names."""
        if self.is_agreed:
            return None
        if self._likeliest(self._owners)[1] < SETTLED:
            someone_is_out, share = self._likeliest(lambda each: each.out is not None)
            if self.said_out is None and someone_is_out and share > SETTLED:
                return because("who-went-out")
            return because("whose-seat" if self.said_from is None else "check-the-names")
        has_a_hand_and_is_out = self.said_out is not None and self.out is None
        return because("check-the-names") if self.is_astray or has_a_hand_and_is_out else None

    def from_the_seat_of(self, seat: int) -> "Sittings":
        """If that cannot be with who was said to be out, the later word counts."""
        said = replace(self, said_from=seat, is_agreed=False)
        return said if said._is_possible else replace(said, said_out=None)

    def with_out(self, seat: int) -> "Sittings":
        said = replace(self, said_out=seat, is_agreed=False)
        return said if said._is_possible else replace(said, said_from=None)

    @property
    def _from_the_seat(self) -> list[Sitting]:
        return [each for each in self.options if self.said_from in (None, each.taken_from)]

    @property
    def _as_said(self) -> list[Sitting]:
        return [each for each in self._from_the_seat if self.said_out in (None, each.out)]

    @property
    def _is_possible(self) -> bool:
        as_said = sum(each.weight for each in self._as_said)
        return as_said > _ALL_BUT_RULED_OUT * sum(each.weight for each in self._from_the_seat)

    @property
    def _fitting(self) -> list[Sitting]:
        """With none that has the right player out, those from the right seat; the table is then asked to check."""
        return self._as_said or self._from_the_seat

    def _owners(self, sitting: Sitting) -> tuple[int, ...]:
        return sitting.seats[: self.hands]

    def _likeliest(self, answer: Callable[[Sitting], T]) -> tuple[T, float]:
        """And its share of the weight."""
        weights = defaultdict[T, float](float)
        for sitting in self._fitting:
            weights[answer(sitting)] += sitting.weight
        likeliest = max(weights, key=weights.__getitem__)
        return likeliest, weights[likeliest] / sum(weights.values())
