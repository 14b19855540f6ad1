"""Blocks become widgets, which change in place and send back their taps."""

from dataclasses import replace
from typing import get_args

import cv2
import numpy as np
import pytest
import segno

from companion.game import Rules
from companion.look.table.seats import Furnishing
from companion.table.pictures import Outline, Picture
from companion.views import blocks
from companion.views.blocks import (
    Arrangement,
    Button,
    Cell,
    Code,
    Group,
    Item,
    Keypad,
    Keys,
    Listing,
    Notice,
    Photo,
    Pick,
    Score,
    ScoreSheet,
    Screen,
    Sheet,
    SheetRow,
    Source,
    Text,
    TextEntry,
    TilePicker,
    Totals,
)  # fmt: skip
from companion.views.seating import seated

BLANK = Screen("Title")


def people(count):
    return tuple(Item(f"Person {number}", (number,)) for number in range(count))


def test_every_block_has_a_drawer(bench):
    assert set(bench.stage.setting.drawers) == set(get_args(blocks.Block))


def test_a_small_change_keeps_the_widgets_and_the_place_that_was_scrolled_to(bench):
    bench.show(Screen("One", body=(Text("Before"), *people(20))))
    bench.tap("Person 15")
    rows = {row.label: (row, round(row.to_window(*row.pos)[1])) for row in bench.controls()}
    bench.show(Screen("One", body=(Text("After"), *people(22))))
    assert bench.shows("After")
    assert rows.items() <= {row.label: (row, round(row.to_window(*row.pos)[1])) for row in bench.controls()}.items()


def test_a_new_round_is_shown_from_the_top(bench):
    bench.show(Screen("Round 1", body=people(20)))
    bench.tap("Person 19")
    bench.show(Screen("Result", body=people(20)))
    assert bench.stage.screen.scroll.scroll_y == 1


def test_a_tap_survives_a_change_under_the_finger_and_means_what_was_pressed(bench):
    bench.show(Screen("", main=Button("Wait", ("object",))))
    button = bench.controls()[-1]
    finger = bench.put_down(*button.center)
    torch = Button("Torch", ("torch",), "torch", is_icon_only=True)
    bench.show(Screen("", (torch,), hero=(Photo(None),), body=(Text("New"),), main=Button("End round", ("end",))))
    bench.lift(finger)
    bench.tap("End round")
    assert bench.sent == [("object",), ("end",)]


def test_a_button_with_no_tap_is_disabled_and_one_with_a_pick_is_not(bench):
    pick = Pick(Source.GALLERY)
    bench.show(Screen("", body=(Button("Accept"), Button("From a file", pick=pick))))
    bench.tap_all("Accept", "From a file")
    assert bench.sent == [(pick,)]


def test_a_long_list_has_only_the_rows_in_sight_and_can_become_empty(bench):
    bench.show(Screen("", body=(Text("Above"), Listing(people(2000)))))
    bench.stage.screen.scroll.scroll_y = 0
    bench.settle()
    assert len(bench.controls()) < 20
    bench.tap("Person 1999")
    bench.show(Screen("", body=(Text("Above"), Listing(()))))
    assert (bench.sent, bench.texts()) == ([(1999,)], ["Above"])


def test_tab_walks_down_a_list_that_is_longer_than_the_screen(bench):
    from tools.layout_faults import is_in_sight

    bench.show(Screen("", body=(Listing(people(40)),)))
    for _ in range(21):
        bench.press("tab")
    bench.press("enter")
    (focused,) = [control for control in bench.controls() if control.has_focus]
    assert bench.sent == [(19,)] and is_in_sight(focused)


def test_the_names_stay_in_sight_while_a_long_sheet_scrolls(bench):
    from tools.layout_faults import is_in_sight

    rows = tuple(SheetRow(str(number), (Cell("5"), Cell("63", "38 + 25")), (number,)) for number in range(500))
    bench.show(Screen("", body=(ScoreSheet((("Ana", 0), ("Luz", 1)), rows, is_whole=True),)))
    bench.stage.screen.scroll.scroll_y = 0.5
    bench.settle()
    name = next(widget for widget in bench.widgets() if getattr(widget, "text", "") == "Luz")
    bench.touch_at(*name.to_window(*name.center))
    assert is_in_sight(name) and bench.shows("38 + 25") and bench.shows("250") and not bench.sent


def test_a_keypad_keeps_what_is_typed_until_its_sheet_is_another(bench):
    sheet = Sheet("Pips", controls=(Keypad((Button("OK", ("ok",)),), may_be_negative=True),), key="Ana")
    bench.show(BLANK, sheet)
    bench.tap_all("OK", "0", "1", "9", "Erase", "2")
    bench.show(Screen("Changed"), replace(sheet, title="Pips left"))
    bench.tap_all("3", "4", "+/−", "OK")
    bench.show(BLANK, replace(sheet, key="Luz"))
    bench.press("7")
    bench.press("enter")
    assert bench.sent == [("ok", -123), ("ok", 7)]


def test_enter_asks_whose_number_it_is(bench):
    bench.show(BLANK, Sheet("Points", (Keypad((Button("Us", ("us",)), Button("Them", ("them",)))),)))
    for key in ("4", "enter", "tab", "enter"):
        bench.press(key)
    assert bench.sent == [("them", 4)]


def test_a_name_stays_text_and_has_a_limit(bench):
    bench.show(BLANK, Sheet("Name", (TextEntry(Button("OK", ("name",)), "Old name", longest=12),)))
    bench.write("[b]Iñaki[/b] de la Cruz")
    assert bench.sent == [("name", "[b]Iñaki[/b]")]


