"""The live referee of a match. The line that it shows is the log's."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from companion.flows import line_log
from companion.flows.camera import CameraFlow
from companion.flows.fouls import Foul, open_foul, to_take_back
from companion.flows.pictures import Outline, Picture, Tone, line_only
from companion.flows.services import Services
from companion.flows.session import Session
from companion.flows.signals import Signal
from companion.flows.turns import Turns
from companion.game.reasons import Reason
from companion.game.table import Table
from companion.referee.live.findings import Account, Call, CallKind, Findings
from companion.referee.live.follower import Follower
from companion.scorekeeper import Scorekeeper
from vision.arrays import Image
from vision.capture.sources import Frame, Source, file_source
from vision.table.masking import masked, shrunk, small_jpeg
from vision.tracking.lookout import Attention, Lookout
from vision.tracking.sight import Sight

_PICTURE_SIDE = 900
_AIMING_SECONDS = 0.3


class Watching(CameraFlow):
    def __init__(self, services: Services, keeper: Scorekeeper) -> None:
        super().__init__(services, keeper.notes.is_demo)
        self.keeper, self.turns = keeper, Turns(keeper)
        self.called: Signal[[Call]] = Signal()
        self._follower, self._attention = Follower(), Attention()
        self._last_call: Call | None = None
        self._seen: tuple[Image, Sight, Findings] | None = None
        self._faces: dict[int, int] = {}  # event id -> its tile in that sight
        self._aimed_at = 0.0

    @property
    def table(self) -> Table:
        return self.keeper.round.table

    @property
    def foul(self) -> Foul | None:
        return open_foul(self.keeper)

    @property
    def worry(self) -> Reason | None:
        return self._follower.worry

    @property
    def message(self) -> Reason | None:
        """What keeps it from judging; or else its last call, while the log still agrees with that."""
        call = self._last_call
        is_current = call is not None and call.is_legal and call.open_ends == tuple(self.table.ends)
        return self.worry or (call.reason if call and is_current else None)

    def see(self, sight: Sight, image: Image) -> None:
        """Takes one settled view of the table. `image` may be a reduced copy of it."""
        findings = self._follower.see(sight, line_log.logged(self.keeper))
        line = line_only(shrunk(image, _PICTURE_SIDE), sight.reading, list(findings.faces.values()))
        has_plays = any(call.kind is CallKind.PLAY for call in findings.calls)
        turn = self.turns.turn if self.turns.is_on else None
        ids = line_log.enter(self.keeper, findings, turn, small_jpeg(line) if has_plays else None)
        self._follower.keep(findings, ids)
        self._attention, self._seen = self._follower.attention, (line, sight, findings)
        self._faces = {ids.get(event, event): index for event, index in findings.faces.items()}
        self._last_call = next((c for c in reversed(findings.calls) if c.kind is not CallKind.UNSURE), self._last_call)
        self._draw()
        self.services.changed()
        if any(not call.is_legal for call in findings.calls):
            self.services.platform.alarm()
        for call in findings.calls:
            self.called(call)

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
                    self.services.platform.forget_photo(path)

        self.start(opened)

    def _look_again(self) -> None:
        self._attention = Attention(self._attention.tiles, again_after=0)
        self._draw()

    def _draw(self) -> None:
        if self._seen is None or not self._faces:
            return
        line, sight, findings = self._seen
        tiles, foul = sight.reading.tiles, self.foul
        faulty = [self._faces[p.event] for p in (foul.suspects if foul else ()) if p.event in self._faces]
        shown = [index for event, index in self._faces.items() if event in self.keeper.plays]
        doubted = [index for index, account in enumerate(findings.accounts) if account is Account.IN_DOUBT]
        outlines = [Outline(tiles[index].corners, Tone.FAULT if index in faulty else Tone.GOOD) for index in shown]
        outlines += [Outline(tiles[index].corners, Tone.DOUBT, "?") for index in doubted]
        if faulty:
            outlines.append(Outline([p for index in faulty for p in tiles[index].corners], Tone.FAULT, is_ring=True))
        self._show(Picture(line, sight.reading.size, outlines))

    def _demo(self) -> Callable[[], Source]:
        from vision.synthetic.demo import DemoFilm

        return partial(DemoFilm, self.keeper.round.number)

    def _begin(self) -> tuple[Callable[[Session, Frame], object], Callable[[Session], object]]:
        self._attention, self._faces = Attention(), {}
        worker, highest = self.services.worker, self.keeper.round.rules.highest
        # Made on the worker's thread, which is the one to load the networks.
        lookout = cache(lambda: Lookout(worker.detector, highest))
        return partial(self._look, lookout), lambda _session: self._pass_on(lookout().finish(), lookout())

    def _look(self, lookout: Callable[[], Lookout], session: Session, frame: Frame) -> None:
        lookout().attention = self._attention
        self._pass_on(lookout().feed(frame.image, frame.time), lookout())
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
