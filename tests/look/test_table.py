"""A drawn table holds every game, with no tile over another."""

from itertools import combinations

import pytest

from companion.game import PRESETS, Play, Setup, Tile, replay
from companion.look.table.drawing import Laid, Sitter, drawn_table
from companion.look.table.line import arranged
from tests.players import NAMES, play_round, seated
from tools.trials import train_games


def tableaus():
    for preset in ("partners", "cuban", "all-fives", "color-dot"):
        for seed in range(8):
            setup = seated(PRESETS[preset], seed)
            yield replay(setup, play_round(setup, seed).events).rounds[0].state.table
    for game in map(train_games.play, range(6)):
        yield replay(game.setup, game.events).rounds[0].state.table
    branched = [Play(0, (6, 6)), Play(1, (6, 1)), Play(0, (6, 2), 6), Play(1, (6, 3), 6), Play(0, (5, 4), 3)]
    yield replay(Setup(PRESETS["block"], NAMES[:2]), branched).rounds[0].state.table


def gap(one, other):
    return max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom)


def half_showing(tile, value):
    """The middles of the halves of a drawn tile that show this number."""
    x, y = tile.at
    middles = [(x, y + along) if tile.is_upright else (x + along, y) for along in (-0.5, 0.5)]
    return [middle for middle, pips in zip(middles, tile.pips, strict=True) if pips == value]


def test_tiles_never_overlap_and_each_touches_its_neighbour_with_the_right_half():
    for tableau in tableaus():
        laid = arranged(tableau, (9, 8))
        assert all(gap(one.box, other.box) > -1e-6 for one, other in combinations(laid.tiles.values(), 2))
        for placed in (each for each in tableau.placed[1:] if each.event not in laid.strokes):
            own = half_showing(laid.tiles[placed.event], placed.touching)
            parents = half_showing(laid.tiles[tableau.parent(placed).event], placed.slot.value)
            assert min(max(abs(x - u), abs(y - v)) for x, y in own for u, v in parents) == pytest.approx(1)


@pytest.mark.parametrize("players", range(2, 9))
def test_everything_is_on_the_table_and_every_player_has_an_initial_of_their_own(players):
    names = ("Ana", "Alba", "José Luis", "José Antonio", "王小明", "W" * 60, "Luz", "<b>")[:players]
    tableau = next(tableaus())
    hand = [Tile(12, low) for low in range(13)]
    scene = drawn_table([Sitter(name, seat, hand, 2) for seat, name in enumerate(names)], Laid(tableau, 99))
    boxes, (width, height) = [tile.box for tile in scene.tiles], scene.size
    assert len(boxes) == 13 * players + len(tableau.placed)
    assert all(0 < box.left < box.right < width and 0 < box.top < box.bottom < height for box in boxes)
    assert all(gap(one, other) > 0 for one, other in combinations(boxes, 2))
    assert len({caption.text for caption in scene.captions}) == 2 * players


def test_a_tile_stays_where_it_is_as_the_line_grows():
    tableau = next(tableaus())
    assert drawn_table([], Laid(tableau, 3)).tiles == drawn_table([], Laid(tableau, 99)).tiles[:3]
