"""Who plays, with whom, and under which rules."""

from collections.abc import Iterator
from functools import partial

from companion.club import commands as do
from companion.club.planning import Planning
from companion.game.choices import Direction
from companion.i18n.language import _, listed, ngettext
from companion.i18n.sheet import number
from companion.views import places
from companion.views.blocks import Arrangement, Block, Button, Heading, Ink, Item, Look, Screen, Sheet
from companion.views.club.evening import versus
from companion.views.club.games import rules_name
from companion.views.parts import (
    ask_number,
    ask_text,
    choices,
    choose,
    flow,
    group,
    link,
    loud,
    main,
    note,
    option,
    picker,
    present,
    row,
)
from companion.views.ui import Ui

_MOST_AT_ONE_TABLE = 5  # with more people, how many tables there are is asked


def screen(ui: Ui, _place: places.NewMatch) -> Screen:
    planning = ui.planning
    has_teams = planning.rules.pairs and len(planning.places) == planning.player_count
    return Screen(
        _("New match"),
        tools=(ui.menu(_("New match"), _menu),),
        lead=(
            picker(_("Game"), rules_name(planning), (places.Games(),), "tile"),
            link(_("House rules"), (places.HouseRules(),), "settings"),
        ),
        body=present(
            _players_heading(planning.rules.direction),
            group(Arrangement.COLUMN, *(_seat_item(ui, planning, place) for place in planning.places)),
            flow(*_ways_to_add_a_player(ui, planning)),
            _how_many_tables(planning),
            row(*_teams(ui, planning)) if has_teams else None,
        ),
        foot=present(*_what_will_start(planning)),
        main=main(_("Start the match"), (do.StartPlanned(),), "play"),
    )


def _menu() -> Iterator[Item]:
    yield option(_("How to play"), (places.HowToPlay(),), "book")
    yield option(_("Known players"), (places.KnownPlayers(),), "people")


def _players_heading(direction: Direction) -> Heading:
    if direction == Direction.LEFT:
        return Heading(_("Players, clockwise. Drag to change seats."))
    return Heading(_("Players, anticlockwise. Drag to change seats."))


def _ways_to_add_a_player(ui: Ui, planning: Planning) -> Iterator[Button]:
    """A button that asks for a name, and one for each known player who is not yet in the plan."""
    ask_name = ui.sheet("add", partial(ask_text, _("Name"), (do.AddPlace(),))) if planning.may_add else ()
    yield Button(_("Add a player"), ask_name, "joins")
    people = ui.club.people
    labels = people.labels(person.id for person in people.listed)
    for person in planning.others:
        yield Button(labels[person.id], (do.AddPlace(person=person.id),), "plus", Look.CARD)


def _what_will_start(planning: Planning) -> Iterator[Block | None]:
    """Says who plays whom, who has no name and who must wait: nobody is made up or left out without a word."""
    if planning.rules.pairs and len(planning.tables) == 1:
        yield loud(versus(planning.names[: planning.player_count], in_pairs=True))
    if unnamed := planning.unnamed:
        nameless = ngettext(
            "{players} has no name yet. Tap the seat to give one.",
            "{players} have no names yet. Tap a seat to give one.",
            len(unnamed),
        )
        yield note(nameless.format(players=listed(unnamed)), Ink.DOUBT)
    if waiting := [planning.names[place] for place in planning.waiting]:
        no_seat = _("This game seats {most} at a table. Waiting for the next match: {players}.")
        yield note(no_seat.format(most=planning.rules.player_range[1], players=listed(waiting)), Ink.DOUBT)


def _seat_item(ui: Ui, planning: Planning, place: int) -> Item:
    partner = planning.partner(place)
    return Item(
        planning.names[place],
        ui.sheet(f"seat/{place}", partial(_seat_sheet, ui, planning, place)),
        detail=" · ".join(_seat_remarks(planning, place)),
        icon="person",
        seat=place if partner is None else min(place, partner),  # partners share a colour
        drag=(do.MovePlace(place),),
    )


def _seat_remarks(planning: Planning, place: int) -> Iterator[str]:
    table = next((table for table, seated in enumerate(planning.tables, 1) if place in seated), None)
    if table is None:
        yield _("Waits")
    elif len(planning.tables) > 1:
        yield _("Table {number}").format(number=table)
    if (partner := planning.partner(place)) is not None:
        yield _("with {player}").format(player=planning.names[partner])
    if start := planning.plan.players[place].start:
        yield _("from {points}").format(points=number(start))


def _seat_sheet(ui: Ui, planning: Planning, place: int) -> Sheet:
    person = planning.cast.people[planning.cast.persons[place]]
    name = "" if person.is_unnamed else person.name
    rename = partial(ask_text, _("Name"), (do.RenamePlace(place),), name)
    is_needed = len(planning.places) <= planning.rules.player_range[0]
    if is_needed and not name:
        return rename()
    start = partial(ask_number, _("Starting total"), (do.StartFrom(place),), digits=4, may_be_negative=True)
    options = (
        option(_("Change the name"), ui.sheet("name", rename), "pencil"),
        option(_("Starting total"), ui.sheet("start", start), "keypad"),
        option(_("Move up"), (do.MovePlace(place, place - 1),), "swap") if place else None,
        option(_("Remove"), (do.RemovePlace(place),), "bin"),
    )
    return choose(planning.names[place], options)


def _how_many_tables(planning: Planning) -> Block | None:
    counts = planning.table_choices
    is_worth_asking = len(counts) > 1 and len(planning.places) > _MOST_AT_ONE_TABLE
    if not is_worth_asking:
        return None
    labels = {count: ngettext("{count} table", "{count} tables", count).format(count=count) for count in counts}
    return choices(labels, len(planning.tables), do.UseTables)


def _teams(ui: Ui, planning: Planning) -> Iterator[Button]:
    for side, team in enumerate(planning.plan.teams):
        ask = ui.sheet(f"team/{side}", partial(ask_text, _("Team name"), (do.NameTeam(side),), team))
        yield Button(team or _("Name team {number}").format(number=side + 1), ask, "flag", Look.CARD)
