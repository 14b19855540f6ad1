"""Who plays, with whom, and under which rules."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.club import commands as do
from companion.club.planning import Planning
from companion.game.choices import Direction
from companion.game.matches.pairing import MOST_PEOPLE
from companion.game.reasons import because
from companion.i18n import say
from companion.i18n.language import _, listed, ngettext
from companion.i18n.sheet import number
from companion.look.badges import Badge, badges, initials
from companion.look.table.seats import Furnishing
from companion.views import places
from companion.views.blocks import Block, Button, Gallery, Heading, Item, Look, Screen, Sheet, Tap, TextEntry
from companion.views.club.evening import versus
from companion.views.club.games import rules_name
from companion.views.parts import (
    CLOSE,
    ask_number,
    ask_text,
    choices,
    choose,
    flow,
    loud,
    main,
    note,
    option,
    picker,
    picture_of,
    present,
    row,
    tell,
)
from companion.views.seating import seated
from companion.views.ui import Ui, fingerprint

_MOST_AT_ONE_TABLE = 5  # with more people, how many tables there are is asked
_MOST_COUNTS = 5  # that are offered for the number of players, since more would not fit in a row


def screen(ui: Ui, _place: places.NewMatch) -> Screen:
    planning = ui.planning
    has_teams = planning.rules.pairs and len(planning.places) == planning.player_count
    game = picker(_("Game"), rules_name(planning), (places.Games(),))
    return Screen(
        _("New match"),
        tools=(ui.menu(_("New match"), _menu),),
        hero=present(*_tables(ui, planning), *_queue(ui, planning)),
        body=present(
            *_how_many_play(planning),
            _how_many_tables(planning),
            _who_plays_whom(planning),
            replace(game, picture=picture_of(planning.rules)),
            row(*_teams(ui, planning)) if has_teams else None,
            flow(*_known_players(ui, planning)) if planning.may_add else None,
            Button(_("House rules"), (places.HouseRules(),), "settings", Look.CARD),
        ),
        main=main(_("Start the match"), (do.StartPlanned(),), "play"),
    )


def _menu() -> Iterator[Item]:
    yield option(_("How to play"), (places.HowToPlay(),), "book")
    yield option(_("Known players"), (places.KnownPlayers(),), "people")


def _tables(ui: Ui, planning: Planning) -> Iterator[Block]:
    tables = planning.tables
    add = Button(_("Add a player"), ui.sheet("add", partial(_name_box, ui, planning)), "joins")
    for table, at_it in enumerate(tables, 1):
        if len(tables) > 1:
            yield Heading(_("Table {number}").format(number=table))
        worn = zip(at_it, badges([planning.names[place] for place in at_it]), strict=True)
        chairs = [replace(_player(ui, planning, place, badge), drag=(do.SwapPlaces(place),)) for place, badge in worn]
        yield seated(chairs, planning.rules, Furnishing.NAMES, middle=add)


def _queue(ui: Ui, planning: Planning) -> Iterator[Block]:
    """Those for whom the game has no seat: nobody is left out without a word."""
    if not planning.waiting:
        return
    letters = initials(planning.names)
    no_seat = _("This game seats {most} at a table. These wait for the next match:")
    yield Heading(no_seat.format(most=planning.rules.player_range[1]))
    yield Gallery(tuple(_player(ui, planning, place, Badge(letters[place], place)) for place in planning.waiting))


def _player(ui: Ui, planning: Planning, place: int, badge: Badge) -> Item:
    return Item(
        planning.names[place],
        ui.sheet(f"seat/{place}", partial(_seat_sheet, ui, planning, place)),
        detail=" · ".join(_remarks(planning, place)),
        seat=badge.seat,
        badge=badge,
    )


def _remarks(planning: Planning, place: int) -> Iterator[str]:
    # At a table, sitting opposite says it.
    if place in planning.waiting and (partner := planning.partner(place)) is not None:
        yield _("with {player}").format(player=planning.names[partner])
    if start := planning.plan.players[place].start:
        yield _("from {points}").format(points=number(start))


def _name_box(ui: Ui, planning: Planning) -> Sheet | None:
    """Asks for one name after another, until it is given none."""
    as_it_stands = fingerprint(planning.plan)
    was_answered = bool(ui.opened.marks)
    is_full = not planning.may_add
    if as_it_stands in ui.opened.marks or (is_full and was_answered):
        return None
    if is_full:
        return tell(say(because("too-many-present", most=MOST_PEOPLE)), _("Tap a player to remove or replace them."))
    named = [name for name in planning.names if name not in planning.unnamed]
    is_clockwise = planning.rules.direction == Direction.LEFT
    order = (
        _("Type the names as they sit, clockwise.") if is_clockwise else _("Type the names as they sit, anticlockwise.")
    )
    entry = TextEntry(main(_("Add"), (do.AddPlace(), *ui.marked([as_it_stands])), "plus"), goes_on=True)
    one_more: Tap = (do.SeatSoMany(len(planning.places) + 1),)
    return Sheet(
        _("Who plays?"),
        present(note(order), entry, loud(listed(named)) if named else None),
        controls=present(row(Button(_("One more, unnamed"), one_more), Button(_("Done"), CLOSE, "check"))),
    )


def _known_players(ui: Ui, planning: Planning) -> Iterator[Button]:
    """A button for each who is not yet in the plan."""
    people = ui.club.people
    labels = people.labels(person.id for person in people.listed)
    for person in planning.others:
        yield Button(labels[person.id], (do.AddPlace(person=person.id),), "plus", Look.CARD)


def _who_plays_whom(planning: Planning) -> Block | None:
    if planning.rules.pairs and len(planning.tables) == 1:
        return loud(versus(planning.names[: planning.player_count], in_pairs=True))
    return None


def _seat_sheet(ui: Ui, planning: Planning, place: int) -> Sheet:
    person = planning.cast.people[planning.cast.persons[place]]
    name = "" if person.is_unnamed else person.name
    start = partial(ask_number, _("Starting total"), (do.StartFrom(place),), digits=4, may_be_negative=True)
    may_go = name or len(planning.places) > planning.rules.player_range[0]
    others = row(
        Button(_("Change seats"), ui.sheet("swap", partial(_ask_whose_seat, planning, place)), "swap"),
        Button(_("Starting total"), ui.sheet("start", start), "keypad"),
        Button(_("Remove"), (do.RemovePlace(place),), "bin") if may_go else None,
    )
    return replace(ask_text(_("Name"), (do.RenamePlace(place),), name), controls=present(others))


def _ask_whose_seat(planning: Planning, place: int) -> Sheet:
    others = (other for other in planning.places if other != place)
    return choose(
        _("With whom does {player} change seats?").format(player=planning.names[place]),
        (option(planning.names[other], (do.SwapPlaces(place, other),), "person") for other in others),
        text=_("You can also drag a player's disc to another seat."),
    )


def _how_many_play(planning: Planning) -> Iterator[Block | None]:
    """So that a table can start at once, and name its players later."""
    fewest, most = planning.rules.player_range
    if fewest < most and len(planning.unnamed) == len(planning.places):
        counts = range(fewest, most + 1)[:_MOST_COUNTS]
        yield Heading(_("How many play? Names can wait."))
        yield choices({count: str(count) for count in counts}, len(planning.places), do.SeatSoMany)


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
