"""The phones at the table: where each sits, what it has photographed, and which of them films a table."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from companion.flows.companion import Companion
from companion.flows.dispute import Dispute
from companion.flows.own_hands import OwnHands, Senders
from companion.flows.playing import Playing
from companion.flows.services import Speech
from companion.flows.watching import Watching
from companion.game import Refusal, Rules
from companion.game.pairing import seating_of
from companion.i18n import language
from vision.capture.lent import LentCamera

MOST_REMEMBERED = 200


@dataclass(frozen=True)
class Said:
    number: int
    text: str
    is_alarm: bool


@dataclass(eq=False)
class Guest:
    id: str
    language: str = "en"
    match_id: int | None = None
    seat: int | None = None  # None for an onlooker
    dispute: Dispute | None = None
    dispute_number: int = 0
    camera: LentCamera | None = None  # while it films its table
    said: deque[Said] = field(default_factory=partial(deque, maxlen=3))


class Guests:
    def __init__(self, flows: Companion) -> None:
        self.flows = flows
        self._guests: dict[str, Guest] = {}
        self._filmed: dict[int, Watching] = {}  # a match may be deleted while it is filmed
        self._senders, self._numbers = Senders(), count(1)
        flows.spoken.connect(self._hear)

    def close(self) -> None:
        self.flows.spoken.disconnect(self._hear)
        for guest in self._guests.values():
            self.stop_filming(guest)

    def guest(self, phone: str, spoken: str) -> Guest:
        """Whoever was last heard of longest ago is forgotten first."""
        guest = self._guests.pop(phone, Guest(phone))
        self._guests[phone] = guest
        guest.language = spoken
        if len(self._guests) > MOST_REMEMBERED:
            self.stop_filming(self._guests.pop(next(iter(self._guests))))
        return guest

    def playing(self, guest: Guest) -> Playing | None:
        """When a match is over, its guests follow their name, or else their table, to the next."""
        if guest.match_id is not None and self.flows.store.entry_count(guest.match_id) is None:
            self.leave(guest)
        if guest.match_id is None:
            return None
        playing = self.flows.playing(guest.match_id)
        if playing.match.winners and playing.evening:
            name = None if guest.seat is None else playing.keeper.setup.players[guest.seat]
            later = [match for match in playing.evening.tables.values() if match.id > playing.id]
            seated = [match for match in later if name in seating_of(match.summary) and not guest.camera]
            for match in (seated or [match for match in later if match.details.table == playing.keeper.details.table])[
                :1
            ]:
                playing = self._follow(guest, match.id, name)
        if guest.seat not in playing.keeper.setup.columns:
            guest.seat = None  # their joining was undone
        return playing

    def hands(self, guest: Guest, playing: Playing) -> OwnHands:
        return OwnHands(playing.counting, self._senders, guest.id)

    def sit(self, guest: Guest, match_id: int, seat: int | None) -> None:
        if seat is not None and seat not in self.flows.playing(match_id).keeper.setup.order:
            raise Refusal("no-such-seat", seat=seat)
        if match_id != guest.match_id:
            self.leave(guest)
        guest.match_id, guest.seat = self.flows.playing(match_id).id, seat
        self.flows.changed()

    def leave(self, guest: Guest) -> None:
        self.stop_filming(guest)
        guest.match_id = guest.seat = guest.dispute = None
        self.flows.changed()

    def start(self, rules: Rules, names: list[str]) -> None:
        """Two people who start the same match at once get one."""
        planning = self.flows.planning
        planning.take_over(rules, names)
        unbegun = [playing.keeper.setup for playing in self.flows.under_way() if not playing.match.rounds]
        if any(setup not in unbegun for setup in planning.setups()):
            self.flows.offer(self.flows.start_tables()[0])

    def start_next(self, playing: Playing) -> None:
        if playing.evening and playing.match.winners:
            self.flows.offer(self.flows.start_next(playing.evening, playing.keeper.details.table))

    def show_dispute(self, guest: Guest, dispute: Dispute | None) -> None:
        guest.dispute, guest.dispute_number = dispute, next(self._numbers)
        self.flows.changed()

    def film(self, guest: Guest, playing: Playing) -> LentCamera:
        """A table has one camera, so this phone takes over from any other."""
        for other in self._guests.values():
            if other.match_id == playing.id:
                self.stop_filming(other)
        camera = LentCamera()
        self._lend(guest, playing, camera)
        return camera

    def stop_filming(self, guest: Guest) -> None:
        if guest.camera and guest.match_id:
            guest.camera = None
            del self.flows.lent_cameras[guest.match_id]
            self._filmed.pop(guest.match_id).keep_on(None)
            self.flows.changed()

    def _lend(self, guest: Guest, playing: Playing, camera: LentCamera) -> None:
        guest.camera = self.flows.lent_cameras[playing.id] = camera
        self._filmed[playing.id] = playing.watching
        playing.watching.keep_on(camera.source)
        self.flows.choose_lent_camera()

    def _follow(self, guest: Guest, match_id: int, name: str | None) -> Playing:
        camera, playing = guest.camera, self.flows.playing(match_id)
        players = playing.keeper.setup.players
        self.sit(guest, match_id, players.index(name) if name in players else None)
        if camera and match_id not in self.flows.lent_cameras:
            self._lend(guest, playing, camera)
        return playing

    def _hear(self, speech: Speech) -> None:
        """Only the phone that films a table speaks, or the table would hear a chorus."""
        for guest in self._guests.values():
            if guest.camera and guest.match_id == speech.match_id:
                with language.speaking(guest.language):
                    guest.said.append(Said(next(self._numbers), speech.words(), speech.is_alarm))
