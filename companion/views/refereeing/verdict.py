"""The verdict on the table, and the questions that the same photo can answer."""

from dataclasses import replace
from functools import partial

from companion.game import PRESETS, Tile
from companion.game.reasons import Refusal
from companion.i18n import say, words
from companion.i18n.language import N_, _
from companion.referee.verdict import Ruling
from companion.table.aims import Aim, Subject
from companion.table.dispute import commands as do
from companion.table.dispute.dispute import Dispute
from companion.table.pictures import Tone
from companion.views import places
from companion.views.blocks import Band, Block, Button, Ink, Item, Look, Photo, Screen, Sheet, Tap, Text
from companion.views.lessons import lesson
from companion.views.parts import ask_tile, choose, face, flow, note, option, picker, present
from companion.views.refereeing.fouls import foul_choices, open_ends
from companion.views.ui import Ui

_RULINGS = {
    Ruling.LEGAL: (Tone.GOOD, N_("Legal")),
    Ruling.ILLEGAL: (Tone.FAULT, N_("Illegal")),
    Ruling.UNSURE: (Tone.DOUBT, N_("Not sure")),
    Ruling.EMPTY: (Tone.PLAIN, N_("No line")),
}
_DRAWN = "drawn "  # begins the mark that counts the tiles drawn


def screen(ui: Ui, place: places.LineCheck) -> Screen:
    table = None if place.match is None else ui.table(place.match)
    if table and table.match.winners:
        raise Refusal("match-is-over")
    dispute = Dispute(table.notes.check if table else ui.member.check, table)
    ui.scope += f"/{dispute.check.serial}"
    page = _Verdict(ui, dispute, Aim(Subject.LINE, place.match, dispute.check.round))
    causes, title = dispute.causes, _("Check the table")
    again = replace(ui.shoot(_("Again"), page.aim, look=Look.QUIET, first=ui.back), is_icon_only=True)
    menu = ui.menu(title, lambda: (option(each.label, each.tap, each.icon) for each in page.questions()))
    return Screen(
        title,
        tools=present(again, menu if causes else None),
        hero=(Photo(dispute.picture, tuple(map(page.correct, dispute.shown)), zooms=True),) * bool(dispute.shown),
        hero_share=0.34,
        body=present(_band(dispute), lesson(table, place) if table and causes else None, *page.details()),
        foot=page.choices(),
        actions=() if causes else page.questions(),
    )


def _band(dispute: Dispute) -> Band:
    ruling, summary = dispute.verdict.verdict, say(dispute.summary)
    if ruling is Ruling.LEGAL and dispute.penalty:
        return Band(Tone.PLAIN, say(dispute.penalty), summary, "warning")
    if dispute.has_standing_fault:
        return Band(Tone.PLAIN, _("It was let stand"), summary, "check")
    return Band(_RULINGS[ruling][0], _(_RULINGS[ruling][1]), summary)


