"""Takes each settled sight of the table into the log, and the table's word on what it saw."""

from collections.abc import Sequence
from functools import partial

from companion.game.reasons import FaultKind, Reason, Refusal, because
from companion.i18n import results, say
from companion.referee.live.findings import Call, CallKind, Findings
from companion.referee.live.follower import Follower
from companion.scorekeeper import Scorekeeper
from companion.table import plays
from companion.table.actors import Actor
from companion.table.coaching import coaching, masked_to_line
from companion.table.count.counter import Counter
from companion.table.effects import Announce, Effect, Notify
from companion.table.fouls import Foul, Fouls, penalty_recorded
from companion.table.live import commands as do
from companion.table.live import line_log
from companion.table.live.drawing import as_it_lies
from companion.table.live.hands_free import HandsFree
from companion.table.live.players import Players
from companion.table.live.trains import Trains
from companion.table.live.turns import Turns
from companion.table.notes import Lesson, Notes
from companion.table.pictures import DrawnTile, Outline, Picture, Tone
from vision.arrays import Image
from vision.table.masking import small_jpeg
from vision.tracking.lookout import Attention
from vision.tracking.sight import Sight

# These come and go with every lingering arm and every round's end; a voice that repeated them would be switched off.
_UNSPOKEN = ("old-line", "doubt-moving", "end-hidden", "restless")
_FOR_A_MISSING_TILE = ("left-uncovered", "opening-missing")
_OF_THE_ROUND = (FaultKind.MUST_COVER, FaultKind.WRONG_OPENING)  # the follower knows only how a tile fits


