"""The live referee: is all well?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.game import SHARED
from companion.game.reasons import Refusal, because
from companion.game.slots import Placed
from companion.i18n import results, say, words
from companion.i18n.language import N_, _, ngettext
from companion.i18n.sheet import number
from companion.look.table.seats import Furnishing
from companion.table.aims import Aim, Subject
from companion.table.line.fouls import Foul
from companion.table.live import commands as do
from companion.table.live.hands_free import result_words
from companion.table.live.status import LiveStatus
from companion.table.live.trains import Train
from companion.table.pictures import Tone
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import (
    Band,
    Block,
    Blocks,
    Button,
    Group,
    Ink,
    Item,
    Keys,
    Line,
    Look,
    Photo,
    Score,
    Screen,
    Seating,
    Sheet,
    Tap,
    TileFace,
    Totals,
)
from companion.views.counting.ending import end_round
from companion.views.counting.viewfinder import aim_icon, camera_tools, from_a_file, trouble_card
from companion.views.lessons import last_lesson, lesson
from companion.views.names import renaming
from companion.views.parts import ask_tile, card, face, flow, game_card, loud, main, note, option, present, seat_picker
from companion.views.refereeing.fouls import about_a_suspect, close_up_of_a_foul, foul_choices, open_ends, rule_note
from companion.views.refereeing.propping import checks, outlined
from companion.views.refereeing.rulings import waiting_ruling
from companion.views.replay_buttons import last_replay_button
from companion.views.seating import at_the_table
from companion.views.ui import Ui, fingerprint

_BAND_WORDS = {
    Tone.GOOD: N_("All is well"),
    Tone.DOUBT: N_("One moment"),
    Tone.FAULT: N_("Foul!"),
    Tone.PLAIN: N_("Watching"),
}
_LONGEST_CAPTION = 10


def screen(ui: Ui, place: places.Referee) -> Screen:
    table = ui.table(place.match)
    if not table.match.winners:
        return _RefereeScreen(ui, table, place).screen()
    if not place.films or ui.actor.is_host:
        raise Refusal("match-is-over")
    # A phone that is propped up over the table stays there, and films the next match.
    band = Band(Tone.PLAIN, results.winner(table.match), results.totals(table.match), icon="trophy")
    return Screen(_("Result"), body=(band,), main=main(_("Result"), ui.back, "trophy"))


def _whose_train(first: Placed) -> str:
    return _("Whose train begins with {tile}?").format(tile=first.tile)


class _RefereeScreen:
    def __init__(self, ui: Ui, table: TableState, place: places.Referee) -> None:
        self._ui, self._table, self._place = ui, table, place
        self._setup, self._tableau = table.setup, table.book.round.table
        self._live = LiveStatus(table)
        self._aim = Aim(Subject.GAME, table.id)
        self._about = (table.id, table.entries)

    def screen(self) -> Screen:
        ui, table, foul = self._ui, self._table, self._live.foul
        title = results.round_title(table.match, table.round)
        tools = (*camera_tools(ui), ui.menu(title, self._menu))
        keys = Keys(undo=present(table.undo), redo=present(table.redo))
        question = self._foul_sheet(foul) if foul else None
        if false_pass := waiting_ruling(table):
            line = Line(self._live.drawn_earlier(false_pass.line_then(), false_pass.fitting))
            return replace(false_pass.screen(title, tools, line), question=question, keys=keys)
        if table.is_demo and ui.camera.has_ended:
            return self._end_of_the_demo()
        trouble = trouble_card(ui, self._aim)
        propping = () if trouble or table.is_demo else present(*self._propping())
        picture = self._picture(is_being_propped=bool(propping))
        is_seated = not (trouble or picture)
        return Screen(
            title,
            tools=tools,
            hero=() if trouble else (self._band(), picture or self._seating()),
            hero_share=1,
            body=present(
                trouble,
                lesson(table, self._place),
                self._ask_who_played(),
                self._ask_the_cameras_seat(),
                *propping,
                *self._ends(),
                *self._prompts(),
                None if propping or (is_seated and not self._setup.rules.pairs) else self._totals(),
            ),
            filler=self._filler() if is_seated else None,
            foot=tuple(self._foot_buttons()),
            main=self._main_button(),
            question=question,
            keys=keys,
        )

    def _end_of_the_demo(self) -> Screen:
        """Its film is over, and nothing more will move."""
        last = next(reversed(self._table.match.rounds), None)
        result = results.round_result(last.state.setup, last.outcome) if last and last.outcome.is_scored else ""
        return Screen(
            _("Demo"),
            hero=(Band(Tone.GOOD, _("The demo is over"), result), replace(self._totals(), is_compact=False)),
            hero_share=1,
            foot=(last_lesson(),),
            main=main(_("New match"), (places.Home(), places.NewMatch()), "plus"),
        )

    def _foot_buttons(self) -> Iterator[Button]:
        turns = self._live.turns
        if not self._table.filmer:
            film = (replace(self._place, films=True),)
            yield Button(_("Film the table with this device"), film, "camera", Look.CHOSEN)
        if replay := last_replay_button(self._table):
            yield replay
        takes_taps = turns.is_on and not (turns.needs_opener or turns.is_by_arms)
        if takes_taps:
            yield Button(_("Draws / passes"), (do.DrawOrPass(*self._about),), "next", Look.CHOSEN)

    def _propping(self) -> Iterator[Block | None]:
        """The checks of the view, and the question of the camera's seat, on the device that is being propped."""
        # Who opens is asked first, since that is answered with the same names.
        if not (self._place.films and self._live.is_being_propped) or self._live.turns.needs_opener:
            return
        if propping := self._live.propping:
            yield from checks(propping, self._setup)
        is_said = self._live.cameras_seat is not None
        yield note(_("The camera looks from the seat of:")) if is_said else loud(say(because("camera-seat")))
        yield self._camera_seat_picker()

    def _ask_the_cameras_seat(self) -> Block | None:
        """The players' names, while the band asks at whose seat the camera stands."""
        return self._camera_seat_picker() if self._needs_the_cameras_seat else None

    @property
    def _needs_the_cameras_seat(self) -> bool:
        need = self._live.need
        return need is not None and need.code == "camera-seat"

    def _camera_seat_picker(self) -> Block:
        return seat_picker(
            self._setup, self._live.cameras_seat, lambda seat: (do.NameCameraSeat(self._table.id, seat),)
        )

    def _main_button(self) -> Button:
        table = self._table
        objection: Tap = (do.Object(table.id, table.round),)
        if self._live.countdown:
            return main(_("Wait, that is wrong"), (*objection, places.Review(table.id, table.round)), "pause")
        return end_round(self._ui, table, objection)

    def _band(self) -> Band:
        live = self._live
        has_line = bool(self._tableau.placed)
        if self._table.filmer is None:
            return Band(Tone.PLAIN, _("Not watching"), _("No camera is filming this table."), icon="camera")
        tone = Tone.PLAIN if live.tone is Tone.GOOD and not has_line else live.tone
        if seconds := live.seconds_left:
            points = result_words(self._table.review)
            return Band(tone, _("Writing in {seconds}…").format(seconds=seconds), points, icon="clock")
        camera = self._ui.facts.cameras.get(self._table.filmer)
        if camera and camera.trouble:
            return Band(Tone.DOUBT, _(_BAND_WORDS[Tone.DOUBT]), say(camera.trouble), icon="camera")
        if reason := live.message or live.watch.advice:
            return Band(tone, _(_BAND_WORDS[tone]), say(reason), icon=aim_icon(reason))
        hint = _("Prop the phone so that it sees the whole table, and play as usual.")
        return Band(tone, _(_BAND_WORDS[tone]), "" if has_line else hint)

    def _picture(self, is_being_propped: bool) -> Photo | None:
        """It takes the drawn table's place only for aiming, and while face-up hands wait to be written."""
        if countdown := self._live.countdown:
            return Photo(countdown.picture, zooms=True)
        return self._haze() if is_being_propped else None

    def _seating(self) -> Seating:
        """The players round the line, as the camera sees them."""
        has_line = self._tableau.placed or not self._place.films
        middle = Line(self._live.drawn) if has_line else self._haze()
        return at_the_table(self._setup, self._chair, Furnishing.LINE, self._live.cameras_seat, middle)

    def _haze(self) -> Photo:
        haze, propping = self._ui.camera.picture, self._live.propping
        return Photo(outlined(haze, propping, self._setup) if haze and propping else haze)

    def _menu(self) -> Iterator[Item]:
        table, turns = self._table, self._live.turns
        yield option(_("Re-read the table"), (do.Reread(table.id),), "again")
        if self._setup.rules.is_refereed:
            label = _("Stop following turns") if turns.is_on else _("Follow turns too")
            yield option(label, (do.FollowTurns(table.id, not turns.is_on),), "people")
        if table.match.open_round:
            yield option(_("Moves"), (places.Moves(table.id, len(table.match.rounds) - 1),), "list")
        if turns.is_by_arms:
            yield option(_("Draws / passes"), (do.DrawOrPass(*self._about),), "next")
        if turns.is_on and turns.last_tap is not None:
            yield option(_("Take back the last draw or pass"), (do.TakeBackDrawOrPass(*self._about),), "undo")
        if step := table.book.to_undo:
            yield option(_("Undo"), present(table.undo), "undo", detail=say(step.what))
        if self._place.films:
            yield from_a_file(self._aim)
        else:
            yield option(_("Film the table with this device"), (replace(self._place, films=True),), "camera")

    def _ends(self) -> Iterator[Block | None]:
        trains, rules = self._live.trains, self._setup.rules
        if trains.to_cover:
            yield loud(_("{tile} must be covered.").format(tile=trains.to_cover), Ink.DOUBT)
        if rules.shape.has_owners:
            yield flow(*map(self._train_end, trains.begun))
        elif self._tableau.placed:
            yield open_ends(self._tableau.ends, self._tableau.end_sum, rules)

    def _prompts(self) -> Iterator[Block | None]:
        turns = self._live.turns
        has_engine = self._setup.rules.shape.has_engine
        yield self._ask_whose_train()
        if turns.may_set_aside:
            yield loud(_("Who laid the engine?"))
            yield Button(_("Nobody: it was set aside"), (do.SetEngineAside(*self._about),))
        elif turns.needs_opener:
            yield loud(_("Who plays first?") if has_engine else _("Who opened?"))
        elif turns.fives_owed and turns.last_player is None and not turns.is_on and turns.asked is None:
            yield loud(_("Who scored {points}?").format(points=turns.fives_owed))

    def _totals(self) -> Totals:
        setup, totals = self._setup, self._table.match.running_totals
        scores = (Score(words.side_name(setup, seat), totals[seat], seat) for seat, *_partner in setup.sides)
        return Totals(tuple(scores), is_compact=True)

    def _filler(self) -> Block:
        """For the second pane of a tablet: the scores, to be read across the table. A pair's are there already."""
        if self._setup.rules.pairs:
            return game_card(words.game_name(self._setup.rules), self._setup.rules, detail=words.goal(self._setup))
        return replace(self._totals(), is_compact=False)

    def _chair(self, seat: int) -> Item:
        """A pair's total stands once, under the table."""
        turns = self._live.turns
        held = self._table.book.round.counts[seat]
        is_to_play = turns.is_on and not turns.is_lost and seat == turns.turn
        return Item(
            self._setup.players[seat],
            self._tap_on_a_chair(seat),
            value="" if self._setup.rules.pairs else number(self._table.match.running_totals[seat]),
            detail=ngettext("{count} tile", "{count} tiles", held).format(count=held) if turns.has_counts else "",
            icon="play" if is_to_play else "",
        )

    def _tap_on_a_chair(self, seat: int) -> Tap:
        """It answers whatever is being asked about the players. While nothing is, it changes that player's name."""
        turns, trains = self._live.turns, self._live.trains
        if self._needs_the_cameras_seat:
            return (do.NameCameraSeat(self._table.id, seat),)
        if turns.asked is not None:
            return (do.NamePlayerOf(self._table.id, turns.asked, seat),)
        if trains.unowned and seat in trains.owner_choices:
            return (do.NameTrain(self._table.id, trains.unowned.event, seat),)
        if turns.is_on or turns.fives_owed:
            return (do.NamePlayer(*self._about, seat),)
        return renaming(self._ui, self._table, seat)

    def _owner_name(self, owner: int | None) -> str:
        if owner is None:
            return "?"
        return _("Shared") if owner == SHARED else self._setup.players[owner]

    def _train_end(self, train: Train) -> TileFace:
        caption = self._owner_name(train.owner)[:_LONGEST_CAPTION]
        if train.is_open and train.owner != SHARED:
            caption = _("{player}: open").format(player=caption)
        tone = Tone.GOOD if train.is_open else Tone.PLAIN
        tap: Tap = ()
        if train.owner is None and self._live.trains.owner_choices:
            tap = self._ui.sheet(f"train/{train.first.event}", partial(self._train_sheet, train.first))
        return face((train.end,), self._setup.rules, tap, tone=tone, caption=caption)

    def _ask_who_played(self) -> Group | None:
        """The players' names, while the band asks who played a tile."""
        event = self._live.turns.asked
        if event is None:
            return None
        return seat_picker(self._setup, None, lambda seat: (do.NamePlayerOf(self._table.id, event, seat),))

    def _ask_whose_train(self) -> Group | None:
        if (first := self._live.trains.unowned) is None:
            return None
        skip = Button(_("Skip"), (do.NameTrain(self._table.id, first.event, None),))
        return card(loud(_whose_train(first), Ink.TEXT), flow(*self._owner_buttons(first), skip))

    def _train_sheet(self, first: Placed) -> Sheet:
        return Sheet(_whose_train(first), present(flow(*self._owner_buttons(first))))

    def _owner_buttons(self, first: Placed) -> Iterator[Button]:
        for owner in self._live.trains.owner_choices:
            yield Button(self._owner_name(owner), (do.NameTrain(self._table.id, first.event, owner),))

    def _foul_sheet(self, foul: Foul) -> Sheet:
        about = (self._table.id, foul.event)
        suspects = [(str(placed.tile), placed.event) for placed in foul.suspects]
        choices = foul_choices(
            self._ui,
            suspects,
            take_back=lambda event: (do.TakeBackFoul(*about, event),),
            misread=about_a_suspect(
                self._ui, _("You misread it"), suspects, partial(self._misread, foul), key="pencil"
            ),
            setup=self._setup,
            let_stand=lambda seat: (do.LetFoulStand(*about, seat),),
        )
        body: Blocks = present(Band(Tone.FAULT, _("Foul!"), say(foul.reason)), close_up_of_a_foul(self._live.picture))
        return Sheet("", body, controls=present(choices), insists=True, key=f"foul/{foul.event}")

    def _misread(self, foul: Foul, event: int) -> Tap:
        pips = self._tableau.find(event).pips
        put = (do.CorrectLine(self._table.id, event, pips),)
        delete = Button(_("Delete"), put, "bin")  # the same command with no pips
        ask = partial(
            ask_tile, _("Which tile is it?"), self._setup.rules, put, pips, delete, above=rule_note(foul.kind)
        )
        return self._ui.sheet(f"misread/{event}/{fingerprint(pips)}", ask)
