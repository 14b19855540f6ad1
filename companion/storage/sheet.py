"""The score sheet as CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from companion.game.matches.match import Match, PlayedRound

_STARTS_OF_A_FORMULA = ("=", "+", "-", "@")


def score_sheet_csv(match: Match, headings: tuple[str, str, str] = ("Round", "Start", "Total")) -> bytes:
    """A row for each round that counts, and a column for each player.

    A cell is empty for a player who was not at the table. One who came later has their start in a row of its own.
    """
    round_heading, start_heading, total_heading = headings
    rows: list[Sequence[object]] = [[round_heading, *match.setup.players]]

    def write_what_is_carried(written: Sequence[int], totals: Sequence[int]) -> None:
        carried = [total - so_far for total, so_far in zip_longest(totals, written, fillvalue=0)]
        if any(carried):
            not_yet_there = [""] * (len(match.setup.players) - len(totals))
            rows.append([start_heading, *carried, *not_yet_there])

    written: Sequence[int] = ()
    for played in match.rounds:
        if played.counts:
            write_what_is_carried(written, played.totals_before)
            rows.append(_round_row(match, played))
            written = played.totals
    write_what_is_carried(written, match.totals)
    rows.append([total_heading, *match.running_totals])
    return as_csv(rows)


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """A file that a spreadsheet opens, and in which it takes no text for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    # Excel takes a file without a byte-order mark for the system's own encoding.
    return text.getvalue().encode("utf-8-sig")


def _round_row(match: Match, played: PlayedRound) -> list[object]:
    points = played.outcome.pending if match.has_pending_points(played) else played.outcome.points
    seated = played.state.setup.order
    return [played.state.number, *(points[seat] if seat in seated else "" for seat in match.setup.columns)]


def _as_text(cell: str) -> str:
    """The cell with an apostrophe before what could be a formula. Some spreadsheets also start a cell after ";"."""
    return ";".join(f"'{part}" if _is_like_a_formula(part) else part for part in cell.split(";"))


def _is_like_a_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(_STARTS_OF_A_FORMULA)
