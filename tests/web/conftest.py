import logging
import shutil
from contextlib import closing
from importlib.util import find_spec

import pytest

from tests.web.puppets import Puppet
from tests.web.tables import HANDS, hand_jpeg
from tests.web.wifi import COMPUTER
from tools.serving import Serving

# These import Playwright, which only the `browser` extra installs.
_IN_A_BROWSER = ["test_cameras.py", "test_matches.py", "test_on_the_wifi.py", "test_page.py", "test_whole_table.py"]
collect_ignore = [] if find_spec("playwright") else _IN_A_BROWSER


@pytest.fixture
def serving(tmp_path, detector, caplog):
    with closing(Serving(tmp_path / "served", detector)) as opened:
        yield opened
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    """What Chromium's camera sees. It is read anew whenever a page opens the camera, and then plays in a loop."""
    path = tmp_path_factory.mktemp("camera") / "table.mjpeg"

    def show(picture):
        path.with_suffix(".new").write_bytes(picture * 2)
        path.with_suffix(".new").replace(path)  # an open camera goes on with the old one

    show(hand_jpeg(HANDS[0]))
    show.path = path
    return show


@pytest.fixture(scope="module")
def browser(film):
    from playwright.sync_api import sync_playwright

    flags = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={film.path}",
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {COMPUTER} 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def open_handset(browser):
    from tests.web.handsets import Handset

    opened = []

    def open_one(url, **options):
        opened.append(Handset.open(browser, url, **options))
        return opened[-1]

    yield open_one
    for phone in opened:
        print(phone.page.locator("body").inner_text().replace("\n", " | "))  # shown if the test has failed
        phone.page.context.close()
    assert [error for phone in opened for error in phone.errors] == []


@pytest.fixture
def puppet(tmp_path_factory, open_handset):
    (folder := tmp_path_factory.getbasetemp() / "puppet").mkdir(exist_ok=True)  # one certificate for them all
    with closing(Puppet(folder, open_handset)) as opened:
        yield opened
