"""A match or an evening as a message in plain text. Nothing is set in columns, since chat apps would break them."""

from collections.abc import Sequence
from datetime import date

from companion.game.matches.match import Match
from companion.game.matches.results import Side, Standing, Summary, standings, summarise
from companion.game.matches.sheet import Mark, MatchSheet, RowKind, ScoreRow, score_sheet
from companion.i18n import results
from companion.i18n.language import _, listed, playing
from companion.i18n.sentences import say
from companion.i18n.sheet import gain, number, row_title
from companion.i18n.words import game_name, preset_name


def match_message(match: Match, started: date) -> str:
    """The game, the winners, the totals, and a line for each row of the sheet."""
    with playing(match.setup.rules):
        return _match_message(match, started)


def _match_message(match: Match, started: date) -> str:
    summary = summarise(match)
    sheet = score_sheet(match)
    is_plain_win = match.winners and not match.is_won_on_rounds
    head = [
        f"{game_name(match.setup.rules)} · {results.day(started)}",
        results.winner(match) if is_plain_win else say(match.is_over().reason),
    ]
    totals = [_total_line(summary, side) for side in (*summary.ranked, *summary.left)]
    rows = [_row_line(sheet, row) for row in sheet.rows if Mark.UNCOUNTED not in row.marks]
    return _paragraphs(head, totals, rows)


def evening_message(summaries: Sequence[Summary[str]], started: date) -> str:
    """The standings, and each match's score. `summaries` are the evening's matches, oldest first."""
    games = listed(list(dict.fromkeys(preset_name(summary.preset) for summary in summaries)))
    names = {name: name for summary in summaries for name in summary.players}
    scores = [f"{place}. {match_score(summary)}" for place, summary in enumerate(summaries, 1)]
    return _paragraphs(
        [_dotted(games, results.day(started))],
        _section(_("Players"), _standing_lines(standings(summaries, names))),
        _section(_("Pairs"), _standing_lines(standings(summaries, names, of_pairs=True))),
        _section(_("Matches"), scores),
    )


def records_message(players: list[Standing], pairs: list[Standing], span: str) -> str:
    """`span` says over which days."""
    return _paragraphs(
        [_dotted(_("Records"), span)],
        _section(_("Players"), _standing_lines(players)),
        _section(_("Pairs"), _standing_lines(pairs)),
    )


def match_score(summary: Summary[str]) -> str:
    """The totals of a match on one line, the winners first."""
    score = " – ".join(f"{results.name_of(side)} {number(side.total)}" for side in summary.ranked)
    return score if summary.is_over else f"{score} ({_('under way')})"


def _standing_lines(ranked: list[Standing]) -> list[str]:
    return [f"{standing.rank}. {listed(standing.players)}: {results.standing_note(standing)}" for standing in ranked]


def _total_line(summary: Summary[str], side: Side[str]) -> str:
    name = f"{side.team} ({listed(side.players)})" if side.team else listed(side.players)
    return _dotted(f"{name}: {number(side.total)}", results.side_note(summary, side))


def _row_line(sheet: MatchSheet, row: ScoreRow) -> str:
    if row.kind is RowKind.JOIN:
        start = sum(cell.total for cell in row.cells if cell)
        return f"{row_title(sheet, row)}: {number(start)}"
    cells = zip(sheet.columns, row.cells, strict=True)
    gains = ", ".join(gain(sheet.setup, column.seats[0], cell) for column, cell in cells if cell and cell.parts)
    return f"{row_title(sheet, row)}: {gains or _('no points')}"


def _dotted(*parts: str) -> str:
    """The parts that are not empty, with a dot between them."""
    return " · ".join(part for part in parts if part)


def _section(heading: str, lines: list[str]) -> list[str]:
    """The lines under their heading. With no lines, there is no heading."""
    return [heading, *lines] if lines else []


def _paragraphs(*paragraphs: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
