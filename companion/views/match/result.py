"""Who has won a match, and who plays the next."""

from collections.abc import Iterator
from functools import partial

from companion.club.commands import StartDemo, StartNext
from companion.game.matches.results import Summary, summarise
from companion.i18n import results, say, words
from companion.i18n.language import _
from companion.i18n.sheet import number
from companion.look.table.podium import Placing, podium
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Banner, Button, DrawnTable, Keys, Score, Screen, Tap, Totals
from companion.views.club.evening import versus
from companion.views.match.board_parts import picture_of_the_match, recent_rounds, tally, undo_button, with_its_table
from companion.views.match.menus import exports, result_menu
from companion.views.parts import loud, main, present, side_badges
from companion.views.replay_buttons import last_replay_button
from companion.views.ui import Ui

_SHARE_OF_THE_PODIUM = 0.48


def result_screen(ui: Ui, table: TableState) -> Screen:
    summary = summarise(table.match)
    scores = tuple(_final_scores(table, summary))
    evening = ui.club.evening_of(table)
    next_match, who_is_next = _next_match(ui, table)
    return Screen(
        with_its_table(ui, table, _("Result")),
        tools=(undo_button(table), ui.menu(_("Result"), partial(result_menu, ui, table))),
        hero=(_podium(table, summary),),
        hero_share=_SHARE_OF_THE_PODIUM,
        lead=(_winners_banner(ui, table, summary), Totals(scores, is_compact=True)),
        body=recent_rounds(table),
        filler=picture_of_the_match(table),
        foot=present(loud(who_is_next)),
        actions=present(
            last_replay_button(table),
            Button(_("Share"), ui.sheet("share", partial(exports, ui, table)), "share"),
            Button(_("The evening"), (places.EveningBoard(evening.id),), "trophy") if evening else None,
        ),
        main=next_match,
        keys=Keys(undo=present(table.undo), redo=present(table.redo)),
        celebrates=True,
    )


def _podium(table: TableState, summary: Summary[str]) -> DrawnTable:
    placings = []
    rank_of_result: dict[tuple[bool, int], int] = {}
    for place, side in enumerate(summary.ranked, 1):
        rank = rank_of_result.setdefault((side.has_won, side.total), place)
        has_one_name = side.team or side.unnamed_pair is not None
        names = (results.name_of(side),) if has_one_name else side.players
        badges = side_badges(table.setup, table.setup.players.index(side.players[0]))
        placings.append(Placing(rank, names, badges, number(side.total)))
    return DrawnTable(podium(placings), _("The winners' podium"))


def _winners_banner(ui: Ui, table: TableState, summary: Summary[str]) -> Banner:
    match = table.match
    tie_break = say(match.is_over().reason) if match.is_won_on_rounds else ""
    lines = (tie_break, results.shutout(summary), tally(ui, table))
    return Banner(results.winner(match), tuple(filter(None, lines)))


def _final_scores(table: TableState, summary: Summary[str]) -> Iterator[Score]:
    for side in summary.ranked:
        seat = table.setup.players.index(side.players[0])
        behind = _("{points} behind").format(points=abs(summary.margin(side)))
        yield Score(
            words.side_name(table.setup, seat),
            side.total,
            seat,
            tap=(places.AllRounds(table.id),),
            remark=results.side_note(summary, side) or behind,
            icon="trophy" if side.has_won else "",
        )


def _next_match(ui: Ui, table: TableState) -> tuple[Button, str]:
    """The button that leads to the next match; and who plays it, if they are not the same again."""
    evening = ui.club.evening_of(table)
    if evening is None:
        return main(_("Play again"), (StartDemo(table.setup.rules.preset),), "again"), ""
    if not evening.is_under_way(ui.now):
        return main(_("New match"), (places.NewMatch(),), "plus"), ""
    last = evening.matches[-1]
    seating = evening.proposal.get(table.number)
    is_last_at_the_only_table = len(evening.tables) <= 1 and last.id == table.id
    if seating is None or not is_last_at_the_only_table:
        return main(_("Next match"), (places.EveningBoard(evening.id),), "next"), ""
    start: Tap = (StartNext(evening.id, last.id, table.number),)
    if seating == last.summary.seating:
        return main(_("Play again"), start, "again"), ""
    who = _("Next: {players}").format(players=versus(evening.names(seating), in_pairs=table.setup.rules.pairs))
    return main(_("Start the next match"), start, "play"), who
