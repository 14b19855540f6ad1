"""Whether the tiles that lie face up around the line are all the hands that a round has left."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from companion.game.choices import Stuck
from companion.game.reasons import Reason, because
from companion.game.rounds.facts import RoundFacts
from companion.game.rounds.round import Round
from companion.game.tiles import Tile
from companion.referee.ending.round_reading import RoundReading, read_round
from companion.referee.verdict import doubt_reason
from vision.reading import Reading


@dataclass(frozen=True)
class Showdown:
    whole: RoundReading
    tiles: frozenset[Tile]  # in the hands
    need: Reason | None  # what keeps it from being scored

    @property
    def sizes(self) -> Counter[int]:
        return Counter(self.whole.owners.values())


def showdown(
    reading: Reading, line: Collection[int], state: Round, facts: RoundFacts, early: Collection[Tile], is_followed: bool
) -> Showdown | None:
    """None while the round evidently goes on. `early` are tiles that already lay face up before the last play.

    `is_followed` says that the arms have counted each player's tiles.
    """
    table, setup, is_out = state.table, state.setup, is_followed and state.out is not None
    early = () if is_out else early
    loose = [index for index, tile in enumerate(reading.tiles) if index not in line and not tile.is_standing]
    if not loose or not (table.is_locked or len(table.placed) >= setup.hand_size):
        return None
    whole = read_round(reading, facts, list(line))
    tiles = frozenset(Tile(*reading.tiles[index].pips) for index in loose)
    hands, due = len(whole.hands), tiles_due(state, is_followed)
    is_played_openly = not tiles.isdisjoint(early) and (due is None or len(loose) < due)
    # Tiles that sleep through a game without draws may fit a line that no hand can go on with.
    is_blocked = not is_out and (table.is_locked or (len(loose) == due and not any(map(table.fits, tiles))))
    if is_played_openly or (hands == len(setup.order) and not is_blocked and not tiles.isdisjoint(early)):
        return None
    need = _doubt(reading, line, loose, state) or _shortfall(state, whole, due, is_blocked)
    return Showdown(whole, tiles, need)


def tiles_due(state: Round, is_followed: bool) -> int | None:
    """How many tiles the hands must have together, where that is known."""
    rules = state.rules
    if rules.stuck == Stuck.PASS:
        return _dealt_and_unplayed(state)
    if is_followed and state.out is not None:
        return sum(state.counts)
    return len(rules.tiles) - len(state.table.placed) if state.table.is_locked and not rules.stop_at_lock else None


def _dealt_and_unplayed(state: Round) -> int:
    """If nobody drew."""
    return len(state.rules.tiles) - state.setup.undealt - len(state.table.placed)


def _doubt(reading: Reading, line: Collection[int], loose: list[int], state: Round) -> Reason | None:
    if len(loose) + len(line) < len(reading.tiles):
        return because("hand-still-standing")
    for doubt in reading.doubts:
        if doubt.at or not set(doubt.tiles).isdisjoint(loose):
            return doubt_reason(doubt)
    is_repeated = any(Tile(*reading.tiles[index].pips) in state.table.tiles for index in loose)
    return because("doubt-repeated") if is_repeated else None


def _shortfall(state: Round, whole: RoundReading, due: int | None, is_blocked: bool) -> Reason | None:
    setup, owners, held = state.setup, set(whole.owners.values()), len(whole.owners)
    empty = tuple(seat for seat in setup.order if seat not in owners)
    if len(empty) > 1:
        return because("hands-to-show", players=setup.names(empty))
    least = _dealt_and_unplayed(state) if due is None else due
    if held < least:
        return because("tiles-to-show", count=least - held)
    # A draw may have gone unseen, so the arms' count is no upper bound.
    if due is not None and held > due and (state.rules.stuck == Stuck.PASS or state.out is None):
        return because("tiles-too-many", count=held - due)
    # Where the count proves nothing, a locked line with a hand missing may as well be a block with a slow player.
    if (not empty and not is_blocked) or (empty and is_blocked and due is None):
        return because("nobody-is-out")
    return because("hands-astray") if whole.sittings and whole.sittings.is_astray else None
