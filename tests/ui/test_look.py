"""Layout, contrast and fonts."""

import subprocess
import sys
from functools import partial

import pytest
from PIL import Image, ImageFont

from companion.club.commands import ChooseLanguage
from companion.fronts.kivy.window import fitted
from companion.game import PRESETS, Rules, Setup
from companion.look import fonts, lettering, palettes
from companion.table.commands import GivePenalty
from companion.views import places
from tests.scenes import ROOT


def levels(code):
    return [level / 255 for level in bytes.fromhex(code[1:])]


def test_no_screen_is_clipped_overlaps_or_has_a_small_control_in_the_largest_text(tmp_path):
    command = [sys.executable, "-m", "tools.screenshots", "--out", tmp_path, "--only", "360x640-es-light-large"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(list(tmp_path.rglob("*.png"))) > 40


@pytest.mark.parametrize("palette", [palettes.DARK, palettes.LIGHT])
def test_every_ink_can_be_read_on_every_surface(palette):
    from tools.layout_faults import contrast

    inks = [
        palette.text,
        palette.muted,
        palette.highlight,
        palette.good,
        palette.doubt,
        palette.fault,
        *palette.players,
    ]
    pairs = [(ink, surface) for ink in inks for surface in (palette.background, palette.card, palette.raised)]
    pairs += [(palette.on_accent, palette.accent)]
    pairs += [(palettes.INK, signal) for signal in (palettes.GREEN, palettes.AMBER, palettes.RED, palettes.GREY)]
    assert [pair for pair in pairs if contrast(*map(levels, pair)) < 4.5] == []


@pytest.mark.parametrize("room", [(1366, 728), (1280, 680), (1024, 560), (2560, 1400)])
def test_the_window_fits_the_screen(room):
    width, height = fitted(room)
    assert 360 <= width <= room[0] and 480 <= height <= room[1] - 40


@pytest.mark.parametrize("name", ["محمد", "李娜", "अनिल", "😀"])
def test_a_name_that_roboto_lacks_is_drawn_with_a_system_font(launch, name):
    if fonts.fallback_for(name[0]) is None:
        pytest.skip("this machine has no font for it")
    driver = launch()
    driver.start_match(Setup(Rules(), (name, "\U0010fffd" * len(name))))
    drawn, boxes = (
        next(widget for widget in driver.widgets() if getattr(widget, "text", "") == player).texture.pixels
        for player in driver.table.setup.players
    )
    assert any(drawn[3::4]) and drawn[3::4] != boxes[3::4]


@pytest.fixture
def without_raqm(monkeypatch):
    """As on most systems."""
    monkeypatch.setattr(fonts, "load", partial(ImageFont.truetype, layout_engine=ImageFont.Layout.BASIC))
    monkeypatch.setattr(lettering, "_runs", lettering._runs.__wrapped__)


def lettered(text):
    if fonts.fallback_for(text[0]) is None:
        pytest.skip("this machine has no font for it")
    image = Image.new("RGBA", (200, 60))
    lettering.draw(image, (0, 0), text, 40, (255, 255, 255))
    return image.crop((0, 0, lettering.width_of(text, 40), 60))


@pytest.mark.parametrize(("text", "leftmost"), [("אב", "ב"), ("د١٢", "١")], ids=["letters", "digits"])
def test_hebrew_and_arabic_run_from_the_right_but_for_their_numbers(without_raqm, text, leftmost):
    alone = lettered(leftmost)
    assert lettered(text).crop((0, 0, *alone.size)).tobytes() == alone.tobytes()


def test_the_invisible_marks_after_a_copied_name_are_not_drawn(without_raqm):
    assert lettered("سارة\u2069\u200f").tobytes() == lettered("سارة").tobytes()


def test_a_file_that_is_no_font_is_passed_over(monkeypatch, tmp_path):
    (path := tmp_path / "broken.ttf").write_bytes(b"not a font, though it is named as one")
    monkeypatch.setattr(fonts, "_system_fonts", lambda _letter: [str(path), ""])
    assert fonts.fallback_for("\U0010fffc") is None


@pytest.mark.parametrize("preset", PRESETS)
def test_every_game_has_its_screens_in_spanish_with_long_names(launch, preset):
    from tools.layout_faults import layout_faults

    driver, rules = launch(), PRESETS[preset]
    driver.start_match(Setup(rules, tuple(f"Jugadora de nombre muy largo {n}" for n in range(rules.seats[1]))))
    match = driver.table.id
    driver.send(ChooseLanguage("es"), GivePenalty(match, driver.table.entries, 0))
    for place in (places.Scoreboard(match), places.HowToPlay(match), places.Review(match, 1)):
        driver.send(place)
        assert not any(word in " ".join(driver.texts()).split() for word in ("the", "Round", "wins"))
        assert list(layout_faults(driver, ["Jugador"])) == []
