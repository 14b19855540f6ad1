"""The way into one table. Each call is saved whole or not at all, and answers with what the world is to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING

from companion.game import Bonus, EndsMatch, Match, Penalty, Reason, Refusal
from companion.game.reasons import because
from companion.game.rounds.bonuses import FOR_GOING_OUT
from companion.i18n import results
from companion.scorekeeper import Scorekeeper
from companion.storage import Store
from companion.table import commands as do
from companion.table.actors import Actor
from companion.table.aims import Shot, Subject
from companion.table.bonuses import give_bonus
from companion.table.command import Command
from companion.table.corrections import WrittenRound
from companion.table.count.commands import CountCommand, TileEdit
from companion.table.count.counter import Counter
from companion.table.dispute.commands import CheckCommand
from companion.table.effects import Announce, Effect, Notify
from companion.table.fouls import Fouls, penalty_recorded
from companion.table.live.commands import LiveCommand
from companion.table.notes import Lesson, Notes
from companion.table.seats import Seats

if TYPE_CHECKING:  # these need numpy, which typing a score must not wait for
    from companion.table.dispute.checker import Checker
    from companion.table.live.live import Live
    from vision.arrays import Image
    from vision.tracking.sight import Sight

DOUBLE_TAP_SECONDS = 0.7


class Table:
    def __init__(self, store: Store, match_id: int) -> None:
        self.id, self.keeper, self.notes = match_id, Scorekeeper(store, match_id), Notes(store, match_id)
        self.counter, self.fouls = Counter(self.keeper, self.notes), Fouls(self.keeper, self.notes)
        self.seats = Seats(self.keeper, self.counter)
        self.filmer: str | None = None  # the actor whose camera the live referee sees through
        self._undone_at: float | None = None

    @cached_property
    def checker(self) -> "Checker":
        from companion.table.dispute.checker import Checker

        return Checker(self.notes, self.keeper, self.fouls)

    @cached_property
    def live(self) -> "Live":
        from companion.table.live.live import Live

        return Live(self.keeper, self.notes, self.counter, self.fouls)

    @property
    def match(self) -> Match:
        return self.keeper.match

    @property
    def round(self) -> int:
        """The number of the one in play."""
        return self.keeper.round.number

    @property
    def entries(self) -> int:
        return self.keeper.store.entry_count(self.id) or 0

    @property
    def is_demo(self) -> bool:
        return self.keeper.details.is_demo

    @property
    def lesson(self) -> Lesson | None:
        return self.notes.lesson(self.keeper.details)

    @property
    def bonuses_in_play(self) -> list[str]:
        """Those that are won while a round goes on. One for going out belongs to the count of its round."""
        rules = self.keeper.setup.rules
        return [name for name in rules.bonuses if name not in FOR_GOING_OUT] + ["fives"] * rules.fives

    @property
    def undo(self) -> do.Undo | None:
        return do.Undo(self.id, step.id) if (step := self.keeper.to_undo) else None

    @property
    def redo(self) -> do.Redo | None:
        return do.Redo(self.id, step.id) if (step := self.keeper.to_redo) else None

    def handle(self, actor: Actor, command: Command, now: float) -> list[Effect]:
        """Raises Refusal, and then nothing has changed."""
        with self._changing():
            if isinstance(command, do.LogCommand) and command.entries != self.entries:
                raise Refusal("changed-meanwhile")
            match command:
                case do.Undo() | do.Redo():
                    return self._turn_back(actor, command, now)
                case do.Correction():
                    return self._correct(actor, command)
            if self.match.winners:
                raise Refusal("match-is-over")
            match command:
                case CountCommand() | TileEdit():
                    self._require_round(command.round)
                    return self.counter.handle(actor, command)
                case CheckCommand():
                    return self.checker.handle(actor, command)
                case LiveCommand():
                    return self.live.handle(actor, command)
                case do.SeatCommand():
                    return self._done(actor, self.seats.handle(command))
            return [*self._done(actor, self._declare(command)), *self._any_winner()]

    def on_shot(self, actor: Actor, shot: Shot, seat: int | None = None) -> list[Effect]:
        """`seat` is where that actor sits."""
        with self._changing():
            if self.match.winners:
                raise Refusal("match-is-over")
            self._require_round(shot.aim.round)
            if shot.aim.subject in (Subject.LINE, Subject.ACCUSED):
                self.notes.tick_off(Lesson.DISPUTE, self.keeper.details)
                return self.checker.on_shot(actor, shot)
            return self.counter.on_shot(actor, shot, seat)

    def on_sight(self, sight: "Sight", image: "Image", is_hands_free: bool, now: float) -> list[Effect]:
        with self._changing():
            return self.live.on_sight(sight, image, is_hands_free, now)

    def on_time(self, now: float) -> list[Effect]:
        with self._changing():
            return self.live.hands_free.on_time(now)

    def film_with(self, actor: str | None) -> None:
        self.filmer = actor
        self.live.change_camera()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with self.keeper.writing():
                yield
        except Exception:
            # What was taken for written has been rolled back.
            self.counter.forget()
            self.keeper.reload()
            raise

    def _require_round(self, number: int) -> None:
        if number != self.round:
            raise Refusal("round-is-scored" if number < self.round else "changed-meanwhile")

    def _done(self, actor: Actor, what: Reason | None) -> list[Effect]:
        return [Notify(actor.id, what, self.undo)] if what else []

    def _last_step(self, code: str) -> Reason | None:
        return because(code, what=step.what) if (step := self.keeper.to_undo) else None

    def _any_winner(self) -> list[Effect]:
        return [Announce(self.id, partial(results.winner, self.match))] if self.match.winners else []

    def _turn_back(self, actor: Actor, command: do.Undo | do.Redo, now: float) -> list[Effect]:
        keeper = self.keeper
        if isinstance(command, do.Redo):
            keeper.redo(command.step)
            return self._done(actor, self._last_step("redone"))
        # The button has the next step under it by the time that a shaky finger lands again.
        if self._undone_at is None or now - self._undone_at >= DOUBLE_TAP_SECONDS:
            keeper.undo(command.step)
            self._undone_at = now
        step = keeper.to_redo
        return [Notify(actor.id, because("undone", what=step.what), self.redo)] if step else []

    def _correct(self, actor: Actor, command: do.Correction) -> list[Effect]:
        written = WrittenRound(self.keeper, command.index)
        if isinstance(command, do.DeleteRound):
            self.counter.clear_for_renumbering()
        written.handle(command)
        if isinstance(command, do.DeleteRound):
            return self._done(actor, because("round-deleted", number=written.played.state.number))
        is_told = isinstance(command, do.DeleteEvent | do.AddBonus)
        return self._done(actor, self._last_step("done")) if is_told else []

    def _declare(self, command: Command) -> Reason | None:
        keeper = self.keeper
        match command:
            case do.GiveBonus() if command.name in self.bonuses_in_play:
                return give_bonus(keeper, Bonus(command.seat, command.name, command.points))
            case do.GivePenalty():
                keeper.record_in_round(Penalty(command.seat))
                return penalty_recorded(keeper, command.seat)
            case do.EndMatch():
                keeper.record(EndsMatch())
                return because("ended-early")
        raise Refusal("bad-request")
