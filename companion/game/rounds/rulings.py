"""What a proven false pass or draw costs. Each offender gets one ruling in a round, however many claims were false."""

from collections.abc import Iterable

from companion.game.choices import Remedy
from companion.game.reasons import Fault, FaultKind
from companion.game.rounds.round import Round


def false_claims(faults: Iterable[Fault]) -> dict[int, list[Fault]]:
    """The passes and draws that shown tiles disprove, by the seat of each offender."""
    by_offender: dict[int, list[Fault]] = {}
    for fault in faults:
        is_disproved = fault.kind in (FaultKind.FALSE_PASS, FaultKind.FALSE_DRAW) and bool(fault.proof)
        if is_disproved and fault.player is not None:
            by_offender.setdefault(fault.player, []).append(fault)
    return by_offender


def rulings_in_force(round_: Round, offenders: Iterable[int]) -> dict[int, Remedy]:
    """The remedy against each seat: the table's own word, or else that of the house rule."""
    by_the_house = round_.rules.false_pass
    if by_the_house is Remedy.ASK:
        return dict(round_.rulings)
    return dict.fromkeys(offenders, by_the_house) | round_.rulings
