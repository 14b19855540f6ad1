"""The question that a typed number raises, before it counts."""

from collections.abc import Mapping

from companion.game.choices import Scoring
from companion.game.reasons import Reason, because
from companion.game.rounds.hands import most_pips
from companion.game.rounds.round import Round
from companion.table.command import Command, Query, Reply

ZERO = "zero-may-be-out"
_DRAWN_FAR = 2  # times the deal: a hand with draws has no limit, but is seldom larger
_SELDOM_LEFT = 0.6  # of the set's pips, in all the hands together


def query_hand(state: Round, seat: int, pips: int, others: int, is_pile: bool = False) -> Reason | None:
    """The question about a hand's pips. `others` is what the other hands hold; a pile has the partner's tiles too."""
    setup, rules, player = state.setup, state.rules, state.setup.players[seat]
    if not pips:
        return because(ZERO, player=player)
    seats = setup.side(seat) if is_pile else (seat,)
    most = max(0, min(most_pips(state, seats), rules.heaviest() - others))
    if pips > most:
        return because("too-many-pips", player=player, pips=pips, most=most)
    is_unusual = pips > rules.heaviest(_DRAWN_FAR * setup.hand_size * len(seats))
    return because("unusual-pips", player=player, pips=pips) if is_unusual else None


def query_block(state: Round, piles: Mapping[int, int]) -> Reason | None:
    """The question about a block. `piles` has the pips of each pair, by one of its seats."""
    for seat, pips in piles.items():
        if pips and (query := query_hand(state, seat, pips, others=0, is_pile=True)):
            return query
    total = sum(piles.values())
    most = most_pips(state, state.setup.order)
    if total > most:
        return because("too-many-pips-in-all", pips=total, most=most)
    return because("unusual-pips-in-all", pips=total) if total > _most_usually_left(state) else None


def query_score(state: Round, seat: int, points: int) -> Reason | None:
    """The question about one number that stands for all the hands."""
    setup = state.setup
    side = setup.side(seat)
    counted = tuple(each for each in setup.order if state.rules.scoring == Scoring.ALL or each not in side)
    most = state.rules.rounded(most_pips(state, counted))
    players = setup.names(side)
    if points > most:
        return because("too-many-pips", player=players, pips=points, most=most)
    return because("unusual-pips", player=players, pips=points) if points > _most_usually_left(state) else None


def _most_usually_left(state: Round) -> float:
    return _SELDOM_LEFT * state.rules.heaviest()


def ask_first(query: Reason | None, meant: Command, went_out: Command | None = None) -> None:
    """Raises the question, if there is one. `meant` is the same command, said to be sure."""
    if query and query.code == ZERO and went_out:
        raise Query(query, Reply(because("reply-went-out"), went_out), Reply(because("reply-double-blank"), meant))
    if query:
        raise Query(query, Reply(because("reply-it-is-right"), meant))
