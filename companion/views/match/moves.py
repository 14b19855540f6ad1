"""A round move by move, with a picture of each, and what the moves prove."""

from functools import partial

from companion.game import Draw, Play, Setup
from companion.game.events import Move
from companion.game.reasons import because
from companion.i18n import say
from companion.i18n.language import _
from companion.table import commands as do
from companion.table.pictures import Picture
from companion.table.sheet.written import WrittenRound
from companion.views import places
from companion.views.blocks import Button, Item, Photo, Screen, Sheet
from companion.views.match.round_detail import fault_lines
from companion.views.parts import ask_tile, choose, each_player, face, loud, main, present, row
from companion.views.ui import Ui, fingerprint


def screen(ui: Ui, place: places.Moves) -> Screen:
    table = ui.club.table(place.match)
    written = WrittenRound(table, place.index)
    state, about = written.played.state, (table.id, table.entries, place.index)
    faulty = {fault.event for fault in written.played.outcome.faults}

    def sheet(event: int, move: Move) -> Sheet:
        who = partial(choose, _("Who?"), each_player(state.setup, lambda seat: (do.CreditMove(*about, event, seat),)))
        photo = correct = None
        if isinstance(move, Play):
            photo = Photo(Picture(move.photo)) if move.photo and move.photo in ui.club.photos else None
            ask = partial(ask_tile, _("Which tile is it?"), state.rules, (do.CorrectPlay(*about, event),), move.pips)
            correct = Button(_("Correct it"), ui.sheet("tile", ask))
        delete = Button(_("Delete"), (do.DeleteEvent(*about, event),))
        buttons = row(Button(_("Who?"), ui.sheet("who", who)), correct, delete)
        return Sheet(_described(state.setup, move), present(photo), present(buttons))

    moves = (
        Item(
            f"{number}. {_described(state.setup, step.move)}",
            ui.sheet(f"{step.event}/{fingerprint(step.move)}", partial(sheet, step.event, step.move)),
            icon="warning" if step.event in faulty else "",
            emblem=face(step.move.pips, state.rules) if isinstance(step.move, Play) else None,
        )
        for number, step in enumerate(state.steps, 1)
    )
    may_confirm = written.has_assumed_players and written.turn_is_sound
    confirm = Button(_("Confirm who played"), (do.ConfirmPlayers(*about),), "check") if may_confirm else None
    return Screen(
        _("Moves of round {number}").format(number=state.number),
        body=present(*fault_lines(written), loud(_finding(written)), confirm, *moves),
        main=main(_("Done"), ui.back, "check"),
    )


def _finding(written: WrittenRound) -> str:
    if written.has_assumed_players:
        can_check = _("If these players are right, the app can check the passes and draws.")
        return can_check if written.turn_is_sound else say(because("turn-lost"))
    is_checked = written.played.outcome.is_scored and written.played.state.is_certain and not written.proofs
    return _("No false pass or draw was proved.") if is_checked else ""


def _described(setup: Setup, move: Move) -> str:
    player = "" if move.player is None else setup.players[move.player]
    if isinstance(move, Play):
        return (_("{player} plays {tile}") if player else _("{tile} is played")).format(player=player, tile=move.tile)
    return (_("{player} draws") if isinstance(move, Draw) else _("{player} passes")).format(player=player)
