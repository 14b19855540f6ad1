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
    rules = planning.rules
    clockwise, anticlockwise = (
        _("Players, clockwise. Drag to change seats."),
        _("Players, anticlockwise. Drag to change seats."),
    )
    add = ui.sheet("add", partial(ask_text, _("Name"), (do.AddPlace(),))) if planning.may_add else ()
    labels = ui.club.people.labels(person.id for person in ui.club.people.listed)
    known = (Button(labels[each.id], (do.AddPlace(person=each.id),), "plus", Look.CARD) for each in planning.others)
    menu = (
        option(_("How to play"), (places.HowToPlay(),), "book"),
        option(_("Known players"), (places.KnownPlayers(),), "people"),
    )
    return Screen(
        _("New match"),
        tools=(ui.menu(_("New match"), lambda: menu),),
        lead=(
            picker(_("Game"), rules_name(planning), (places.Games(),), "tile"),
            link(_("House rules"), (places.HouseRules(),), "settings"),
        ),
        body=present(
            Heading(clockwise if rules.direction == Direction.LEFT else anticlockwise),
            group(Arrangement.COLUMN, *(_seat(ui, planning, place) for place in planning.places)),
            flow(Button(_("Add a player"), add, "joins"), *known),
            _tables(planning),
            row(*_teams(ui, planning)) if rules.pairs and len(planning.places) == planning.player_count else None,
        ),
        foot=present(*_what_will_start(planning)),
        main=main(_("Start the match"), (do.StartPlanned(),), "play"),
    )


def _what_will_start(planning: Planning) -> Iterator[Block | None]:
    """Nobody is made up, and nobody left out, without a word."""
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


def _seat(ui: Ui, planning: Planning, place: int) -> Item:
    table = next((number for number, at in enumerate(planning.tables, 1) if place in at), None)
    start = planning.plan.players[place].start
    partner = planning.partner(place)
    at_a_table = _("Table {number}").format(number=table) if len(planning.tables) > 1 else ""
    remarks = (
        _("Waits") if table is None else at_a_table,
        "" if partner is None else _("with {player}").format(player=planning.names[partner]),
        _("from {points}").format(points=number(start)) if start else "",
    )
    tap = ui.sheet(f"seat/{place}", partial(_edit, ui, planning, place))
    detail = " · ".join(filter(None, remarks))
    colour = place if partner is None else min(place, partner)
    return Item(planning.names[place], tap, detail, icon="person", seat=colour, drag=(do.MovePlace(place),))


def _edit(ui: Ui, planning: Planning, place: int) -> Sheet:
    person = planning.cast.people[planning.cast.persons[place]]
    name = "" if person.is_unnamed else person.name
    rename = partial(ask_text, _("Name"), (do.RenamePlace(place),), name)
    if not name and len(planning.places) <= planning.rules.player_range[0]:
        return rename()
    start = partial(ask_number, _("Starting total"), (do.StartFrom(place),), digits=4, may_be_negative=True)
    options = (
        option(_("Change the name"), ui.sheet("name", rename), "pencil"),
        option(_("Starting total"), ui.sheet("start", start), "keypad"),
        option(_("Move up"), (do.MovePlace(place, place - 1),), "swap") if place else None,
        option(_("Remove"), (do.RemovePlace(place),), "bin"),
    )
    return choose(planning.names[place], options)


def _tables(planning: Planning) -> Block | None:
    counts = planning.table_choices
    labels = {count: ngettext("{count} table", "{count} tables", count).format(count=count) for count in counts}
    is_open = len(counts) > 1 and len(planning.places) > _MOST_AT_ONE_TABLE
    return choices(labels, len(planning.tables), do.UseTables) if is_open else None


def _teams(ui: Ui, planning: Planning) -> Iterator[Button]:
    for side, team in enumerate(planning.plan.teams):
        ask = ui.sheet(f"team/{side}", partial(ask_text, _("Team name"), (do.NameTeam(side),), team))
        yield Button(team or _("Name team {number}").format(number=side + 1), ask, "flag", Look.CARD)
