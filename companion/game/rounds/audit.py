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

_DEAL = -1  # the time of the deal; a move's time is its place among the round's steps


class _History:
    """When one player could have got each tile that they showed."""

    def __init__(self, arrivals: list[int], shown: dict[Tile, int]) -> None:
        self._arrivals = arrivals
        self._shown = shown
        self._earliest = dict.fromkeys(shown, _DEAL)

    def is_possible(self, earliest: dict[Tile, int] | None = None) -> bool:
        earliest = earliest or self._earliest
        free = list(self._arrivals)
        for tile in sorted(self._shown, key=self._shown.__getitem__):
            index = bisect_left(free, earliest[tile])
            if index == len(free) or free[index] >= self._shown[tile]:
                return False
            del free[index]
        return True

    def disproof(self, time: int, is_denied: Callable[[Tile], bool]) -> tuple[Tile, ...]:
        """The tiles that contradict "I hold no such tile"; none if some order of draws allows it."""
        denied = tuple(tile for tile, when in self._shown.items() if when > time and is_denied(tile))
        return () if not denied or self.is_possible(self._earliest | dict.fromkeys(denied, time)) else denied

    def believe(self, time: int, is_denied: Callable[[Tile], bool]) -> None:
        self._earliest |= {tile: time for tile, when in self._shown.items() if when > time and is_denied(tile)}


def proved_faults(round_: Round, hands: dict[int, Holds]) -> Iterator[Fault]:
    # Where tiles are drawn, one uncertain move may hide a draw that would explain anything.
    if not round_.steps or not round_.rules.is_refereed or not (round_.is_certain or round_.rules.stuck == Stuck.PASS):
        return
    histories = _histories(round_, hands)
    for time, step in enumerate(round_.steps):
        seat = step.move.player
        if seat is None or step.move.assumed:
            continue
        if isinstance(step.move, Play):
            if not step.ends and step.is_clean and round_.opening in (Opening.HIGHEST_DOUBLE, Opening.TOP_DOUBLE):
                yield from _check_opening(round_, histories, step.event, seat, step.move.tile)
        elif step.is_claim and seat in histories:
            ends = sorted(set(step.ends))

            def fits(tile: Tile, ends: list[int] = ends) -> bool:
                return tile.high in ends or tile.low in ends

            if proof := histories[seat].disproof(time, fits):
                kind = FaultKind.FALSE_DRAW if isinstance(step.move, Draw) else FaultKind.FALSE_PASS
                has_drawn = any(isinstance(s.move, Draw) and s.move.player == seat for s in round_.steps[time:])
                code = f"{kind}-one-of" if has_drawn and len(proof) > 1 else kind.value
                reason = because(code, player=round_.setup.players[seat], ends=ends, tiles=list(proof))
                yield Fault(kind, step.event, seat, reason, proof)
            else:
                histories[seat].believe(time, fits)


def _check_opening(
    round_: Round, histories: dict[int, _History], event: int, seat: int, opened: Tile
) -> Iterator[Fault]:
    def outranks(tile: Tile) -> bool:
        return tile.opening_rank > opened.opening_rank

    for holder, history in histories.items():
        if proof := history.disproof(_DEAL + 1, outranks):
            names = round_.setup.players
            reason = because("wrong-opening", player=names[seat], tile=opened, holder=names[holder], tiles=list(proof))
            yield Fault(FaultKind.WRONG_OPENING, event, seat, reason, proof)
            return
    for history in histories.values():
        history.believe(_DEAL + 1, outranks)


def _histories(round_: Round, hands: dict[int, Holds]) -> dict[int, _History]:
    # A tile that shows up twice was misread or mistyped once, so it proves nothing.
    sightings = Counter([*(p.tile for p in round_.table.placed), *(tile for h in hands.values() for tile in h.tiles)])
    histories = {}
    for seat in round_.setup.seats:
        moves = [(time, s.move) for time, s in enumerate(round_.steps) if s.move.player == seat and not s.move.assumed]
        arrivals = [_DEAL] * round_.setup.hand_size + [time for time, move in moves if isinstance(move, Draw)]
        played = {move.tile: time for time, move in moves if isinstance(move, Play)}
        hand = hands.get(seat, Holds(seat))
        is_deduced_from_guesses = seat not in round_.hands and not round_.is_certain
        kept = dict.fromkeys(() if hand.pooled or is_deduced_from_guesses else hand.tiles, len(round_.steps))
        for shown in (played | kept, played):
            history = _History(arrivals, {tile: time for tile, time in shown.items() if sightings[tile] == 1})
            if history.is_possible():
                histories[seat] = history
                break
    return histories


def could_have_played(hand: Iterable[Tile], ends: Iterable[int], drawn_since: int) -> Answer:
    """Yes only if more tiles fit than were drawn since. The reason names no tile, so the hand stays secret."""
    open_ends = set(ends)
    fitting = sum(tile.high in open_ends or tile.low in open_ends for tile in hand)
    if fitting > drawn_since:
        return Answer(True, because("could-play"))
    return Answer(False, because("excused-by-draw") if fitting else because("could-not-play"))
