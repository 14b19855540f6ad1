"""A match or an evening as a message in plain text. Nothing is set in columns, since chat apps would break them."""

from collections.abc import Iterator, Sequence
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
    with playing(match.setup.rules):
        return _match_message(match, started)


def _match_message(match: Match, started: date) -> str:
    summary, sheet = summarise(match), score_sheet(match)
    is_plain_win = match.winners and not match.is_won_on_rounds
    head = [
        f"{game_name(match.setup.rules)} · {results.day(started)}",
        results.winner(match) if is_plain_win else say(match.is_over().reason),
    ]
    totals = [_total_line(summary, side) for side in (*summary.ranked, *summary.left)]
    return _paragraphs(head, totals, [_row_line(sheet, row) for row in sheet.rows if Mark.UNCOUNTED not in row.marks])


def evening_message(summaries: Sequence[Summary[str]], started: date) -> str:
    """`summaries` are the evening's matches, oldest first."""
    games = listed(list(dict.fromkeys(preset_name(summary.preset) for summary in summaries)))
    names = {name: name for summary in summaries for name in summary.players}
    matches = [f"{place}. {match_score(summary)}" for place, summary in enumerate(summaries, 1)]
    return _paragraphs(
        [" · ".join(filter(None, (games, results.day(started))))],
        list(_table(_("Players"), standings(summaries, names))),
        list(_table(_("Pairs"), standings(summaries, names, of_pairs=True))),
        [_("Matches"), *matches] if matches else [],
    )


def match_score(summary: Summary[str]) -> str:
    """On one line, the winners first."""
    score = " – ".join(f"{results.name_of(side)} {number(side.total)}" for side in summary.ranked)
    return score if summary.is_over else f"{score} ({_('under way')})"


def _table(heading: str, table: list[Standing]) -> Iterator[str]:
    if table:
        yield heading
    yield from (f"{row.rank}. {listed(row.players)}: {results.standing_note(row)}" for row in table)


def _total_line(summary: Summary[str], side: Side[str]) -> str:
    name = f"{side.team} ({listed(side.players)})" if side.team else listed(side.players)
    return " · ".join(filter(None, (f"{name}: {number(side.total)}", results.side_note(summary, side))))


def _row_line(sheet: MatchSheet, row: ScoreRow) -> str:
    cells = zip(sheet.columns, row.cells, strict=True)
    if row.kind is RowKind.JOIN:
        return f"{row_title(sheet, row)}: {number(sum(cell.total for cell in row.cells if cell))}"
    gains = ", ".join(gain(sheet.setup, column.seats[0], cell) for column, cell in cells if cell and cell.parts)
    return f"{row_title(sheet, row)}: {gains or _('no points')}"


def _paragraphs(*paragraphs: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
