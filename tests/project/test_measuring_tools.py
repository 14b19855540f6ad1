"""The tools that measure the reader must fail when they have measured nothing."""

import json
import runpy
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.scenes import save
from tools import network_work, stress, thresholds, verdicts
from tools.trials import films
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet

CLOSE_UP = {"set": 6, "grade": "ordinary", "half": 150, "tiles": [{"pips": [5, 2], "center": [200, 125]}], "skip": []}


@pytest.fixture
def measure(tmp_path, monkeypatch):
    """Runs a tool on a folder with these labels. Each photo is of one tile that fills the frame."""

    def run(tool, labels, *options):
        if labels is not None:
            (tmp_path / "labels.json").write_text(json.dumps({"photos": labels}))
        for name in labels or ():
            save(tmp_path / name, FilmSet(Pinhole(400, 250, 150)).picture([Piece((5, 2), 0, 0)]).image)
        monkeypatch.setattr(sys, "argv", [tool.__name__, str(tmp_path), *options])
        return tool.main()

    return run


@pytest.mark.parametrize("labels", [None, {}])
@pytest.mark.parametrize("tool", [stress, thresholds, verdicts, network_work])
def test_an_empty_folder_fails(measure, tool, labels):
    with pytest.raises(SystemExit, match="Nothing was measured"):
        measure(tool, labels)


def test_one_kind_of_spoiling_that_fits_no_photo_fails_the_stress_run(measure, capsys):
    with pytest.raises(SystemExit, match=r"^SHORT: card \(nothing was measured\)$"):
        measure(stress, {"a-1.jpg": CLOSE_UP}, "--only", "turned", "card")
    assert "turned: photos=1 sure=100.0% wrong=0" in capsys.readouterr().out


def test_verdicts_need_both_lines_and_heaps(measure):
    with pytest.raises(SystemExit, match="no labelled heap"):
        measure(verdicts, {"a-1.jpg": CLOSE_UP | {"chain": [0]}})
    with pytest.raises(SystemExit, match="no labelled line"):
        measure(verdicts, {"a-1.jpg": CLOSE_UP | {"heap": True}})


def test_thresholds_need_a_second_source_to_be_chosen_on(measure, capsys):
    with pytest.raises(SystemExit, match="only source"):
        measure(thresholds, {"a-1.jpg": CLOSE_UP, "a-2.jpg": CLOSE_UP})
    measure(thresholds, {"a-1.jpg": CLOSE_UP, "b-1.jpg": CLOSE_UP})
    assert "photos=2 tiles_right=100.0% exact=100.0% exact_and_sure=2/2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("tallies", "short"),
    [
        ({"shadow": Counter(photos=100, clean=100, sure=90), "piled": Counter(photos=100, wrong=8)}, []),
        ({"shadow": Counter(photos=100, clean=100, sure=76)}, ["shadow", "still_sure"]),
        ({"shadow": Counter(photos=100)}, ["shadow (nothing was measured)"]),
        ({"piled": Counter(photos=100, wrong=9)}, ["piled"]),
        ({"cut_off": Counter(photos=400, wrong=1)}, ["sure_but_wrong"]),
        ({"coin": Counter(photos=400, accused=1)}, ["accused"]),
    ],
)
def test_the_stress_run_names_each_limit_that_it_misses(tallies, short):
    assert stress.shortfalls(tallies) == short


@pytest.mark.parametrize(
    ("trial", "option"),
    [
        ("damage", "--files"), ("films", "--games"), ("grouping", "--tables"), ("hands_free", "--rounds"),
        ("kills", "--kills"), ("sets", "--tables"), ("sweeps", "--tables"), ("taps", "--taps"),
        ("train_films", "--games"), ("train_rules", "--games"), ("solver", "--positions"), ("endings", "--rounds"),
    ],
)  # fmt: skip
def test_a_trial_refuses_an_empty_sample(trial, option, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [trial, option, "0"])
    with pytest.raises(SystemExit, match="2"):
        runpy.run_path(str(Path(films.__file__).with_name(f"{trial}.py")), run_name="__main__")
    assert "an empty sample measures nothing" in capsys.readouterr().err


def test_a_share_of_no_moves_is_short_of_its_gate():
    gates = [("right", "moves", 99)]
    assert films.report(Counter(), gates, never=())
    assert not films.report(Counter(moves=3, right=3), gates, never=())
