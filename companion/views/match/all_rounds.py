"""The whole score sheet, and the totals as a chart."""

from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Button, Look, Screen, Sheet
from companion.views.match.paper import chart, sheet_with_legend
from companion.views.parts import note, present
from companion.views.ui import Ui


def screen(ui: Ui, place: places.AllRounds) -> Screen:
    table = ui.club.table(place.match)
    sheet, legend = sheet_with_legend(table)
    totals = chart(table)
    show_chart = ui.sheet("chart", lambda: Sheet(_("Totals, round by round"), (totals,)))
    return Screen(
        _("All rounds"),
        tools=(Button(_("Chart"), show_chart, "chart", Look.QUIET),),
        body=(sheet,),
        filler=totals,
        foot=present(legend or note(_("Tap a round to see its sum or correct it."))),
        is_full_width=True,
    )
