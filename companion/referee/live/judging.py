"""The last stage: what one sight means for the line. It changes nothing; the follower and the log do that."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.game.reasons import because
from companion.game.table import Table
from companion.referee.live.alignment import align
from companion.referee.live.differences import Comparison, differences
from companion.referee.live.findings import Account, Call, CallKind, Findings, Worry
from companion.referee.live.growth import Growth
from companion.referee.live.memory import Logged, Memory, Place, is_unmoved
from companion.referee.live.opening import Openings
from companion.referee.live.view import View
from companion.referee.live.worries import about_the_ends
from vision.reading import SeenTile
from vision.tracking.sight import Sight

_LONGEST_HOLD = 1.0  # seconds, after which a tile counts although something still seems to touch it
_OLD_JOINTS_ONCE_GONE = 3  # fewer could well recur at the start of a new line


def judge(sight: Sight, logged: Logged, memory: Memory) -> Findings:
    return _Hearing(View(sight, logged.table.rules.shape), logged, memory).findings()


class _Hearing:
    def __init__(self, view: View, logged: Logged, memory: Memory) -> None:
        self._view, self._logged, self._memory = view, logged, memory
        self._alignment = align(view, logged, memory)
        self._differences = differences(view, logged.table, self._alignment)
        self._table, self._found, self._places = logged.table.revised(), self._alignment.found, self._alignment.places
        events = {placed.event for placed in logged.table.placed}
        self._struck = {event: place for event, place in self._places.items() if event not in events}
        self._were_apart = {index for index in view.flat if self._was_apart(view.tiles[index])}
        self._glimpses = memory.glimpses.moved(self._alignment.motion).then(view.sight)
        self._calls: list[Call] = []
        self._worries = [Worry(because("restless"))] if view.sight.is_restless else []
        self._is_cleared = self._is_new_line = False

    def findings(self) -> Findings:
        sight = self._view.sight
        if self._memory.trusts_the_camera:
            self._take_the_cameras_word()
        elif self._table.placed and self._is_over():
            self._clear()
        elif not (self._differences.is_lost and len(self._differences.hidden) > 1):
            self._take_back(self._differences.gone)
        for event, found in self._found.items():
            tile, place = found.oriented(self._view), self._places.get(event)
            self._places[event] = place.refreshed(tile, sight) if place else Place.first(tile, sight)
        self._grow()
        return self._conclusion()

    def _was_apart(self, tile: SeenTile) -> bool:
        """Whether the camera or only the line has moved, a loose tile is then in one of two places."""
        earlier = self._memory.apart.get(tile.key)
        places = [earlier, earlier.moved(self._alignment.motion)] if earlier else []
        is_struck = any(tile.key == place.seen.key and _is_still(tile, place) for place in self._struck.values())
        return is_struck or any(is_unmoved(tile, place) for place in places)

    def _is_over(self) -> bool:
        """The line was swept away, or another outweighs what is left of it."""
        if self._memory.is_cleared:
            return len(self._found) * 3 <= len(self._table.placed) * 2
        if self._differences.is_swept:
            return True
        is_contested = self._differences.is_lost or len(self._differences.strangers) > len(self._table.placed)
        rival = (
            Openings(self._view, self._logged, self._were_apart, self._alignment.taken).line() if is_contested else None
        )
        if rival is None or len(rival.order) <= len(self._found):
            return False
        # A lone tile is an opening only where the line lay; elsewhere it may be anyone's.
        places = [place.seen for event, place in self._places.items() if event not in self._struck]
        lone = self._view.tiles[rival.order[0]]
        is_in_its_place = not places or any(is_unmoved(lone, place, within=4) for place in places)
        return any(joint.matches for joint in rival.joints) or is_in_its_place

    def _clear(self) -> None:
        if not self._memory.is_cleared:
            self._calls.append(Call(CallKind.CLEARED, because("table-cleared")))
        self._table, self._is_cleared, self._is_new_line = Table(self._table.rules), True, True
        self._found, self._places, self._struck = {}, {}, {}

    def _take_back(self, gone: frozenset[int]) -> None:
        """Only an end can be taken back. A gap in the middle is for the table to explain."""
        while True:
            ends = [placed for placed in self._table.placed if len(self._table.neighbours(placed)) < 2]
            if not (placed := next((end for end in reversed(ends) if end.event in gone), None)):
                break
            self._table = self._table.revised({placed.event})
            self._places.pop(placed.event, None)
            self._found.pop(placed.event, None)
            reason = because("taken-back", tile=placed.tile)
            self._calls.append(Call(CallKind.REMOVED, reason, tuple(self._table.ends), placed.pips, placed.event))
        for placed in (placed for placed in self._table.placed if placed.event in gone):
            other = self._alignment.replaced.get(placed.event)
            self._worries.append(Worry(because("line-differs"), frozenset([other.index] if other else [])))

    def _take_the_cameras_word(self) -> None:
        """Keeps the largest piece of the logged line that is in view, as it reads now. The rest is laid afresh."""
        if not self._found and not Openings(self._view, self._logged, ()).line():
            return
        pieces: list[set[int]] = []
        for placed in (placed for placed in self._table.placed if placed.event in self._found):
            parent = self._table.parent(placed)
            piece = next((piece for piece in pieces if parent and parent.event in piece), None)
            piece.add(placed.event) if piece else pieces.append({placed.event})
        kept = max(pieces, key=len, default=set())
        self._take_back(frozenset(placed.event for placed in self._table.placed) - kept)
        tiles = {event: self._found[event].oriented(self._view) for event in kept}
        self._table = self._table.revised(reread={event: tile.pips for event, tile in tiles.items() if tile.sure})
        self._memory = replace(self._memory, trusts_the_camera=False)

    def _grow(self) -> None:
        view, struck = self._view, list(self._struck.values())
        growth = Growth(view, self._table, self._found, self._places, self._logged.next_id)
        growth.were_apart, growth.is_held = self._were_apart, partial(self._is_held, Comparison(view))
        if not self._table.placed:
            self._open(growth)
        elif self._differences.is_lost and not any(event in self._memory.places for event in self._found):
            # On first sight, so few tiles may be the start of another round.
            self._worries.append(Worry(because("line-differs" if self._found else "line-hidden")))
            return
        else:
            growth.struck = {index for index in view.flat if any(_is_still(view.tiles[index], p) for p in struck)}
        growth.grow()
        self._calls += growth.calls
        self._memory = replace(
            self._memory, held_since=(self._memory.held_since or view.sight.time) if growth.held else None
        )
        self._worries += [*growth.worries(), *about_the_ends(view, self._table, self._found, self._places)]

    def _is_held(self, comparison: Comparison, index: int) -> bool:
        """A player may hold a tile to the line and think better of it. Only a film can wait to see."""
        time, since, before = self._view.sight.time, self._memory.held_since, self._glimpses.lasting
        if time is None or before is None or (since is not None and abs(time - since) > _LONGEST_HOLD):
            return False
        return comparison.is_in_a_hand(self._view.tiles[index], before)

    def _open(self, growth: Growth) -> None:
        openings = Openings(self._view, self._logged, self._were_apart)
        if openings.shows_old_line(_OLD_JOINTS_ONCE_GONE if self._memory.is_cleared else 1):
            self._worries.append(Worry(because("old-line")))
            return
        self._is_cleared = True
        if chain := openings.line():
            growth.were_apart = self._were_apart - set(chain.order)
            if not any(growth.open_with(index) for index in openings.first_tiles(chain)):
                self._worries.append(
                    Worry(because("doubt-moving" if growth.held else "new-tile-unclear"), frozenset(chain.order))
                )

    def _conclusion(self) -> Findings:
        faces = {event: found.index for event, found in self._found.items()}
        doubted = {index for worry in self._worries for index in worry.faces}
        accounts = tuple(
            Account.IN_THE_LINE if index in faces.values() else Account.IN_DOUBT if index in doubted else Account.APART
            for index in range(len(self._view.tiles))
        )
        is_cleared = self._is_cleared and not self._table.placed
        # A line that seemed gone may have been covered, and come back.
        places = self._alignment.places if is_cleared and self._is_new_line else dict(self._kept_places())
        memory = replace(
            self._memory, places=places, apart=self._apart(accounts), glimpses=self._glimpses, is_cleared=is_cleared
        )
        return Findings(
            self._table, tuple(self._calls), accounts, memory, tuple(self._worries), faces, self._is_new_line
        )

    def _kept_places(self) -> Iterator[tuple[int, Place]]:
        """Those of the line, and of the struck tiles that have not been moved yet."""
        view, taken = self._view, {found.index for found in self._found.values()}
        for event, place in self._places.items():
            is_there = any(_is_still(view.tiles[index], place) for index in view.flat if index not in taken)
            if event not in self._struck or is_there or self._differences.hidden:
                yield event, place

    def _apart(self, accounts: tuple[Account, ...]) -> dict[tuple[int, int], SeenTile]:
        """A tile is remembered as loose only from a view that leaves no doubt where the line ends."""
        view = self._view
        apart = {} if any(call.kind is CallKind.CLEARED for call in self._calls) else dict(self._memory.apart)
        is_plain = all(worry.reason.code == "old-line" for worry in self._worries)
        for index in view.flat:
            tile = view.tiles[index]
            if accounts[index] is Account.APART and ((is_plain and tile.sure) or index in self._were_apart):
                apart[tile.key] = tile
            elif accounts[index] is Account.IN_THE_LINE:
                apart.pop(tile.key, None)
        return apart


def _is_still(tile: SeenTile, place: Place) -> bool:
    """Whether this is the tile that lay there, and the same way round."""
    return is_unmoved(tile, place.seen) and (not tile.sure or _along(tile, place.seen).pips == place.seen.pips)


def _along(tile: SeenTile, other: SeenTile) -> SeenTile:
    return tile.turned() if tile.is_opposed_to(other) else tile
