"""Takes each settled sight of the table into the log, and the table's word on what it saw."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.game.events import Penalty
from companion.game.reasons import FaultKind, Refusal
from companion.i18n import results, say
from companion.referee.live.findings import Call, CallKind, Findings
from companion.table.change import TableChange
from companion.table.effects import Announce
from companion.table.line import plays
from companion.table.line.coaching import coaching, masked_to_line
from companion.table.line.fouls import Fouls, penalty_recorded
from companion.table.live import commands as do
from companion.table.live import line_log, turns
from companion.table.live.hands_free import HandsFree
from companion.table.live.players import Players
from companion.table.live.status import LiveStatus, watch_of
from companion.table.live.trains import name_owner
from companion.table.notes import Lesson
from companion.table.watch import LastSight
from vision.arrays import Image
from vision.table.masking import small_jpeg
from vision.tracking.lookout import Attention
from vision.tracking.sight import Sight

# These come and go with every lingering arm and every round's end; a voice that repeated them would be switched off.
_UNSPOKEN = ("old-line", "doubt-moving", "end-hidden", "restless", "tile-astray", "line-apart")
_OF_THE_ROUND = (FaultKind.MUST_COVER, FaultKind.WRONG_OPENING)  # the follower knows only how a tile fits


class Following:
    """The live referee, at work on one change."""

    def __init__(self, change: TableChange) -> None:
        self._change = change
        self._watch = watch_of(change.state).copy()
        change.state = replace(change.state, watch=self._watch)
        self._players = Players(change, self._watch.arms)
        self.hands_free = HandsFree(change, self._watch, self._players)

    @property
    def _status(self) -> LiveStatus:
        return LiveStatus(self._change.state)

    def change_camera(self) -> None:
        self._watch.attention = Attention()
        self._watch.faces = {}
        self.hands_free.change_camera()
        self._players.change_camera()

    def see(self, sight: Sight, image: Image, is_hands_free: bool) -> None:
        change, watch = self._change, self._watch
        findings = watch.follower.see(sight, line_log.logged(change.state))
        if findings.is_new_line and self.hands_free.is_waiting:
            # They have begun to shuffle, which is no objection.
            self.hands_free.write()
            findings = watch.follower.see(sight, line_log.logged(change.state))
        if change.book.match.winners:
            return
        faces = list(findings.faces.values())
        line = masked_to_line(image, sight.reading, faces)
        has_plays = any(call.kind is CallKind.PLAY for call in findings.calls)
        self._players.see(_without_false_draws(sight, findings), findings)
        ids = line_log.enter(change, self._players, sight, findings, small_jpeg(line) if has_plays else None)
        self._remember(sight, line, findings, ids)
        is_in_doubt = bool(self._status.foul) or any(worry.faces for worry in findings.worries)
        self.hands_free.see(sight, faces, image, is_hands_free, is_line_in_doubt=is_in_doubt)
        attention = watch.follower.attention
        watch.attention = Attention(attention.tiles, min(attention.again_after, self.hands_free.look_again_after))
        self._speak_up(findings.calls)

    def handle(self, command: do.LiveCommand) -> None:
        change, status = self._change, self._status
        logged, seats = change.book.plays, change.state.setup.order
        match command:
            case do.FoulCommand():
                self._settle(command)
            case do.CorrectLine() if command.event in logged:
                self._correct(command)
            case do.Reread():
                self._watch.follower.reread()
                self._look_again()
            case do.Object() if command.round == change.state.round:
                self.hands_free.object()
            case do.NameCameraSeat() if command.seat in seats:
                self.hands_free.name_the_seat(command.seat)
                self._look_again()
            case do.FollowTurns():
                change.notes = replace(change.notes, follows_turns=command.is_on, ignores_arms=not command.is_on)
            case do.NameTrain() if command.event in logged and command.owner in (None, *status.trains.owner_choices):
                name_owner(change, command.event, command.owner)
            case do.NamePlayerOf() if command.event == status.turns.asked and command.seat in seats:
                self._players.answer(command.event, command.seat)
                self.hands_free.go_on()
            case do.NamePlayerOf() if command.event in logged and logged[command.event].player == command.seat:
                pass  # somebody has just given the same answer
            case do.NamePlayer() if command.seat in seats and status.turns.is_by_arms:
                self._players.answer(next(reversed(logged)), command.seat)
            case do.NamePlayer() if command.seat in seats:
                turns.name_player(change, command.seat)
            case do.SetEngineAside():
                turns.set_engine_aside(change)
            case do.DrawOrPass():
                turns.draw_or_pass(change)
            case do.TakeBackDrawOrPass():
                turns.take_back_tap(change)
            case _:
                raise Refusal("changed-meanwhile")

    def _remember(self, sight: Sight, line: Image, findings: Findings, ids: dict[int, int]) -> None:
        """`ids` are those that the log has given to the proposed plays."""
        watch = self._watch
        watch.follower.keep(findings, ids)
        number = watch.last_sight.number + 1 if watch.last_sight else 1
        watch.last_sight = LastSight(number, sight, line, findings)
        watch.faces = {ids.get(event, event): index for event, index in findings.faces.items()}
        watch.calls = findings.calls
        sure_calls = [call for call in findings.calls if call.kind is not CallKind.UNSURE]
        watch.last_call = sure_calls[-1] if sure_calls else watch.last_call
        watch.advice = coaching(sight.reading.only(list(findings.faces.values())))

    def _correct(self, command: do.CorrectLine) -> None:
        change = self._change
        if change.book.round.table.find(command.event).pips != command.was:
            raise Refusal("tile-corrected-elsewhere")
        if command.pips:
            plays.correct(change, command.event, command.pips)
        else:
            plays.take_back(change, {command.event})
        self._look_again()

    def _settle(self, command: do.FoulCommand) -> None:
        change, foul = self._change, self._status.foul
        if foul is None or foul.event != command.foul:
            return
        change.state = change.state.with_lesson_done(Lesson.FOUL)
        match command:
            case do.TakeBackFoul() if any(placed.event == command.suspect for placed in foul.suspects):
                plays.take_back(change, Fouls(change.book).to_take_back(foul, command.suspect))
                self._look_again()
            case do.LetFoulStand(penalty_for=None):
                change.book = change.book.letting_stand(foul.event, None, change.actor.id)
            case do.LetFoulStand(penalty_for=int(seat)):
                change.book = change.book.letting_stand(foul.event, Penalty(seat), change.actor.id)
                change.notify(penalty_recorded(change.state.setup, seat))
            case _:
                raise Refusal("changed-meanwhile")

    def _look_again(self) -> None:
        self._watch.attention = Attention(self._watch.attention.tiles, again_after=0)

    def _speak_up(self, calls: Sequence[Call]) -> None:
        status, change = self._status, self._change
        foul = status.foul
        illegal = [call for call in calls if not call.is_legal]
        is_news = foul is not None and foul.kind in _OF_THE_ROUND and foul.reason != self._watch.announced
        self._watch.announced = foul.reason if foul else None
        is_worth_saying = any(call.kind is CallKind.UNSURE and call.reason.code not in _UNSPOKEN for call in calls)
        if foul and (illegal or is_news):
            reason = foul.reason if len(illegal) < 2 else illegal[-1].reason
            change.effects.append(Announce(change.state.id, partial(results.foul_call, reason), is_alarm=True))
        elif is_worth_saying and status.worry:
            change.effects.append(Announce(change.state.id, partial(say, status.worry)))


def _without_false_draws(sight: Sight, findings: Findings) -> Sight:
    """The sight, in which the arms that the line accounts for have moved nothing else."""
    reaches = (
        replace(reach, has_moved_something=False) if reach.number in findings.arms_accounted_for else reach
        for reach in sight.reaches
    )
    return replace(sight, reaches=tuple(reaches))
