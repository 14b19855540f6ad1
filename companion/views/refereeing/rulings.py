"""A false pass that the tiles have proved: the evidence, and the four things that it can cost."""

from collections.abc import Iterator

from companion.game import Fault, Remedy, Tile
from companion.game.rounds.tableau import Tableau
from companion.i18n import say, words
from companion.i18n.language import _
from companion.table.commands import GiveRuling
from companion.table.pictures import Tone
from companion.table.sheet.written import WrittenRound
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Arrangement, Band, Block, Button, Group, Ink, Line, Look, Screen, Sheet, Text
from companion.views.parts import card, face, flow, group, loud, penalty_label, present

_ICONS = {Remedy.PENALTY: "warning", Remedy.FORFEIT: "flag", Remedy.REPLAY: "again", Remedy.NOTHING: "check"}


def waiting_ruling(table: TableState) -> "FalsePass | None":
    """The first false pass for which a round's points are waiting."""
    if (index := table.awaiting_a_ruling) is None:
        return None
    written = WrittenRound(table, index)
    return FalsePass(table, written, written.played.outcome.awaiting_a_ruling[0])


def ruling_cards(table: TableState, written: WrittenRound) -> Iterator[Block | None]:
    """For a round's pages: each false pass, with its ruling open to change."""
    for seat in written.accused:
        false_pass = FalsePass(table, written, seat)
        yield card(loud(false_pass.sentence, Ink.FAULT), *false_pass.evidence(), false_pass.choices())


class FalsePass:
    """One player's false passes and draws in a round. The first of them is shown."""

    def __init__(self, table: TableState, written: WrittenRound, seat: int) -> None:
        self._table, self._written, self._seat = table, written, seat
        self._state, self._outcome = written.played.state, written.played.outcome

    @property
    def _claim(self) -> Fault | None:
        """None where a record has a ruling, and not the moves that led to it."""
        return next(iter(self._outcome.offenders.get(self._seat, ())), None)

    @property
    def sentence(self) -> str:
        if self._claim:
            return say(self._claim.reason)
        return _("{player} is said to have passed falsely.").format(player=self._state.setup.players[self._seat])

    def band(self) -> Band:
        return Band(Tone.FAULT, _("Foul!"), self.sentence)

    def evidence(self) -> tuple[Block, ...]:
        """The ends as they were, beside the tiles that fitted."""
        if (claim := self._claim) is None:
            return ()
        rules = self._state.rules
        ends = words.ends_shown(next(step.ends for step in self._state.steps if step.event == claim.event))
        fitted = {end for end in ends if any(end in tile for tile in claim.proof)}
        halves = (face((end,), rules, tone=Tone.FAULT if end in fitted else Tone.PLAIN) for end in ends)
        tiles = (face((tile.high, tile.low), rules, tone=Tone.FAULT) for tile in claim.proof)
        as_they_were = group(Arrangement.COLUMN, Text(_("The ends then"), ink=Ink.MUTED), flow(*halves))
        in_the_hand = group(Arrangement.COLUMN, Text(_("In the hand"), ink=Ink.MUTED), flow(*tiles))
        return present(group(Arrangement.ROW, as_they_were, in_the_hand))

    def choices(self) -> Group | None:
        return group(Arrangement.GRID, *map(self._choice, _ICONS))

    def line_then(self) -> Tableau:
        """The tiles that lay on the table when the claim was made."""
        steps = [step.event for step in self._state.steps]
        later = steps[steps.index(self._claim.event) :] if self._claim else []
        return self._state.table.revised(gone=later)

    @property
    def fitting(self) -> tuple[Tile, ...]:
        return self._claim.proof if self._claim else ()

    def screen(self, title: str, tools: tuple[Button, ...], line: Line) -> Screen:
        """It takes the referee's place until the table has ruled."""
        return Screen(
            title,
            tools=tools,
            hero=(self.band(), line),
            hero_share=1,
            body=self.evidence(),
            foot=present(self.choices(), self._check_the_round()),
        )

    def sheet(self) -> Sheet:
        return Sheet("", (self.band(), *self.evidence()), controls=present(self.choices(), self._check_the_round()))

    def _check_the_round(self) -> Button:
        page = places.RoundDetail(self._table.id, self._written.index)
        return Button(_("You misread it"), (page,), "pencil", Look.QUIET)

    def _choice(self, remedy: Remedy) -> Button:
        table = self._table
        label = words.setting_value("false_pass", remedy)
        if remedy is Remedy.PENALTY:
            label = penalty_label(self._state.setup)
        rule = GiveRuling(table.id, table.entries, self._written.index, self._seat, remedy)
        is_chosen = self._outcome.rulings.get(self._seat) is remedy
        return Button(label, (rule,), _ICONS[remedy], Look.CHOSEN if is_chosen else Look.PLAIN)
