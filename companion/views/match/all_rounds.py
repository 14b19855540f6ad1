"""The whole score sheet, and the totals as a chart."""

from companion.game.matches.results import totals_by_round
from companion.i18n import words
from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Button, Chart, Look, Screen, Sheet
from companion.views.match.paper import sheet_with_legend
from companion.views.parts import note, present
from companion.views.ui import Ui


def screen(ui: Ui, place: places.AllRounds) -> Screen:
    table = ui.club.table(place.match)
    setup = table.setup
    sheet, legend = sheet_with_legend(table)

    def chart() -> Sheet:
        sides = tuple((words.side_name(setup, side[0]), side[0]) for side in setup.sides)
        totals = tuple(tuple(totals_by_round(table.match, side)) for side in setup.sides)
        return Sheet(_("Totals, round by round"), (Chart(sides, totals, setup.limit),))

    return Screen(
        _("All rounds"),
        tools=(Button(_("Chart"), ui.sheet("chart", chart), "chart", Look.QUIET),),
        body=(sheet,),
        foot=present(legend or note(_("Tap a round to see its sum or correct it."))),
        is_full_width=True,
    )
