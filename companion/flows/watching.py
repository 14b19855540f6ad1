"""The live referee of a match. The line that it shows is the log's."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from companion.flows import line_log
from companion.flows.camera import CameraFlow, demo_game
from companion.flows.coach import coaching
from companion.flows.counting import Counting
from companion.flows.fouls import Foul, open_foul, to_take_back
from companion.flows.guide import Guide, Lesson
from companion.flows.hands_free import HandsFree
from companion.flows.pictures import Lying, Outline, Picture, Tone, as_it_lies, line_only
from companion.flows.services import Services
from companion.flows.session import Session
from companion.flows.signals import Signal
from companion.flows.trains import Trains
from companion.flows.turns import Turns
from companion.game.reasons import FaultKind, Reason, because
from companion.game.table import Table
from companion.i18n import results, say
from companion.referee.live.findings import Account, Call, CallKind, Findings
from companion.referee.live.follower import Follower
from vision.arrays import Image
from vision.capture.sources import Frame, Source, file_source
from vision.table.masking import masked, shrunk, small_jpeg
from vision.tracking.lookout import Attention, Lookout
from vision.tracking.sight import Sight

_PICTURE_SIDE = 900
_AIMING_SECONDS = 0.3
# These come and go with every lingering arm and every round's end; a voice that repeated them would be switched off.
_UNSPOKEN = ("old-line", "doubt-moving", "end-hidden", "restless")


class Watching(CameraFlow):
    def __init__(self, services: Services, counting: Counting) -> None:
        keeper = self.keeper = counting.keeper
        super().__init__(services, keeper.details.is_demo)
        self.turns, self.trains, self.hands_free = Turns(keeper), Trains(keeper), HandsFree(services, counting)
        self.called: Signal[[Call]] = Signal()
        self.advice: Reason | None = None  # about the aim
        self._follower, self.attention = Follower(), Attention()
        self._announced: Foul | None = None
        self._last_call: Call | None = None
        self._seen: tuple[Image, Sight, Findings] | None = None
        self._faces: dict[int, int] = {}  # event id -> its tile in that sight
        self._aimed_at = 0.0
        self._is_on_screen = self._is_kept_on = False

    @property
    def table(self) -> Table:
        return self.keeper.round.table

    @property
    def foul(self) -> Foul | None:
        foul = open_foul(self.keeper)
        # A tile in doubt may be the very cover that seems to be missing.
        return None if foul and foul.kind is FaultKind.MUST_COVER and self.worry else foul

    @property
    def tone(self) -> Tone:
        """Whether all is well."""
        is_unsure = self.trouble or self.hands_free.need or self.trains.warning() or self.turns.is_lost
        is_waiting = self.worry is not None and self.worry.code == "old-line"
        return Tone.FAULT if self.foul else Tone.DOUBT if is_unsure or (self.worry and not is_waiting) else Tone.GOOD

    @property
    def worry(self) -> Reason | None:
        return self._follower.worry

    @property
    def message(self) -> Reason | None:
        """The most pressing thing to say. Its last call counts while the log still agrees with that."""
        if foul := self.foul:
            return foul.reason
        call, lost = self._last_call, because("turn-lost") if self.turns.is_lost else None
        is_current = call is not None and call.is_legal and call.open_ends == tuple(self.table.ends)
        pressing = self.worry or self.hands_free.need or self.trains.warning() or lost or self.turns.ending()
        return pressing or (call.reason if call and is_current else None)

    @property
    def lying(self) -> tuple[Lying, ...]:
        table, foul = self.table, self.foul
        tones = {placed.event: Tone.GOOD for placed in table.placed[-1:]}
        tones |= {table.placed[slot.parent].event: Tone.DOUBT for slot in table.duty}
        tones |= {placed.event: Tone.FAULT for placed in (foul.suspects if foul else ())}
        return as_it_lies(table, {event: place.seen for event, place in self._follower.memory.places.items()}, tones)

    def see(self, sight: Sight, image: Image) -> None:
        """Takes one settled view of the table. `image` may be a reduced copy of it."""
        if sight.time is not None:
            self.hands_free.tick(sight.time)
        findings = self._follower.see(sight, line_log.logged(self.keeper))
        if findings.is_new_line and self.hands_free.seconds_left is not None:
            # They have begun to shuffle, which is no objection.
            self.hands_free.write()
            findings = self._follower.see(sight, line_log.logged(self.keeper))
        if self.keeper.match.winners:
            return
        line = line_only(shrunk(image, _PICTURE_SIDE), sight.reading, list(findings.faces.values()))
        has_plays = any(call.kind is CallKind.PLAY for call in findings.calls)
        turn = self.turns.turn if self.turns.is_on else None
        ids = line_log.enter(self.keeper, findings, turn, small_jpeg(line) if has_plays else None)
        self._follower.keep(findings, ids)
        self.attention, self._seen = self._follower.attention, (line, sight, findings)
        self._faces = {ids.get(event, event): index for event, index in findings.faces.items()}
        self._last_call = next((c for c in reversed(findings.calls) if c.kind is not CallKind.UNSURE), self._last_call)
        self.advice = coaching(sight.reading.only(findings.faces.values()))
        is_in_doubt = bool(self.foul) or any(worry.faces for worry in findings.worries)
        self.hands_free.see(sight.reading, list(findings.faces.values()), image, is_in_doubt)
        again_after = min(self.attention.again_after, self.hands_free.look_again_after)
        self.attention = Attention(self.attention.tiles, again_after)
        self._draw()
        self._speak_up(findings.calls)
        self.services.changed()
        for call in findings.calls:
            self.called(call)

    def _speak_up(self, calls: Sequence[Call]) -> None:
        foul, illegal = self.foul, [call for call in calls if not call.is_legal]
        is_left_uncovered = foul is not None and foul.kind is FaultKind.MUST_COVER and foul != self._announced
        self._announced = foul
        if illegal or (foul and is_left_uncovered):
            reason = foul.reason if foul and len(illegal) < 2 else illegal[-1].reason
            self.services.speak(self.keeper.id, partial(results.foul_call, reason), is_alarm=True)
        elif any(call.kind is CallKind.UNSURE and call.reason.code not in _UNSPOKEN for call in calls) and self.worry:
            self.services.speak(self.keeper.id, partial(say, self.worry))

    def keep_on(self, source: Callable[[], Source] | None) -> None:
        """Watches through a lent camera, whichever screens come and go, until this is called with None."""
        super().start(source) if source or self._is_on_screen else self.stop_camera()
        self._is_kept_on = source is not None

    def start(self, source: Callable[[], Source] | None = None) -> None:
        self._is_on_screen = True
        if not self._is_kept_on:
            super().start(source)

    def stop(self) -> None:
        self._is_on_screen = False
        if not self._is_kept_on:
            self.stop_camera()

    def stop_camera(self) -> None:
        self.hands_free.stop()
        super().stop_camera()

    def take_back(self, event: int | None = None) -> None:
        """`event` says which of two suspects."""
        if foul := self.foul:
            line_log.take_back(self.keeper, to_take_back(self.keeper, foul, event or foul.event))
            self._look_again()

    def let_stand(self, penalty_for: int | None = None) -> None:
        if foul := self.foul:
            self.keeper.let_stand(foul.event, penalty_for)
            self._draw()

    def correct(self, event: int, pips: tuple[int, int] | None) -> None:
        """The table's word on a tile, which outranks the camera's. None says that no tile was played there."""
        if event in self.keeper.plays:
            line_log.correct(self.keeper, event, pips) if pips else line_log.take_back(self.keeper, {event})
            self._look_again()

    def reread(self) -> None:
        self._follower.reread()
        self._look_again()

    def take_file(self, path: Path, is_picked: bool = False) -> None:
        def opened() -> Source:
            try:
                return file_source(path)
            finally:
                if is_picked:
                    self.services.platform.forget_picked(path)

        self.start(opened)

    def _look_again(self) -> None:
        self.attention = Attention(self.attention.tiles, again_after=0)
        self._draw()

    def _draw(self) -> None:
        if self._announced and not self.foul:
            self._announced = None
            Guide(self.keeper).tick_off(Lesson.FOUL)
        if self.hands_free.picture:
            return self._show(self.hands_free.picture)
        if self._seen is None or not self._faces:
            return None
        line, sight, findings = self._seen
        tiles, foul = sight.reading.tiles, self.foul
        faulty = [self._faces[p.event] for p in (foul.suspects if foul else ()) if p.event in self._faces]
        shown = [index for event, index in self._faces.items() if event in self.keeper.plays]
        doubted = [index for index, account in enumerate(findings.accounts) if account is Account.IN_DOUBT]
        outlines = [Outline(tiles[index].corners, Tone.FAULT if index in faulty else Tone.GOOD) for index in shown]
        outlines += [Outline(tiles[index].corners, Tone.DOUBT, "?") for index in doubted]
        if faulty:
            outlines.append(Outline([p for index in faulty for p in tiles[index].corners], Tone.FAULT, is_ring=True))
        return self._show(Picture(line, sight.reading.size, outlines))

    def _demo(self) -> Callable[[], Source]:
        from vision.synthetic.demo import DemoFilm

        return partial(DemoFilm, self.keeper.round.number, *demo_game(self.keeper.round), lambda: bool(self._announced))

    def _begin(self) -> tuple[Callable[[Session, Frame], object], Callable[[Session], object]]:
        self.attention, self._faces = Attention(), {}
        worker, highest = self.services.worker, self.keeper.round.rules.highest
        # Made on the worker's thread, which is the one to load the networks.
        lookout = cache(lambda: Lookout(worker.detector, highest))
        return partial(self._look, lookout), lambda _session: self._pass_on(lookout().finish(), lookout())

    def _look(self, lookout: Callable[[], Lookout], session: Session, frame: Frame) -> None:
        lookout().attention = self.attention
        self._pass_on(lookout().feed(frame.image, frame.time), lookout())
        if self.hands_free.is_ticking:
            self.services.worker.post(partial(self.hands_free.tick, frame.time))
        if not self._faces and abs(frame.time - self._aimed_at) > _AIMING_SECONDS:
            self._aimed_at, haze = frame.time, masked(shrunk(frame.image, 320), (), for_aiming=True)
            session.show(partial(self._show_haze, haze))

    def _show_haze(self, haze: Image) -> None:
        if not self._faces:
            self._show(Picture(haze, haze.shape[1::-1]))

    def _pass_on(self, sight: Sight | None, lookout: Lookout) -> None:
        # Not through the session: a move must reach the log even if the camera is being stopped.
        if sight:
            self.services.worker.post(partial(self.see, sight, shrunk(lookout.image, _PICTURE_SIDE)))
