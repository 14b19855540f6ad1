import random
from dataclasses import replace
from itertools import permutations

import dominoes
import pytest

from companion.fronts.cli.replay import as_json
from companion.game import PRESETS, Draw, Holds, Pass, Play, Rules, Setup, Tile, replay
from companion.game.rounds.hindsight import last_player
from companion.game.rounds.round import Round
from companion.game.rounds.scoring import score
from companion.storage import format_record, parse_record
from tests.players import NAMES, play_round, seated

REFEREED = [rules for rules in PRESETS.values() if not rules.shape.has_engine]
SEEDS = range(120)
every_preset = pytest.mark.parametrize("rules", REFEREED, ids=lambda rules: rules.preset)


def rounds(rules, **options):
    for seed in SEEDS:
        setup = seated(rules, seed)
        yield random.Random(seed), setup, play_round(setup, seed, **options)


@every_preset
def test_honest_play_is_never_accused(rules):
    for _, setup, played in rounds(rules):
        match = replay(setup, played.events)
        assert not match.faults
        assert match.rounds[0].outcome.is_scored


@every_preset
def test_a_planted_mismatch_is_always_caught(rules):
    for rng, setup, played in rounds(rules):
        plays = [i for i, event in enumerate(played.events) if isinstance(event, Play) and event.on is not None]
        index = rng.choice(plays)
        play = played.events[index]
        wrong = rng.choice([tile for tile in sorted(rules.tiles) if play.on not in tile])
        match = replay(setup, [*played.events[:index], replace(play, pips=(wrong.low, wrong.high))])
        assert (index, "mismatch", play.player) in [(f.event, f.kind, f.player) for f in match.faults]


@every_preset
def test_a_planted_play_out_of_turn_is_always_caught(rules):
    for rng, setup, played in rounds(rules):
        index = rng.choice([i for i, event in enumerate(played.events) if isinstance(event, Play)][1:])
        other = rng.choice([seat for seat in setup.seats if seat != played.events[index].player])
        match = replay(setup, [*played.events[:index], replace(played.events[index], player=other)])
        assert (index, "out-of-turn", other) in [(f.event, f.kind, f.player) for f in match.faults]


@pytest.mark.parametrize("rules", [r for r in REFEREED if r.stuck == "pass"], ids=lambda rules: rules.preset)
def test_a_planted_false_pass_is_always_proved(rules):
    lies = 0
    for _, setup, played in rounds(rules, lie_at=4):
        assert [(f.event, f.kind) for f in replay(setup, played.events).faults] == [
            (i, "false-pass") for i in played.lies
        ]
        lies += len(played.lies)
    assert lies > len(SEEDS) / 2


def test_a_draw_is_accused_exactly_when_no_order_of_tiles_explains_it():
    setup, verdicts = Setup(Rules(deal=3, opening="any"), NAMES[:2]), set()
    for seed in range(400):
        played = play_round(setup, seed, lie_at=3)
        match = replay(setup, played.events)
        for seat in setup.seats:
            steps = [step for step in match.rounds[0].state.steps if step.move.player == seat]
            shown = [s.move.tile for s in steps if isinstance(s.move, Play)] + list(played.events[seat - 2].tiles)
            if len(shown) <= 6:
                is_explained = any(is_honest(steps, list(order)) for order in permutations(shown))
                assert is_explained == (seat not in [fault.player for fault in match.faults])
                verdicts.add(is_explained)
    assert verdicts == {True, False}


def is_honest(steps, order):
    hand, pile = order[:3], order[3:]
    for step in steps:
        if isinstance(step.move, Play):
            if step.move.tile not in hand:
                return False
            hand.remove(step.move.tile)
        elif any(end in tile for tile in hand for end in step.ends):
            return False
        elif isinstance(step.move, Draw):
            hand.append(pile.pop(0))
    return True


@every_preset
def test_export_then_replay_changes_nothing(rules):
    def result(match):
        outcome = as_json(match)
        return outcome | {"faults": [fault | {"line": 0} for fault in outcome["faults"]]}

    for rng, setup, played in rounds(rules, lie_at=5):
        events = played.events + play_round(setup, rng.random()).events[: rng.randint(1, 30)]
        del events[rng.randrange(2, 5)]  # a correction, which orphans a later play
        match = replay(setup, events, strict=False)
        again = parse_record(format_record(match)).replay()
        assert (result(again), format_record(again)) == (result(match), format_record(match))


def test_who_blocked_is_sometimes_worked_out_from_the_hands_and_never_wrongly():
    setup, answers = seated(PRESETS["dominican"], 0), []
    for seed in range(300):
        events = play_round(setup, seed).events
        plays = [event for event in events if isinstance(event, Play)]
        hands = {event.player: event.tiles for event in events if isinstance(event, Holds)}
        if all(hands.values()):
            state = replay(setup, [replace(play, player=None) for play in plays]).rounds[0].state
            answers.append(last_player(state, hands))
            assert answers[-1] in (None, plays[-1].player)
    assert len(answers) > 50 and answers.count(None) < len(answers) * 0.85


def test_the_last_hand_is_deduced_when_every_tile_was_dealt():
    for _, setup, played in rounds(PRESETS["partners"]):
        hidden = max(played.events[-4:], key=lambda hand: len(hand.tiles))
        outcome = replay(setup, [event for event in played.events if event is not hidden]).rounds[0].outcome
        assert set(outcome.hands[hidden.player].tiles) == set(hidden.tiles)
        assert outcome.points == replay(setup, played.events).totals


def test_agrees_with_the_dominoes_package_on_2000_games():
    setup = Setup(replace(PRESETS["partners"], scoring="all", opening="any", target=999), NAMES[:4])
    endings = set()
    for seed in range(2000):
        random.seed(seed)
        game, ours = dominoes.Game.new(starting_player=seed % 4), Round(setup)
        while game.result is None:
            while ours.turn not in (None, game.turn):
                ours.apply(0, Pass(ours.turn))
            hand = [Tile(tile.first, tile.second) for tile in game.hands[game.turn]]
            ends = (game.board.left_end(), game.board.right_end()) if len(game.board) else (None, None)
            theirs = {(Tile(tile.first, tile.second), ends[not is_left]) for tile, is_left in game.valid_moves}
            places = {
                tile: [slot.value for slot in ours.table.fits(tile)] or [None] for tile in hand if ours.can_play(tile)
            }
            assert {(tile, end) for tile in places for end in places[tile]} == theirs
            assert not ours.is_blocked and ours.out is None
            tile, is_left = random.choice(game.valid_moves)
            ours.apply(0, Play(game.turn, (tile.first, tile.second), ends[not is_left]))
            game.make_move(tile, is_left)
            assert sorted(ours.table.ends) == sorted((game.board.left_end(), game.board.right_end()))
        assert ours.is_blocked == (not game.result.won)
        for seat, hand in enumerate(game.hands):
            ours.apply(0, Holds(seat, tuple(Tile(tile.first, tile.second) for tile in hand)))
        outcome = score(ours, (0, 0, 0, 0))
        assert (outcome.points[0] - outcome.points[1], outcome.faults) == (game.result.points, ())
        endings.add(outcome.reason.code)
    assert endings == {"round-out", "round-blocked", "round-tied"}
