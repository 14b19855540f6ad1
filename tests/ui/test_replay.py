"""The replay in the real app, by touch."""

from companion.game import PRESETS, Setup
from tools.layout_faults import layout_faults
from tools.trials.dealing import PLAYERS, careless_round


def test_a_finger_slides_through_the_round_and_the_table_keeps_its_place(launch):
    from kivy.base import EventLoop
    from kivy.core.window import Window

    from companion.fronts.kivy.drawing.timeline import TimelineBlock

    driver, setup = launch(), Setup(PRESETS["block"], PLAYERS[:2])
    driver.start_match(setup)
    driver.table.record(*careless_round(setup, 2))
    driver.settle()
    driver.tap("Replay")
    driver.wait(lambda: driver.shows("The turning move"))
    (slider,) = (widget for widget in driver.widgets() if isinstance(widget, TimelineBlock))
    (table,) = (widget for widget in driver.widgets() if hasattr(widget, "scene"))
    place = (*table.pos, *table.size)
    _, y = slider.to_window(*slider.center)
    finger = driver.put_down(slider.x_of(1), y)
    assert slider.timeline.at == 1
    for step in (4, 99, 3):
        finger.move((slider.x_of(step) / Window.width, y / Window.height))
        EventLoop.post_dispatch_input("update", finger)
        driver.settle()
        assert slider.timeline.at == min(step, slider.timeline.last)
        assert ((*table.pos, *table.size), list(layout_faults(driver))) == (place, [])
    driver.lift(finger)
    assert driver.shows("3. ")
