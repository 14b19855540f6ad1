"""Every screen, on phones, on a tablet and in the largest text. DOMINO_SCREENSHOTS names a folder for pictures."""

from dataclasses import replace

import pytest

from companion.views.seeing import ALL_SCREENS
from tests.web.tour import Tour

pytestmark = pytest.mark.browser
LOOKS = {
    "upright": ((360, 640), "en", "dark", "normal"),
    "narrow": ((320, 568), "es", "light", "normal"),
    "sideways": ((640, 340), "es", "dark", "normal"),
    "largest": ((320, 568), "es", "dark", "largest"),
    "tablet": ((1280, 720), "es", "light", "large"),
}
PICTURES_ARE_DRAWN = """() => [...document.querySelectorAll("domino-photo:not([hidden] *)")]
  .every(({ shadowRoot: { lastChild } }) =>
  lastChild.getContext("2d").getImageData(lastChild.width / 2, lastChild.height / 2, 1, 1).data[3])"""


@pytest.fixture(scope="module")
def stops(tmp_path_factory, detector):
    return Tour(tmp_path_factory.mktemp("tour"), detector).take()


def test_the_tour_leaves_no_screen_out(stops):
    assert {stop.views["en"].place for stop in stops} == {place.__name__ for place in ALL_SCREENS}


@pytest.mark.parametrize("look", LOOKS)
def test_nothing_is_clipped_too_small_or_nameless(puppet, stops, look):
    (size, language, theme, text_size), faults = LOOKS[look], {}
    phone = puppet.open(stops[0].views[language], size=size)
    for stop in stops:
        puppet.picture = stop.picture
        puppet.show(replace(stop.views[language], place=stop.name, theme=theme, text_size=text_size, camera=None))
        phone.is_at(stop.name)
        if stop.picture:
            phone.page.wait_for_function(PICTURES_ARE_DRAWN)
        faults[stop.name] = phone.layout_faults(f"{look}/{stop.name}")
    assert {name: found for name, found in faults.items() if found} == {}
