"""The verdict on the table, and the questions that the same photo can answer."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.game import PRESETS, Tile
from companion.game.reasons import Refusal
from companion.i18n import say, words
from companion.i18n.language import N_, _
from companion.referee.verdict import Legality
from companion.table.aims import Aim, Subject
from companion.table.dispute import commands as do
from companion.table.dispute.dispute import Dispute
from companion.table.pictures import Tone
from companion.views import places
from companion.views.blocks import (
    Band,
    Block,
    Blocks,
    Button,
    Ink,
    Item,
    Look,
    Photo,
    Screen,
    Sheet,
    Tap,
    Text,
    TileFace,
)
from companion.views.lessons import lesson
from companion.views.parts import as_option, ask_tile, choose, face, flow, note, option, picker, present
from companion.views.refereeing.accusation import accusation
from companion.views.refereeing.fouls import close_up_of_a_foul, foul_choices, misread_button, open_ends, rule_note
from companion.views.ui import Ui

_BANDS = {
    Legality.LEGAL: (Tone.GOOD, N_("Legal")),
    Legality.ILLEGAL: (Tone.FAULT, N_("Illegal")),
    Legality.UNSURE: (Tone.DOUBT, N_("Not sure")),
    Legality.EMPTY: (Tone.PLAIN, N_("No line")),
}


def screen(ui: Ui, place: places.LineCheck) -> Screen:
    table = None if place.match is None else ui.table(place.match)
    if table and table.match.winners:
        raise Refusal("match-is-over")
    dispute = Dispute(table.notes.check if table else ui.member.check, table)
    ui.scope += f"/{dispute.check.serial}"
    return _VerdictScreen(ui, dispute, place).screen()


def _band(dispute: Dispute) -> Band:
    legality = dispute.verdict.verdict
    summary = say(dispute.summary)
    if legality is Legality.LEGAL and dispute.penalty:
        return Band(Tone.PLAIN, say(dispute.penalty), summary, icon="warning")
    if dispute.has_standing_fault:
        return Band(Tone.PLAIN, _("It was let stand"), summary, icon="check")
    tone, word = _BANDS[legality]
    return Band(tone, _(word), summary)


class _VerdictScreen:
    def __init__(self, ui: Ui, dispute: Dispute, place: places.LineCheck) -> None:
        self._ui, self._dispute, self._place = ui, dispute, place
        self._aim = Aim(Subject.LINE, place.match, dispute.check.round)
        self._about = (place.match, dispute.check.serial)

    def screen(self) -> Screen:
        ui, dispute = self._ui, self._dispute
        title = _("Check the table")
        again = replace(ui.shoot(_("Again"), self._aim, look=Look.QUIET, first=ui.back), is_icon_only=True)
        # The choices about a foul need the room, so the questions then move into the menu.
        has_foul = bool(dispute.causes)
        menu = ui.menu(title, lambda: map(as_option, self._questions()))
        hint = lesson(dispute.table, self._place) if dispute.table and has_foul else None
        return Screen(
            title,
            tools=(again, menu) if has_foul else (again,),
            hero=present(self._photo()),
            hero_share=0.34,
            lead=(_band(dispute),),
            body=present(hint, *self._details()),
            filler=close_up_of_a_foul(dispute.picture) if has_foul else None,
            foot=present(self._foul_choices()) if has_foul else (),
            actions=() if has_foul else self._questions(),
        )

    def _photo(self) -> Photo | None:
        shown = self._dispute.shown
        if not shown:
            return None
        return Photo(self._dispute.picture, taps=tuple(map(self._correct, shown)), zooms=True, is_close=True)

    def _details(self) -> Iterator[Block | None]:
        dispute = self._dispute
        verdict, causes = dispute.verdict, dispute.causes
        if dispute.needs_a_game:
            yield from self._games()
            return
        for cause in causes[1:]:  # the first is in the band
            yield Text(say(cause.reason), ink=Ink.FAULT)
        if dispute.check.game:
            games = self._ui.sheet("game", lambda: choose(_("Game"), self._games()))
            yield picker(_("Game"), words.preset_name(dispute.check.game), games)
        is_line_broken = verdict.beyond_gaps or not verdict.chain
        if dispute.check.before and is_line_broken:
            yield Button(_("Undo"), (do.UndoCorrection(*self._about),), "undo")
        if verdict.chain:
            yield open_ends(verdict.open_ends, verdict.end_sum, dispute.rules)
        if verdict.chain and not causes:  # a foul has it among its choices
            yield replace(misread_button(self._misread()), look=Look.CARD)

    def _misread(self) -> Tap:
        return self._ui.sheet("misread", self._tiles_as_read)

    def _tiles_as_read(self) -> Sheet:
        dispute = self._dispute
        causes = dispute.causes
        doubles = _("Doubles lie crosswise; one laid lengthwise is no fault.")
        body: Blocks = present(
            flow(*map(self._face, dispute.shown)),
            rule_note(causes[0].kind if causes else "mismatch"),
            note(doubles) if dispute.verdict.has_lengthwise_double else None,
        )
        return Sheet(_("Tap a tile that was misread."), body)

    def _face(self, index: int) -> TileFace:
        tone = self._dispute.tone(index)
        if tone is Tone.GOOD:
            tone = Tone.PLAIN  # so that a fault or a doubt stands out
        return face(self._dispute.as_laid(index), self._dispute.rules, self._correct(index), tone=tone)

    def _games(self) -> list[Item]:
        """The games to choose from. One of each layout comes first, since that is all that the verdict turns on."""
        first_of_a_layout = {rules.layout: name for name, rules in reversed(PRESETS.items())}
        names = sorted(PRESETS, key=lambda name: name not in first_of_a_layout.values())
        return [option(words.preset_name(name), (do.NameGame(*self._about, name),)) for name in names]

    def _foul_choices(self) -> Block | None:
        dispute = self._dispute
        leave = self._ui.back if len(dispute.causes) == 1 else ()
        return foul_choices(
            self._ui,
            suspects=[(str(Tile(*dispute.as_laid(index))), index) for index in dispute.causes[0].suspects],
            take_back=lambda index: (do.TakeBackChecked(*self._about, index), *leave),
            misread=self._misread() if dispute.shown else (),
            setup=dispute.table.setup if dispute.table else None,
            let_stand=lambda seat: (do.LetCheckedStand(*self._about, seat),),
        )

    def _questions(self) -> tuple[Button, ...]:
        ui, dispute = self._ui, self._dispute
        can_play = _("Can this tile be played?")
        ask_can_play = partial(ask_tile, can_play, dispute.rules, (do.AskCanPlay(*self._about),))
        buttons = (
            Button(can_play, ui.sheet("play", ask_can_play), "tile"),
            Button(_("Is the game blocked?"), (do.AskIfBlocked(*self._about),), "stop"),
            Button(_("You could have played!"), ui.sheet("accuse", partial(accusation, ui, dispute, self._aim)), "eye"),
        )
        return buttons if dispute.verdict.chain and not dispute.needs_a_game else ()

    def _correct(self, index: int) -> Tap:
        return self._ui.sheet(f"tile/{index}", partial(self._tile_sheet, index))

    def _tile_sheet(self, index: int) -> Sheet:
        dispute = self._dispute
        close_up = Photo(replace(dispute.picture, outlines=(dispute.outline(index),)), zooms=True)
        put = (do.CorrectChecked(*self._about, index),)
        delete = Button(_("Delete"), put, "bin")  # the same command with no pips
        return ask_tile(_("Which tile is it?"), dispute.rules, put, dispute.as_laid(index), delete, above=close_up)
