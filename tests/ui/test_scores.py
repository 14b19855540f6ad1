"""The scores' tiles: their size, their motion, and their taps."""

import subprocess

import pytest

from companion.fronts.kivy import window
from companion.views.blocks import Button, Score, Screen, Totals
from tests import tablet


def tiles(bench):
    from companion.fronts.kivy.drawing.score_tile import ScoreTile

    return bench.find(ScoreTile)


def inked_height(figures):
    """In pixels, of the last figure as it is drawn."""
    from PIL import Image

    texture = [part.texture for part in figures.canvas.children if hasattr(part, "size")][-1]
    _left, top, _right, bottom = Image.frombytes("RGBA", texture.size, texture.pixels).getchannel("A").getbbox()
    return bottom - top


@pytest.mark.parametrize("text_size", ["normal", "largest"])
def test_two_totals_are_30_mm_tall_beside_the_sheet_on_a_ten_inch_tablet(bench, host, text_size):
    from companion.fronts.kivy.drawing.score_sheet import ScoreSheetBlock

    bench.stage.size_hint, bench.stage.size = (None, None), tablet.SIZE
    bench.stage.show(tablet.scoreboard_of_two_sides(host, text_size))
    bench.settle()
    (sheet,) = bench.find(ScoreSheetBlock)
    assert [inked_height(tile.total) * tablet.MILLIMETRES >= 30 for tile in tiles(bench)] == [True, True]
    assert all(tile.to_window(tile.right, 0) < sheet.to_window(sheet.x, 0) for tile in tiles(bench))


@pytest.mark.parametrize("may_move", [True, False])
def test_points_land_and_a_win_is_celebrated_only_where_things_may_move(bench, may_move):
    from companion.fronts.kivy.theme import theme
    from companion.fronts.kivy.widgets.confetti import Confetti

    bench.show(Screen("", hero=(Totals((Score("Ana", 10, 0),)),)))
    theme.let_move(may_move)
    won = Screen("", hero=(Totals((Score("Ana", 900, 0, gain="+890"),)),), celebrates=True)
    bench.stage.screen.show(won)
    (tile,) = tiles(bench)
    assert (tile.total.text != "900", tile.gain.way_to_go > 0, bool(bench.find(Confetti))) == (may_move,) * 3


def test_past_totals_do_not_count_up_nor_make_the_scoreboard_do_so(bench):
    from companion.fronts.kivy.theme import theme

    now, past = Totals((Score("Ana", 90, 0),)), Totals((Score("Ana", 10, 0),), are_past=True)
    bench.show(Screen("", hero=(now,)))
    theme.let_move(True)
    for totals, shown in ((past, "10"), (now, "90")):
        bench.stage.screen.show(Screen("", hero=(totals,)))
        assert tiles(bench)[0].total.text == shown


def test_a_tap_on_the_name_is_not_a_tap_on_the_total(bench):
    rename = Button("Change the name", ("rename",), "pencil")
    bench.show(Screen("", hero=(Totals((Score("Ana", 7, 0, ("score",), button=rename),)),)))
    bench.touch(next(widget for widget in bench.widgets() if getattr(widget, "text", "") == "Ana"))
    bench.tap("Ana")
    assert bench.sent == [("rename",), ("score",)]


@pytest.mark.parametrize(
    ("system", "answer", "is_allowed"),
    [("linux", "false\n", False), ("linux", "true\n", True), ("darwin", "1\n", False), ("darwin", "", True)],
)
def test_the_system_is_asked_whether_things_may_move(monkeypatch, system, answer, is_allowed):
    monkeypatch.setattr(window.sys, "platform", system)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, 0, answer))
    assert window.system_allows_motion() == is_allowed
