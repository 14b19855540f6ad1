"""Whose train is whose. No points turn on that, so only a table that follows the turns by tapping is asked."""

from dataclasses import dataclass, replace

from companion.game import SHARED, Play, Reason, Tile
from companion.game.reasons import because
from companion.game.slots import Placed, Slot
from companion.table.change import TableChange
from companion.table.state import TableState


@dataclass(frozen=True)
class Train:
    owner: int | None  # a seat, or SHARED
    end: int
    is_open: bool  # to everyone
    first: Placed


class Trains:
    def __init__(self, table: TableState) -> None:
        self._book, self._notes = table.book, table.notes

    @property
    def _is_asked(self) -> bool:
        return self._notes.follows_turns and self._book.setup.rules.shape.has_owners

    @property
    def begun(self) -> list[Train]:
        state = self._book.round
        slots = [slot for slot in state.table.slots if slot.parent and state.rules.shape.has_owners]
        open_to_all = (SHARED, *state.marked)
        return [Train(slot.train, slot.value, slot.train in open_to_all, self._first_tile(slot)) for slot in slots]

    def _first_tile(self, end: Slot) -> Placed:
        placed = self._book.round.table.placed
        tile = placed[end.parent]
        while tile.slot and not tile.slot.is_on_first_tile:
            tile = placed[tile.slot.parent]
        return tile

    @property
    def to_cover(self) -> Tile | None:
        table = self._book.round.table
        return table.placed[table.duty[0].parent].tile if table.duty else None

    @property
    def unowned(self) -> Placed | None:
        """The first tile of the oldest train that still waits for its owner."""
        state, plays = self._book.round, self._book.plays
        firsts = (each for each in state.table.placed if each.slot and not each.slot.parent and not each.is_mismatch)
        ownerless = (each for each in firsts if plays[each.event].train is None)
        unasked = (each for each in ownerless if each.event not in self._notes.unowned_trains)
        return next(unasked, None) if self._is_asked and self.owner_choices else None

    @property
    def owner_choices(self) -> list[int]:
        taken = {play.train for play in self._book.plays.values()}
        return [owner for owner in (*self._book.setup.order, SHARED) if owner not in taken]

    def warning(self) -> Reason | None:
        """The last tile went on a closed train, if the turn is right. That is only assumed, so it is no foul."""
        state = self._book.round
        move = state.steps[-1].move if state.steps else None
        if not self._is_asked or not isinstance(move, Play) or move.player is None:
            return None
        last = state.table.placed[-1]
        parent = state.table.parent(last)
        covers = parent is not None and parent.slot is not None and parent.tile.is_double
        if last.train is None or covers or last.train in (SHARED, move.player, *state.marked):
            return None
        return because(
            "maybe-closed-train", player=state.setup.players[move.player], owner=state.setup.players[last.train]
        )


def name_owner(change: TableChange, event: int, owner: int | None) -> None:
    """Says whose train that play begins. None leaves it unknown, and then open to all."""
    if owner is None:
        change.notes = replace(change.notes, unowned_trains=(*change.notes.unowned_trains, event))
        return
    play = change.book.plays[event]
    # Only its owner can begin a train, which also mends a turn that was lost.
    player = owner if owner != SHARED and play.assumed else play.player
    change.amend({event: replace(play, train=owner, player=player)})
    if player == owner:
        change.notes = replace(change.notes, arms=change.notes.arms.with_word(event, owner))
