"""A play is judged by what its player could know."""

from collections import Counter
from dataclasses import replace
from itertools import islice, permutations
from random import Random

import pytest

from companion.game import PRESETS, Setup, Tile, replay
from companion.game.analysis import weighing
from companion.game.analysis.analysis import Remark, analyse
from companion.game.analysis.course import course_of
from companion.game.analysis.deals import Deals
from companion.storage import parse_record
from tests.players import NAMES, play_round
from tools.trials.dealing import Playing, careless_round

FIVE_EACH = Setup(replace(PRESETS["dominican"], deal=5, opening="any"), NAMES[:4])


def analysed(match):
    *_, analysis = analyse(course_of(match.rounds[0]))
    return analysis


def written(text):
    return parse_record(f"rules: block;players: N, S;{text}".replace(";", "\n")).replay()


@pytest.mark.parametrize("seed", range(6))
def test_the_deals_are_exactly_those_that_agree(seed):
    random, bits = Random(seed), [1 << place for place in range(6)]
    denied = {seat: sum(random.sample(bits, random.randrange(3))) for seat in (1, 2, 3)}
    shared_out = {(a + b, c + d, e) for a, b, c, d, e in permutations(bits, 5)}
    agreeing = [hands for hands in shared_out if not any(hand & denied[seat] for seat, hand in enumerate(hands, 1))]
    deals = Deals(sum(bits), {1: 2, 2: 2, 3: 1}, denied)
    assert sorted(tuple(hands.values()) for hands in deals.sample()) == sorted(agreeing)
    assert deals.count == len(agreeing) > 0


def test_a_sample_of_deals_is_uniform():
    # Tile 1 cannot be seat 2's, which has one tile in 5 where seat 1 has 4. So it is seat 1's in 4 of 13 deals.
    deals = Deals(2**14 - 1, {1: 4, 2: 1, 3: 9}, {1: 0, 2: 1, 3: 0})
    holders = Counter(next(seat for seat, hand in hands.items() if hand & 1) for hands in islice(deals.sample(), 2000))
    assert holders[1] / 2000 == pytest.approx(4 / 13, abs=0.03) and not holders[2]


def with_other_hidden_tiles(setup, events, turn, random):
    """A round that its player cannot tell from this one up to their play, and that then goes its own way."""
    state = replay(setup, events[: turn.event + 1]).rounds[0].state
    dealt = course_of(replay(setup, events).rounds[0]).dealt
    own = set(dealt[turn.seat] - state.table.tiles)
    unseen = sorted(setup.rules.tiles - state.table.tiles - own)
    while True:
        pile = iter(random.sample(unseen, len(unseen)))
        hands = {seat: {next(pile) for _ in range(state.counts[seat])} for seat in setup.order if seat != turn.seat}
        if all(hand.isdisjoint(turn.denied[seat]) for seat, hand in hands.items()):
            return Playing(state, hands | {turn.seat: own}, events[: turn.event + 1]).play_out(random.choice)


def test_tiles_that_a_player_could_not_see_never_change_the_judgement(monkeypatch):
    monkeypatch.setattr(weighing, "_LOOKS", (16, 24))  # for speed
    grades, other_values = Counter(), 0
    for seed in range(4):
        events = careless_round(FIVE_EACH, seed)
        choices = [each for each in analysed(replay(FIVE_EACH, events)).judged.values() if len(each.valued.values) > 1]
        for judged in choices[::2]:
            other = replay(FIVE_EACH, with_other_hidden_tiles(FIVE_EACH, events, judged.valued.turn, Random(seed)))
            again = analysed(other).judged[judged.valued.turn.step]
            assert (again.weighed, other.faults) == (judged.weighed, [])
            assert (again.remark is Remark.MISTAKE) == (judged.remark is Remark.MISTAKE)
            grades[judged.weighed.grade] += 1
            other_values += again.valued.values != judged.valued.values
    assert grades["mistake"] and grades["sound"] and other_values > 5


def test_it_is_the_same_every_time():
    match = replay(FIVE_EACH, careless_round(FIVE_EACH, 7))
    assert analysed(match) == analysed(match)


def test_a_mistake_that_the_passes_showed_is_the_turning_move():
    # N has passed on 3. Laid on the 0, the 3-0 leaves a 3 at both ends, and S goes out. Laid on the 3, it lets N in.
    start = "set deal 4;round;N plays 6-6;S plays 6-3;N passes;S plays 6-5 on 6;N plays 5-0;S plays 0-3 on 3;"
    analysis = analysed(written(start + "N plays 0-0;S passes;N plays 0-1;S holds 3-3"))
    turning = analysis.judged[analysis.turning]
    assert (analysis.turning, turning.remark, turning.instead) == (5, Remark.MISTAKE, (Tile(3, 0), 0))
    assert (turning.valued.value, turning.cost, len(turning.ending)) == (-6, 7, 5)


def test_bad_luck_and_the_only_win_are_told_apart_from_mistakes():
    setup, remarks = Setup(PRESETS["block"], NAMES[:2]), Counter()
    for seed in range(5):
        for judged in analysed(replay(setup, play_round(setup, seed).events)).judged.values():
            remarks[judged.remark] += 1
            values = judged.valued.values
            if judged.remark is Remark.BAD_LUCK:
                assert judged.weighed.grade == "sound" and max(values.values()) >= 0 >= judged.valued.value
            if judged.remark is Remark.ONLY_WIN:
                assert sorted(values.values())[-2] <= 0 < judged.valued.value
    assert all(remarks[remark] for remark in Remark)


def test_a_pass_that_a_later_play_disproved_is_not_believed():
    text = "set deal 3;round;N plays 6-6;S passes;N plays 6-1;S plays 6-2;N plays 2-1 on 2;S holds 5-4 4-3"
    after_the_pass, _, after_the_proof = course_of(written(text).rounds[0]).turns
    assert Tile(6, 5) in after_the_pass.denied[1] - after_the_proof.denied[1]
