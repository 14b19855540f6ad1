"""A foul is one thing, whether the live referee or a photo of the table has seen it.

It is known by its tiles, and is settled once: in the log where its play is logged, and else by a pardon that holds
only as long as its penalty does. Both are steps of the log, so they outlast a restart and follow an undo.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from companion.game.events import Penalty
from companion.game.matches.book import Scorebook
from companion.game.matches.log import Pardon
from companion.game.reasons import FaultKind, Reason, because
from companion.game.seating import Setup
from companion.game.slots import Placed
from companion.game.tiles import Tile
from companion.table.change import TableChange

Tiles = frozenset[Tile]  # those that a fault concerns; none for a wrong opening


@dataclass(frozen=True)
class Foul:
    kind: FaultKind
    reason: Reason
    suspects: tuple[Placed, ...]  # the tile at fault; or both of a joint, where the order of play was not seen

    @property
    def event(self) -> int:
        return self.suspects[-1].event


class Fouls:
    """The fouls of the round in play."""

    def __init__(self, book: Scorebook) -> None:
        self._book, self._plays, self._tableau = book, book.plays, book.round.table

    @property
    def pardoned(self) -> frozenset[Tiles]:
        """The faults that only a photo has shown, and that were let stand in this round."""
        book = self._book
        of_this_round = (pardon for pardon in book.log.pardons if pardon.round == book.round.number)
        return frozenset(each.tiles for each in of_this_round if each.penalty is None or each.penalty in book.events)

    @property
    def settled(self) -> frozenset[Tiles]:
        """Every fault that was let stand, by a pardon or in the log."""
        return self.pardoned | {tiles for placed, tiles in self._logged_faults() if self._plays[placed.event].stands}

    def is_settled(self, tiles: Tiles) -> bool:
        return any(_is_the_same(tiles, other) for other in self.settled)

    @property
    def open(self) -> Foul | None:
        """The first foul in the log that waits for the table's word."""
        pardoned = self.pardoned
        if (opening := self._wrong_opening()) and not self.is_settled(frozenset()):
            return opening
        for placed in self._tableau.placed:
            if self._plays[placed.event].stands:
                continue
            for kind, reason in reversed(list(self._faults_of(placed))):
                if not any(_is_the_same(self._tiles_of(placed, kind), other) for other in pardoned):
                    return self._foul(placed, kind, reason)
        return self._left_uncovered()

    def plays_of(self, fault: Tiles) -> list[int]:
        """The logged plays whose fault this is. There are none if only a photo has shown those tiles."""
        return [placed.event for placed, tiles in self._logged_faults() if _is_the_same(tiles, fault)]

    def to_take_back(self, foul: Foul, event: int) -> set[int]:
        """The plays that go when the suspect `event` is taken back: all on its side of the faulty joint."""
        tableau = self._tableau
        beyond = {foul.event}
        for placed in tableau.placed:
            if (parent := tableau.parent(placed)) and parent.event in beyond:
                beyond.add(placed.event)
        if event == foul.event:
            return beyond
        return {placed.event for placed in tableau.placed} - beyond

    def _faults_of(self, placed: Placed) -> Iterator[tuple[FaultKind, Reason]]:
        """A tile that fits neither side answers for both its joints."""
        parent = self._tableau.parent(placed)
        is_a_misfit = bool(self._beside_a_misfit(placed))
        is_innocent = parent is not None and placed in self._beside_a_misfit(parent)
        for kind, reason in self._tableau.faults_of(placed):
            if kind is not FaultKind.MISMATCH or not (is_a_misfit or is_innocent):
                yield kind, reason
        if is_a_misfit:
            yield FaultKind.MISMATCH, because("fits-neither-side", tile=placed.tile)

    def _beside_a_misfit(self, placed: Placed) -> list[Placed]:
        """The tiles laid against this one, if it is in mid-line, matches no neighbour, and was first seen with them."""
        tableau, photo = self._tableau, self._plays[placed.event].photo
        neighbours = tableau.neighbours(placed)
        parent = tableau.parent(placed)
        beside = [other for other in neighbours if other is not parent]
        were_seen_together = photo is not None and all(self._plays[other.event].photo == photo for other in beside)
        matches_none = all(other.is_mismatch for other in beside) and (parent is None or placed.is_mismatch)
        return beside if len(neighbours) > 1 and were_seen_together and matches_none else []

    def _logged_faults(self) -> list[tuple[Placed, Tiles]]:
        """Each fault of the logged plays, settled or not: the tile at fault, and the tiles by which it is known."""
        faults: list[tuple[Placed, Tiles]] = []
        if opening := self._wrong_opening():
            faults += [(placed, frozenset()) for placed in opening.suspects]
        for placed in self._tableau.placed:
            faults += [(placed, self._tiles_of(placed, kind)) for kind, _reason in self._tableau.faults_of(placed)]
            spoiled = self._tableau.spoiled_by(placed) or self._beside_a_misfit(placed)
            faults += [(placed, frozenset({placed.tile, other.tile})) for other in spoiled]
        return faults

    def _wrong_opening(self) -> Foul | None:
        """A wrong first tile. In a line that was first seen whole, only a missing opening tile shows it."""
        state = self._book.round
        plays = list(self._plays.values())
        if not plays or state.opening_tile in (None, plays[0].tile):
            return None
        was_seen_alone = all(play.photo is None or play.photo != plays[0].photo for play in plays[1:])
        if not was_seen_alone and state.opening_tile in state.table.tiles:
            return None
        reason = because("must-open-with" if was_seen_alone else "opening-missing", tile=state.opening_tile)
        return Foul(FaultKind.WRONG_OPENING, reason, (state.table.placed[0],))

    def _tiles_of(self, placed: Placed, kind: FaultKind) -> Tiles:
        parent = self._tableau.parent(placed)
        is_at_a_joint = kind in (FaultKind.MISMATCH, FaultKind.BRANCH)
        return frozenset({placed.tile, parent.tile} if parent and is_at_a_joint else {placed.tile})

    def _foul(self, placed: Placed, kind: FaultKind, reason: Reason) -> Foul:
        tableau, plays = self._tableau, self._plays
        photo = plays[placed.event].photo
        parent = tableau.parent(placed)
        was_in_first_sight = photo is not None and photo == plays[tableau.placed[0].event].photo
        if kind is FaultKind.MISMATCH and tableau.spoiled_by(placed):
            return Foul(kind, because("wrong-way-round", tile=placed.tile), (placed,))
        if parent and reason.code == "mismatch" and was_in_first_sight:
            unordered = because("mismatch-unordered", tiles=[parent.tile, placed.tile], **reason.values)
            return Foul(kind, unordered, (parent, placed))
        if reason.code == "mismatch" and placed.slot:
            code = "wrong-way-round" if placed.free == placed.slot.value else "does-not-belong"
            return Foul(kind, because(code, tile=placed.tile, **reason.values), (placed,))
        return Foul(kind, reason, (placed,))

    def _left_uncovered(self) -> Foul | None:
        """A tile that was seen to come after a double which still lacks its cover, and went elsewhere."""
        tableau, plays = self._tableau, self._plays
        first_uncovered = min((slot.parent for slot in tableau.duty), default=None)
        if first_uncovered is None:
            return None
        double, *after = tableau.placed[first_uncovered:]
        for placed in after:
            play = plays[placed.event]
            was_seen_later = play.photo != plays[double.event].photo
            went_elsewhere = tableau.parent(placed) is not double
            if was_seen_later and went_elsewhere and not play.stands:
                reason = because("left-uncovered", played=placed.tile, tile=double.tile)
                return Foul(FaultKind.MUST_COVER, reason, (placed,))
        return None


def let_stand(change: TableChange, faults: Collection[Tiles], penalty_for: int | None) -> int | None:
    """Settles the faults that a photo shows, in one step. Returns the event of the penalty."""
    book = change.book
    fouls = Fouls(book)
    logged = [event for fault in faults for event in fouls.plays_of(fault)]
    marked = {event: replace(book.plays[event], stands=True) for event in logged}
    added = [] if penalty_for is None else book.in_a_round([Penalty(penalty_for)])
    penalty = book.next_id + len(added) - 1 if added else None
    pardons = [Pardon(book.round.number, fault, penalty) for fault in faults if not fouls.plays_of(fault)]
    change.amend(marked, added, pardons=pardons)
    return penalty


def penalty_recorded(setup: Setup, seat: int) -> Reason:
    code = "penalty-added" if setup.rules.low_wins else "penalty-for-the-others"
    return because(code, player=setup.players[seat], points=setup.penalty)


def _is_the_same(one: Tiles, other: Tiles) -> bool:
    """Whether two sets of tiles name one fault."""
    # A photo knows a branch by its fork and every prong, and the log by the fork and the last.
    smaller, larger = sorted((one, other), key=len)
    return smaller == larger or (len(smaller) > 1 and smaller < larger)
