"""One sitting: its tables, the next pairing, the queue, the standings, and its matches."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.club import commands as do
from companion.club.evening import Evening
from companion.club.history import named
from companion.game.matches.listing import Listed
from companion.game.matches.pairing import Pairing
from companion.i18n import results, words
from companion.i18n.language import _, listed
from companion.i18n.sheet import number
from companion.views import places
from companion.views.blocks import Accessory, Block, Blocks, Button, Heading, Ink, Item, Screen, Sheet, Size, Tap, Text
from companion.views.club.players import choose_person
from companion.views.parts import card, choices, choose, loud, main, note, option, present, table_in_play
from companion.views.sharing import ways_to_share
from companion.views.standings import Ranking
from companion.views.ui import Ui


def screen(ui: Ui, place: places.EveningBoard) -> Screen:
    evening = ui.club.evening(place.evening)
    title = results.day(evening.matches[0].started)
    share = ui.sheet("share", partial(ways_to_share, partial(do.ExportEvening, evening.id)))
    item = partial(match_item, ui)
    podium = ranking(evening).podium(_("Matches won"))
    if not evening.is_under_way(ui.now):
        matches: Blocks = (Heading(_("Matches")), *map(item, reversed(evening.matches)))
        body = present(*_standings(evening), *matches)
        return Screen(title, lead=(podium or table_in_play(),), body=body, main=main(_("Share"), share, "share"))

    past = [item(match) for match in reversed(evening.matches) if match not in evening.playing]
    next_match = _next_match(evening) if evening.finished else None
    arrives = ui.sheet("arrives", partial(_who_arrives, ui, evening))
    goes_home = ui.sheet("goes", partial(_who_goes_home, evening)) if evening.free else ()
    start: Tap = (do.StartNext(evening.id, evening.matches[-1].id),) if evening.proposal else ()
    return Screen(
        title,
        lead=present(*map(item, evening.playing), next_match, _queue(evening), podium or table_in_play()),
        body=present(*_standings(evening), Heading(_("Matches")) if past else None, *past),
        actions=(
            Button(_("Someone arrives"), arrives, "joins"),
            Button(_("Someone goes home"), goes_home, "leaves"),
            Button(_("Share"), share, "share"),
        ),
        main=main(_("Start the next match"), start, "play"),
    )


def versus(seating: Sequence[str], in_pairs: bool) -> str:
    """Who plays whom, in words. Partners sit opposite each other, so every second seat is of one pair."""
    if not in_pairs:
        return listed(seating)
    return _("{side} against {other}").format(side=listed(seating[::2]), other=listed(seating[1::2]))


def match_item(ui: Ui, match: Listed) -> Item:
    summary = named(match.summary, ui.club.people)
    table = _("Table {number}").format(number=match.table)
    detail = results.shutout(summary) if summary.is_over else f"{results.day(match.started)} · {_('under way')}"
    return Item(
        f"{table} · {words.preset_name(summary.preset)}",
        (places.Scoreboard(match.id),),
        detail=detail,
        icon="trophy" if summary.is_over else "",
        ending=Accessory.NEXT,
        lines=tuple((results.name_of(side), number(side.total)) for side in summary.ranked),
    )


def ranking(evening: Evening, of_pairs: bool = False) -> Ranking:
    return Ranking(evening.standings(of_pairs), evening.people, reversed(evening.matches))


def _standings(evening: Evening) -> Iterator[Block | None]:
    players, pairs = ranking(evening), ranking(evening, of_pairs=True)
    yield Heading(_("Standings"))
    yield from players.items()
    if pairs.standings:
        yield Heading(_("Pairs"))
        yield from pairs.items()
    yield players.legend()


def _who_arrives(ui: Ui, evening: Evening) -> Sheet:
    absent = [person for person in ui.club.people.listed if person.id not in evening.present]
    return choose_person(ui, _("Who arrives?"), absent, lambda person: (do.Arrive(evening.id, person=person),))


def _who_goes_home(evening: Evening) -> Sheet:
    options = (option(evening.labels[person], (do.GoHome(evening.id, person),), "leaves") for person in evening.free)
    return choose(_("Who goes home?"), options)


def _next_match(evening: Evening) -> Block | None:
    """The ways of pairing, and who would play at each table under the chosen one."""
    labels = {Pairing.SAME: _("The same"), Pairing.WINNERS_STAY: _("Winners stay"), Pairing.ROTATE: _("Rotate")}
    blocks = [loud(_("Next match")), choices(labels, evening.pairing, partial(do.ChoosePairing, evening.id))]
    for table, seating in evening.proposal.items():
        in_pairs = evening.tables[table].summary.is_in_pairs
        blocks += [
            note(_("Table {number}").format(number=table)),
            Text(versus(evening.names(seating), in_pairs), Size.TITLE, is_bold=True),
        ]
    if not evening.proposal:
        blocks.append(Text(_("Too few people are left for this game."), ink=Ink.DOUBT))
    return card(*blocks)


def _queue(evening: Evening) -> Block | None:
    if not evening.sitting_out:
        return None
    if evening.pairing is not Pairing.WINNERS_STAY:
        return note(_("Waiting: {players}").format(players=listed(evening.names(evening.sitting_out))))
    waiting = (Text(f"{place}. {listed(evening.names(side))}") for place, side in enumerate(evening.queue, 1))
    return card(loud(_("Waiting, in this order")), *waiting)
