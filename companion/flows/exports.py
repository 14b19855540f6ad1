"""A match or an evening as a picture, a spreadsheet or a record."""

from collections.abc import Sequence

from companion.flows.evening import Evening
from companion.flows.services import Services
from companion.game.results import Standing, summarise
from companion.i18n import results, say, words
from companion.i18n.language import _, listed, ngettext
from companion.look.poster import Row, poster
from companion.scorekeeper import Scorekeeper
from companion.storage import format_record, score_sheet_csv
from companion.storage.sheet import as_csv


class MatchExports:
    def __init__(self, services: Services, keeper: Scorekeeper) -> None:
        self._platform, self._told, self._keeper = services.platform, services.told, keeper
        self._name = f"domino-{keeper.started:%Y-%m-%d-%H%M}"

    def save_sheet(self) -> None:
        sheet = score_sheet_csv(self._keeper.match, (_("Round"), _("Starting total"), _("Total")))
        self._platform.save_file(f"{self._name}.csv", "text/csv", sheet, self._told)

    def save_record(self) -> None:
        record = format_record(self._keeper.match).encode()
        self._platform.save_file(f"{self._name}.txt", "text/plain", record, self._told)

    def share_record(self) -> None:
        self._platform.share(format_record(self._keeper.match), self._told)

    def share_picture(self) -> None:
        match = self._keeper.match
        summary = summarise(match)
        rows = [
            Row(results.name_of(side), str(side.total), results.side_note(summary, side), side.has_won)
            for side in (*summary.ranked, *summary.left)
        ]
        subtitle = f"{words.game_name(match.setup.rules)} · {results.day(self._keeper.started)}"
        picture = poster(results.winner(match) if match.winners else say(match.is_over().reason), subtitle, rows)
        self._platform.share_picture(f"{self._name}.png", picture, self._told)


class EveningExports:
    def __init__(self, services: Services, evening: Evening) -> None:
        self._platform, self._told, self._evening = services.platform, services.told, evening
        self._started = evening.matches[0].started
        self._name = f"domino-{self._started:%Y-%m-%d}"

    def save_sheet(self) -> None:
        """The matches, then the standings of players and of pairs, with an empty row between."""
        rows: list[Sequence[object]] = [[_("Match"), _("Table"), _("Game"), _("Players"), _("Total"), _("Result")]]
        for number, match in enumerate(self._evening.matches, 1):
            summary, where = match.summary, (number, match.details.table, words.preset_name(match.summary.preset))
            sides = (*summary.ranked, *summary.left)
            rows += [[*where, listed(side.players), side.total, results.side_note(summary, side)] for side in sides]
        for heading, table in ((_("Player"), self._evening.standings()), (_("Pair"), self._evening.standings(True))):
            if table:
                rows += [[], [heading, _("Played"), _("Won"), _("Margin"), _("Shutouts given"), _("Shutouts suffered")]]
                rows += [[listed(s.players), s.played, s.won, s.margin, s.shutouts, s.shut_out] for s in table]
        self._platform.save_file(f"{self._name}.csv", "text/csv", as_csv(rows), self._told)

    def share_picture(self) -> None:
        table, count = self._evening.standings(), len(self._evening.matches)

        def row(standing: Standing) -> Row:
            is_first = (standing.won, standing.margin) == (table[0].won, table[0].margin)
            return Row(listed(standing.players), str(standing.won), results.standing_note(standing), is_first)

        matches = ngettext("{count} match", "{count} matches", count).format(count=count)
        picture = poster(_("Matches won"), f"{results.day(self._started)} · {matches}", [*map(row, table)])
        self._platform.share_picture(f"{self._name}.png", picture, self._told)
