import math
from dataclasses import replace

import numpy as np
import pytest

from companion.game import PRESETS, Play, Rules, Setup, Tile, replay
from companion.referee import check
from companion.referee.secrecy import hand_only, line_only
from tests.players import NAMES
from tests.scenes import ACROSS, keys, perfect_reading, straight
from vision import Doubt
from vision.synthetic.laying.arrangements import block, scatter
from vision.synthetic.laying.endings import shuffled, with_mismatch
from vision.synthetic.laying.lines import Habits, random_line
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece

LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))
SLOPPY = Habits(gap=0.25, wobble=3, bends=0.15, turns=0.3, crosswise=0.6, clearance=0.12)


def sloppy_tables():
    for seed in range(120):
        rng = np.random.default_rng(seed)
        stock = shuffled(rng)
        line = random_line(rng, stock, int(rng.integers(3, 22)), SLOPPY).pieces
        loose = scatter(rng, stock[:3], (0, 0), 9, line, clearance=1.0)
        yield line, loose, Pinhole(1600, 1200, 50, rng.uniform(0, 50), rng.uniform(0, 360), 30)


def kinds(verdict):
    return [fault.kind for fault in verdict.faults]


def test_sloppy_lines_are_rebuilt_in_order_from_any_angle():
    for line, loose, camera in sloppy_tables():
        verdict = check(perfect_reading(line + loose, camera))
        assert verdict.verdict == "legal"
        assert list(verdict.chain) in (list(range(len(line))), list(range(len(line)))[::-1])
        assert all(first[1] == second[0] for first, second in zip(verdict.laid, verdict.laid[1:], strict=False))


def test_a_turned_tile_is_never_called_legal():
    verdicts = [
        check(perfect_reading(with_mismatch(line) + loose, camera)).verdict for line, loose, camera in sloppy_tables()
    ]
    assert "legal" not in verdicts
    assert verdicts.count("illegal") > 0.9 * len(verdicts)


def test_a_run_that_folds_back_against_itself_is_one_line():
    top = straight((0, 1), (1, 2), (2, 3), gap=0.02)
    turn = Piece((3, 4), top[-1].x + 1.52, 0.5, ACROSS)
    back = [
        Piece(pips, piece.x, 1.03, math.pi) for pips, piece in zip([(4, 5), (5, 1), (1, 6)], top[::-1], strict=True)
    ]
    verdict = check(perfect_reading([*top, turn, *back]))
    assert (verdict.verdict, verdict.chain, verdict.open_ends) == ("legal", tuple(range(7)), (0, 6))


@pytest.mark.parametrize("per_row", [3, 6])
def test_a_packed_hand_is_no_chain(per_row):
    rng = np.random.default_rng(per_row)
    hand = block(rng, [(0, 0), (5, 4), (4, 4), (2, 0), (5, 5), (4, 1)], (0, 5), 0, per_row, 0.01)
    assert check(perfect_reading(hand)).verdict == "empty"
    assert check(perfect_reading(LINE + hand)).chain == (0, 1, 2, 3)


def test_a_branch_is_a_fault_only_where_the_game_allows_none():
    reading = perfect_reading([*LINE, Piece((6, 4), LINE[1].x, 2.03, ACROSS)])
    assert kinds(check(reading)) == ["branch"]
    fives = check(reading, PRESETS["all-fives"])
    assert (fives.verdict, fives.end_sum, sorted(fives.open_ends)) == ("legal", 7, [1, 2, 4, 6])


def test_the_set_is_checked():
    assert kinds(check(perfect_reading(straight((1, 6), (6, 1))))) == ["duplicate"]
    assert kinds(check(perfect_reading(straight((1, 6), (6, 9))))) == ["not-in-set"]


def test_a_mismatch_on_a_doubtful_tile_is_unsure_not_illegal():
    reading = perfect_reading(with_mismatch(LINE))
    tiles = (*reading.tiles[:3], replace(reading.tiles[3], sure=False))
    assert check(replace(reading, tiles=tiles, doubts=(Doubt("unclear", (3,)),))).verdict == "unsure"


def test_a_mismatched_tile_just_off_an_end_is_not_passed_over():
    assert check(perfect_reading([*LINE, Piece((5, 4), LINE[-1].x + 2.5, 0)])).verdict == "unsure"


def test_the_same_shot_answers_other_questions():
    verdict = check(perfect_reading(LINE))
    assert [bool(verdict.can_play(Tile(*pips))) for pips in ((2, 5), (4, 5), (1, 6))] == [True, False, False]
    assert not verdict.is_locked(Rules())
    blanks = straight((0, 1), (1, 2), (2, 0), (0, 0), (0, 3), (3, 4), (4, 0), (0, 5), (5, 6), (6, 0))
    assert check(perfect_reading(blanks)).is_locked(Rules())