class _Verdict:
    def __init__(self, ui: Ui, dispute: Dispute, aim: Aim) -> None:
        self._ui, self._dispute, self.aim = ui, dispute, aim
        self._about = (aim.match, dispute.check.serial)

    def details(self) -> list[Block | None]:
        dispute = self._dispute
        verdict, causes, rules = dispute.verdict, dispute.causes, dispute.rules
        blocks: list[Block | None] = [Text(say(cause.reason), ink=Ink.FAULT) for cause in causes[1:]]
        if dispute.needs_a_game:
            return [*self._games()]
        if dispute.check.game:
            games = self._ui.sheet("game", lambda: choose(_("Game"), self._games()))
            blocks.append(picker(_("Game"), words.preset_name(dispute.check.game), games))
        if dispute.check.before and (verdict.beyond_gaps or not verdict.chain):
            blocks.append(Button(_("Undo"), (do.UndoCorrection(*self._about),), "undo"))
        rule = words.FAULT_RULES.get(causes[0].kind if causes else "mismatch")
        blocks.append(note(_(rule)) if rule and verdict.verdict in (Ruling.LEGAL, Ruling.ILLEGAL) else None)
        blocks.append(note(_("Reminder: doubles lie crosswise.")) if verdict.has_lengthwise_double else None)
        if verdict.chain:
            tones = {i: Tone.PLAIN if dispute.tone(i) is Tone.GOOD else dispute.tone(i) for i in dispute.shown}
            tiles = flow(*(face(dispute.as_laid(i), rules, self.correct(i), tone) for i, tone in tones.items()))
            blocks += [
                open_ends(verdict.open_ends, verdict.end_sum, rules),
                note(_("Tap a tile that was misread.")),
                tiles,
            ]
        return blocks

    def _games(self) -> list[Item]:
        """One of each layout comes first, since that is all that the answer turns on."""
        first = {rules.layout: name for name, rules in reversed(PRESETS.items())}
        names = sorted(PRESETS, key=lambda name: name not in first.values())
        return [option(words.preset_name(name), (do.NameGame(*self._about, name),)) for name in names]

    def choices(self) -> tuple[Block, ...]:
        dispute, about = self._dispute, self._about
        if not dispute.causes:
            return ()
        choices = foul_choices(
            self._ui,
            [(str(Tile(*dispute.as_laid(index))), index) for index in dispute.causes[0].suspects],
            lambda index: (do.TakeBackChecked(*about, index), *self._ui.back),
            self.correct,
            dispute.table.setup if dispute.table else None,
            lambda seat: (do.LetCheckedStand(*about, seat),),
        )
        return present(choices)

    def questions(self) -> tuple[Button, ...]:
        ui, rules, can_play = self._ui, self._dispute.rules, _("Can this tile be played?")
        play = ui.sheet("play", partial(ask_tile, can_play, rules, (do.AskCanPlay(*self._about),)))
        buttons = (
            Button(can_play, play, "tile"),
            Button(_("Is the game blocked?"), (do.AskIfBlocked(*self._about),), "stop"),
            Button(_("You could have played!"), ui.sheet("accuse", self._accusation), "eye"),
        )
        return buttons if self._dispute.verdict.chain and not self._dispute.needs_a_game else ()

    def correct(self, index: int) -> Tap:
        def sheet() -> Sheet:
            dispute, put = self._dispute, (do.CorrectChecked(*self._about, index),)
            close_up = Photo(replace(dispute.picture, outlines=(dispute.outline(index),)), zooms=True)
            delete = Button(_("Delete"), put, "bin")
            return ask_tile(_("Which tile is it?"), dispute.rules, put, dispute.as_laid(index), delete, above=close_up)

        return self._ui.sheet(f"tile/{index}", sheet)

    def _accusation(self) -> Sheet:
        """It begins with the ends as they lie, and one draw where the game has draws."""
        ui, dispute, marks = self._ui, self._dispute, self._ui.opened.marks
        halves = range(dispute.rules.highest + 1)
        ends = {half for half in halves if str(half) in marks} if marks else set(dispute.verdict.open_ends)
        drawn = next((n for n in range(len(dispute.rules.tiles)) if f"{_DRAWN}{n}" in marks), int(dispute.has_draws))

        def with_(ends: set[int], drawn: int) -> Tap:
            return ui.marked((*map(str, ends), f"{_DRAWN}{max(0, drawn)}"))

        tones = {half: Tone.DOUBT if half in ends else Tone.PLAIN for half in halves}
        faces = (face((half,), dispute.rules, with_(ends ^ {half}, drawn), tone) for half, tone in tones.items())
        steps = (Button(_("Fewer"), with_(ends, drawn - 1), "minus"), Button(_("More"), with_(ends, drawn + 1), "plus"))
        draws = Item(_("Tiles drawn since, that draw included: {count}").format(count=drawn), buttons=steps)
        aim = replace(self.aim, subject=Subject.ACCUSED, ends=tuple(sorted(ends)), drawn=drawn)
        scan = ui.shoot(_("Scan your own hand"), aim, look=Look.MAIN)
        chosen = _("The ends when they passed or drew: {ends}").format(ends=", ".join(map(str, sorted(ends))))
        return Sheet(
            _("You could have played!"),
            present(Text(chosen), flow(*faces)),
            present(draws if dispute.has_draws else None, scan if ends else replace(scan, tap=(), pick=None)),
        )
