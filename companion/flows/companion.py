"""The way in: the match in hand, and the flows that need none."""

from contextlib import suppress

from companion.flows.dispute import Dispute
from companion.flows.history import Exports, History
from companion.flows.planning import Planning
from companion.flows.playing import Playing
from companion.flows.services import Services
from companion.flows.shooting import Shooting
from companion.flows.shots import Accused, Shot, TableCheck
from companion.flows.tally import Tally
from companion.flows.worker import Worker
from companion.game import Refusal, Rules, Setup
from companion.i18n import language
from companion.i18n.language import _
from companion.platforms.protocol import Platform
from companion.scorekeeper import Scorekeeper
from companion.storage import Store
from companion.storage.settings import CameraChoice, CameraKind


class Companion(Services):
    def __init__(self, store: Store, worker: Worker, platform: Platform) -> None:
        super().__init__(store, worker, platform)
        self.planning = Planning(self)
        self._open: dict[int, Playing] = {}
        language.choose(self.settings.language)

    def close(self) -> None:
        """Whatever was seen or asked for by now still reaches the disk."""
        self.worker.stop()
        if self.last_feed:
            self.last_feed.close()
            self.last_feed.wait_until_released(1)
        self.store.close()

    def playing(self, match_id: int | None = None) -> Playing:
        """Of that match, or of the one in hand. There is one for each match, whoever asks."""
        match_id = match_id or self.settings.match
        if match_id is None:
            raise Refusal("no-such-match")
        if match_id not in self._open:
            self._open[match_id] = Playing(self, match_id)
        return self._open[match_id]

    def to_continue(self) -> Playing | None:
        """The match in hand; or, after a look at a finished one in the history, the newest."""
        for match_id in filter(None, (self.settings.match, *self.store.match_ids()[:1])):
            with suppress(Refusal):
                if not self.playing(match_id).match.winners:
                    return self.playing(match_id)
        return None

    def open_match(self, match_id: int) -> Playing:
        playing = self.playing(match_id)
        self.settings.match = match_id
        return playing

    def start_match(self, setup: Setup, is_demo: bool = False) -> Playing:
        playing = self.open_match(self.store.create_match(setup))
        playing.keeper.notes.is_demo = is_demo
        return playing

    def start_planned(self) -> Playing:
        playing = self.start_match(self.planning.setup())
        self.planning.used()
        return playing

    def start_demo(self) -> Playing:
        return self.start_match(Setup(Rules(), (_("South"), _("West"), _("North"), _("East"))), is_demo=True)

    def play_again(self) -> Playing:
        keeper = self.playing().keeper
        setup = Setup(keeper.setup.rules.with_setting("first-round", "1"), keeper.setup.players)
        return self.start_match(setup, keeper.notes.is_demo)

    def delete_match(self, match_id: int) -> None:
        if self.settings.match == match_id:
            self.settings.match = None
        self.store.delete_match(match_id)
        self._open.pop(match_id, None)
        self.changed()

    def history(self) -> History:
        return History(self)

    def exports(self, keeper: Scorekeeper) -> Exports:
        return Exports(self, keeper)

    def tally(self) -> Tally:
        return Tally(self)

    def dispute(self) -> Dispute:
        return Dispute(self)

    def shoot_tiles(self) -> Shooting:
        return Shooting(self, Shot(self))

    def shoot_table(self) -> Shooting:
        return Shooting(self, TableCheck(self))

    def shoot_accused(self, ends: list[int], drawn: int) -> Shooting:
        return Shooting(self, Accused(self, None, ends, drawn))

    def choose_camera(self, kind: CameraKind, value: int | str = "") -> None:
        self.settings.camera = CameraChoice(kind, value)

    def choose_language(self, code: str | None) -> None:
        self.settings.language = code
        language.choose(code)
