"""The score sheet, which shows its working: the parts of a cell add up to it, and a column to its total."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.game.choices import Opening
from companion.game.events import Joins, Penalty, RosterChange
from companion.game.matches.columns import keepers_of_columns, sheet_columns
from companion.game.matches.match import Match, PlayedRound
from companion.game.reasons import FaultKind
from companion.game.rounds.bonuses import Award
from companion.game.rounds.scoring import Ending, Outcome
from companion.game.seating import Setup
from companion.game.tiles import Tile

# These come of a miscount or a mixed set, and are nobody's foul.
_NO_FOULS = (FaultKind.DUPLICATE, FaultKind.NOT_IN_SET, FaultKind.HAND_SIZE, FaultKind.TOO_MANY_PIPS)


class PartKind(StrEnum):
    """What the points of a part are for, in the order in which a cell lists them."""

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


# An award of one of these names is a part of that kind.
_NAMED_KINDS = {kind.value for kind in PartKind} - {PartKind.START, PartKind.HANDS, PartKind.BLOCK}


class RowKind(StrEnum):
    START = "start"
    JOIN = "join"
    CARRIED = "carried"  # a total changed between rounds in another way, as when pairs are formed
    ROUND = "round"


class Mark(StrEnum):
    """What a round's row is marked for."""

    BLOCKED = "blocked"
    FOUL = "foul"
    UNFINISHED = "unfinished"
    UNCOUNTED = "uncounted"  # played after the match was over


@dataclass(frozen=True)
class Part:
    """One term of a cell's sum. It belongs to a side, whichever partner earned it."""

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
    keepers = keepers_of_columns(match)
    writer = _RowWriter(match.setup, len(keepers.now))
    writer.write_starts(match.first_setup, keepers.at_start)
    for index, (played, seats) in enumerate(zip(match.rounds, keepers.by_round, strict=True)):
        writer.bring_to(played.totals_before, seats, played.changes)
        writer.write(_round_row(match, index, seats))
    totals = match.running_totals
    writer.bring_to(totals, keepers.now, match.changes)
    columns = tuple(
        ScoreColumn(side, totals[side[0]], has_left=side[0] not in match.setup.order) for side in sheet_columns(match)
    )
    return MatchSheet(match.setup, columns, tuple(writer.rows))


def cell_of(setup: Setup, outcome: Outcome, seat: int) -> ScoreCell:
    """What a round has brought this seat's side, pending points included. `setup` is that round's."""
    side = setup.side(seat)
    is_won_by_block = outcome.ended is Ending.BLOCKED and not setup.rules.low_wins
    points = defaultdict[Part, int](int)
    for award in outcome.awards:
        if award.seat in side:
            points[_empty_part_for(award, is_won_by_block)] += award.points
    parts = [Part(part.kind, worth, part.name, part.charged) for part, worth in points.items() if worth]
    parts.sort(key=lambda part: list(PartKind).index(part.kind))
    return ScoreCell(outcome.points[seat] + outcome.pending[seat], tuple(parts))


def opening_double(played: PlayedRound) -> Tile | None:
    """The double that a round opens with, in a game in which each round has its own."""
    return played.state.opening_tile if played.state.opening == Opening.ROUND_DOUBLE else None


class _RowWriter:
    """Writes the rows from the top, and keeps the sum of each column. `seats` are always the columns' keepers."""

    def __init__(self, setup: Setup, columns: int) -> None:
        self.rows: list[ScoreRow] = []
        self._setup = setup
        self._sums = [0] * columns

    def write(self, row: ScoreRow) -> None:
        self.rows.append(row)
        for column, cell in enumerate(row.cells):
            if cell:
                self._sums[column] += cell.total

    def write_starts(self, first: Setup, seats: Sequence[int]) -> None:
        """Writes the totals that were carried over from paper, if there are any."""
        cells = tuple(_start_cell(first.starts[seat]) if seat in first.columns else None for seat in seats)
        if any(cell.total for cell in cells if cell):
            self.write(ScoreRow(RowKind.START, cells))

    def bring_to(self, totals: Sequence[int], seats: Sequence[int], changes: dict[int, RosterChange]) -> None:
        """Writes the rows between two rounds, by which the columns add up to these totals."""
        for joiner in self._joiners(changes):
            if joiner in seats and not self._setup.rules.pairs:
                # For one who comes back, this is only the difference.
                start = _start_cell(self._lacking(totals, seats)[seats.index(joiner)])
                cells = tuple(start if seat == joiner else None for seat in seats)
                self.write(ScoreRow(RowKind.JOIN, cells, joiner=joiner))
        lacking = self._lacking(totals, seats)
        if any(lacking):
            cells = tuple(_start_cell(points) if points else None for points in lacking)
            self.write(ScoreRow(RowKind.CARRIED, cells))

    def _lacking(self, totals: Sequence[int], seats: Sequence[int]) -> list[int]:
        """What each column lacks of its total. One who has not joined yet has none."""
        due = (totals[seat] if seat < len(totals) else 0 for seat in seats)
        return [total - written for total, written in zip(due, self._sums, strict=True)]

    def _joiners(self, changes: dict[int, RosterChange]) -> list[int]:
        """The seats of those who join in these changes, each once."""
        seats = (self._setup.seat_called(change.name) for change in changes.values() if isinstance(change, Joins))
        return [seat for seat in dict.fromkeys(seats) if seat is not None]


def _round_row(match: Match, index: int, seats: Sequence[int]) -> ScoreRow:
    played = match.rounds[index]
    # What an unfinished round has brought is lost once another is begun.
    is_lost = any(played.outcome.pending) and not match.has_pending_points(played)

    def cell(seat: int) -> ScoreCell | None:
        if not played.counts or seat not in played.state.setup.order:
            return None
        if is_lost:
            return ScoreCell(0, ())
        return cell_of(played.state.setup, played.outcome, seat)

    cells = tuple(map(cell, seats))
    return ScoreRow(RowKind.ROUND, cells, index, played.state.number, opening_double(played), _marks(played))


def _marks(played: PlayedRound) -> tuple[Mark, ...]:
    outcome = played.outcome
    marks = []
    if outcome.ended is Ending.BLOCKED:
        marks.append(Mark.BLOCKED)
    if _had_a_foul(played):
        marks.append(Mark.FOUL)
    if not played.counts:
        marks.append(Mark.UNCOUNTED)
    elif not (outcome.is_scored or outcome.is_cut_short):
        marks.append(Mark.UNFINISHED)
    return tuple(marks)


def _had_a_foul(played: PlayedRound) -> bool:
    was_punished = any(isinstance(declared, Penalty) for declared in played.state.declared)
    was_ruled_on = bool(played.outcome.rulings)
    return was_punished or was_ruled_on or any(fault.kind not in _NO_FOULS for fault in played.outcome.faults)


def _empty_part_for(award: Award, is_won_by_block: bool) -> Part:
    """The part to which an award adds its points."""
    if award.name == "pips":
        kind = PartKind.BLOCK if is_won_by_block else PartKind.HANDS
    elif award.name in _NAMED_KINDS:
        kind = PartKind(award.name)
    else:
        kind = PartKind.OTHER_BONUS
    name = award.name if kind is PartKind.OTHER_BONUS else ""
    return Part(kind, 0, name, award.charged)


def _start_cell(points: int) -> ScoreCell:
    if not points:
        return ScoreCell(0, ())
    return ScoreCell(points, (Part(PartKind.START, points),))
