"""Who is winning, and how the next round starts; or, once the match is over, who won."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.club.commands import DeleteMatch, ExportMatch, Form, SitAs, StartDemo, StartNext
from companion.game import Bonus
from companion.game.matches.results import summarise
from companion.game.rounds.bonuses import FOR_GOING_OUT
from companion.i18n import results, say, words
from companion.i18n.language import _
from companion.table import commands as do
from companion.table.aims import Aim, Subject
from companion.table.count.secrecy import VisibleCount
from companion.table.sheet.written import WrittenRound
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Banner, Block, Button, Ink, Item, Keys, Look, Score, Screen, Sheet, Tap, Totals
from companion.views.club.evening import versus
from companion.views.counting.ending import end_round, who_went_out, whole_table
from companion.views.device import StartInviting
from companion.views.lessons import lesson
from companion.views.match.paper import sheet_with_legend
from companion.views.match.scoring import block_button, bonus_button, type_the_round
from companion.views.parts import (
    ask_penalty,
    choose,
    confirm,
    each_player,
    face,
    link,
    loud,
    main,
    note,
    option,
    penalty_label,
    present,
    row,
)
from companion.views.ui import Ui

_RECENT_ROUNDS = 3


def screen(ui: Ui, place: places.Scoreboard) -> Screen:
    table = ui.table(place.match)
    return _result(ui, table) if table.match.winners else _board(ui, table, place)


def _board(ui: Ui, table: TableState, place: places.Scoreboard) -> Screen:
    match, setup, state = table.match, table.setup, table.book.round
    title, review = results.round_title(match, state.number), table.review

    def score(seat: int) -> Score:
        total, icon = match.running_totals[seat], "crown" if results.is_leading(match, seat) else ""
        progress = max(0, total / setup.limit) if setup.limit else None
        name, tap = words.side_name(setup, seat), type_the_round(ui, table, seat)
        return Score(name, total, seat, tap, results.remark(match, seat), icon, progress)

    acts = [bonus_button(ui, table, name) for name in table.bonuses_in_play]
    waits_for = VisibleCount(review, ui.actor).obstacle if review.count.is_begun else None
    referee = places.Referee(table.id, films=table.filmer is None and (ui.actor.has_viewfinder or table.is_demo))
    keypad, names, end = type_the_round(ui, table), who_went_out(ui, table), end_round(ui, table)
    return Screen(
        title,
        tools=(_undo(table), ui.menu(title, partial(_board_menu, ui, table))),
        hero=(Totals(tuple(score(seat) for seat, *_partner in setup.sides)),),
        hero_share=_hero_share(len(setup.sides)),
        body=present(
            loud(say(match.is_over().reason) if match.needs_extra_round else _tally(ui, table)),
            *_recent_rounds(table),
            note(words.goal(setup)),
        ),
        foot=present(
            lesson(table, place) or (loud(say(waits_for), Ink.DOUBT) if waits_for else _start(table)),
            row(*acts, None if review.count.is_begun else block_button(ui, table)),
            *names,
        ),
        actions=present(
            replace(end, look=Look.PLAIN) if names else None,  # for a block
            Button(_("Keypad"), keypad, "keypad"),
            Button(_("Referee"), (referee,), "eye"),
            ui.shoot(_("Check the table"), Aim(Subject.LINE, table.id, table.round), "scales"),
        ),
        main=None if names else end,
        question=_who_are_you(ui, table) if _is_a_stranger(ui, table) else None,
        keys=Keys(keypad, present(table.undo), present(table.redo)),
    )


def _start(table: TableState) -> Block | None:
    state = table.book.round
    if state.table.placed:
        return loud(_("The round is under way."), Ink.TEXT)
    if any(isinstance(declared, Bonus) for declared in state.declared):
        return None  # it has started, and the sheet needs the room
    tile = state.opening_tile
    return Item(results.how_it_starts(state), emblem=face((tile.high, tile.low), state.rules) if tile else None)


def _result(ui: Ui, table: TableState) -> Screen:
    match, setup, summary = table.match, table.setup, summarise(table.match)
    scores = []
    for side in summary.ranked:
        seat, behind = setup.players.index(side.players[0]), abs(summary.margin(side))
        remark = results.side_note(summary, side) or _("{points} behind").format(points=behind)
        tap = (places.AllRounds(table.id),)
        scores.append(Score(words.side_name(setup, seat), side.total, seat, tap, remark, "trophy" * side.has_won))
    tie_break = say(match.is_over().reason) if match.is_won_on_rounds else ""
    lines = tuple(filter(None, (tie_break, results.shutout(summary), _tally(ui, table))))
    evening, (next_match, who_is_next) = ui.club.evening_of(table), _next_match(ui, table)
    return Screen(
        _("Result"),
        tools=(_undo(table), ui.menu(_("Result"), partial(_common_menu, ui, table))),
        hero=(Banner(results.winner(match), lines, "trophy"), Totals(tuple(scores))),
        hero_share=_hero_share(len(scores) + 3),
        body=_recent_rounds(table),
        foot=present(loud(who_is_next)),
        actions=present(
            Button(_("Share"), ui.sheet("share", partial(_exports, table)), "share"),
            Button(_("The evening"), (places.EveningBoard(evening.id),), "trophy") if evening else None,
        ),
        main=next_match,
        keys=Keys((), present(table.undo), present(table.redo)),
        celebrates=True,
    )


def _next_match(ui: Ui, table: TableState) -> tuple[Button, str]:
    """With who plays it, if they are not the same again."""
    evening = ui.club.evening_of(table)
    if evening is None:
        return main(_("Play again"), (StartDemo(table.setup.rules.preset),), "again"), ""
    if not evening.is_under_way(ui.now):
        return main(_("New match"), (places.NewMatch(),), "plus"), ""
    last, seating = evening.matches[-1], evening.proposal.get(table.number)
    if len(evening.tables) > 1 or last.id != table.id or seating is None:
        return main(_("Next match"), (places.EveningBoard(evening.id),), "next"), ""
    start: Tap = (StartNext(evening.id, last.id, table.number),)
    if seating == last.summary.seating:
        return main(_("Play again"), start, "again"), ""
    who = _("Next: {players}").format(players=versus(evening.names(seating), table.setup.rules.pairs))
    return main(_("Start the next match"), start, "play"), who


def _hero_share(rows: int) -> float:
    return min(0.8, 0.4 + 0.06 * rows)


def _undo(table: TableState) -> Button:
    return Button(_("Undo"), present(table.undo), "undo", Look.QUIET)


def _tally(ui: Ui, table: TableState) -> str:
    """In the order in which the sides are shown."""
    evening, summary = ui.club.evening_of(table), summarise(table.match)
    wins = dict(zip(summary.sides, evening.tally(table.id) if evening else (), strict=False))
    sides = summary.ranked if summary.is_over else summary.sides
    return results.tally_line([wins.get(side, 0) for side in sides], [*map(results.name_of, sides)])


def _recent_rounds(table: TableState) -> tuple[Block, ...]:
    sheet, legend = sheet_with_legend(table, _RECENT_ROUNDS)
    return present(sheet, legend, link(_("All rounds"), (places.AllRounds(table.id),), "chart")) if sheet.rows else ()


def _is_a_stranger(ui: Ui, table: TableState) -> bool:
    """A phone keeps its player for the whole evening, also while they sit out or look at another table."""
    member, evening = ui.member, ui.club.evening_of(table)
    if ui.actor.is_host or evening is None or member.is_onlooker:
        return False
    return member.person is None or ui.club.people[member.person].id not in evening.everyone


def _who_are_you(ui: Ui, table: TableState) -> Sheet:
    players = each_player(table.setup, lambda seat: (SitAs(table.book.persons[seat]),))
    if evening := ui.club.evening_of(table):
        players += [option(evening.labels[person], (SitAs(person),), "person") for person in evening.waiting]
    return choose(_("Who are you?"), (*players, option(_("The scorekeeper, or an onlooker"), (SitAs(None),), "eye")))


def _board_menu(ui: Ui, table: TableState) -> Iterator[Item | None]:
    setup, entries = table.setup, table.entries
    yield from _late_bonuses(table)
    penalty = partial(ask_penalty, setup, lambda seat: (do.GivePenalty(table.id, entries, seat),))
    yield option(penalty_label(setup), ui.sheet("penalty", penalty), "warning")
    if ui.seat(table) is not None:
        everyone = whole_table(ui, table, _("Count all the hands"))
        yield Item(everyone.label, everyone.tap, icon="camera", pick=everyone.pick)
    if not ui.actor.is_host and not table.is_demo:
        yield option(_("Who are you?"), ui.sheet("who", partial(_who_are_you, ui, table)), "person")
    yield option(_("Players and seats"), (places.Seats(table.id),), "people")
    yield option(_("House rules"), (places.HouseRules(table.id),), "settings")
    yield option(_("End the match now"), (do.EndMatch(table.id, entries),), "flag")
    yield from _common_menu(ui, table)


def _late_bonuses(table: TableState) -> Iterator[Item]:
    """For going out in the round just scored, until the next begins."""
    if not table.match.rounds or table.match.open_round:
        return
    last = WrittenRound(table, len(table.match.rounds) - 1)
    state = last.played.state

    def label(name: str) -> str:
        return _("{bonus} in round {number}").format(bonus=words.award_name(name), number=state.number)

    for seat in last.played.outcome.leaders[:1]:
        side, give = words.side_name(state.setup, seat), partial(do.AddBonus, table.id, table.entries, last.index, seat)
        for name in (name for name in last.bonus_choices(seat) if name in FOR_GOING_OUT):
            yield option(label(name), (give(name),), "star", side)


def _common_menu(ui: Ui, table: TableState) -> Iterator[Item | None]:
    evening, redo = ui.club.evening_of(table), table.book.to_redo
    yield option(_("Redo"), present(table.redo), "redo", say(redo.what)) if redo else None
    yield option(_("All rounds"), (places.AllRounds(table.id),), "chart") if table.match.rounds else None
    yield option(_("The evening"), (places.EveningBoard(evening.id),), "trophy") if evening else None
    if evening and ui.actor.is_host and ui.facts.may_invite:
        yield option(_("Invite phones"), (StartInviting(), places.Invite()), "phone")
    yield option(_("How to play"), (places.HowToPlay(table.id),), "book")
    yield option(_("Share"), ui.sheet("share", partial(_exports, table)), "share")
    if evening and ui.may(DeleteMatch):
        texts = _("Delete this match?"), _("Its photos go too. This cannot be undone."), _("Delete for good")
        ask = partial(confirm, *texts, (DeleteMatch(table.id), places.Home()))
        yield option(_("Delete this match"), ui.sheet("delete", ask), "bin")


def _exports(table: TableState) -> Sheet:
    forms = {
        Form.MESSAGE: (_("Share a message"), "speech"),
        Form.PICTURE: (_("Share a picture"), "picture"),
        Form.SPREADSHEET: (_("Score sheet (CSV)"), "save"),
        Form.RECORD: (_("Full record (text)"), "save"),
        Form.SHARED_RECORD: (_("Share the record"), "share"),
    }
    return choose(
        _("Share"), (option(text, (ExportMatch(table.id, form),), icon) for form, (text, icon) in forms.items())
    )
