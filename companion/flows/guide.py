"""Leads a newcomer through the demo: a round, a dispute and a live foul."""

from enum import StrEnum

from companion.scorekeeper import Scorekeeper


class Lesson(StrEnum):
    ROUND = "round"
    DISPUTE = "dispute"
    FOUL = "foul"


class Guide:
    def __init__(self, keeper: Scorekeeper) -> None:
        self._keeper = keeper

    @property
    def lesson(self) -> Lesson | None:
        """The first that is not done; none in a real match."""
        done = self._keeper.notes.lessons if self._keeper.details.is_demo else tuple(Lesson)
        return next((lesson for lesson in Lesson if lesson not in done), None)

    def tick_off(self, lesson: Lesson) -> None:
        if self._keeper.details.is_demo and lesson not in self._keeper.notes.lessons:
            self._keeper.notes.lessons = (*self._keeper.notes.lessons, lesson)
