"""python -m tools.trials.hands_free: rendered matches, from the first deal to the winner, with one tap.

That tap says from whose seat the camera looks. No question about a player is answered.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

import cv2

from companion.game import PRESETS, Draw, Holds, NewRound, Pass, Play, Setup, Tile
from companion.game.choices import Direction, Stuck
from companion.game.events import Event, Move
from companion.game.matches.match import replay
from companion.i18n import say
from companion.table.change import TableChange
from companion.table.live.commands import NameCameraSeat
from companion.table.live.following import Following
from companion.table.live.status import LiveStatus
from tools.trials.films import SHORTFALLS, compare, report
from tools.trials.samples import sample_size
from tools.trials.spectator import Spectator, spectator
from vision import Detector
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.matches import FilmedRound, filmed_round, match_camera
from vision.synthetic.laying.games import Deal
from vision.synthetic.rendering.stage import FilmSet

# With short targets, so that a match takes a few rounds.
_GAMES = (("color-dot", 4, 30), ("dominican", 4, 80), ("color-dot", 2, 20), ("block", 3, 40), ("color-dot", 3, 25))
_RATES = (5, 5, 8)  # frames a second, match by match; a browser manages the first
_COUNTDOWN = 6  # seconds
# Percentages: a count, what it is a share of, and the least that it may be.
_GATES = (("right", "moves", 99.7), ("player", "moves", 98), ("stuck_seen", "stuck", 95), ("no_tap", "rounds", 95))


def _true_moves(filmed: FilmedRound) -> Iterator[Move]:
    for number, truth in enumerate(truth for beat in filmed.beats for truth in beat.truths):
        if truth.pips:
            yield Play(truth.seat, truth.pips, on=truth.pips[0] if number else None)
        else:
            yield Draw(truth.seat) if truth.kind == "draw" else Pass(truth.seat)


def _until_the_match_is_won(filmed: FilmedRound, setup: Setup, truth: list[Event]) -> FilmedRound:
    """A bonus can win a match in the middle of a round. Then nobody plays on, and no hand is shown."""
    for end in range(1, len(filmed.beats)):
        begun = FilmedRound(filmed.beats[:end], hands=[])
        if replay(setup, dict(enumerate([*truth, NewRound(), *_true_moves(begun)])), strict=False).winners:
            return begun
    return filmed


def _stuck(moves: Sequence[Event]) -> Counter[tuple[Tile | None, type, int | None]]:
    """Each draw and pass, known by the tile that was played before it."""
    found, last = Counter[tuple[Tile | None, type, int | None]](), None
    for move in moves:
        last = move.tile if isinstance(move, Play) else last
        found.update([(last, type(move), move.player)] if isinstance(move, Draw | Pass) else [])
    return found


def _watch(spectator: Spectator, film: Film, moves: list[Move], title: str) -> Counter[str]:
    """A wrong player counts as stated if no question about that tile was waiting once it was logged."""
    table, calls, stated = spectator.table, [], set[tuple[Tile, int | None]]()
    asked, rounds = set[int](), sum(played.outcome.is_scored for played in table.match.rounds)
    for time, call in spectator.watch(film):
        calls.append((time, call))
        asked.update(LiveStatus(table.state).turns.asked)
        stated.update((play.tile, play.player) for event, play in table.book.plays.items() if event not in asked)
    spectator.host.loop.wait(_COUNTDOWN)
    counts, misses, _wait = compare([cue for cue in film.cues() if cue.truth.pips], calls)
    logged = [event for played in table.match.rounds[rounds:] for event in played.events.values()]
    players, seen = ({(m.tile, m.player) for m in each if isinstance(m, Play)} for each in (moves, logged))
    wrong = {(tile, seat) for tile, seat in stated - players if seat is not None}
    stuck, stuck_seen = _stuck(moves), _stuck(logged)
    counts.update(player=len(players & seen), wrong_player_stated=len(wrong), questions=len(asked))
    counts.update(stuck=stuck.total(), stuck_seen=(stuck & stuck_seen).total())
    counts.update(stuck_invented=(stuck_seen - stuck).total())
    misses += [f"{tile} was seat {seat}'s" for tile, seat in players - seen]
    misses += [f"stated that {tile} was seat {seat}'s" for tile, seat in wrong]
    for word, moves_amiss in (("missed", stuck - stuck_seen), ("invented", stuck_seen - stuck)):
        misses += [f"{word} a {kind.__name__} by seat {seat} after {tile}" for tile, kind, seat in moves_amiss]
    for miss in misses:
        print(f"{title}: {miss}", flush=True)
    return counts


def _play(spectator: Spectator, seed: int) -> Counter[str]:
    table, counts, truth = spectator.table, Counter[str](), list[Event]()
    setup, stage = table.setup, FilmSet.random(seed, match_camera(tilt=15 + seed % 3 * 5))
    has_draws, is_to_the_left = setup.rules.stuck != Stuck.PASS, setup.rules.direction == Direction.LEFT
    deal = Deal(len(setup.order), setup.hand_size, has_draws, is_to_the_left)
    for number in count():
        if table.match.winners:
            break
        title, opener = f"seed {seed}, round {number}", next(iter(table.book.round.openers), None)
        filmed = filmed_round(100 * seed + number, deal, company=seed, opener=opener)
        filmed = _until_the_match_is_won(filmed, setup, truth)
        moves = list(_true_moves(filmed))
        hands = [Holds(seat, tuple(Tile(*pips) for pips in hand)) for seat, hand in enumerate(filmed.hands)]
        truth += [NewRound(), *moves, *hands]
        film = Film(filmed.beats, stage, _RATES[seed // 2 % len(_RATES)], rest=1.0, shake=seed % 2 * 2)
        counts.update(_watch(spectator, film, moves, title), rounds=1)
        outcomes = (played.outcome for played in table.match.rounds)
        scored = [outcome for outcome in outcomes if outcome.is_scored or outcome.is_cut_short]
        if len(scored) <= number:
            need = LiveStatus(table.state).need or LiveStatus(table.state).message
            print(f"{title}: needs a tap: {need and say(need)}", flush=True)
            # A winning bonus that is in doubt waits for the answer to a question, and not for hands.
            last_play = next(reversed(table.book.plays), None)
            asks_about_a_bonus = not filmed.hands and last_play in LiveStatus(table.state).turns.asked
            counts.update(waited_in_silence=LiveStatus(table.state).need is None and not asks_about_a_bonus)
            _write_the_truth(spectator, truth)
            continue
        written, wanted = scored[-1], replay(setup, dict(enumerate(truth)), strict=False).rounds[-1].outcome
        has_the_hands = all({*hand.tiles} == {*written.hands.get(hand.player, Holds(0)).tiles} for hand in hands)
        has_the_points = written.points == wanted.points and len(table.match.rounds) == number + 1
        counts.update(no_tap=has_the_hands and has_the_points)
        counts.update(wrong_hands=not has_the_hands, wrong_points=not has_the_points)
        if not (has_the_hands and has_the_points):
            print(f"{title}: wrote {written.points}, {written.hands} for {wanted.points}, {hands}", flush=True)
    return counts


def _write_the_truth(spectator: Spectator, truth: list[Event]) -> None:
    """In place of the taps with which people would settle the round, so that the match can go on."""

    def write(change: TableChange) -> None:
        Following(change).hands_free.object()
        change.put_count(change.state.count.emptied())
        change.amend(dict.fromkeys(change.book.events), truth)

    spectator.table.edit(write)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--matches", type=sample_size, default=20)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, totals = Detector(), Counter[str]()
    for seed in range(args.first_seed, args.first_seed + args.matches):
        preset, players, target = _GAMES[seed % len(_GAMES)]
        setup = Setup(PRESETS[preset].with_setting("target", str(target)), tuple("SWNE"[:players]))
        with spectator(detector, setup) as table:
            table.host.send((NameCameraSeat(table.table.id, 0),))
            totals.update(_play(table, seed))
        print(f"after seed {seed}:", *(f"{key}={int(value)}" for key, value in totals.items() if value), flush=True)
    never = (*SHORTFALLS, "wrong_hands", "wrong_points", "waited_in_silence")
    is_short = report(totals, _GATES, never)
    sys.exit(is_short or totals["wrong_player_stated"] > 0.002 * totals["moves"])


if __name__ == "__main__":
    main()
