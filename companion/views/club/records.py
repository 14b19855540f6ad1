"""The record of each player and each pair, over any period."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from companion.club.commands import ExportRecords
from companion.club.history import period_between
from companion.i18n import results
from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Block, Button, Listing, Look, Screen, Sheet, Text
from companion.views.parts import CLOSE, choices, choose, main, note, option, picker, present, row, table_in_play
from companion.views.sharing import ways_to_share
from companion.views.standings import Ranking
from companion.views.ui import Ui

Period = tuple[date, date]
_STEPS = (-10, -1, 1, 10)  # in evenings, by which either end of a period can be moved


def screen(ui: Ui, place: places.Records) -> Screen:
    period, history = period_between(place.since, place.until), ui.club.history
    standings = history.records(ui.club.people, place.of_pairs, *period)
    ranking = Ranking(standings, ui.club.people, history.newest_first)
    kinds = {False: _("Players"), True: _("Pairs")}
    share = ui.sheet("share", partial(ways_to_share, partial(ExportRecords, place.since, place.until)))
    return Screen(
        _("Records"),
        tools=(Button(_("Share"), share if standings else (), "share", Look.QUIET),),
        lead=present(
            choices(kinds, place.of_pairs, lambda of_pairs: replace(place, of_pairs=of_pairs)),
            _period_picker(ui, place, period),
            ranking.podium(_("Matches won")) or table_in_play(),
        ),
        body=present(ranking.legend(), Listing(ranking.items())),
    )


def _period_picker(ui: Ui, place: places.Records, period: Period) -> Block:
    usual = _usual_periods(ui.now.date())
    by_its_days = " – ".join(map(results.day, period))
    name = next((name for name, days in usual.items() if days == period), by_its_days)
    options = [option(label, (_with_period(place, days),), is_chosen=label == name) for label, days in usual.items()]
    between = ui.sheet("days", lambda: _between_two_days(ui, place, period))
    options.append(option(_("Between two days…"), between))
    return picker(_("Period"), name, ui.sheet("period", lambda: choose(_("Period"), options)), "clock")


def _with_period(place: places.Records, period: Period) -> places.Records:
    return replace(place, since=period[0].isoformat(), until=period[1].isoformat())


def _usual_periods(today: date) -> dict[str, Period]:
    return {
        _("All time"): (date.min, date.max),
        _("The last seven days"): (today - timedelta(days=6), date.max),
        _("This month"): (today.replace(day=1), date.max),
        _("This year"): (today.replace(month=1, day=1), date.max),
    }


def _between_two_days(ui: Ui, place: places.Records, period: Period) -> Sheet:
    """Moves the two ends of the period. Only days with an evening can matter, so those are stepped through."""
    days = sorted({evening.started.date() for evening in ui.club.history.evenings}) or [ui.now.date()]
    first = min(bisect_left(days, period[0]), len(days) - 1)
    last = max(bisect_right(days, period[1]) - 1, 0)

    def day(index: int) -> date:
        return days[max(0, min(len(days) - 1, index))]

    # An end that is moved past the other takes it along.
    def with_first_moved(by: int) -> Period:
        return day(first + by), day(max(first + by, last))

    def with_last_moved(by: int) -> Period:
        return day(min(first, last + by)), day(last + by)

    def stepper(label: str, shown: date, moved: Callable[[int], Period]) -> tuple[Block | None, ...]:
        buttons = (Button(f"{by:+}", (_with_period(place, moved(by)), *ui.opening("days"))) for by in _STEPS)
        return Text(f"{label} {results.day(shown)}", is_bold=True), row(*buttons)

    since = stepper(_("From"), day(first), with_first_moved)
    until = stepper(_("To"), day(last), with_last_moved)
    return Sheet(_("Period"), present(note(_("Step by evenings.")), *since, *until), controls=(main(_("OK"), CLOSE),))
