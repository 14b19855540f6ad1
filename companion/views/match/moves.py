"""A round move by move, with a picture of each, and what the moves prove."""

from collections.abc import Iterator
from functools import partial

from companion.game import Draw, Play, Setup
from companion.game.events import Move
from companion.game.reasons import because
from companion.game.rounds.round import MadeMove
from companion.i18n import say
from companion.i18n.language import _
from companion.table import commands as do
from companion.table.pictures import Picture
from companion.table.sheet.written import WrittenRound
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Button, Item, Photo, Screen, Sheet, Tap
from companion.views.match.round_detail import fault_lines
from companion.views.parts import ask_tile, choose, each_player, face, loud, main, present, row
from companion.views.refereeing.rulings import ruling_cards
from companion.views.ui import Ui, fingerprint


def screen(ui: Ui, place: places.Moves) -> Screen:
    table = ui.club.table(place.match)
    written = WrittenRound(table, place.index)
    confirm = confirm_players(table, written)
    findings = (*ruling_cards(table, written), *fault_lines(written), loud(_finding(written)))
    return Screen(
        _("Moves of round {number}").format(number=written.played.state.number),
        body=present(*findings, confirm, *_move_items(ui, table, written)),
        main=main(_("Done"), ui.back, "check"),
    )


def confirm_players(table: TableState, written: WrittenRound) -> Button | None:
    if not (written.has_assumed_players and written.turn_is_sound):
        return None
    return Button(_("Confirm who played"), (do.ConfirmPlayers(table.id, table.entries, written.index),), "check")


def open_move(ui: Ui, table: TableState, written: WrittenRound, step: MadeMove) -> Tap:
    """Offers the sheet on which a move is corrected."""
    sheet = partial(_move_sheet, ui, table, written, step.event, step.move)
    return ui.sheet(f"{step.event}/{fingerprint(step.move)}", sheet)


def _move_items(ui: Ui, table: TableState, written: WrittenRound) -> Iterator[Item]:
    state = written.played.state
    faulty = {fault.event for fault in written.played.outcome.faults}
    for number, step in enumerate(state.steps, 1):
        yield Item(
            f"{number}. {_described(state.setup, step.move)}",
            open_move(ui, table, written, step),
            icon="warning" if step.event in faulty else "",
            emblem=face(step.move.pips, state.rules) if isinstance(step.move, Play) else None,
        )


def _move_sheet(ui: Ui, table: TableState, written: WrittenRound, event: int, move: Move) -> Sheet:
    state = written.played.state
    about = (table.id, table.entries, written.index, event)
    players = each_player(state.setup, lambda seat: (do.CreditMove(*about, seat),))
    who = Button(_("Who?"), ui.sheet("who", partial(choose, _("Who?"), players)))
    delete = Button(_("Delete"), (do.DeleteEvent(*about),))
    photo = correct = None
    if isinstance(move, Play):
        if move.photo and move.photo in ui.club.photos:
            photo = Photo(Picture(move.photo))
        ask = partial(ask_tile, _("Which tile is it?"), state.rules, (do.CorrectPlay(*about),), move.pips)
        correct = Button(_("Correct it"), ui.sheet("tile", ask))
    return Sheet(_described(state.setup, move), present(photo), controls=present(row(who, correct, delete)))


def _finding(written: WrittenRound) -> str:
    """What can be said of the passes and draws, where they prove no foul."""
    if written.has_assumed_players:
        can_check = _("If these players are right, the app can check the passes and draws.")
        return can_check if written.turn_is_sound else say(because("turn-lost"))
    is_checked = written.played.outcome.is_scored and written.played.state.is_certain and not written.proofs
    return _("No false pass or draw was proved.") if is_checked else ""


def _described(setup: Setup, move: Move) -> str:
    player = "" if move.player is None else setup.players[move.player]
    if isinstance(move, Play) and player:
        return _("{player} plays {tile}").format(player=player, tile=move.tile)
    if isinstance(move, Play):
        return _("{tile} is played").format(tile=move.tile)
    if isinstance(move, Draw):
        return _("{player} draws").format(player=player)
    return _("{player} passes").format(player=player)
