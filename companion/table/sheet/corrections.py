"""Corrections to a round of the score sheet. Each is one step of undo."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game import Blocks, Bonus, Event, Holds, Penalty, Play, Remedy, Ruling, Scores, Tile
from companion.game.events import Move
from companion.game.matches.book import Changes
from companion.game.reasons import Refusal, because
from companion.game.rounds.bonuses import FOR_GOING_OUT, OUT
from companion.game.rounds.scoring import Ending
from companion.table import commands as do
from companion.table.change import TableChange
from companion.table.count.seat_of_a_photo import turned
from companion.table.count.typed import ask_first, query_hand, query_score
from companion.table.sheet.announcing import announce_score
from companion.table.sheet.written import WrittenRound


def correct_round(change: TableChange, command: do.Correction) -> None:
    _Correcting(change, WrittenRound(change.state, command.index)).handle(command)
    is_plain_on_the_screen = not isinstance(command, do.DeleteEvent | do.AddBonus | do.GiveRuling)
    if not is_plain_on_the_screen and (step := change.book.to_undo):
        change.confirm(because("done", what=step.what))


class _Correcting:
    def __init__(self, change: TableChange, written: WrittenRound) -> None:
        self._change, self._written, self._played = change, written, written.played

    def handle(self, command: do.Correction) -> None:
        written, events = self._written, self._played.events
        if (seat := getattr(command, "seat", None)) not in (None, *self._played.state.setup.order):
            raise Refusal("no-such-seat", seat=seat)
        match command:
            case do.CorrectTotal():
                self._put_total(command)
            case do.CorrectOut():
                self._put_hand(Holds(command.seat))
            case do.CorrectTile():
                self._put_tile(command)
            case do.CorrectScore():
                self._put_score(command)
            case do.CorrectSeat() if (wrong := written.taken_from) is not None:
                if wrong != command.seat:
                    self._write(turned(self._played, wrong, command.seat))
            case do.CorrectBlocker():
                self._write({}, [Blocks(command.seat)])
            case do.AddBonus():
                self._add_bonus(command)
            case do.GiveRuling() if command.seat in written.accused and command.remedy is not Remedy.ASK:
                self._rule(Ruling(command.seat, command.remedy))
            case do.DeleteEvent() if isinstance(events.get(command.event), Bonus | Penalty | Move):
                self._write({command.event: None})
            case do.DeleteRound():
                self._delete_round()
            case do.CreditMove() if isinstance(move := events.get(command.event), Move):
                self._write({command.event: replace(move, player=command.seat, assumed=True)})
                notes = self._change.notes
                self._change.notes = replace(notes, arms=notes.arms.with_word(command.event, command.seat))
            case do.CorrectPlay() if isinstance(play := events.get(command.event), Play):
                self._write({command.event: replace(play, pips=command.pips, backwards=False)})
            case do.ConfirmPlayers():
                assumed = {key: move for key, move in events.items() if isinstance(move, Move) and move.assumed}
                self._write({key: replace(move, assumed=False) for key, move in assumed.items()})
            case _:
                raise Refusal("no-such-event")

    def _put_total(self, command: do.CorrectTotal) -> None:
        seat, pips = command.seat, command.pips
        hand = self._written.hand(seat) or Holds(seat)
        if not command.is_sure:
            other_hands = (other for other in self._played.outcome.hands.values() if other.player != seat)
            query = query_hand(self._played.state, seat, pips, sum(map(self._written.pips, other_hands)), hand.pooled)
            went_out = do.CorrectOut(command.match, command.entries, command.index, seat)
            ask_first(query, command.but(is_sure=True), went_out)
        if pips:
            self._put_hand(replace(hand, tiles=(), pips=pips))
        else:
            self._put_hand(replace(hand, tiles=(Tile(0, 0),), pips=None))

    def _put_tile(self, command: do.CorrectTile) -> None:
        hand = self._written.hand(command.seat) or Holds(command.seat)
        tiles = list(hand.tiles)
        tiles[command.place : command.place + 1] = [Tile(*command.pips)] if command.pips else []
        self._put_hand(replace(hand, tiles=tuple(tiles), pips=None))

    def _put_hand(self, hand: Holds) -> None:
        state = self._played.state
        changes: dict[int, Event | None] = {}
        if state.scored:
            changes[state.scored[0]] = None
        if hand.is_empty:
            # Only one player goes out, so the hand of the one who was thought to must be given anew.
            changes |= {key: None for key, other in state.hands.values() if other.is_empty}
        if hand.player in state.hands:
            key, _wrong = state.hands[hand.player]
            self._write(changes | {key: hand})
        else:
            self._write(changes, [hand])

    def _put_score(self, command: do.CorrectScore) -> None:
        """One number takes the place of whatever ended the round."""
        state = self._played.state
        if not command.is_sure:
            ask_first(query_score(state, command.seat, command.points), command.but(is_sure=True))
        scores = Scores(command.seat, state.rules.rounded(command.points), state.rules.pairs)
        if state.scored:
            key, wrong = state.scored
            self._write({key: replace(scores, photo=wrong.photo)})
        else:
            self._write({key: None for key, event in self._played.events.items() if isinstance(event, Holds)}, [scores])

    def _add_bonus(self, command: do.AddBonus) -> None:
        if command.name in self._written.bonus_choices(command.seat):
            self._write({}, [Bonus(command.seat, command.name)])
        elif command.name == OUT and command.seat == self._written.may_get_bonus_for_going_out:
            self._write({}, [Bonus(command.seat, OUT, command.points)])
        else:
            raise Refusal("bonus-not-earned")

    def _rule(self, ruling: Ruling) -> None:
        """A player has one ruling in a round, so this takes the place of any earlier one."""
        change, written = self._change, self._written
        earlier = [key for key, other in written.rulings.items() if other.player == ruling.player]
        if self._played.outcome.is_void != (ruling.remedy is Remedy.REPLAY):
            self._prepare_to_renumber()
        if earlier:
            self._write({**dict.fromkeys(earlier[:-1]), earlier[-1]: ruling})
        else:
            self._write({}, [ruling])
        announce_score(change, change.book.match.rounds[written.index])

    def _prepare_to_renumber(self) -> None:
        """The later rounds get other numbers, and no count may slide into another's place."""
        change = self._change
        if change.state.count.is_begun:
            raise Refusal("count-in-the-way")
        change.notes = replace(change.notes, counts={}, discarded={})

    def _delete_round(self) -> None:
        change = self._change
        self._prepare_to_renumber()
        change.amend(dict.fromkeys(self._played.events))
        change.confirm(because("round-deleted", number=self._played.state.number))

    def _write(self, changes: Changes, added: Sequence[Event] = ()) -> None:
        """Whatever was won by going out follows the player who has now gone out, and a ruling goes with its proof."""
        book = self._change.book
        end = book.end_of_round(next(iter(self._played.events)))
        rounds = book.amended(changes, added, end).match.rounds
        moved: dict[int, Event | None] = {}
        for corrected in rounds[self._written.index :][:1]:
            outcome = corrected.outcome
            for key, event in self._written.declared.items():
                is_for_going_out = isinstance(event, Bonus) and event.name in (*FOR_GOING_OUT, OUT)
                is_anothers_now = (
                    outcome.ended is Ending.OUT and outcome.leaders and event.player not in outcome.winners
                )
                if is_for_going_out and is_anothers_now and key not in changes:
                    moved[key] = replace(event, player=outcome.leaders[0])
            cleared = self._played.outcome.offenders.keys() - outcome.offenders.keys()
            moved |= {key: None for key, ruling in self._written.rulings.items() if ruling.player in cleared}
        self._change.amend({**changes, **moved}, added, end)
