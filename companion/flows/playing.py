"""One match, and everything that can be done in it."""

from functools import cached_property

from companion.flows.corrections import RoundSheet
from companion.flows.counting import Counting
from companion.flows.dispute import Dispute
from companion.flows.services import Services
from companion.flows.shooting import Shooting
from companion.flows.shots import Accused, AllHands, OneHand, Shot, TableCheck
from companion.flows.watching import Watching
from companion.game import Bonus, Match, Penalty
from companion.scorekeeper import Scorekeeper


class Playing:
    def __init__(self, services: Services, match_id: int) -> None:
        self._services, self.id = services, match_id
        self.keeper = Scorekeeper(services.store, match_id, services.changed)

    @property
    def match(self) -> Match:
        return self.keeper.match

    @cached_property
    def counting(self) -> Counting:
        return Counting(self.keeper)

    @cached_property
    def watching(self) -> Watching:
        """The same one throughout, so that it remembers where the tiles lie."""
        return Watching(self._services, self.keeper)

    def undo(self) -> None:
        self.keeper.undo()

    def redo(self) -> None:
        self.keeper.redo()

    def give_bonus(self, seat: int, name: str, points: int | None = None) -> None:
        self.keeper.record_in_round(Bonus(seat, name, points))

    def give_penalty(self, seat: int) -> None:
        self.keeper.record_in_round(Penalty(seat))

    def sheet(self, index: int) -> RoundSheet:
        return RoundSheet(self.keeper, index)

    def dispute(self) -> Dispute:
        return Dispute(self._services, self.keeper)

    def shoot_hands(self, seat: int | None = None) -> Shooting:
        """Of one player, or of all."""
        services = self._services
        return self._shooting(
            AllHands(services, self.counting) if seat is None else OneHand(services, self.counting, seat)
        )

    def shoot_table(self) -> Shooting:
        return self._shooting(TableCheck(self._services, self.keeper))

    def shoot_accused(self, ends: list[int], drawn: int) -> Shooting:
        return self._shooting(Accused(self._services, self.keeper, ends, drawn))

    def _shooting(self, shot: Shot) -> Shooting:
        return Shooting(self._services, shot, self.keeper.notes.is_demo)
