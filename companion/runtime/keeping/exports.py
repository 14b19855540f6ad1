"""A match, an evening or the records as a message, a picture, a spreadsheet or a record."""

from collections.abc import Iterator, Sequence

from companion.club.commands import ExportEvening, ExportMatch, ExportRecords, Form
from companion.club.evening import Evening
from companion.club.history import period_between
from companion.club.state import ClubState
from companion.game.matches.results import Standing, Summary, summarise
from companion.i18n import messages, results, say, words
from companion.i18n.language import _, listed, ngettext
from companion.i18n.sheet import number
from companion.storage import format_record, score_sheet_csv
from companion.storage.sheet import as_csv
from companion.table.effects import DrawPoster, Effect, SaveFile, ShareText
from companion.table.state import TableState

_MOST_MATCHES_DRAWN = 12
_MOST_RECORDS_DRAWN = 12  # of players, and of pairs

_PosterRow = tuple[str, str, str, bool]


def exported(club: ClubState, command: ExportMatch | ExportEvening | ExportRecords, to: str) -> Effect:
    if isinstance(command, ExportMatch):
        return _match(club.table(command.match), command.form, to)
    if isinstance(command, ExportRecords):
        return _records(club, command, to)
    return _evening(club.evening(command.evening), command.form, to)


def _match(table: TableState, form: Form, to: str) -> Effect:
    match, name = table.match, f"domino-{table.started:%Y-%m-%d-%H%M}"
    match form:
        case Form.MESSAGE:
            return ShareText(to, messages.match_message(match, table.started))
        case Form.SPREADSHEET:
            sheet = score_sheet_csv(match, (_("Round"), _("Starting total"), _("Total")))
            return SaveFile(to, f"{name}.csv", "text/csv", sheet)
        case Form.RECORD:
            return SaveFile(to, f"{name}.txt", "text/plain", format_record(match).encode())
    summary = summarise(match)
    sides = (*summary.ranked, *summary.left)
    rows = ((results.name_of(s), number(s.total), results.side_note(summary, s), s.has_won) for s in sides)
    title = results.winner(match) if match.winners else say(match.is_over().reason)
    subtitle = f"{words.game_name(match.setup.rules)} · {results.day(table.started)}"
    return DrawPoster(to, f"{name}.png", title, subtitle, tuple(rows))


def _evening(evening: Evening, form: Form, to: str) -> Effect:
    started = evening.matches[0].started
    name = f"domino-{started:%Y-%m-%d}"
    if form is Form.SPREADSHEET:
        return SaveFile(to, f"{name}.csv", "text/csv", as_csv(_spreadsheet(evening)))
    if form is not Form.PICTURE:
        return ShareText(to, messages.evening_message(_summaries(evening), started))
    count = len(evening.matches)
    matches = ngettext("{count} match", "{count} matches", count).format(count=count)
    subtitle = f"{results.day(started)} · {matches}"
    return DrawPoster(to, f"{name}.png", _("Standings"), subtitle, tuple(_poster_rows(evening)))


def _records(club: ClubState, command: ExportRecords, to: str) -> Effect:
    period = period_between(command.since, command.until)
    players, pairs = (club.history.records(club.people, of_pairs, *period) for of_pairs in (False, True))
    if command.form is Form.SPREADSHEET:
        return SaveFile(to, "domino-records.csv", "text/csv", as_csv(_standing_cells(players, pairs)[1:]))
    days = [evening.started for evening in club.history.evenings_between(*period)]
    span = " – ".join(dict.fromkeys(map(results.day, (*days[-1:], *days[:1]))))
    if command.form is not Form.PICTURE:
        return ShareText(to, messages.records_message(players, pairs, span))
    rows = _standing_rows(players[:_MOST_RECORDS_DRAWN], pairs[:_MOST_RECORDS_DRAWN])
    return DrawPoster(to, "domino-records.png", _("Records"), span, tuple(rows))


def _summaries(evening: Evening) -> list[Summary[str]]:
    return [summary.renamed(evening.labels) for summary in evening.summaries]


def _standing_rows(players: list[Standing], pairs: list[Standing]) -> Iterator[_PosterRow]:
    """Each part under a heading, which is a row with no number."""
    for heading, table in ((_("Players"), players), (_("Pairs"), pairs)):
        if table:
            yield heading, "", "", False
        yield from (
            (f"{s.rank}. {listed(s.players)}", str(s.won), results.standing_note(s), s.rank == 1) for s in table
        )


def _poster_rows(evening: Evening) -> Iterator[_PosterRow]:
    yield from _standing_rows(evening.standings(), evening.standings(of_pairs=True))
    drawn = _summaries(evening)[-_MOST_MATCHES_DRAWN:]
    is_all = len(drawn) == len(evening.matches)
    yield _("Matches") if is_all else _("The last {count} matches").format(count=len(drawn)), "", "", False
    for summary in drawn:
        first, *others = summary.ranked
        score = "–".join(number(side.total) for side in summary.ranked[:2])
        against = _("against {others}").format(others=", ".join(map(results.name_of, others)))
        yield results.name_of(first), score, against if summary.is_over else f"{_('under way')} · {against}", False


def _spreadsheet(evening: Evening) -> list[Sequence[object]]:
    """The matches, then the standings of players and of pairs, with an empty row between."""
    rows: list[Sequence[object]] = [[_("Match"), _("Table"), _("Game"), _("Players"), _("Total"), _("Result")]]
    for place, match in enumerate(evening.matches, 1):
        summary = match.summary.renamed(evening.labels)
        where = (place, match.table, words.preset_name(match.summary.preset))
        sides = (*summary.ranked, *summary.left)
        rows += [[*where, listed(side.players), side.total, results.side_note(summary, side)] for side in sides]
    return rows + _standing_cells(evening.standings(), evening.standings(of_pairs=True))


def _standing_cells(players: list[Standing], pairs: list[Standing]) -> list[Sequence[object]]:
    """Each part after an empty row."""
    rows: list[Sequence[object]] = []
    for heading, table in ((_("Player"), players), (_("Pair"), pairs)):
        if table:
            rows += [[], [heading, _("Played"), _("Won"), _("Margin"), _("Shutouts given"), _("Shutouts suffered")]]
            rows += [[listed(s.players), s.played, s.won, s.margin, s.shutouts, s.shut_out] for s in table]
    return rows
