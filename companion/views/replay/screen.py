"""The replay: the table as it was after each move, and the move on which the round turned."""

from collections.abc import Iterator

from companion.club.members import TextSize
from companion.game import Play
from companion.game.analysis.analysis import Judged, Remark, shortfall
from companion.game.analysis.course import has_two_sides_and_no_draws
from companion.game.rounds.retelling import Phase
from companion.game.rounds.round import MadeMove
from companion.game.rounds.scoring import score
from companion.i18n import results, say
from companion.i18n.language import _, listed
from companion.table.pictures import Tone
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import (
    Accessory,
    Banner,
    Block,
    Button,
    DrawnTable,
    Group,
    Heading,
    Ink,
    Item,
    Look,
    Screen,
    Sheet,
    Tap,
    Text,
)
from companion.views.device import ShareReplay
from companion.views.match.moves import confirm_players, open_move
from companion.views.parts import card, face, has_numerals, note, present
from companion.views.refereeing.rulings import FalsePass
from companion.views.replay import board, sentences
from companion.views.replay.shown import ShownReplay
from companion.views.ui import Ui

# Of the height. Larger words need more of it, and a tap enlarges the table.
_TABLE_SHARES = {TextSize.NORMAL: 0.7, TextSize.LARGE: 0.62, TextSize.LARGEST: 0.55}
_REMARK_LOOKS = {
    Remark.MISTAKE: ("question", Ink.DOUBT),
    Remark.BAD_LUCK: ("dice", Ink.TEXT),
    Remark.ONLY_WIN: ("star", Ink.GOOD),
}


def screen(ui: Ui, place: places.Replay) -> Screen:
    shown = ShownReplay(ui.club, ui.facts, place)
    if shown.is_of_a_record:
        ui.actor.require_right_to(places.OpenedRecord())
    return _ReplayScreen(ui, shown).screen()


