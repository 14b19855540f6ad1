"""The score sheet, which shows its working: the parts of a cell add up to it, and a column to its total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import permutations

from companion.game.choices import Opening
from companion.game.events import Joins, Penalty, RosterChange
from companion.game.matches.match import Match, PlayedRound
from companion.game.matches.results import sheet_columns
from companion.game.names import tidy_name
from companion.game.reasons import FaultKind
from companion.game.rounds.bonuses import Award
from companion.game.rounds.scoring import Ending, Outcome
from companion.game.seating import Setup
from companion.game.tiles import Tile

# These come of a miscount or a mixed set, and are nobody's foul.
_NO_FOULS = (FaultKind.DUPLICATE, FaultKind.NOT_IN_SET, FaultKind.HAND_SIZE, FaultKind.TOO_MANY_PIPS)


class PartKind(StrEnum):
    """In the order in which a cell lists them."""

    START = "start"
    HANDS = "hands"
    BLOCK = "block"  # the hands, won by a block
    FIVES = "fives"
    CAPICUA = "capicua"
    DOUBLE_BLANK_OUT = "double_blank_out"
    PASE_DE_SALIDA = "pase_de_salida"
    PASE_CORRIDO = "pase_corrido"
    ROUND_BONUS = "round"
    OTHER_BONUS = "other"
    PENALTY = "penalty"


class RowKind(StrEnum):
    START = "start"
    JOIN = "join"
    CARRIED = "carried"  # a total changed between rounds in another way, as when pairs are formed
    ROUND = "round"


class Mark(StrEnum):
    BLOCKED = "blocked"
    FOUL = "foul"
    UNFINISHED = "unfinished"
    UNCOUNTED = "uncounted"  # played after the match was over


@dataclass(frozen=True)
class Part:
    """It belongs to a side, whichever partner earned it."""

    kind: PartKind
    points: int
    name: str = ""  # of a bonus that the table made up
    charged: int | None = None  # for a penalty, the offender


@dataclass(frozen=True)
class ScoreCell:
    total: int
    parts: tuple[Part, ...]  # none is worth 0


@dataclass(frozen=True)
class ScoreColumn:
    seats: tuple[int, ...]  # in pairs, a substitute carries a leaver's column on
    total: int
    has_left: bool


@dataclass(frozen=True)
class ScoreRow:
    kind: RowKind
    cells: tuple[ScoreCell | None, ...]  # None for a column in which the row writes nothing
    index: int | None = None  # into the match's rounds
    number: int | None = None
    double: Tile | None = None  # that opened it, where each round has its own
    marks: tuple[Mark, ...] = ()
    joiner: int | None = None


@dataclass(frozen=True)
class MatchSheet:
    setup: Setup  # the table as it now is, which names everyone
    columns: tuple[ScoreColumn, ...]
    rows: tuple[ScoreRow, ...]  # oldest first


def score_sheet(match: Match) -> MatchSheet:
    setup, sides = match.setup, sheet_columns(match)
    seats_by_round = _keepers_of_columns(match, sides)
    rows: list[ScoreRow] = []
    sums = [0] * len(sides)

    def write(row: ScoreRow) -> None:
        rows.append(row)
        sums[:] = [total + (cell.total if cell else 0) for total, cell in zip(sums, row.cells, strict=True)]

    def bring_to(totals: Sequence[int], seats: Sequence[int], changes: dict[int, RosterChange]) -> None:
        due = [_total(totals, seat) - written for seat, written in zip(seats, sums, strict=True)]
        for row in _between_rounds(setup, seats, due, changes):
            write(row)

    starts = [_total(match.first_setup.starts, seat) for seat in seats_by_round[0]]
    if any(starts):
        was_there = [seat in match.first_setup.columns for seat in seats_by_round[0]]
        write(
            ScoreRow(
                RowKind.START, tuple(_start(n) if there else None for n, there in zip(starts, was_there, strict=True))
            )
        )
    for index, (played, seats) in enumerate(zip(match.rounds, seats_by_round[1:], strict=False)):
        bring_to(_totals_before(played), seats, played.changes)
        write(_round_row(match, index, seats))
    bring_to(match.running_totals, seats_by_round[-1], match.changes)
    columns = (ScoreColumn(side, match.running_totals[side[0]], side[0] not in setup.order) for side in sides)
    return MatchSheet(setup, tuple(columns), tuple(rows))


def cell_of(setup: Setup, outcome: Outcome, seat: int) -> ScoreCell:
    """What a round has brought this seat's side, pending points included. `setup` is that round's."""
    is_won_by_block = outcome.ended is Ending.BLOCKED and not setup.rules.low_wins
    points: dict[tuple[PartKind, str, int | None], int] = {}
    for award in (award for award in outcome.awards if award.seat in setup.side(seat)):
        kind = _kind_of(award, is_won_by_block)
        key = (kind, award.name if kind is PartKind.OTHER_BONUS else "", award.charged)
        points[key] = points.get(key, 0) + award.points
    parts = [Part(kind, worth, name, charged) for (kind, name, charged), worth in points.items() if worth]
    parts.sort(key=lambda part: list(PartKind).index(part.kind))
    return ScoreCell(outcome.points[seat] + outcome.pending[seat], tuple(parts))


def opening_double(played: PlayedRound) -> Tile | None:
    """Where each round has its own."""
    return played.state.opening_tile if played.state.opening == Opening.ROUND_DOUBLE else None


def had_a_foul(played: PlayedRound) -> bool:
    was_punished = any(isinstance(declared, Penalty) for declared in played.state.declared)
    return was_punished or any(fault.kind not in _NO_FOULS for fault in played.outcome.faults)


def _kind_of(award: Award, is_won_by_block: bool) -> PartKind:
    if award.name == "pips":
        return PartKind.BLOCK if is_won_by_block else PartKind.HANDS
    is_known = award.name in list(PartKind) and award.name not in (PartKind.START, PartKind.HANDS, PartKind.BLOCK)
    return PartKind(award.name) if is_known else PartKind.OTHER_BONUS


def _round_row(match: Match, index: int, seats: Sequence[int]) -> ScoreRow:
    played = match.rounds[index]
    state, outcome = played.state, played.outcome
    # What an unfinished round has brought is lost once another is begun.
    is_in_the_totals = not any(outcome.pending) or (played is match.rounds[-1] and match.running_totals != match.totals)

    def cell(seat: int) -> ScoreCell | None:
        if not played.counts or seat not in state.setup.order:
            return None
        return cell_of(state.setup, outcome, seat) if is_in_the_totals else ScoreCell(0, ())

    marks = {
        Mark.BLOCKED: outcome.ended is Ending.BLOCKED,
        Mark.FOUL: had_a_foul(played),
        Mark.UNFINISHED: played.counts and not (outcome.is_scored or outcome.is_cut_short),
        Mark.UNCOUNTED: not played.counts,
    }
    cells, double = tuple(map(cell, seats)), opening_double(played)
    return ScoreRow(RowKind.ROUND, cells, index, state.number, double, tuple(filter(marks.get, marks)))


def _between_rounds(
    setup: Setup, seats: Sequence[int], due: list[int], changes: dict[int, RosterChange]
) -> Iterator[ScoreRow]:
    """`due` is what each column lacks. For one who comes back, that is only the difference."""
    everyone, left_over = [name.casefold() for name in setup.players], dict(enumerate(due))
    names = (tidy_name(change.name).casefold() for change in changes.values() if isinstance(change, Joins))
    for joiner in dict.fromkeys(map(everyone.index, names)):
        if joiner in seats and not setup.rules.pairs:
            start = _start(left_over.pop(seats.index(joiner)))
            yield ScoreRow(RowKind.JOIN, tuple(start if seat == joiner else None for seat in seats), joiner=joiner)
    if any(left_over.values()):
        yield ScoreRow(
            RowKind.CARRIED, tuple(_start(due[at]) if left_over.get(at) else None for at in range(len(seats)))
        )


def _start(points: int) -> ScoreCell:
    return ScoreCell(points, (Part(PartKind.START, points),) if points else ())


def _total(totals: Sequence[int], seat: int) -> int:
    return totals[seat] if seat < len(totals) else 0


def _totals_before(played: PlayedRound) -> list[int]:
    return [total - points * played.counts for total, points in zip(played.totals, played.outcome.points, strict=True)]


def _keepers_of_columns(match: Match, sides: list[tuple[int, ...]]) -> list[list[int]]:
    """For the start, each round and now: the seat whose total each column held.

    A pair's score outlasts its players, so it is followed backwards: by its total, and then by who stayed.
    """
    if not match.setup.rules.pairs:
        return [[side[0] for side in sides]] * (len(match.rounds) + 2)
    first = match.first_setup
    stages = [(first, first.starts, list(first.starts))]
    stages += [(played.state.setup, played.totals, _totals_before(played)) for played in match.rounds]
    found, taken_up = [sides], list(match.totals)
    for setup, left_with, began_with in reversed(stages):
        ways = permutations(setup.sides, len(sides))
        likeness = {way: _likeness(way, left_with, found[-1], taken_up) for way in ways}
        found.append(list(max(likeness, key=likeness.__getitem__)))
        taken_up = began_with
    return [[side[0] for side in stage] for stage in reversed(found)]


def _likeness(
    earlier: Sequence[tuple[int, ...]], left_with: Sequence[int], later: list[tuple[int, ...]], taken_up: list[int]
) -> tuple[int, int]:
    links = list(zip(earlier, later, strict=True))
    same_totals = sum(left_with[old[0]] == taken_up[new[0]] for old, new in links)
    return same_totals, sum(len({*old} & {*new}) for old, new in links)