class Live:
    """There is one for as long as its table is open, so that it remembers where the tiles lie."""

    def __init__(self, keeper: Scorekeeper, notes: Notes, counter: Counter, fouls: Fouls) -> None:
        self._keeper, self._notes, self._fouls = keeper, notes, fouls
        self.turns, self.trains = Turns(keeper, notes), Trains(keeper, notes)
        self.players = Players(keeper, notes, counter, self.turns)
        self.hands_free = HandsFree(keeper, notes, counter, self.players)
        self.advice: Reason | None = None  # about the aim
        self.calls: tuple[Call, ...] = ()  # of the last sight
        self._follower, self.attention = Follower(), Attention()
        self._announced: Foul | None = None
        self._last_call: Call | None = None
        self._seen: tuple[Image, Sight, Findings] | None = None
        self._faces: dict[int, int] = {}  # event id -> its tile in that sight
        self._sights = 0

    @property
    def foul(self) -> Foul | None:
        foul = self._fouls.open
        # A tile in doubt may be the very one that seems to be missing.
        return None if foul and foul.reason.code in _FOR_A_MISSING_TILE and self.worry else foul

    @property
    def worry(self) -> Reason | None:
        return self._follower.patience.current

    @property
    def tone(self) -> Tone:
        """Whether all is well."""
        is_unsure = self.hands_free.need or self.trains.warning() or self.turns.is_lost
        is_waiting = self.worry is not None and self.worry.code == "old-line"
        return Tone.FAULT if self.foul else Tone.DOUBT if is_unsure or (self.worry and not is_waiting) else Tone.GOOD

    @property
    def message(self) -> Reason | None:
        """The most pressing thing to say. Its last call counts while the log still agrees with that."""
        if foul := self.foul:
            return foul.reason
        call, lost = self._last_call, because("turn-lost") if self.turns.is_lost else None
        is_current = call is not None and call.is_legal and call.open_ends == tuple(self._keeper.round.table.ends)
        pressing = self.worry or self.hands_free.need or self.trains.warning() or lost or self.turns.ending()
        return pressing or (call.reason if call and is_current else None)

    @property
    def drawn(self) -> tuple[DrawnTile, ...]:
        table, foul = self._keeper.round.table, self.foul
        tones = {placed.event: Tone.GOOD for placed in table.placed[-1:]}
        tones |= {table.placed[slot.parent].event: Tone.DOUBT for slot in table.duty}
        tones |= {placed.event: Tone.FAULT for placed in (foul.suspects if foul else ())}
        return as_it_lies(table, {event: place.seen for event, place in self._follower.memory.places.items()}, tones)

    @property
    def picture(self) -> Picture | None:
        """Of the last sight, with all but the line hidden."""
        if self._seen is None or not self._faces:
            return None
        line, sight, findings = self._seen
        tiles, foul = sight.reading.tiles, self.foul
        faulty = [self._faces[p.event] for p in (foul.suspects if foul else ()) if p.event in self._faces]
        shown = [index for event, index in self._faces.items() if event in self._keeper.plays]
        outlines = [Outline(tiles[index].corners, Tone.FAULT if index in faulty else Tone.GOOD) for index in shown]
        outlines += [Outline(tiles[index].corners, Tone.DOUBT, "?") for index in sorted(findings.doubted)]
        if faulty:
            outlines.append(Outline(tuple(p for i in faulty for p in tiles[i].corners), Tone.FAULT, is_ring=True))
        return Picture(f"line-{self._keeper.id}-{self._sights}", sight.reading.size, tuple(outlines), line)

    def change_camera(self) -> None:
        """Another one has begun to film, or the last has stopped."""
        self.attention, self._faces = Attention(), {}
        self.hands_free.change_camera()
        self.players.change_camera()

    def on_sight(self, sight: Sight, image: Image, is_hands_free: bool, now: float) -> list[Effect]:
        """`image` may be a reduced copy of what was read."""
        keeper, effects = self._keeper, list[Effect]()
        findings = self._follower.see(sight, line_log.logged(keeper, self._notes))
        if findings.is_new_line and self.hands_free.countdown:
            # They have begun to shuffle, which is no objection.
            effects = self.hands_free.write()
            findings = self._follower.see(sight, line_log.logged(keeper, self._notes))
        if keeper.match.winners:
            return effects
        faces = list(findings.faces.values())
        line = masked_to_line(image, sight.reading, faces)
        has_plays = any(call.kind is CallKind.PLAY for call in findings.calls)
        self.players.see(sight, findings)
        turn = self.turns.turn if self.turns.is_on else None
        ids = line_log.enter(keeper, self.players, sight, findings, turn, small_jpeg(line) if has_plays else None)
        self._follower.keep(findings, ids)
        self._seen, self._sights, self.calls = (line, sight, findings), self._sights + 1, findings.calls
        self._faces = {ids.get(event, event): index for event, index in findings.faces.items()}
        self._last_call = next((c for c in reversed(findings.calls) if c.kind is not CallKind.UNSURE), self._last_call)
        self.advice = coaching(sight.reading.only(faces))
        is_in_doubt = bool(self.foul) or any(worry.faces for worry in findings.worries)
        effects += self.hands_free.see(sight.reading, faces, image, is_hands_free and not is_in_doubt, now)
        attention = self._follower.attention
        self.attention = Attention(attention.tiles, min(attention.again_after, self.hands_free.look_again_after))
        return [*effects, *self._speak_up(findings.calls)]

    def handle(self, actor: Actor, command: do.LiveCommand) -> list[Effect]:
        keeper, trains = self._keeper, self.trains
        match command:
            case do.FoulCommand():
                return self._settle(actor, command)
            case do.CorrectLine() if command.event in keeper.plays:
                event, pips = command.event, command.pips
                plays.correct(keeper, event, pips) if pips else plays.take_back(keeper, {event})
                self._look_again()
            case do.Reread():
                self._follower.reread()
                self._look_again()
            case do.Object() if command.round == keeper.round.number:
                self.hands_free.object()
            case do.NameCameraSeat() if command.seat in keeper.setup.order:
                self.hands_free.name_the_seat(command.seat)
                self._look_again()
            case do.FollowTurns():
                self._notes.follows_turns, self._notes.ignores_arms = command.is_on, not command.is_on
            case do.NameTrain() if command.event in keeper.plays and command.owner in (None, *trains.owner_choices):
                trains.name_owner(command.event, command.owner)
            case do.NamePlayerOf() if command.event in self.players.asked and command.seat in keeper.setup.order:
                self.players.answer(command.event, command.seat)
            case do.NamePlayerOf() if (
                command.event in keeper.plays and keeper.plays[command.event].player == command.seat
            ):
                pass  # somebody has just given the same answer
            case do.NamePlayer() if command.seat in keeper.setup.order and self.turns.is_by_arms:
                self.players.answer(next(reversed(keeper.plays)), command.seat)
            case do.NamePlayer() if command.seat in keeper.setup.order:
                self.turns.name(command.seat)
            case do.SetEngineAside():
                self.turns.set_engine_aside()
            case do.DrawOrPass():
                self.turns.draw_or_pass()
            case do.TakeBackDrawOrPass():
                self.turns.take_back_tap()
            case _:
                raise Refusal("changed-meanwhile")
        return []

    def _settle(self, actor: Actor, command: do.FoulCommand) -> list[Effect]:
        keeper, foul = self._keeper, self.foul
        if foul is None or foul.event != command.foul:
            return []
        self._notes.tick_off(Lesson.FOUL, keeper.details)
        if isinstance(command, do.TakeBackFoul):
            if command.suspect not in (placed.event for placed in foul.suspects):
                raise Refusal("changed-meanwhile")
            plays.take_back(keeper, self._fouls.to_take_back(foul, command.suspect))
            self._look_again()
        elif isinstance(command, do.LetFoulStand):
            keeper.let_stand(foul.event, command.penalty_for)
            if command.penalty_for is not None:
                return [Notify(actor.id, penalty_recorded(keeper, command.penalty_for))]
        return []

    def _look_again(self) -> None:
        self.attention = Attention(self.attention.tiles, again_after=0)

    def _speak_up(self, calls: Sequence[Call]) -> list[Effect]:
        foul, illegal = self.foul, [call for call in calls if not call.is_legal]
        is_news = foul is not None and foul.kind in _OF_THE_ROUND and foul != self._announced
        self._announced = foul
        if foul and (illegal or is_news):
            reason = foul.reason if len(illegal) < 2 else illegal[-1].reason
            return [Announce(self._keeper.id, partial(results.foul_call, reason), is_alarm=True)]
        is_worth_saying = any(call.kind is CallKind.UNSURE and call.reason.code not in _UNSPOKEN for call in calls)
        return [Announce(self._keeper.id, partial(say, self.worry))] if is_worth_saying and self.worry else []
