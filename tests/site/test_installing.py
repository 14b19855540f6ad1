"""The first visit, later builds, and browsers that need a word first."""

import json

import pytest

from companion.storage.formats.migrations import MIGRATIONS
from tools.site import build, python
from tools.site.packages import BuildError
from tools.site.trials.scenes import start_match, type_round

pytestmark = pytest.mark.site
AN_IPHONE = """
Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
"""
BUILD = "document.querySelector('meta[name=build]').content"


def listing(site):
    return json.loads((site / "build.json").read_bytes())


def test_a_first_load_that_is_cut_keeps_score_meanwhile_and_fetches_no_piece_twice(visit, server, site):
    stages = listing(site)["stages"]
    server.pieces_left = sum(len(file["pieces"]) for file in stages["page"] + stages["core"]) + 5
    with server:
        with visit(is_first=True) as phone:
            phone.browser.add_init_script(AN_IPHONE)
            phone.open().sees("Add to Home Screen")
            phone.tap("OK")
            phone.sees("The connection was lost")
            start_match(phone)
            type_round(phone, 7)
            phone.tap("Accept")
        phone = visit().open()
        phone.sees("The connection was lost")
        server.pieces_left = float("inf")
        phone.wait_for(r"/\d+ of \d+ MB/.test(document.body.innerText)")
        phone.wait_until_stored()
    pieces = [path for path in server.sent if "pieces" in path]
    assert (phone.totals, len(pieces)) == ([7, 0], len(set(pieces)))


@pytest.fixture
def next_site(stages, tmp_path, monkeypatch):
    """Its store has one more format."""
    sources = python.own_sources()
    sources["companion/storage/formats/migrations.py"] += b"\nMIGRATIONS = [*MIGRATIONS, ['CREATE TABLE later (x)']]\n"
    monkeypatch.setattr(python, "own_sources", lambda: sources)
    build.write(stages | {"core": stages["core"] | {"parts/core.files": python.core()}}, tmp_path / "next")
    return tmp_path / "next"


def test_an_update_comes_whole_waits_for_the_match_to_end_and_migrates(visit, server, site, next_site):
    old, new = listing(site)["id"], listing(next_site)["id"]
    is_whole = f"caches.match('complete', {{ cacheName: `domino ${{location.pathname}} {new}` }}).then(Boolean)"
    phone = visit()
    server.site, server.pieces_left = next_site, 1
    with server:
        with phone.page.expect_console_message(lambda line: "pieces/" in line.text):
            phone.open()
        phone.open().wait_until_started()
        assert (phone.ask(BUILD), phone.ask(is_whole)) == (old, False)
        start_match(phone)
        type_round(phone, 12)
        phone.tap("Accept")
        server.pieces_left = float("inf")
        phone.open().wait_for(is_whole)
    assert sum((next_site / path[1:]).stat().st_size for path in server.sent if "pieces" in path) < 2e6

    type_round(phone.open(), 40)
    phone.tap("Accept")
    assert (phone.ask(BUILD), phone.totals) == (old, [0, 52])

    phone.open().sees("has been updated")
    assert (phone.ask(BUILD), phone.totals) == (new, [0, 52])
    assert phone.python("open('/data/matches.sqlite3', 'rb').read(64)[-1]") == len(MIGRATIONS) + 1
    assert len(phone.ask("caches.keys()")) == 1


def test_a_browser_that_cannot_run_it_is_told_what_it_needs(visit, server):
    phone = visit(is_first=True)
    with server:
        phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
        phone.open().sees("begins with https")
        phone.page.add_init_script("delete window.DecompressionStream")
        phone.open().sees("iOS 16.5")
    assert not [path for path in server.sent if "pieces" in path]


def test_the_build_has_its_licences_and_replaces_only_a_site(site, stages, tmp_path):
    licences = (site / "licences.txt").read_text("utf-8")
    assert all(name in licences for name in ("Mozilla Public License", "Apache License", "NumPy Developers"))
    (tmp_path / "letter.txt").write_text("Dear diary")
    with pytest.raises(BuildError, match="other than a site"):
        build.write(stages, tmp_path)
    assert (tmp_path / "letter.txt").exists()
