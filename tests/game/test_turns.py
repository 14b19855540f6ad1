from companion.game import PRESETS, Pass, Play, Setup
from companion.game.reckoning.turns import likeliest
from companion.game.rounds.round import Round
from tests.playing import FOUR

# Both ends are sixes, and only the 6-6 can still be played.
SIXES_OUT = ((6, 0), (0, 1), (1, 6), (6, 2), (2, 3), (3, 6), (6, 4), (4, 5), (5, 6))


def after(line):
    state = Round(Setup(PRESETS["dominican"], FOUR), number=2)
    for event, (near, far) in enumerate(line):
        state.apply(event, Play(event % 4, (near, far), on=near if event else None))
    return state


def skipping_three(state):
    """A clear arm from the seat that has just played."""
    given = dict.fromkeys(range(4), 0.02) | {(state.turn + 3) % 4: 3.3}
    return likeliest(state, state.turn, given)


def test_three_passes_in_a_row_are_believed_when_hardly_a_tile_fits():
    turn, chance = skipping_three(after(SIXES_OUT))
    assert turn.unseen == tuple(Pass(seat, assumed=True) for seat in (1, 2, 3))
    assert chance > 0.95


def test_they_stay_in_doubt_while_many_tiles_fit():
    assert skipping_three(after(SIXES_OUT[:2]))[1] < 0.95
