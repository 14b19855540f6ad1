"""What the live referee has to show: whether all is well, what it is waiting for, and the line."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property

from companion.game.reasons import Reason, because
from companion.game.rounds.tableau import Tableau
from companion.game.tiles import Tile
from companion.referee.arms.seats import SeatBearings
from companion.table.line.fouls import Foul, Fouls
from companion.table.live.drawing import as_it_lies
from companion.table.live.propping import Propping, propping
from companion.table.live.trains import Trains
from companion.table.live.turns import Turns
from companion.table.pictures import DrawnTile, Outline, Picture, Tone
from companion.table.state import TableState
from companion.table.watch import ArmsMemory, Countdown, Watch

_FOR_A_MISSING_TILE = ("left-uncovered", "opening-missing")


def watch_of(table: TableState) -> Watch:
    """The table's own; or, before its first sight, one that has seen nothing."""
    return table.watch or Watch(ArmsMemory(SeatBearings(table.setup, table.nearest), table.nearest))


class LiveStatus:
    def __init__(self, table: TableState) -> None:
        self._table = table
        self.watch = watch_of(table)
        self.turns = Turns(table)
        self.trains = Trains(table)

    @cached_property
    def foul(self) -> Foul | None:
        foul = Fouls(self._table.book).open
        # A tile in doubt may be the very one that seems to be missing.
        return None if foul and foul.reason.code in _FOR_A_MISSING_TILE and self.worry else foul

    @property
    def worry(self) -> Reason | None:
        return self.watch.follower.patience.current

    @property
    def countdown(self) -> Countdown | None:
        """The countdown to writing the hands, as long as neither the count nor the log has changed under it."""
        countdown, table = self.watch.hands.countdown, self._table
        is_current = countdown and countdown.serial == table.count.serial and countdown.entries == table.entries
        return countdown if is_current else None

    @property
    def seconds_left(self) -> int | None:
        return max(1, math.ceil(self.countdown.due - self.watch.hands.now)) if self.countdown else None

    @property
    def need(self) -> Reason | None:
        """What hands free needs before it can score the round."""
        review, hands = self._table.review, self.watch.hands
        if review.count.is_begun and not self.countdown:
            obstacle = review.obstacle if review.count.sittings else None
            return obstacle or because("count-waits")
        return self.turns.question or (hands.wanted if hands.has_said_it else None)

    @property
    def is_foul_counting_down(self) -> bool:
        """Whether the points that are about to be written have a house rule's remedy for a false pass in them."""
        return bool(self.countdown and self._table.review.outcome.offenders)

    @property
    def tone(self) -> Tone:
        """Whether all is well."""
        if self.foul or self.is_foul_counting_down:
            return Tone.FAULT
        is_worried = self.worry is not None and self.worry.code != "old-line"
        is_unsure = is_worried or self.need or self.trains.warning() or self.turns.is_lost
        return Tone.DOUBT if is_unsure else Tone.GOOD

    @property
    def message(self) -> Reason | None:
        """The most pressing thing to say. The last call counts while the log still agrees with it."""
        if self.foul:
            return self.foul.reason
        lost = because("turn-lost") if self.turns.is_lost else None
        if (
            pressing := self.turns.question
            or self.worry
            or self.need
            or self.trains.warning()
            or lost
            or self.turns.ending()
        ):
            return pressing
        call = self.watch.last_call
        is_current = call and call.is_legal and call.open_ends == tuple(self._table.book.round.table.ends)
        return call.reason if call and is_current else None

    @property
    def drawn(self) -> tuple[DrawnTile, ...]:
        tableau = self._table.book.round.table
        tones = {placed.event: Tone.GOOD for placed in tableau.placed[-1:]}
        tones |= {tableau.placed[slot.parent].event: Tone.DOUBT for slot in tableau.duty}
        if self.turns.asked is not None:
            tones = {self.turns.asked: Tone.DOUBT}
        tones |= dict.fromkeys(self._suspects, Tone.FAULT)
        return self._as_it_lies(tableau, tones)

    def drawn_earlier(self, tableau: Tableau, held: Iterable[Tile]) -> tuple[DrawnTile, ...]:
        """The line as it once was, with a mark on each end at which one of the `held` tiles would have fitted."""
        ends = (tableau.placed[slot.parent] for tile in held for slot in tableau.fits(tile))
        return self._as_it_lies(tableau, {placed.event: Tone.FAULT for placed in ends})

    def _as_it_lies(self, tableau: Tableau, tones: Mapping[int, Tone]) -> tuple[DrawnTile, ...]:
        seen = {event: place.seen for event, place in self.watch.follower.memory.places.items()}
        return as_it_lies(tableau, seen, tones) if tableau.placed else ()

    @property
    def picture(self) -> Picture | None:
        """The last sight, with all but the line hidden."""
        last, faces = self.watch.last_sight, self.watch.faces
        if last is None or not faces:
            return None
        tiles = last.sight.reading.tiles
        faulty = [faces[event] for event in self._suspects if event in faces]
        shown = [index for event, index in faces.items() if event in self._table.book.plays]
        outlines = [Outline(tiles[index].corners, Tone.FAULT if index in faulty else Tone.GOOD) for index in shown]
        outlines += [Outline(tiles[index].corners, Tone.DOUBT, "?") for index in sorted(last.findings.doubted)]
        if faulty:
            corners = tuple(corner for index in faulty for corner in tiles[index].corners)
            outlines.append(Outline(corners, Tone.FAULT, is_ring=True))
        return Picture(f"line-{self._table.id}-{last.number}", last.sight.reading.size, tuple(outlines), last.line)

    @property
    def cameras_seat(self) -> int | None:
        """The seat at which the camera stands, if the table has said so or the play has shown it."""
        return self._table.nearest if self.watch.arms.are_named else None

    @property
    def is_being_propped(self) -> bool:
        """Whether no tile is down, and the camera has not yet watched one from where it stands."""
        arms = self.watch.arms
        return not self._table.book.plays and (arms.is_being_propped or not arms.are_named)

    @property
    def propping(self) -> Propping | None:
        last = self.watch.last_sight
        if last is None or not self.is_being_propped:
            return None
        return propping(last.sight, self._table.setup, self._table.nearest)

    @property
    def _suspects(self) -> list[int]:
        return [placed.event for placed in self.foul.suspects] if self.foul else []
