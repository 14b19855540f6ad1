"""Where one person is: their screens, and whatever lies over the top one."""

from dataclasses import dataclass, replace

from companion.club.members import Member
from companion.game.reasons import Refusal, because
from companion.table.aims import Aim, Subject
from companion.table.command import Query
from companion.table.effects import Notify, Tell
from companion.table.notes import Json
from companion.views import places, wire
from companion.views.blocks import Tap
from companion.views.places import Place

NOTHING_OPEN = places.Open(())


@dataclass(frozen=True)
class Asked:
    query: Query
    rest: Tap = ()  # of the tap that raised it, which follows any answer
    typed_in: places.Open | None = None  # the sheet to go back to, for another try


@dataclass(frozen=True)
class Session:
    stack: tuple[Place, ...] = (places.Home(),)
    opened: places.Open = NOTHING_OPEN
    told: Tell | None = None
    asked: Asked | None = None
    notice: Notify | None = None

    @classmethod
    def restored(cls, actor: str, member: Member) -> "Session":
        """On the screens that were stored, so that a killed app or a restarted server comes back to them."""
        session = cls()
        try:
            for stored in member.screens:
                session = session.going(wire.place_from_json(stored))
        except Refusal:
            return replace(session, told=Tell(actor, (because("damaged-screen"),)))
        return session

    @property
    def stored(self) -> tuple[Json, ...]:
        return tuple(wire.to_json(place.as_stored()) for place in self.stack)

    @property
    def place(self) -> Place:
        return self.stack[-1]

    @property
    def depth(self) -> int:
        """How many screens lie behind the top one."""
        return len(self.stack) - 1

    @property
    def match(self) -> int | None:
        """The match whose scoreboard is on the screen, or behind it."""
        return next((place.match for place in self.stack if isinstance(place, places.Scoreboard)), None)

    @property
    def aim(self) -> Aim | None:
        """What this person's camera is to be pointed at."""
        match self.place:
            case places.Camera(aim=aim):
                return aim
            case places.Referee(match=match_id, films=True):
                return Aim(Subject.GAME, match_id)
        return None

    def going(self, place: Place) -> "Session":
        """A screen of the same kind further down is returned to. Only the first lies behind a scoreboard."""
        same_kind = (depth for depth, other in enumerate(self.stack) if type(other) is type(place))
        kept = 1 if isinstance(place, places.Scoreboard) else next(same_kind, len(self.stack))
        return replace(self, stack=(*self.stack[:kept], place), opened=NOTHING_OPEN)

    def leaving(self) -> "Session":
        return replace(self, stack=self.stack[:-1] or self.stack, opened=NOTHING_OPEN)

    def dismissed(self) -> "Session":
        """Without whatever lay over the screen."""
        return Session(self.stack)
