"""Whether the tiles that lie face up around the line are all the hands that a round has left."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from companion.game.choices import Stuck
from companion.game.events import Holds
from companion.game.reasons import Reason, because
from companion.game.rounds.facts import RoundFacts
from companion.game.rounds.round import Round
from companion.game.tiles import Tile
from companion.referee.ending.round_reading import RoundReading, read_round
from companion.referee.face_up import FaceUp
from companion.referee.verdict import doubt_reason
from vision.reading import Reading


@dataclass(frozen=True)
class Showdown:
    """The hands that lie face up at the end of a round."""

    whole: RoundReading
    hands: tuple[Holds, ...]  # of every seat, so one that shows no tile is empty
    need: Reason | None  # what keeps it from being scored


def showdown(
    reading: Reading,
    line: Collection[int],
    state: Round,
    facts: RoundFacts,
    face_up: FaceUp,
    is_followed: bool,
    out: int | None,
) -> Showdown | None:
    """The hands that are shown, or None while the round evidently goes on.

    `is_followed` says that the arms have counted each player's tiles, and `out` is whom they have going out, if they
    know the players' names.
    """
    table, setup = state.table, state.setup
    loose = [index for index, tile in enumerate(reading.tiles) if index not in line and not tile.is_standing]
    may_be_over = table.is_locked or len(table.placed) >= setup.hand_size
    if not loose or not may_be_over:
        return None
    whole = read_round(reading, facts, list(line))
    if out is not None and _may_be_settled_by(out, whole):
        # The arms may have miscounted, so they settle only what the places of the hands leave open.
        whole = read_round(reading, replace(facts, out=out), list(line))
    held = frozenset(Tile(*reading.tiles[index].pips) for index in loose)
    due = tiles_due(state, is_followed)

    # One draw that went unseen puts a player out too soon, so the table must bear the count out.
    hands = _hands(whole, setup.order)
    is_one_turned_up = any(hand.tiles and face_up.turned_up.issuperset(hand.tiles) for hand in hands)
    is_an_open_hand_empty = table.placed[-1].tile in face_up.ever_unturned and state.out not in whole.owners.values()
    is_borne_out = state.rules.stuck == Stuck.PASS or is_one_turned_up or is_an_open_hand_empty
    is_someone_out = is_followed and state.out is not None
    # Tiles that sleep through a game without draws may fit a line that no hand can go on with.
    is_everyone_stuck = len(loose) == due and not any(map(table.fits, held))
    is_blocked = not is_someone_out and (table.is_locked or is_everyone_stuck)
    is_played_openly = not (is_someone_out and is_borne_out) and bool(face_up.unturned)
    if is_played_openly:
        may_be_more_tiles = due is None or len(loose) < due or not (is_borne_out or is_blocked)
        has_everyone_a_hand = len(whole.hands) == len(setup.order)
        if may_be_more_tiles or (has_everyone_a_hand and not is_blocked):
            return None
    # Without draws, all can stop while a tile still fits only if its holder has passed falsely.
    has_passed_falsely = is_followed and state.rules.stuck == Stuck.PASS and not is_played_openly
    has_everyone_passed = is_blocked or (has_passed_falsely and len(whole.hands) == len(setup.order))
    # The arms' count of the draws is weighed later, with the rest of what they saw.
    due_by_the_set = tiles_due(state, is_followed=False)
    need = _doubt(reading, line, loose, state) or _shortfall(state, whole, due_by_the_set, has_everyone_passed)
    return Showdown(whole, hands, need)


def _may_be_settled_by(out: int, whole: RoundReading) -> bool:
    """Whether the names are in doubt; or that seat shows no hand, and it is not clear that it has none."""
    sittings = whole.sittings
    if sittings is None:
        return False
    return bool(sittings.doubt) or not (sittings.is_ending_settled or out in whole.owners.values())


def _hands(whole: RoundReading, seats: Sequence[int]) -> tuple[Holds, ...]:
    tiles: dict[int, list[Tile]] = {seat: [] for seat in sorted(seats)}
    for index, seat in whole.owners.items():
        tiles[seat].append(Tile(*whole.reading.tiles[index].pips))
    return tuple(Holds(seat, tuple(hand)) for seat, hand in tiles.items())


def tiles_due(state: Round, is_followed: bool) -> int | None:
    """How many tiles the hands must have together, where that is known."""
    rules = state.rules
    if rules.stuck == Stuck.PASS:
        return _dealt_and_unplayed(state)
    if is_followed and state.out is not None:
        return sum(state.counts)
    is_all_drawn = state.table.is_locked and not rules.stop_at_lock and state.out is None
    if is_all_drawn:
        return len(rules.tiles) - len(state.table.placed)
    return None


def _dealt_and_unplayed(state: Round) -> int:
    """How many tiles the hands have if nobody drew."""
    return len(state.rules.tiles) - state.setup.undealt - len(state.table.placed)


def _doubt(reading: Reading, line: Collection[int], loose: list[int], state: Round) -> Reason | None:
    """Why the picture of the hands cannot be trusted, if it cannot."""
    if len(loose) + len(line) < len(reading.tiles):
        return because("hand-still-standing")
    for doubt in reading.doubts:
        if doubt.at or not set(doubt.tiles).isdisjoint(loose):
            return doubt_reason(doubt)
    is_repeated = any(Tile(*reading.tiles[index].pips) in state.table.tiles for index in loose)
    return because("doubt-repeated") if is_repeated else None


def _shortfall(state: Round, whole: RoundReading, due: int | None, is_blocked: bool) -> Reason | None:
    """Why these hands cannot be those that the round has left, if they cannot."""
    setup = state.setup
    holders = set(whole.owners.values())
    empty_seats = tuple(seat for seat in setup.order if seat not in holders)
    if len(empty_seats) > 1:
        return because("hands-to-show", players=setup.names(empty_seats))
    held = len(whole.owners)
    least = _dealt_and_unplayed(state) if due is None else due
    if held < least:
        return because("tiles-to-show", count=least - held)
    if due is not None and held > due:
        return because("tiles-too-many", count=held - due)
    if not empty_seats and not is_blocked:
        return because("nobody-is-out")
    # Where the count proves nothing, a locked line with a hand missing may as well be a block with a slow player.
    if empty_seats and is_blocked and due is None:
        return because("nobody-is-out")
    if whole.sittings and whole.sittings.is_astray:
        return because("hands-astray")
    return None
