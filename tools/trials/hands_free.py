"""python -m tools.trials.hands_free: rendered matches, from the first deal to the winner, with nobody at the phone.

One tap, as the phone is propped, says at whose seat it stands. After that the only tap is the ruling on a planted false
pass. A round in which the screen or the voice asks anything else was not hands free.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import count

import cv2

from companion.game import Draw, Holds, Pass, Play, Remedy, Ruling, Tile
from companion.game.events import Event, Move
from companion.game.matches.match import PlayedRound
from companion.table.change import TableChange
from companion.table.live.following import Following
from tools.trials.filmed_matches import FilmedMatch, TrueRound
from tools.trials.films import SHORTFALLS, compare, report
from tools.trials.samples import sample_size
from tools.trials.spectator import Spectator, spectator
from vision import Detector

_COUNTDOWN = 6  # seconds
_SAID_IN_A_ROUND = 2  # the points and the totals; or a foul and its result
_BUTTONS = {
    Remedy.PENALTY: "Penalty",
    Remedy.FORFEIT: "Round to the other side",
    Remedy.REPLAY: "Play the round again",
    Remedy.NOTHING: "It costs nothing",
}
# Percentages: a count, what it is a share of, and the least that it may be.
_GATES = (
    ("hands_free", "rounds", 97),
    ("ruled", "false_passes", 100),
    ("right", "moves", 99.7),
    ("player", "moves", 98),
    ("stuck_seen", "stuck", 95),
    ("stuck_seen", "stuck_written", 98),
)
_NEVER = (*SHORTFALLS, "wrong_hands", "wrong_points", "wrongly_accused", "wrong_and_certain", "waited_in_silence")


class _RoundTrial:
    """One round, watched and then compared with the truth."""

    def __init__(self, spectator: Spectator, filmed: FilmedMatch, title: str) -> None:
        self._spectator, self._filmed, self._title = spectator, filmed, title
        self._index = len(spectator.table.match.rounds)
        self._true: TrueRound = filmed.next_round()
        self._counts = Counter[str](rounds=1)
        self._spoken: list[str] = []
        self._questions: set[str] = set()

    def run(self, remedy: Remedy) -> Counter[str]:
        """`remedy` is what the table chooses, if it has to."""
        self._watch()
        self._rule(remedy)
        rounds = self._spectator.table.match.rounds[self._index :]
        is_written = bool(rounds) and (rounds[-1].outcome.is_scored or rounds[-1].outcome.is_cut_short)
        self._compare_the_moves([event for played in rounds for event in played.events.values()])
        is_right = is_written and self._compare_the_points(rounds)
        if not is_written:
            self._miss("needed_a_tap", f"needs a tap; it said {self._spoken}")
            if not self._spoken:
                self._miss("waited_in_silence", "said nothing")
        for question in self._questions:
            self._miss("questions", f"asked “{question}”")
        if is_written and len(self._spoken) > _SAID_IN_A_ROUND:
            self._miss("rounds_with_reminders", f"said {self._spoken}")
        self._counts.update(hands_free=is_right and not self._questions)
        if not is_right:
            self._spectator.table.edit(self._write_the_truth)
        return self._counts

    def _watch(self) -> None:
        calls = []
        for timed_call in self._spectator.watch(self._true.film):
            calls.append(timed_call)
            self._listen()
        self._spectator.host.loop.wait(_COUNTDOWN)
        self._listen()
        counts, misses, _wait = compare([cue for cue in self._true.film.cues() if cue.truth.pips], calls)
        self._counts.update(counts)
        for miss in misses:
            print(f"{self._title}: {miss}", flush=True)

    def _listen(self) -> None:
        host = self._spectator.host
        self._spoken += host.heard()
        sentences = [*host.text.splitlines(), *self._spoken]
        self._questions.update(sentence for sentence in sentences if sentence.strip("?") and "?" in sentence)

    def _rule(self, remedy: Remedy) -> None:
        """Taps a ruling, if the screen asks for one."""
        host, table, offender = self._spectator.host, self._spectator.table, self._true.false_passer
        accused = [seat for played in table.match.rounds[self._index :] for seat in played.outcome.awaiting_a_ruling]
        if offender is not None:
            self._counts.update(false_passes=1)
            self._filmed.events.append(Ruling(offender, remedy))
        if set(accused) - {offender}:
            self._miss("wrongly_accused", f"accused the seats {accused}")
        elif accused:
            host.tap(_BUTTONS[remedy])
            self._listen()
            self._counts.update(ruled=1)
        elif offender is not None:
            print(f"{self._title}: missed the false pass of seat {offender}", flush=True)

    def _compare_the_moves(self, logged: list[Event]) -> None:
        moves = self._true.moves
        players = {move.tile: move.player for move in moves if isinstance(move, Play)}
        for play in (event for event in logged if isinstance(event, Play)):
            if play.player == players.get(play.tile, -1):
                self._counts.update(player=1)
            elif play.tile in players:
                is_certain = play.player is not None and not play.assumed
                key = "wrong_and_certain" if is_certain else "wrong_player"
                self._miss(key, f"{play.tile} was seat {players[play.tile]}'s, and not {play.player}'s")
        stuck, written = _stuck(moves), _stuck(logged)
        self._counts.update(stuck=stuck.total(), stuck_written=written.total(), stuck_seen=(stuck & written).total())
        for key, amiss in (("stuck_missed", stuck - written), ("stuck_invented", written - stuck)):
            for tile, kind, seat in amiss.elements():
                self._miss(key, f"{key}: a {kind.__name__} by seat {seat} after {tile}")

    def _compare_the_points(self, rounds: Sequence[PlayedRound]) -> bool:
        written, wanted = rounds[-1].outcome, self._filmed.match.rounds[-1].outcome
        hands = self._true.hands
        has_the_hands = all({*hand.tiles} == {*written.hands.get(hand.player, Holds(0)).tiles} for hand in hands)
        has_the_points = written.points == wanted.points and len(rounds) == 1
        if not has_the_hands:
            self._miss("wrong_hands", f"wrote {written.hands} for {hands}")
        if not has_the_points:
            self._miss("wrong_points", f"wrote {written.points} for {wanted.points}")
        return has_the_hands and has_the_points

    def _write_the_truth(self, change: TableChange) -> None:
        """In place of the taps with which people would settle the round, so that the match can go on."""
        Following(change).hands_free.object()
        change.put_count(change.state.count.emptied())
        change.amend(dict.fromkeys(change.book.events), self._filmed.events)

    def _miss(self, key: str, what: str) -> None:
        self._counts[key] += 1
        print(f"{self._title}: {what}", flush=True)


def _stuck(events: Sequence[Event]) -> Counter[tuple[Tile | None, type, int | None]]:
    """Each draw and pass, known by the tile that was played before it. No film shows the passes that end a round."""
    moves = [event for event in events if isinstance(event, Move)]
    while moves and isinstance(moves[-1], Pass):
        moves.pop()
    found = Counter[tuple[Tile | None, type, int | None]]()
    last = None
    for move in moves:
        if isinstance(move, Draw | Pass):
            found[last, type(move), move.player] += 1
        else:
            last = move.tile
    return found


def play_match(table: Spectator, filmed: FilmedMatch, seed: int) -> Counter[str]:
    counts = Counter[str]()
    table.host.press(filmed.setup.players[0])
    remedies = list(_BUTTONS)
    for number in count():
        if filmed.match.winners:
            break
        title = f"seed {seed} ({filmed.setup.rules.preset}), round {number}"
        counts.update(_RoundTrial(table, filmed, title).run(remedies[(seed + number) % len(remedies)]))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--rounds", type=sample_size, default=100, help="whole matches are played until so many are")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, totals = Detector(), Counter[str]()
    for seed in count(args.first_seed):
        if totals["rounds"] >= args.rounds:
            break
        filmed = FilmedMatch(seed)
        with spectator(detector, filmed.setup) as table:
            counts = play_match(table, filmed, seed)
        totals.update(counts, **{filmed.setup.rules.preset: counts["rounds"]})
        print(f"after seed {seed}:", *(f"{key}={int(value)}" for key, value in totals.items() if value), flush=True)
    sys.exit(report(totals, _GATES, _NEVER))


if __name__ == "__main__":
    main()
