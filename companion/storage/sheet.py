"""The score sheet as CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from companion.game.matches.match import Match


def score_sheet_csv(match: Match, headings: tuple[str, str, str] = ("Round", "Start", "Total")) -> bytes:
    """A cell is empty for a player who was not at the table. One who came later has their start in a row of its own."""
    round_heading, start_heading, total_heading = headings
    columns, before = match.setup.columns, tuple[int, ...]()
    rows: list[Sequence[object]] = [[round_heading, *match.setup.players]]

    def carry(totals: Sequence[int]) -> None:
        carried = [totals[seat] - (before[seat] if seat < len(before) else 0) for seat in range(len(totals))]
        rows.extend([[start_heading, *carried, *[""] * (len(columns) - len(totals))]] * any(carried))

    for played in (played for played in match.rounds if played.counts):
        outcome, seated = played.outcome, played.state.setup.order
        carry([total - points for total, points in zip(played.totals, outcome.points, strict=True)])
        has_pending = played is match.rounds[-1] and match.running_totals != match.totals
        points = outcome.pending if has_pending else outcome.points
        rows.append([played.state.number, *(points[seat] if seat in seated else "" for seat in columns)])
        before = played.totals
    carry(match.totals)
    return as_csv([*rows, [total_heading, *match.running_totals]])


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Excel takes a file without a byte-order mark for the system's own encoding.
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts with one of these; where it splits on ";", a cell also starts there."""
    parts = name.split(";")
    is_formula = [unicodedata.normalize("NFKC", part).lstrip(' "')[:1] in tuple("=+-@") for part in parts]
    return ";".join("'" * guard + part for guard, part in zip(is_formula, parts, strict=True))
