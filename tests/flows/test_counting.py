from dataclasses import replace

import numpy as np
import pytest

from companion.flows.counting import Counting
from companion.flows.dispute import keep_dispute
from companion.game import PRESETS, Refusal, Setup, Tile
from companion.scorekeeper import Scorekeeper
from tests.players import NAMES
from tests.scenes import perfect_reading, straight
from vision import Doubt
from vision.synthetic.endings import ending_camera, random_ending


def counting(store, preset="color-dot"):
    return Counting(Scorekeeper.start(store, Setup(PRESETS[preset], NAMES[:4])))


def doubted(reading, index):
    tiles = [replace(tile, sure=place != index) for place, tile in enumerate(reading.tiles)]
    return replace(reading, tiles=tuple(tiles), doubts=(Doubt("unclear", (index,)),))


def pips(ending):
    return tuple(sum(sum(piece.pips) for piece in hand) for hand in ending.hands)


def test_a_doubt_about_a_hand_holds_the_score_up_and_one_about_the_line_does_not(store):
    ending, count = random_ending(1, 4), counting(store)
    reading = perfect_reading(ending.pieces, ending_camera())
    count.add_shot(doubted(reading, 0), b"jpeg", None)
    assert count.obstacle() is None
    count.add_shot(doubted(reading, len(ending.line)), b"jpeg", None)
    with pytest.raises(Refusal):
        count.accept()
    count = Counting(count.keeper)  # as after a restart
    (tile,) = count.doubts()
    count.draft.confirm(tile, tile.pips)
    count.accept()
    assert (count.keeper.match.totals, Counting(count.keeper).is_begun) == (pips(ending), False)


def test_a_tile_that_is_nowhere_is_named(store):
    ending, count = random_ending(2, 4, is_to_the_left=False, is_all_dealt=True), counting(store, "partners")
    hidden = max(ending.hands, key=len)[0]
    count.add_shot(
        perfect_reading([piece for piece in ending.pieces if piece != hidden], ending_camera()), b"jpeg", None
    )
    assert count.missing_tiles() == [Tile(*hidden.pips)]


@pytest.mark.parametrize(("preset", "obstacle"), [("partners", None), ("cuban", "hands-apart")])
def test_a_pair_may_pile_its_tiles_unless_the_block_rule_needs_them_apart(store, preset, obstacle):
    count = counting(store, preset)
    for seat, total in ((0, 9), (1, 20)):
        count.draft.type_total(seat, total)
        count.draft.pooled.append(seat)
    assert (count.obstacle() and count.obstacle().code) == obstacle
    if not obstacle:
        assert count.outcome().points == (20, 0, 20, 0)


def test_a_dominican_block_asks_who_blocked(store):
    count = counting(store, "dominican")
    for seat, total in enumerate((9, 4, 7, 8)):
        count.draft.type_total(seat, total)
    assert count.obstacle().code == "blocker-missing"
    count.draft.blocker = 2
    assert count.outcome().points == (28, 0, 28, 0)


def test_owners_turned_once_stay_turned_for_the_next_shot(store):
    ending, count = random_ending(1, 4), counting(store)
    reading = perfect_reading(ending.pieces, ending_camera())
    count.add_shot(reading, b"jpeg", None)
    count.turn_owners()
    turned = pips(ending)[-1:] + pips(ending)[:-1]
    assert count.outcome().points == turned
    count.add_shot(reading, b"jpeg", None)
    assert count.outcome().points == turned


def disputed(front, *tiles):
    reading = perfect_reading(straight(*tiles))
    keep_dispute(front.flows, reading, b"")
    return front.playing.dispute()


def test_a_dispute_follows_corrections_and_forgets_what_was_let_stand(front):
    front.start()
    dispute = disputed(front, (1, 6), (6, 3), (4, 2))
    assert dispute.verdict.verdict == "illegal"
    dispute.correct(2, (3, 2))
    assert (front.playing.dispute().verdict.verdict, dispute.verdict.open_ends) == ("legal", (1, 2))
    disputed(front, (1, 6), (6, 3), (4, 2)).let_stand()
    assert disputed(front, (1, 6), (6, 3), (4, 2), (2, 5)).verdict.verdict == "legal"


def test_the_photographed_line_of_a_scored_round_is_not_taken_for_the_next(front):
    ending, playing = random_ending(1, 2), front.start()
    playing.counting.add_shot(perfect_reading(ending.pieces, ending_camera()), b"jpeg", None)
    playing.counting.accept()
    front.show(ending.line[:-1])
    assert (len(playing.match.rounds), playing.watching.worry.code) == (1, "old-line")


def test_a_tile_just_off_the_end_of_the_line_is_not_silently_counted(store):
    line, count = straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 4)), counting(store)
    count.add_shot(perfect_reading([*line[:4], line[4].moved(0.7, 0)]), b"jpeg", None)
    assert count.obstacle().code == "doubt-maybe-played"


@pytest.mark.parametrize(
    ("is_sure", "elsewhere", "total"), [(False, (5, 2), 8), (False, (1, 1), None), (True, (5, 2), None)]
)
def test_another_hand_settles_a_doubtful_half_but_never_a_clear_one(store, is_sure, elsewhere, total):
    count = counting(store)
    count.add_shot(perfect_reading(straight(elsewhere)), b"jpeg", 0)
    reading, chances = perfect_reading(straight((5, 2))), np.zeros((2, 16))
    chances[0, 5], chances[1, [2, 3]] = 1, (1, 0) if is_sure else (0.6, 0.4)
    tile = replace(reading.tiles[0], sure=is_sure, chances=chances, confidence=chances[1, 2])
    count.add_shot(replace(reading, tiles=(tile,), doubts=() if is_sure else (Doubt("glare", (0,)),)), b"jpeg", 1)
    assert (None if count.doubts() else count.total(1)) == total
