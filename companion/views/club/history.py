"""Evenings, newest first, each with its standings."""

from companion.club.history import PastEvening
from companion.game.matches.results import standings
from companion.game.people import People
from companion.i18n import results
from companion.i18n.language import _, ngettext
from companion.i18n.sheet import number
from companion.views import places
from companion.views.blocks import Accessory, Button, Ink, Item, Listing, Screen, Text
from companion.views.parts import link, present
from companion.views.ui import Ui

_SHOWN_PLAYERS = 3
_PAGE = 100  # evenings; wording thousands at once would hold the screen up


def screen(ui: Ui, place: places.History) -> Screen:
    evenings, damaged = ui.club.history.evenings, ui.club.history.damaged
    left_out = ngettext(
        "{count} match is damaged, and is left out.", "{count} matches are damaged, and are left out.", damaged
    )
    shown = evenings[: _PAGE * max(1, place.pages)]
    items = [_item(evening, ui.club.people) for evening in shown]
    if len(shown) < len(evenings):
        items.append(link(_("Older evenings"), (places.History(place.pages + 1),), "clock"))
    return Screen(
        _("History"),
        body=present(
            Text(left_out.format(count=damaged), ink=Ink.FAULT) if damaged else None,
            Listing(tuple(items)) if evenings else Text(_("No matches yet."), ink=Ink.MUTED),
        ),
        actions=(
            Button(_("Records"), (places.Records(),), "trophy"),
            Button(_("Known players"), (places.KnownPlayers(),), "people"),
        ),
    )


def _item(evening: PastEvening, people: People) -> Item:
    """An evening with its players' wins; or, until a match is finished, with the sides of the last and their totals."""
    summaries = [match.summary for match in evening.matches]
    labels = people.labels(person for summary in summaries for person in summary.players)
    count = len(summaries)
    last = summaries[-1].renamed(labels)
    wins = [(row.players[0], results.wins(row)) for row in standings(summaries, labels)[:_SHOWN_PLAYERS]]
    lines = wins or [(results.name_of(side), number(side.total)) for side in last.ranked[:_SHOWN_PLAYERS]]
    matches = ngettext("{count} match", "{count} matches", count).format(count=count)
    detail = matches if all(match.summary.is_over for match in evening.matches) else f"{matches} · {_('under way')}"
    tap = (places.EveningBoard(evening.id),)
    return Item(results.day(evening.started), tap, detail, ending=Accessory.NEXT, lines=tuple(lines))
