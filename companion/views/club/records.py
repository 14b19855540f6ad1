"""The record of each player and each pair, over any period."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from datetime import date, timedelta

from companion.game import Refusal
from companion.i18n import results
from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Block, Button, Listing, Screen, Sheet, Text
from companion.views.club.evening import standing_item, standings_legend
from companion.views.parts import CLOSE, choices, choose, main, note, option, picker, present, row
from companion.views.ui import Ui

Period = tuple[date, date]
_STEPS = (-10, -1, 1, 10)


def screen(ui: Ui, place: places.Records) -> Screen:
    try:
        period = (date.fromisoformat(place.since), date.fromisoformat(place.until))
    except ValueError:
        raise Refusal("bad-request") from None
    periods = _periods(ui.now.date())
    table = ui.club.history.records(ui.club.people, place.of_pairs, *period)
    name = next((name for name, days in periods.items() if days == period), " – ".join(map(results.day, period)))
    between = ui.sheet("days", lambda: _between_two_days(ui, place, period))
    options = [option(label, (_over(place, days),), is_chosen=label == name) for label, days in periods.items()]
    ask = ui.sheet("period", lambda: choose(_("Period"), (*options, option(_("Between two days…"), between))))
    return Screen(
        _("Records"),
        lead=present(
            choices({False: _("Players"), True: _("Pairs")}, place.of_pairs, lambda on: replace(place, of_pairs=on)),
            picker(_("Period"), name, ask, "clock"),
            standings_legend(bool(table)),
        ),
        body=(Listing(tuple(map(standing_item, table))),),
    )


def _over(place: places.Records, period: Period) -> places.Records:
    return replace(place, since=period[0].isoformat(), until=period[1].isoformat())


def _periods(today: date) -> dict[str, Period]:
    return {
        _("All time"): (date.min, date.max),
        _("The last seven days"): (today - timedelta(days=6), date.max),
        _("This month"): (today.replace(day=1), date.max),
        _("This year"): (today.replace(month=1, day=1), date.max),
    }


def _between_two_days(ui: Ui, place: places.Records, period: Period) -> Sheet:
    """Only days on which there was an evening can matter, so those are stepped through."""
    days = sorted({evening.started.date() for evening in ui.club.history.evenings}) or [ui.now.date()]
    first = min(bisect_left(days, period[0]), len(days) - 1)
    last = max(bisect_right(days, period[1]) - 1, 0)

    def day(index: int) -> date:
        return days[max(0, min(len(days) - 1, index))]

    def stepper(label: str, shown: date, periods: list[Period]) -> tuple[Block | None, ...]:
        taps = ((_over(place, period), *ui.opening("days")) for period in periods)
        buttons = (Button(f"{by:+}", tap) for by, tap in zip(_STEPS, taps, strict=True))
        return Text(f"{label} {results.day(shown)}", is_bold=True), row(*buttons)

    since = stepper(_("From"), day(first), [(day(first + by), day(max(first + by, last))) for by in _STEPS])
    until = stepper(_("To"), day(last), [(day(min(first, last + by)), day(last + by)) for by in _STEPS])
    return Sheet(_("Period"), present(note(_("Step by evenings.")), *since, *until), (main(_("OK"), CLOSE),))
