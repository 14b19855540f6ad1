"""The review of a count: what each player is about to get, and what must be settled first."""

from collections.abc import Iterator
from functools import partial

from companion.game.reasons import Refusal
from companion.i18n import results, say, words
from companion.i18n.language import _
from companion.table.count import commands as do
from companion.table.count.count import LINE
from companion.table.count.secrecy import VisibleCount
from companion.table.live.commands import NamePlayerOf
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Block, Button, Ink, Item, Keys, Look, Screen, Tap, Text
from companion.views.counting.ending import hand_by_hand, whole_table
from companion.views.counting.hands import CountedHands
from companion.views.lessons import lesson
from companion.views.parts import (
    as_option,
    card,
    choose,
    each_player,
    loud,
    main,
    option,
    picker,
    present,
    row,
    seat_of_the_photo,
    seat_picker,
    toggle,
)
from companion.views.ui import Ui


def screen(ui: Ui, place: places.Review) -> Screen:
    table = ui.table(place.match)
    if table.round != place.round or table.match.winners:
        raise Refusal("round-is-scored")
    return _ReviewScreen(ui, table).screen(place)


class _ReviewScreen:
    def __init__(self, ui: Ui, table: TableState) -> None:
        self._ui, self._table = ui, table
        self._review, self._setup = table.review, table.review.setup
        self._about = (table.id, table.round)
        self._seen = VisibleCount(self._review, ui.actor)
        self._hands = CountedHands(ui, table, self._seen)
        self._obstacle = self._seen.obstacle

    def screen(self, place: places.Review) -> Screen:
        table, hands = self._table, self._hands
        title = results.round_title(table.match, table.round)
        keypad = hands.keypad()
        keypad_button = Button(_("Keypad"), keypad, "keypad", Look.QUIET, is_icon_only=True)
        question = self._question_of_names() or hands.tiles.question() or self._question_of_the_set()
        question = question or self._question_of_a_player()
        return Screen(
            title,
            tools=(keypad_button, self._ui.menu(title, self._menu)),
            hero=present(hands.tiles.photo()),
            hero_share=0.28 if self._seen.questions else 0.16,  # a doubt is judged by the photo
            body=present(*hands.blocks(), self._blocker_picker(), row(*self._bonus_toggles()), *self._seat_picker()),
            foot=present(lesson(table, place), question or self._summary()),
            main=main(_("Accept"), () if self._obstacle else self._accept(), "check"),
            question=hands.ask_who_claims(),
            keys=Keys(digit=keypad),
        )

    def _summary(self) -> Text:
        if self._obstacle:
            return Text(say(self._obstacle), ink=Ink.DOUBT, is_bold=True, is_centred=True)
        if self._review.outcome.offenders:
            return Text(results.false_pass_call(self._review.outcome), ink=Ink.FAULT, is_bold=True, is_centred=True)
        about_to_get = results.about_to_get(self._setup, self._review.outcome)
        return Text(about_to_get, ink=Ink.HIGHLIGHT, is_bold=True, is_centred=True)

    def _accept(self) -> Tap:
        table, state = self._table, self._review.state
        accept = (do.Accept(*self._about, self._review.outcome.points), *self._ui.back)
        # Where turns were followed, the round ends with what its moves prove.
        if state.steps and state.is_counted:
            return (*accept, places.Moves(table.id, len(table.match.rounds) - 1))
        return accept

    def _menu(self) -> Iterator[Item]:
        ui, table = self._ui, self._table
        yield as_option(whole_table(ui, table, _("Count all the hands")))
        if self._review.unknown_seats:
            yield as_option(hand_by_hand(ui, table, _("Hand by hand"), first=(), icon="person"))
        yield option(_("Start over"), (do.DiscardCount(*self._about),), "again")

    def _blocker_picker(self) -> Item | None:
        if not self._review.needs_blocker:
            return None
        question = _("Who blocked the game?")
        players = each_player(self._setup, lambda seat: (do.NameBlocker(*self._about, seat),))
        blocker = self._review.blocker
        name = "?" if blocker is None else self._setup.players[blocker]
        return picker(question, name, self._ui.sheet("blocker", partial(choose, question, players)), "person")

    def _bonus_toggles(self) -> Iterator[Button]:
        for name in self._review.bonus_choices:
            is_claimed = name in self._hands.count.bonuses
            yield toggle(words.award_name(name), is_claimed, (do.ClaimBonus(*self._about, name, is_on=not is_claimed),))

    def _seat_picker(self) -> tuple[Block, ...]:
        sittings = self._hands.count.sittings
        if not sittings or self._seen.is_hidden(None):
            return ()
        if sittings.doubt and sittings.doubt.code == "whose-seat":
            return ()  # the question has the same buttons
        return seat_of_the_photo(self._setup, sittings.best.taken_from, lambda seat: (do.NameSeat(*self._about, seat),))

    def _question_of_names(self) -> Block | None:
        """Asks whose hand is whose, where a photo of the whole table leaves that in doubt."""
        doubt = self._review.doubt_of_names
        if doubt is None or self._seen.is_hidden(None):
            return None
        answers: Block
        if doubt.code == "check-the-names":
            answers = Button(_("They are right"), (do.AgreeToNames(*self._about, self._review.count.serial),), "check")
        else:
            answer = do.NameOut if doubt.code == "who-went-out" else do.NameSeat
            answers = seat_picker(self._setup, chosen=None, tap=lambda seat: (answer(*self._about, seat),))
        return card(loud(say(doubt), Ink.DOUBT), answers)

    def _question_of_the_set(self) -> Block | None:
        """Asks where the tiles are that the set has and the count lacks."""
        obstacle = self._obstacle
        if obstacle is None or obstacle.code != "tiles-missing" or self._seen.is_hidden(None):
            return None
        give_to = partial(do.PlaceMissing, *self._about, self._review.count.serial)
        players = each_player(self._setup, lambda seat: (give_to(seat),))
        ask_whose = self._ui.sheet("missing", partial(choose, _("Whose tile is it?"), players))
        answers = row(Button(_("In a hand"), ask_whose), Button(_("In the line"), (give_to(LINE),)))
        return card(loud(say(obstacle), Ink.DOUBT), answers)

    def _question_of_a_player(self) -> Block | None:
        """Asks who played a tile, where the live referee's doubt about it would change the points."""
        obstacle, event = self._obstacle, self._review.player_in_doubt
        if obstacle is None or obstacle.code != "who-played" or event is None:
            return None
        answers = seat_picker(self._setup, chosen=None, tap=lambda seat: (NamePlayerOf(self._table.id, event, seat),))
        return card(loud(say(obstacle), Ink.DOUBT), answers)
