"""The score sheet as CSV."""

import csv
import io
import unicodedata

from companion.game.match import Match


def score_sheet_csv(match: Match, headings: tuple[str, str, str] = ("Round", "Start", "Total")) -> bytes:
    round_heading, start_heading, total_heading = headings
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([round_heading, *map(_as_text, match.setup.players)])
    if any(match.setup.starts):
        writer.writerow([start_heading, *match.setup.starts])
    writer.writerows([played.state.number, *played.outcome.points] for played in match.rounds if played.counts)
    writer.writerow([total_heading, *match.totals])
    # Excel takes a file without a byte-order mark for the system's own encoding.
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts with one of these; where it splits on ";", a cell also starts there."""
    parts = name.split(";")
    is_formula = [unicodedata.normalize("NFKC", part).lstrip(' "')[:1] in tuple("=+-@") for part in parts]
    return ";".join("'" * guard + part for guard, part in zip(is_formula, parts, strict=True))
