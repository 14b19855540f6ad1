"""Evenings, newest first, each with its standings."""

from collections.abc import Sequence

from companion.club.commands import BringBackMatch
from companion.club.history import PastEvening, named
from companion.game.matches.results import Standing, standings
from companion.game.people import People
from companion.i18n import results, words
from companion.i18n.language import _, ngettext
from companion.i18n.sheet import number
from companion.views import places
from companion.views.blocks import Accessory, Button, DrawnTable, Ink, Item, Listing, Pick, Screen, Source, Text
from companion.views.parts import link, present, table_in_play
from companion.views.standings import Ranking
from companion.views.ui import Ui

_SHOWN_PLAYERS = 3
_EVENINGS_A_PAGE = 100  # wording thousands at once would hold the screen up


def screen(ui: Ui, place: places.History) -> Screen:
    history = ui.club.history
    shown = history.evenings[: _EVENINGS_A_PAGE * max(1, place.pages)]
    items = [_evening_item(evening, ui.club.people) for evening in shown]
    if len(shown) < len(history.evenings):
        items.append(link(_("Older evenings"), (places.History(place.pages + 1),), "clock"))
    listing = Listing(tuple(items)) if items else Text(_("No matches yet."), ink=Ink.MUTED)
    return Screen(
        _("History"),
        lead=present(_deleted_matches(ui), _damage_warning(history.damaged), _newest_podium(shown, ui.club.people)),
        body=(listing,),
        actions=present(
            Button(_("Records"), (places.Records(),), "trophy"),
            Button(_("Known players"), (places.KnownPlayers(),), "people"),
            _open_a_record() if ui.may(places.OpenedRecord) else None,
        ),
    )


def _newest_podium(evenings: Sequence[PastEvening], people: People) -> DrawnTable:
    """That of the last evening in which a match was won."""
    for evening in evenings:
        if best := _standings(evening, people):
            title = f"{_('Matches won')} · {results.day(evening.started)}"
            return Ranking(best, people, reversed(evening.matches)).podium(title) or table_in_play()
    return table_in_play()


def _standings(evening: PastEvening, people: People) -> list[Standing]:
    summaries = [match.summary for match in evening.matches]
    return standings(summaries, people.labels(person for summary in summaries for person in summary.players))


def _open_a_record() -> Button:
    return Button(_("Replay a file"), icon="play", pick=Pick(Source.BACKUP, is_a_record=True))


def _deleted_matches(ui: Ui) -> Item | None:
    if not ui.club.deleted or not ui.may(BringBackMatch):
        return None
    return link(_("Deleted matches"), (places.DeletedMatches(),), "bin")


def _damage_warning(damaged: int) -> Text | None:
    if not damaged:
        return None
    left_out = ngettext(
        "{count} match is damaged, and is left out.", "{count} matches are damaged, and are left out.", damaged
    )
    return Text(left_out.format(count=damaged), ink=Ink.FAULT)


def _evening_item(evening: PastEvening, people: People) -> Item:
    count = len(evening.matches)
    detail = ngettext("{count} match", "{count} matches", count).format(count=count)
    games = dict.fromkeys(words.preset_name(match.summary.preset) for match in evening.matches)
    detail += f" · {', '.join(games)}"
    if not all(match.summary.is_over for match in evening.matches):
        detail += f" · {_('under way')}"
    tap = (places.EveningBoard(evening.id),)
    return Item(
        results.day(evening.started), tap, detail=detail, ending=Accessory.NEXT, lines=_leaders(evening, people)
    )


def _leaders(evening: PastEvening, people: People) -> tuple[tuple[str, str], ...]:
    """The best players with their wins; or, until a match is finished, the sides of the last with their totals."""
    if best := _standings(evening, people)[:_SHOWN_PLAYERS]:
        return tuple((standing.players[0], results.wins(standing)) for standing in best)
    last = named(evening.matches[-1].summary, people)
    return tuple((results.name_of(side), number(side.total)) for side in last.ranked[:_SHOWN_PLAYERS])
