"""Proves false passes, false draws and wrong openings from the tiles that players later show.

Each tile that a player shows reached their hand in the deal or in one of their draws, and before they played
it. A pass or draw claims that no tile in hand fits, so every such tile shown later must have been drawn later.
A claim is false when the draws cannot be shared out among the tiles that need them.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from companion.game.choices import Opening, Stuck
from companion.game.events import Draw, Holds, Play
from companion.game.reasons import Answer, Fault, FaultKind, because
from companion.game.rounds.round import Round
from companion.game.tiles import Tile

DEAL = -1  # the time of the deal; a move's time is its place among the round's steps


class HandHistory:
    """When one player could have got each tile that they showed."""

    def __init__(self, arrivals: list[int], shown: dict[Tile, int]) -> None:
        self._arrivals = arrivals
        self._shown = shown
        self._earliest = dict.fromkeys(shown, DEAL)

    def is_possible(self, earliest: dict[Tile, int] | None = None) -> bool:
        """Whether each tile can be given its own place in the deal or its own draw, in time to be shown."""
        return self.arrival_times(earliest) is not None

    def arrival_times(self, earliest: dict[Tile, int] | None = None) -> dict[Tile, int] | None:
        """One way in which the tiles can have come: the time of each one's deal or draw. None if there is none."""
        earliest = earliest or self._earliest
        free = list(self._arrivals)
        times = {}
        for tile in sorted(self._shown, key=self._shown.__getitem__):
            index = bisect_left(free, earliest[tile])
            if index == len(free) or free[index] >= self._shown[tile]:
                return None
            times[tile] = free.pop(index)
        return times

    def disproof(self, time: int, is_denied: Callable[[Tile], bool]) -> tuple[Tile, ...]:
        """The tiles that contradict "I hold no such tile"; none if some order of draws allows it."""
        denied = tuple(tile for tile, when in self._shown.items() if when > time and is_denied(tile))
        if not denied or self.is_possible(self._earliest | dict.fromkeys(denied, time)):
            return ()
        return denied

    def believe(self, time: int, is_denied: Callable[[Tile], bool]) -> None:
        """Takes "I hold no such tile" for true, so that each such tile must have been drawn since."""
        self._earliest |= {tile: time for tile, when in self._shown.items() if when > time and is_denied(tile)}


def proved_faults(round_: Round, hands: dict[int, Holds]) -> Iterator[Fault]:
    """The faults that only the tiles shown later can prove."""
    # Where tiles are drawn, one uncertain move may hide a draw that would explain anything.
    are_draws_known = round_.is_certain or round_.rules.stuck == Stuck.PASS
    if not (round_.steps and round_.rules.is_refereed and are_draws_known):
        return
    histories = _histories(round_, hands)
    opens_with_the_highest = round_.opening in (Opening.HIGHEST_DOUBLE, Opening.TOP_DOUBLE)
    for time, step in enumerate(round_.steps):
        seat = step.move.player
        if seat is None or step.move.assumed:
            continue
        if isinstance(step.move, Play):
            is_opening = not step.ends
            if is_opening and step.is_clean and opens_with_the_highest:
                yield from _check_opening(round_, histories, step.event, seat, step.move.tile)
        elif step.is_claim and seat in histories:
            yield from _check_claim(round_, histories[seat], time, seat)


def _check_claim(round_: Round, history: HandHistory, time: int, seat: int) -> Iterator[Fault]:
    claim = round_.steps[time]
    ends = sorted(set(claim.ends))

    def fits(tile: Tile) -> bool:
        return tile.high in ends or tile.low in ends

    proof = history.disproof(time, fits)
    if not proof:
        history.believe(time, fits)
        return
    kind = FaultKind.FALSE_DRAW if isinstance(claim.move, Draw) else FaultKind.FALSE_PASS
    has_drawn_since = any(isinstance(step.move, Draw) and step.move.player == seat for step in round_.steps[time:])
    code = f"{kind}-one-of" if has_drawn_since and len(proof) > 1 else kind.value
    reason = because(code, player=round_.setup.players[seat], ends=ends, tiles=list(proof))
    yield Fault(kind, claim.event, seat, reason, proof)


def _check_opening(
    round_: Round, histories: dict[int, HandHistory], event: int, seat: int, opened: Tile
) -> Iterator[Fault]:
    def outranks(tile: Tile) -> bool:
        return tile.opening_rank > opened.opening_rank

    for holder, history in histories.items():
        if proof := history.disproof(DEAL + 1, outranks):
            names = round_.setup.players
            reason = because("wrong-opening", player=names[seat], tile=opened, holder=names[holder], tiles=list(proof))
            yield Fault(FaultKind.WRONG_OPENING, event, seat, reason, proof)
            return
    for history in histories.values():
        history.believe(DEAL + 1, outranks)


def _histories(round_: Round, hands: dict[int, Holds]) -> dict[int, HandHistory]:
    """Each player's history: with their last hand if that is possible, else without it, else none."""
    # A tile that shows up twice was misread or mistyped once, so it proves nothing.
    sightings = Counter(placed.tile for placed in round_.table.placed)
    sightings.update(tile for hand in hands.values() for tile in hand.tiles)
    known_moves = [(time, step.move) for time, step in enumerate(round_.steps) if not step.move.assumed]
    histories = {}
    for seat in round_.setup.seats:
        moves = [(time, move) for time, move in known_moves if move.player == seat]
        arrivals = [DEAL] * round_.setup.hand_size + [time for time, move in moves if isinstance(move, Draw)]
        played = {move.tile: time for time, move in moves if isinstance(move, Play)}
        hand = hands.get(seat, Holds(seat))
        is_deduced_from_guesses = seat not in round_.hands and not round_.is_certain
        surely_kept = () if hand.pooled or is_deduced_from_guesses else hand.tiles
        kept = dict.fromkeys(surely_kept, len(round_.steps))
        for shown in (played | kept, played):
            history = HandHistory(arrivals, {tile: time for tile, time in shown.items() if sightings[tile] == 1})
            if history.is_possible():
                histories[seat] = history
                break
    return histories


def could_have_played(hand: Iterable[Tile], ends: Iterable[int], drawn_since: int) -> Answer:
    """Had this hand a tile that fitted? Yes only if more fit than were drawn since.

    The reason names no tile, so the hand stays secret.
    """
    open_ends = set(ends)
    fitting = sum(tile.high in open_ends or tile.low in open_ends for tile in hand)
    if fitting > drawn_since:
        return Answer(True, because("could-play"))
    return Answer(False, because("excused-by-draw") if fitting else because("could-not-play"))