@pytest.mark.parametrize(("highest", "has_numerals"), [(6, False), (12, True)])
def test_a_tile_is_picked_half_by_half(bench, highest, has_numerals):
    bench.show(BLANK, Sheet("Which?", controls=(TilePicker(("tile",), highest, (1, 1)),)))
    assert {key.tile.has_numerals for key in bench.controls() if hasattr(key, "half")} == {has_numerals}
    bench.pick(highest, 0)
    assert bench.sent == [("tile", (highest, 0))]


def test_a_row_is_dragged_to_another_place(bench):
    seats = tuple(Item(name, (name,), drag=("move", name)) for name in "ABC")
    bench.show(Screen("", body=(Group(Arrangement.COLUMN, seats),)))
    bench.drag([widget for widget in bench.widgets() if getattr(widget, "takes_drags", False)][2], 125)
    assert bench.sent == [("move", "C", 0)]


def test_a_small_tile_in_a_photo_is_closed_in_on_before_it_is_tapped(bench):
    corners = ((500, 500), (540, 500), (540, 520), (500, 520))
    picture = Picture("a", None, (Outline(corners, label="6-3"),), np.zeros((1000, 1000, 3), np.uint8))
    bench.show(Screen("", hero=(Photo(picture, (("tile",),)),)))
    (photo,) = (widget for widget in bench.widgets() if hasattr(widget, "outlines"))
    for sent in ([], [("tile",)]):
        bench.touch_at(*photo.to_window(*photo.on_screen(corners).mean(0)))
        assert bench.sent == sent
    bench.show(Screen("", hero=(Photo(replace(picture, outlines=())),)))
    assert bench.pictures_read == ["a"]


def test_a_sheet_is_dismissed_from_outside_unless_it_insists(bench):
    foul = Sheet("Foul!", controls=(Button("Let it stand", ("stand",)),), insists=True)
    for screen, sheet in ((BLANK, Sheet("Menu")), (Screen("", question=foul), None)):
        bench.show(screen, sheet)
        bench.touch_at(180, 500)
    bench.tap("Let it stand")
    assert bench.sent == [("back",), ("stand",)]


def test_a_notice_offers_its_button_and_is_put_away_by_a_tap(bench):
    notice = Notice("Deleted", Button("Undo", ("undo",)))
    bench.show(BLANK, notice=notice)
    bench.tap("Undo")
    bench.touch_at(30, 610)
    bench.show(Screen("Changed"), notice=notice)
    assert (bench.sent, bench.shows("Deleted")) == ([("undo",)], False)


def test_the_keyboard_does_what_the_screen_says(bench):
    bench.show(Screen("", main=Button("Go", ("main",)), keys=Keys(("digit",), ("undo",), ("redo",))))
    for keys in (["5"], ["z", "ctrl"], ["y", "ctrl"], ["z", "meta", "shift"], ["enter"], ["escape"]):
        bench.press(*keys)
    assert [name for (name,) in bench.sent] == ["digit", "undo", "redo", "redo", "main", "back"]


def test_a_total_counts_up_from_what_its_name_last_showed_and_a_win_brings_confetti(bench):
    from companion.fronts.kivy.theme import theme
    from companion.fronts.kivy.widgets.confetti import Confetti

    bench.show(Screen("", lead=(Totals((Score("Ana", 10, 0),)),)))
    bench.show(BLANK, place="Review")
    theme.let_move(True)
    bench.show(Screen("", lead=(Totals((Score("Ana", 900, 0),)),), celebrates=True))
    assert 10 <= int(bench.texts()[-1]) < 900 and bench.find(Confetti)
    bench.wait(lambda: bench.texts()[-1] == "900", 5)


def test_a_code_can_be_scanned(bench, tmp_path):
    rows = tuple("".join(map(str, row)) for row in segno.make("http://example.invalid/a").matrix_iter())
    bench.show(Screen("", body=(Code(rows),)))
    bench.screenshot(tmp_path / "code.png")
    assert cv2.QRCodeDetector().detectAndDecode(cv2.imread(str(tmp_path / "code.png")))[0] == "http://example.invalid/a"


def turn(bench, width, height):
    bench.stage.size_hint, bench.stage.size = (None, None), (width, height)
    bench.stage.show(bench.stage.view)
    bench.settle()


def test_turning_the_phone_keeps_what_was_entered(bench):
    ok = Button("OK", ("ok",))
    bench.show(BLANK, Sheet("Points", controls=(Keypad((ok,)),)))
    bench.tap_all("3", "8")
    turn(bench, 640, 360)
    bench.press("enter")
    bench.show(BLANK, Sheet("Name", (TextEntry(ok),)))
    bench.stage.sheet.entering.field.insert_text("Iña")
    turn(bench, 360, 640)
    bench.write("ki")
    assert bench.sent == [("ok", 38), ("ok", "Iñaki")]


def test_a_filler_is_shown_only_where_the_body_leaves_it_room(bench):
    for rows, is_shown in ((2, True), (9, False), (3, True)):
        bench.show(Screen("", body=people(rows), filler=Text("Filler")))
        bench.settle()
        assert bench.shows("Filler") == is_shown


def test_a_photo_and_a_table_under_it_settle_with_the_spare_room_for_the_photo(bench):
    from companion.fronts.kivy.drawing.seating import SeatingBlock

    table = seated(people(2), Rules(), Furnishing.HANDS)
    for foot in ((Text("A question", lines=5),), ()):
        bench.show(Screen("", hero=(Photo(None),), hero_share=0.16, body=(table,), foot=foot))
        for _frame in range(3):
            bench.settle()
            (drawn,) = bench.find(SeatingBlock)
            assert drawn.height == pytest.approx(drawn.own_height, abs=2)
