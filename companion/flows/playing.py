"""One match, and everything that can be done in it."""

from functools import cached_property

from companion.flows.corrections import RoundSheet
from companion.flows.counting import Counting
from companion.flows.dispute import Dispute
from companion.flows.evening import Evening
from companion.flows.exports import MatchExports
from companion.flows.guide import Guide, Lesson
from companion.flows.seats import Seats
from companion.flows.services import Services
from companion.flows.shooting import Shooting
from companion.flows.shots import Accused, AllHands, OneHand, Pile, Shot, TableCheck
from companion.flows.watching import Watching
from companion.game import Bonus, Match, Penalty, Refusal
from companion.game.bonuses import FOR_GOING_OUT
from companion.i18n import results


class Playing:
    def __init__(self, services: Services, match_id: int) -> None:
        self._services, self.id = services, match_id
        self.keeper = services.keeper(match_id)
        self.seats, self.exports = Seats(self.keeper), MatchExports(services, self.keeper)
        self.guide = Guide(self.keeper)
        self.evening = None if self.is_demo else Evening(services, self.keeper.details.evening)

    @property
    def match(self) -> Match:
        return self.keeper.match

    @property
    def is_demo(self) -> bool:
        return self.keeper.details.is_demo

    @cached_property
    def counting(self) -> Counting:
        counting = Counting(self.keeper)
        counting.scored.connect(self._announce)
        return counting

    @cached_property
    def watching(self) -> Watching:
        """The same one throughout, so that it remembers where the tiles lie."""
        return Watching(self._services, self.counting)

    @property
    def bonuses_in_play(self) -> list[str]:
        """Those that are won while a round goes on. One for going out belongs to the count of its round."""
        rules = self.keeper.setup.rules
        return [name for name in rules.bonuses if name not in FOR_GOING_OUT] + ["fives"] * rules.fives

    @property
    def last_sheet(self) -> RoundSheet | None:
        """Of the round just scored, until the next begins."""
        return self.sheet(len(self.match.rounds) - 1) if self.match.rounds and not self.match.open_round else None

    def undo(self) -> None:
        self.keeper.undo()

    def redo(self) -> None:
        self.keeper.redo()

    def give_bonus(self, seat: int, name: str, points: int | None = None) -> None:
        if name not in FOR_GOING_OUT:
            self.keeper.record_in_round(Bonus(seat, name, points))
        elif self.last_sheet:
            self.last_sheet.add_bonus(seat, name)
        else:
            raise Refusal("bonus-not-earned")

    def give_penalty(self, seat: int) -> None:
        self.keeper.record_in_round(Penalty(seat))

    def sheet(self, index: int) -> RoundSheet:
        return RoundSheet(self.keeper, index)

    def dispute(self) -> Dispute:
        self.guide.tick_off(Lesson.DISPUTE)
        return Dispute(self._services, self.keeper)

    def shoot_hands(self, seat: int | None = None) -> Shooting:
        """Of one player, or of all."""
        services = self._services
        return self._shooting(
            AllHands(services, self.counting) if seat is None else OneHand(services, self.counting, seat)
        )

    def shoot_pile(self) -> Shooting:
        return self._shooting(Pile(self._services, self.counting))

    def shoot_table(self) -> Shooting:
        return self._shooting(TableCheck(self._services, self.keeper))

    def shoot_accused(self, ends: list[int], drawn: int) -> Shooting:
        return self._shooting(Accused(self._services, self.keeper, ends, drawn))

    def _announce(self, has_said_points: bool) -> None:
        self.guide.tick_off(Lesson.ROUND)
        played = self.match.rounds[-1]

        def words() -> str:
            points = [] if has_said_points else [results.round_result(played.state.setup, played.outcome)]
            ahead = results.winner(self.match) if self.match.winners else results.who_opens(self.keeper.round)
            return " ".join([*points, results.totals(self.match), ahead])

        self._services.speak(self.id, words)

    def _shooting(self, shot: Shot) -> Shooting:
        return Shooting(self._services, shot, self.is_demo)
