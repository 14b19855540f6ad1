"""Who is winning, and how the next round starts. Once the match is over, its result takes the board's place."""

from dataclasses import replace
from functools import partial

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
from companion.views.match.board_parts import hero_share, recent_rounds, tally, undo_button
from companion.views.match.menus import menu_in_play, who_are_you
from companion.views.match.replay_buttons import last_replay_button
from companion.views.match.result import result_screen
from companion.views.match.scoring import block_button, bonus_button, type_the_round
from companion.views.parts import face, loud, main, note, present, row
from companion.views.refereeing.rulings import waiting_ruling
from companion.views.ui import Ui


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
    title = results.round_title(match, table.book.round.number)
    headline = say(match.is_over().reason) if match.needs_extra_round else tally(ui, table)
    keypad = type_the_round(ui, table)
    # Where a tap on the player who went out ends the round, "End round" is needed only for a block.
    names = who_went_out(ui, table)
    end = end_round(ui, table)
    return Screen(
        title,
        tools=(undo_button(table), ui.menu(title, partial(menu_in_play, ui, table))),
        hero=(Totals(tuple(_score(ui, table, seat) for seat, *_partner in setup.sides)),),
        hero_share=hero_share(len(setup.sides)),
        body=present(loud(headline), *recent_rounds(table), note(words.goal(setup))),
        foot=present(lesson(table, place) or _how_the_round_stands(ui, table), _points_in_play(ui, table), *names),
        actions=present(
            replace(end, look=Look.PLAIN) if names else None,
            Button(_("Keypad"), keypad, "keypad"),
            _referee_button(ui, table),
            ui.shoot(_("Check the table"), Aim(Subject.LINE, table.id, table.round), "scales"),
        ),
        main=None if names else end,
        question=who_are_you(ui, table) if _is_a_stranger(ui, table) else None,
        keys=Keys(digit=keypad, undo=present(table.undo), redo=present(table.redo)),
    )


def _score(ui: Ui, table: TableState, seat: int) -> Score:
    match, setup = table.match, table.setup
    total = match.running_totals[seat]
    return Score(
        words.side_name(setup, seat),
        total,
        seat,
        tap=type_the_round(ui, table, seat),
        remark=results.remark(match, seat),
        icon="crown" if results.is_leading(match, seat) else "",
        progress=max(0, total / setup.limit) if setup.limit else None,
    )


def _how_the_round_stands(ui: Ui, table: TableState) -> Block | None:
    """What its count waits for, that it is under way, or how it starts."""
    review, state = table.review, table.book.round
    if review.count.is_begun and (obstacle := VisibleCount(review, ui.actor).obstacle):
        return loud(say(obstacle), Ink.DOUBT)
    if state.table.placed:
        return loud(_("The round is under way."), Ink.TEXT)
    if any(isinstance(declared, Bonus) for declared in state.declared):
        return None  # it has started, and the sheet needs the room
    tile = state.opening_tile
    emblem = face((tile.high, tile.low), state.rules) if tile else None
    return Item(results.how_it_starts(state), emblem=emblem, buttons=present(last_replay_button(table, Look.QUIET)))


def _points_in_play(ui: Ui, table: TableState) -> Block | None:
    """The buttons for the bonuses that are won during a round, and for a block."""
    bonuses = [bonus_button(ui, table, name) for name in table.bonuses_in_play]
    block = None if table.review.count.is_begun else block_button(ui, table)
    return row(*bonuses, block)


def _referee_button(ui: Ui, table: TableState) -> Button:
    referee = places.Referee(table.id, films=table.filmer is None)
    return Button(_("Referee"), (referee,), "eye")


def _is_a_stranger(ui: Ui, table: TableState) -> bool:
    """Whether this phone must still say whose it is. It keeps its player for the whole evening, at any table."""
    member = ui.member
    evening = ui.club.evening_of(table)
    if ui.actor.is_host or evening is None or member.is_onlooker:
        return False
    return member.person is None or ui.club.people[member.person].id not in evening.everyone
