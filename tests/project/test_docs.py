import re

import pytest

from companion.game.rules import CHOICES, PRESETS, SETTINGS
from companion.storage import parse_record
from tests.playing import scores, start
from tests.scenes import ROOT, hand_picture, save, straight
from tests.tables import from_a_seat
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

TILE = r"(?:\d+-\d+|\[\d+\|\d+\])"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)


def test_the_api_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "table.jpg", FilmSet(Pinhole(800, 500, 70)).picture(straight((1, 6), (6, 3))).image)
    for example in blocks("docs/api.md", "python"):
        exec(example, {})
    printed = capsys.readouterr().out
    assert printed.startswith(
        "16 True\nlegal Todas las fichas están bien puestas.\nYes: 3-1 can be played on 3.\n(0, 14)"
    )


def test_the_example_of_a_test_passes(host):
    (example,), names = blocks("docs/development.md", "python"), {"start": start, "scores": scores}
    exec(example, names)
    names["test_a_typed_round"](host)


def as_promised(printed):
    """The output with each row of tiles and each list of open ends sorted, since their order is no promise."""
    printed = re.sub(rf"{TILE}(?: {TILE})+", lambda row: " ".join(sorted(row[0].split())), printed)
    return re.sub(
        r"(?<=Open ends: )\d+(?: and \d+)+", lambda ends: " and ".join(sorted(ends[0].split(" and "))), printed
    )


@pytest.mark.parametrize(
    ("shown", "printed"),
    [
        ("Total: North 0, South 14", "Total: North 14, South 0"),
        ("Ana: 6-2 4-1 = 13\nBeto: 5-3 = 8", "Ana: 6-2 4-1 = 8\nBeto: 5-3 = 13"),
        ("Ana: 6-2 4-1 = 13\nBeto: 5-3 5-0 = 13", "Ana: 5-3 4-1 = 13\nBeto: 6-2 5-0 = 13"),
        ("6-1 fits. Open ends: 1 and 6\nOpen ends: 2 and 3", "6-1 fits. Open ends: 1 and 3\nOpen ends: 2 and 6"),
    ],
)
def test_swapped_scores_tiles_or_ends_do_not_pass_for_the_page(shown, printed):
    assert as_promised(shown) != as_promised(printed)


def test_another_order_of_tiles_or_of_ends_passes_for_the_page():
    shown = "Ana: 6-2 4-1 = 13\n  [1|6] [6|3]\n  Open ends: 1 and 3\n"
    printed = "Ana: 4-1 6-2 = 13\n  [6|3] [1|6]\n  Open ends: 3 and 1\n"
    assert as_promised(shown) == as_promised(printed)


def test_the_commands_print_what_their_page_shows(domino, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line, stage = straight((1, 6), (6, 3), (4, 2)), FilmSet(Pinhole(800, 500, 70))
    (tmp_path / "game").mkdir()
    for name, count in {"game/1": 1, "game/2": 2, "game/3": 3, "table": 3}.items():
        save(tmp_path / f"{name}.jpg", stage.picture(line[:count]).image)
    save(tmp_path / "hand.jpg", hand_picture())
    save(tmp_path / "round.jpg", from_a_seat(1)[1])
    (tmp_path / "match.txt").write_text("players: North, South\nround\nNorth holds nothing\nSouth holds 14\n")
    (tmp_path / "short.txt").write_text(blocks("docs/commands.md", "text")[0])
    examples = [example.partition("\n") for example in blocks("docs/commands.md", "console")]
    assert examples
    for typed, _, shown in examples:
        _, printed, _ = domino(*typed.split()[2:])
        assert as_promised(printed) == as_promised(shown)


def test_the_example_record_replays_without_a_fault():
    match = parse_record(blocks("docs/records.md", "")[0]).replay()
    assert (match.totals, match.faults) == ((29, 17), [])


def test_the_rules_name_every_game_setting_and_choice():
    quoted = set(re.findall(r"`([\w-]+)`", (ROOT / "docs/rules.md").read_text("utf-8")))
    choices = (str(choice) for each in CHOICES.values() for choice in each)
    assert {*PRESETS, *(name.replace("_", "-") for name in SETTINGS), *choices} - quoted == set()


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("models/*.md")]:
        for target in re.findall(r'(?:\]\(|src=")([\w./-]+)[#)"]', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
