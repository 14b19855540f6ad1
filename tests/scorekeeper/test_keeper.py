import pytest

from companion.game import Holds, Joins, Leaves, NewRound, Play, Refusal, Rules, Scores, Setup, Tile
from companion.scorekeeper import Scorekeeper


@pytest.fixture
def keeper(store):
    return Scorekeeper.start(store, Setup(Rules(), ("N", "S")))


def test_correcting_an_earlier_round_moves_all_later_scores(keeper, store):
    _, _, hand = keeper.record(NewRound(), Holds(0), Holds(1, pips=20))
    keeper.record(NewRound(), Holds(0), Holds(1, pips=30))
    assert keeper.match.winners == (0,)
    keeper.correct(hand, Holds(1, pips=12))
    assert (keeper.match.totals, keeper.match.winners) == ((0, 42), ())
    keeper.undo()
    keeper.undo()
    resumed = Scorekeeper(store, keeper.id)
    assert resumed.match.totals == (0, 20)
    resumed.redo()
    resumed.redo()
    assert resumed.match.totals == (0, 42)


def test_a_fault_may_be_taken_back_left_to_stand_or_penalised(keeper):
    _, foul = keeper.record_in_round(Play(0, (6, 6)), Play(1, (4, 2), on=6))
    keeper.take_back(foul)
    assert (keeper.match.faults, keeper.match.rounds[-1].state.turn, keeper.match.rounds[-1].state.table.ends) == (
        [],
        1,
        [6, 6],
    )
    keeper.undo()
    keeper.let_stand(foul, penalty_for=1)
    assert (keeper.match.running_totals, keeper.match.rounds[-1].state.table.ends, keeper.events[foul].stands) == (
        (0, 10),
        [6, 2],
        True,
    )


def test_correcting_a_tile_judges_the_one_laid_against_it_anew(keeper):
    _, second, third = keeper.record_in_round(Play(0, (6, 6)), Play(1, (6, 3)), Play(0, (3, 1), 3, Tile(6, 3)))
    keeper.correct(second, Play(1, (6, 4)))
    assert [(fault.event, fault.kind) for fault in keeper.match.faults] == [(third, "mismatch")]


def test_a_refused_event_changes_nothing(keeper, store):
    with pytest.raises(Refusal):
        keeper.record(NewRound(), Holds(7))
    assert (keeper.events, Scorekeeper(store, keeper.id).events) == ({}, {})


def test_two_keepers_of_one_match_take_turns(keeper, store):
    other = Scorekeeper(store, keeper.id)
    keeper.record_in_round(Holds(0), Holds(1, pips=20))
    other.record_in_round(Holds(1), Holds(0, pips=7))
    keeper.record_in_round(Holds(0), Holds(1, pips=1))
    assert (keeper.match.totals, len(keeper.match.rounds)) == ((7, 21), 3)
    store.delete_match(keeper.id)
    with pytest.raises(Refusal, match="no-such-match"):
        other.undo()


@pytest.mark.parametrize(
    ("again", "code"), [(Holds(1, pips=5), "hand-twice"), (Holds(0), "hand-twice"), (Scores(0, 9), "scored-twice")]
)
def test_a_scored_round_is_not_overwritten_in_silence(store, again, code):
    keeper = Scorekeeper.start(store, Setup(Rules.from_preset("draw"), ("N", "S")))
    keeper.record(NewRound(), Holds(0), Holds(1, pips=20))
    with pytest.raises(Refusal, match=code):
        keeper.record(again)
    assert keeper.match.totals == Scorekeeper(store, keeper.id).match.totals == (20, 0)


def test_a_program_names_its_joiners_and_one_who_left_comes_back(keeper, store):
    keeper.record(Joins("W", 7), Leaves(0))
    (back,) = keeper.record(Joins("n", 3))
    again = Scorekeeper(store, keeper.id)
    assert (again.match.setup.players, again.match.totals) == (("N", "S", "W"), (3, 0, 7))
    assert again.events[back] == Joins("N", 3)
