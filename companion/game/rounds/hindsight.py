"""Who played last, worked out from the hands that are left, in a round whose players were not noted.

Without draws, a player passes only with nothing that fits. So each way to share out the plays is either honest or not.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from companion.game.choices import Stuck
from companion.game.events import Play
from companion.game.rounds.round import Round
from companion.game.seating import Setup
from companion.game.tiles import Tile

_Laid = tuple[Tile, frozenset[int]]  # a tile, and the ends that were open before it


def last_player(round_: Round, hands: Mapping[int, Collection[Tile]]) -> int | None:
    """Who laid the last tile. None unless it is the same player in every honest round with these hands."""
    setup = round_.setup
    plays = [(step.move.tile, frozenset(step.ends)) for step in round_.steps if isinstance(step.move, Play)]
    dealt = setup.hand_size * len(setup.order)
    still_held = sum(map(len, hands.values()))
    is_complete = len(plays) + still_held == dealt
    if round_.rules.stuck != Stuck.PASS or round_.faults or not plays or not is_complete:
        return None
    held = {seat: frozenset(hands.get(seat, ())) for seat in setup.order}
    possible = [seat for seat in setup.order if _could_be(setup, plays, held, seat)]
    return possible[0] if len(possible) == 1 else None


def _could_be(setup: Setup, plays: Sequence[_Laid], held: dict[int, frozenset[Tile]], seat: int) -> bool:
    """Whether this seat could have made the last of these plays. Going backwards, each tile returns to its hand."""
    if len(held[seat]) >= setup.hand_size:
        return False
    *earlier, (tile, ends) = plays
    held = held | {seat: held[seat] | {tile}}
    if not earlier:
        return True
    return any(_could_be(setup, earlier, held, other) for other in _just_before(setup, held, seat, ends))


def _just_before(setup: Setup, held: dict[int, frozenset[Tile]], seat: int, ends: frozenset[int]) -> Iterator[int]:
    """Who may have played before this seat: the one before, or an earlier one if all between had to pass."""
    before = {setup.after(other): other for other in setup.order}
    for _ in setup.order:
        seat = before[seat]
        yield seat
        could_play = any(tile.high in ends or tile.low in ends for tile in held[seat])
        if could_play:
            return
