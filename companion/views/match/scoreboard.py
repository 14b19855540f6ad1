"""Who is winning, and how the next round starts. Once the match is over, its result takes the board's place."""

from dataclasses import replace
from functools import partial

from companion.club.members import TextSize
from companion.game import Bonus
from companion.i18n import results, say, words
from companion.i18n.language import _
from companion.table.aims import Aim, Subject
from companion.table.count.secrecy import VisibleCount
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Block, Button, Ink, Item, Keys, Look, Score, Screen, Totals
from companion.views.counting.ending import end_round, who_went_out
from companion.views.lessons import lesson
from companion.views.match.board_parts import (
    gain,
    picture_of_the_match,
    recent_rounds,
    tally,
    undo_button,
    with_its_table,
)
from companion.views.match.bonuses import bonus_button
from companion.views.match.menus import menu_in_play, who_are_you
from companion.views.match.result import result_screen
from companion.views.match.scoring import type_the_round
from companion.views.names import rename_button
from companion.views.parts import face, loud, main, note, present, side_badges
from companion.views.refereeing.rulings import waiting_ruling
from companion.views.replay_buttons import last_replay_button
from companion.views.ui import Ui

Buttons = tuple[Button, ...]
_SHARE_OF_THE_TOTALS = 0.6


def screen(ui: Ui, place: places.Scoreboard) -> Screen:
    table = ui.table(place.match)
    if table.match.winners:
        return result_screen(ui, table)
    board = _board(ui, table, place)
    if false_pass := waiting_ruling(table):
        rule = main(_("Choose what it costs"), ui.sheet("ruling", false_pass.sheet), "scales")
        return replace(board, foot=(false_pass.band(),), main=rule)
    return board


def _board(ui: Ui, table: TableState, place: places.Scoreboard) -> Screen:
    match, setup = table.match, table.setup
    title = with_its_table(ui, table, results.round_title(match, table.book.round.number))
    headline = say(match.is_over().reason) if match.needs_extra_round else tally(ui, table)
    keypad = type_the_round(ui, table)
    # Where a tap on the player who went out ends the round, "End round" is needed only for a block.
    names = who_went_out(ui, table)
    end = end_round(ui, table)
    in_sight, folded = _other_buttons(ui, table)
    # Large text leaves no room for both under the totals, and the names are needed every round.
    status = lesson(table, place) or _how_the_round_stands(ui, table)
    scrolls = isinstance(status, Item) and ui.member.text_size is not TextSize.NORMAL
    return Screen(
        title,
        tools=(undo_button(table), ui.menu(title, partial(menu_in_play, ui, table, folded))),
        hero=(Totals(tuple(_score(ui, table, seat) for seat, *_partner in setup.sides)),),
        hero_share=_SHARE_OF_THE_TOTALS,
        body=present(status if scrolls else None, loud(headline), *recent_rounds(table), note(words.goal(setup))),
        filler=picture_of_the_match(table),
        foot=present(None if scrolls else status, *names),
        actions=present(
            replace(end, look=Look.PLAIN) if names else None, Button(_("Keypad"), keypad, "keypad"), *in_sight
        ),
        main=None if names else end,
        question=who_are_you(ui, table) if _is_a_stranger(ui, table) else None,
        keys=Keys(digit=keypad, undo=present(table.undo), redo=present(table.redo)),
    )


def _other_buttons(ui: Ui, table: TableState) -> tuple[Buttons, Buttons]:
    """The one that this game needs most, for the foot; and the rest, for the menu. A demo's lessons name two."""
    referee = Button(_("Referee"), (places.Referee(table.id, films=table.filmer is None),), "eye")
    check = ui.shoot(_("Check the table"), Aim(Subject.LINE, table.id, table.round), "scales")
    bonus = present(bonus_button(ui, table))
    if table.is_demo:
        return (referee, check), bonus
    if table.bonuses_in_play:
        return bonus, (referee, check)
    return (referee,), (*bonus, check)


def _score(ui: Ui, table: TableState, seat: int) -> Score:
    match, setup = table.match, table.setup
    total = match.running_totals[seat]
    with_points = (each for each in reversed(match.rounds) if each.outcome.is_scored or match.has_pending_points(each))
    last = next(with_points, None)
    return Score(
        words.side_name(setup, seat),
        total,
        seat,
        tap=type_the_round(ui, table, seat),
        remark=results.remark(match, seat),
        icon="crown" if results.is_leading(match, seat) else "",
        progress=max(0, total / setup.limit) if setup.limit else None,
        badges=side_badges(setup, seat),
        gain=gain(last, seat) if last else "",
        button=rename_button(ui, table, seat),
    )


def _how_the_round_stands(ui: Ui, table: TableState) -> Block | None:
    """What its count waits for, that it is under way, or how it starts."""
    review, state = table.review, table.book.round
    if review.count.is_begun and (obstacle := VisibleCount(review, ui.actor).obstacle):
        return loud(say(obstacle), Ink.DOUBT)
    if state.table.placed or any(isinstance(declared, Bonus) for declared in state.declared):
        return loud(_("The round is under way."), Ink.TEXT)
    tile = state.opening_tile
    emblem = face((tile.high, tile.low), state.rules) if tile else None
    return Item(results.how_it_starts(state), emblem=emblem, buttons=present(last_replay_button(table, Look.QUIET)))


def _is_a_stranger(ui: Ui, table: TableState) -> bool:
    """Whether this phone must still say whose it is. It keeps its player for the whole evening, at any table."""
    member = ui.member
    evening = ui.club.evening_of(table)
    if ui.actor.is_host or evening is None or member.is_onlooker:
        return False
    return member.person is None or ui.club.people[member.person].id not in evening.everyone