class _ReplayScreen:
    def __init__(self, ui: Ui, shown: ShownReplay) -> None:
        self._ui, self._shown = ui, shown
        self._table: TableState = shown.table
        self._setup, self._step = shown.state.setup, shown.step
        ui.scope = f"{shown.table.id}/{next(iter(shown.played.events))}"

    def screen(self) -> Screen:
        shown = self._shown
        scene = board.table_scene(shown, self._ui.seat(self._table))
        share = (ShareReplay(shown.place.match, shown.place.index),) if shown.is_settled else ()
        is_at_the_end = self._step.phase is Phase.END and not shown.instead_of
        if is_at_the_end:
            said = present(*self._fouls(), self._lead(), self._step_card())
        else:
            said = present(self._step_card(), self._lead(), *self._fouls())
        return Screen(
            self._title(),
            tools=(Button(_("Share a picture"), share, "share", Look.QUIET, is_icon_only=True),),
            hero=(DrawnTable(scene, _("Show the table larger"), self._ui.sheet("hands", self._hands_sheet)),),
            hero_share=_TABLE_SHARES[self._ui.member.text_size],
            is_full_width=True,
            body=present(*said, *self._notes(), *(self._moments() if shown.course else self._hand_items())),
            foot=(board.timeline(shown),),
            actions=present(*self._transport(), self._other_ending_button()),
        )

    def _title(self) -> str:
        """It changes with the move, and so what is said of that is scrolled into sight."""
        made = self._step.made
        if self._shown.instead_of:
            return _("What if… Move {number}").format(number=made)
        if self._step.phase in (Phase.DEAL, Phase.END):
            return _("Replay: round {number}").format(number=self._shown.state.number)
        if self._step.phase is Phase.RULING:
            return _("Replay: the ruling")
        return _("Replay: move {number}").format(number=made)

    def _transport(self) -> Iterator[Button]:
        shown = self._shown

        def going_to(at: int) -> Tap:
            return (shown.stopped_at(at),) if 0 <= at <= shown.last else ()

        yield Button(_("Previous"), going_to(shown.at - 1), "previous", may_repeat=True)
        if shown.place.is_playing:
            yield Button(_("Pause"), (shown.place.but(is_playing=False),), "pause")
        else:
            start = 0 if shown.at == shown.last else shown.at + 1
            yield Button(_("Watch"), (shown.place.but(step=start, is_playing=True),), "play")
        yield Button(_("Next"), going_to(shown.at + 1), "next", may_repeat=True)

    def _other_ending_button(self) -> Button | None:
        """It is about the play that is shown, if that had a better choice which is spoken of; or the turning move."""
        shown = self._shown
        if shown.instead_of:
            return Button(_("As played"), (shown.at_the_play(shown.instead_of),), "undo", Look.MAIN)
        if shown.course is None:
            return None
        here = shown.judged_at(self._step)
        is_spoken_of = here is not None and (here.was_avoidable or here.remark is Remark.BAD_LUCK)
        judged = here if is_spoken_of else shown.turning
        return Button(_("What if…"), (shown.other_ending(judged),) if judged else (), "fork", Look.MAIN)

    # What is said

    def _lead(self) -> Block | None:
        shown = self._shown
        if judged := shown.instead_of:
            lines = (sentences.what_would_have(judged), _("From there on, both sides play perfectly."))
            return Banner("", (" ".join(lines),), "fork")
        if shown.analysis and not shown.is_settled:
            percent = int(10 * shown.analysis.progress) * 10
            return Banner("", (_("Looking for the turning move: {percent}%").format(percent=percent),), "clock")
        if judged := shown.turning:
            seat = judged.valued.turn.seat
            detail = _("The turning move, by {player}").format(player=self._setup.players[seat])
            return Item(sentences.headline(shown), (shown.other_ending(judged),), detail, seat=seat)
        headline = sentences.headline(shown)
        return Banner("", (headline,), "scales") if headline else None

    def _step_card(self) -> Group | None:
        step = self._step
        faults = [Text(say(fault.reason), ink=Ink.FAULT, is_bold=True, icon="warning") for fault in step.faults]
        if step.phase is Phase.DEAL:
            return card(Text(_("The deal"), is_bold=True))
        if step.accused is not None:
            ruling = Text(sentences.ruling(self._shown.played, step.accused), is_bold=True)
            return card(ruling, *faults, self._other_rulings(step.accused))
        if step.move is None:
            outcome = score(self._shown.state, self._shown.played.totals_before)
            sums = (Text(line, ink=Ink.HIGHLIGHT) for line in results.sums(self._setup, outcome))
            return card(Text(say(outcome.reason), is_bold=True), *sums, *faults)
        if step.phase is Phase.PROOF:
            number = self._shown.state.steps.index(step.move) + 1
            proof = _("The proof against move {number}: {tiles}").format(number=number, tiles=listed(step.proof))
            return card(Text(proof, is_bold=True), *faults)
        remark = self._remark(self._shown.judged_at(step))
        return card(self._move_line(step.move), *faults, remark, self._other_plays(step.move), self._doubt(step.move))

    def _other_rulings(self, accused: int) -> Group | None:
        """A table that has looked may change its mind."""
        if self._shown.is_of_a_record:
            return None
        return FalsePass(self._table, self._shown.written, accused).choices()

    def _move_line(self, made: MadeMove) -> Text:
        return Text(f"{self._step.made}. {sentences.move_made(self._setup, made, self._step)}", is_bold=True)

    def _remark(self, judged: Judged | None) -> Text | None:
        if judged is None or judged.remark is None:
            return None
        icon, ink = _REMARK_LOOKS[judged.remark]
        reason = sentences.remark_reason(judged, self._setup)
        return Text(f"{sentences.remark_title(judged.remark)}. {reason}", ink=ink, icon=icon)

    def _other_plays(self, made: MadeMove) -> Text | None:
        move, others = made.move, self._step.others
        played = move.tile if isinstance(move, Play) else None
        names = dict.fromkeys(
            _("{tile} on the {end}").format(tile=tile, end=end) if tile == played else str(tile) for tile, end in others
        )
        if names:
            return Text(_("Could have played: {tiles}").format(tiles=", ".join(names)), ink=Ink.GOOD)
        if move.player is None or not made.ends or not isinstance(move, Play):
            return None
        hand = self._step.hands[move.player]
        return None if hand.face_down or hand.unsure else Text(_("There was no other play."), ink=Ink.MUTED)

    def _doubt(self, made: MadeMove) -> Block | None:
        """Says that a move is only assumed, and offers to correct it."""
        move = made.move
        was_set_aside = not made.ends and self._setup.rules.shape.has_engine
        is_in_doubt = move.assumed or (move.player is None and not was_set_aside)
        if not is_in_doubt or self._shown.instead_of:
            return None
        if self._shown.is_of_a_record:
            return note(_("The record does not say for sure who did this."), Ink.DOUBT)
        label = _("Who played it?") if move.player is None else _("Only assumed. Correct it")
        return Button(label, open_move(self._ui, self._table, self._shown.written, made), "pencil")

    def _notes(self) -> Iterator[Block | None]:
        shown, hands = self._shown, self._step.hands.values()
        if any(hand.unsure for hand in hands):
            yield note(_("A tile with a grey ring may have been drawn only later."))
        if any(hand.face_down for hand in hands):
            yield note(_("A face-down tile was never shown."))
        if any(hand.passed_on for hand in hands):
            yield note(_("“no 3” under a name: that player has passed on 3."))
        tones = {mark.tone for mark in board.marks(shown)}
        if Tone.DOUBT in tones:
            yield note(_("A dot on the slider marks a mistake, or the turning move."))
        if Tone.FAULT in tones:
            yield note(_("A square on the slider marks a foul, its proof or its ruling."))
        if shown.why_unjudged and has_two_sides_and_no_draws(self._setup):
            yield note(say(shown.why_unjudged), Ink.DOUBT)
        if shown.course and shown.analysis and shown.is_settled:
            unsolved = shortfall(shown.course, shown.analysis.valued)
            yield note(say(unsolved) if unsolved else "")
        if shown.written.has_assumed_players and not (shown.instead_of or shown.is_of_a_record):
            yield note(_("Who made some of these moves is only assumed."), Ink.DOUBT)
            yield confirm_players(self._table, shown.written)

    def _fouls(self) -> Iterator[Item]:
        """The fouls among the moves, and the rulings on them. A tap goes there."""
        shown = self._shown
        other_steps = ((at, step) for at, step in enumerate(shown.steps) if at != shown.at)
        for at, step in other_steps:
            tap = (shown.stopped_at(at),)
            if step.phase is Phase.MOVE and step.faults:
                detail = _("A foul, at move {number}").format(number=step.made)
                yield Item(say(step.faults[0].reason), tap, detail, icon="warning", ending=Accessory.NEXT)
            elif step.accused is not None:
                yield Item(sentences.ruling(shown.played, step.accused), tap, icon="scales", ending=Accessory.NEXT)

    def _moments(self) -> Iterator[Block]:
        """The plays of which something is said. They come all at once, so that no row moves under a finger."""
        shown = self._shown
        judged_steps = ((at, shown.judged_at(step)) for at, step in enumerate(shown.steps))
        items = [self._moment(judged, judged.remark, at) for at, judged in judged_steps if judged and judged.remark]
        if items and shown.analysis and shown.analysis.is_done:
            yield Heading(_("Worth another look"))
            yield from items

    def _moment(self, judged: Judged, remark: Remark, at: int) -> Item:
        turn = judged.valued.turn
        tile = turn.played.tile
        return Item(
            f"{turn.step + 1}. {self._setup.players[turn.seat]}",
            (self._shown.stopped_at(at),),
            detail=sentences.remark_title(remark),
            seat=turn.seat,
            emblem=face((tile.high, tile.low), self._setup.rules, tone=board.REMARK_TONES[remark]),
            ending=Accessory.NEXT,
        )

    # The hands and the line, larger

    def _hands_sheet(self) -> Sheet:
        line = DrawnTable(board.table_scene(self._shown, has_players=False), _("The line"))
        is_a_long_line = has_numerals(self._setup.rules)
        return Sheet(_("The table"), (line, *self._hand_items()) if is_a_long_line else (*self._hand_items(), line))

    def _hand_items(self) -> Iterator[Item]:
        return map(self._hand_item, self._setup.order)

    def _hand_item(self, seat: int) -> Item:
        hand = self._step.hands[seat]
        details = [
            _("Passed on {numbers}").format(numbers=listed(hand.passed_on)) if hand.passed_on else "",
            _("Never shown: {count}").format(count=hand.face_down) if hand.face_down else "",
        ]
        captions = dict.fromkeys(hand.unsure, "?")
        tiles = tuple(
            face((tile.high, tile.low), self._setup.rules, caption=captions.get(tile, "")) for tile in hand.tiles
        )
        return Item(self._setup.players[seat], detail=" · ".join(filter(None, details)), seat=seat, tiles=tiles)