@pytest.mark.parametrize("preset", PRESETS)
def test_a_photo_and_the_round_allow_the_same_tiles(preset):
    rules = PRESETS[preset]
    top, setup = rules.highest, Setup(rules, NAMES[:4])
    plays = [Play(None, (top, top)), Play(None, (top, 1)), Play(None, (top, 3), on=top)]
    state = replay(setup, plays).rounds[0].state
    verdict = check(perfect_reading(straight((1, top), (top, top), (top, 3))), rules)
    assert [bool(verdict.can_play(t)) for t in sorted(rules.tiles)] == [
        bool(state.can_play(t)) for t in sorted(rules.tiles)
    ]
    assert bool(verdict.can_play(Tile(top, 5))) == (rules.layout != "line")


def test_tiles_tipped_out_together_are_hardly_ever_accused():
    verdicts = []
    for seed in range(150):
        rng = np.random.default_rng(seed)
        count = int(rng.integers(4, 13))
        heap = scatter(rng, shuffled(rng)[:count], (0, 0), 1.1 * count**0.5, clearance=0)
        verdicts.append(check(perfect_reading(heap)).verdict)
    assert verdicts.count("illegal") <= 1


@pytest.mark.parametrize("gap", [0.02, 0.2])
@pytest.mark.parametrize("tiles", [[(6, 6), (4, 2)], [(1, 6), (3, 6), (3, 2)]])
def test_a_foul_in_a_short_line_is_still_called(tiles, gap):
    assert check(perfect_reading(straight(*tiles, gap=gap))).verdict == "illegal"


def heaps(count):
    for seed in range(count):
        rng = np.random.default_rng(seed)
        tiles = int(rng.integers(4, 13))
        yield perfect_reading(scatter(rng, shuffled(rng)[:tiles], (0, 0), 1.1 * tiles**0.5, clearance=0))


def test_trimming_a_photo_to_its_line_keeps_the_verdict_and_drops_the_hands():
    for reading in heaps(25):
        whole, trimmed = check(reading), check(line_only(reading, Rules()))
        assert (trimmed.verdict, trimmed.reason) == (whole.verdict, whole.reason)
    hand = block(np.random.default_rng(0), [(0, 0), (5, 4), (4, 4)], (0, 5), 0, 3, 0.01)
    assert keys(line_only(perfect_reading(LINE + hand), Rules()).tiles) == keys(LINE)


def test_a_line_without_the_tile_that_must_open_is_a_fault():
    reading, first = perfect_reading(LINE), perfect_reading(straight((4, 2)))
    assert check(reading, opening=Tile(6, 6)).verdict == "legal"
    assert kinds(check(reading, opening=Tile(5, 5))) == kinds(check(first, opening=Tile(6, 6))) == ["wrong-opening"]
    assert check(reading, opening=Tile(5, 5), standing=frozenset({frozenset()})).verdict == "legal"
    assert check(replace(reading, doubts=(Doubt("covered", (1,)),)), opening=Tile(5, 5)).verdict == "unsure"


@pytest.mark.parametrize("missing", range(1, 6))
def test_a_line_that_lacks_a_middle_tile_is_in_two_pieces(missing):
    line = straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 5), (5, 0), (0, 4))
    verdict = check(perfect_reading(line[:missing] + line[missing + 1 :]))
    assert (verdict.verdict, verdict.reason.code, sorted(verdict.open_ends)) == ("unsure", "line-in-pieces", [1, 4])
    assert len(verdict.chain + verdict.beyond_gaps) == 6


@pytest.mark.parametrize("standing", [0.49, 0.51])
def test_a_lone_tile_has_one_verdict(standing):
    reading = perfect_reading(straight((4, 2)))
    assert check(replace(reading, tiles=(replace(reading.tiles[0], standing=standing),))).verdict == "legal"


@pytest.mark.parametrize("played", [(), [Tile(*piece.pips) for piece in LINE]])
def test_the_line_is_no_part_of_a_hand_that_is_shown_beside_it(played):
    hand = [Piece((4, 3), 0, 4, ACROSS), Piece((5, 0), 2.6, 4, ACROSS)]
    shown = hand_only(perfect_reading(LINE + hand), Rules(), played)
    assert (keys(shown.reading.tiles), shown.doubt) == (keys(hand), None)
    assert hand_only(perfect_reading(LINE), Rules(), played).doubt.code == "only-the-line"
    another = Piece((2, 2), 0, -5, ACROSS)
    assert hand_only(perfect_reading([*LINE, *hand, another]), Rules(), played).doubt.code == "several-hands"
