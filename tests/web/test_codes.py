"""How long a code lasts, where it is kept, and what it opens off the loopback."""

import base64
import ssl
import stat
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest

from companion.fronts.web import codes, server
from companion.fronts.web.addresses import LOOPBACK
from tests.web.tables import FOUR, HANDS, hand_jpeg
from tests.web.wifi import put_off_the_loopback
from tools.serving import Phone, Serving

HOUR = 3600


@pytest.fixture
def clock(monkeypatch):
    """The codes' own clock, which a test may put forward."""
    clock = SimpleNamespace(ahead=0, time=lambda: time.time() + clock.ahead)
    monkeypatch.setattr(codes, "time", clock)
    monkeypatch.setattr(server, "_EVENING_SECONDS", 0.02)
    return clock


@pytest.fixture
def on_wifi(tmp_path, detector, monkeypatch, clock):
    put_off_the_loopback(monkeypatch)
    with closing(Serving(tmp_path / "served", detector)) as opened:
        yield opened


def ask(scheme, port, key, path="/", method="GET", **options):
    url = f"{scheme}://{LOOPBACK}:{port}{path}"
    return httpx.request(method, url, params={"key": key}, trust_env=False, verify=False, timeout=60, **options)


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("path", ["/", "/main.js", "/api/events", "/api/picture", "/api/read", "/api/tap"])
def test_off_the_loopback_plain_http_opens_nothing_even_with_the_key(on_wifi, path):
    served = on_wifi.server
    cookie = ask("https", served.secure_port, served.keys.guests).headers["set-cookie"]
    assert cookie.startswith("__Host-") and "; Secure" in cookie
    for key in (served.keys.guests, served.keys.host):
        for method in ("GET", "POST"):
            answer = ask("http", served.port, key, path, method, headers={"cookie": cookie.partition(";")[0]})
            assert (answer.status_code, "set-cookie" in answer.headers, key in answer.text) == (403, False, False)
            assert str(served.secure_port) in answer.text


def test_off_the_loopback_the_key_is_in_the_fragment_and_a_script_uses_https(on_wifi):
    served = on_wifi.server
    assert served.url() == f"http://{LOOPBACK}:{served.port}/#key={served.keys.guests}"
    assert served.host_url.endswith(f"/#key={served.keys.host}")
    answer = ask("https", served.secure_port, served.keys.guests, "/api/read", "POST", content=hand_jpeg(HANDS[0]))
    assert answer.json()["total"] == 19


def test_an_id_that_once_travelled_in_clear_is_not_taken_up(on_wifi):
    served, overheard = on_wifi.server, "a" * 32
    answer = ask("https", served.secure_port, served.keys.guests, headers={"cookie": f"domino-1={overheard}.seal"})
    assert overheard not in answer.headers["set-cookie"]


def test_a_restart_keeps_the_code_the_ports_and_the_certificate(tmp_path, detector, monkeypatch):
    def seen(serving):
        served = serving.server
        certificate = ssl.get_server_certificate((LOOPBACK, served.secure_port))
        return served.keys, served.port, served.secure_port, certificate

    with closing(Serving(tmp_path, detector)) as first:
        before = seen(first)
    monkeypatch.setattr(server.Server, "addresses", ["192.0.2.7", LOOPBACK])  # only named, in a new certificate
    with closing(Serving(tmp_path, detector)) as second:
        assert seen(second) == before


def test_a_tap_and_a_photo_that_are_sent_again_after_a_restart_count_once(serving):
    table = serving.start("color-dot", FOUR)
    phone = Phone(serving.server).sit("Ana")
    pick = phone.aim("Count my hand")
    add = [{"type": "AddTile", "match": table.id, "round": table.round, "seat": 0}]
    for _each in range(2):
        phone.send_file(pick, hand_jpeg(HANDS[0]), {"x-request": "photo"}).raise_for_status()
        phone.send(add, [1, 0], {"x-request": "tap"}).raise_for_status()
        assert (serving.call(lambda: table.review.total(0)), phone.view["sheet"]) == (20, None)
        serving.restart()
        phone.connect()


def test_the_keys_are_in_one_private_file_and_in_no_backup(serving):
    serving.start("color-dot", FOUR)
    keys, folder = serving.server.keys, serving.server.runtime.folder
    host = Phone(serving.server, key=keys.host).tap("Settings", "Back up")
    backup = base64.b64decode(host.deliveries.get(timeout=60)["data"])
    serving.close()
    for key in (keys.guests.encode(), keys.host.encode()):
        holders = [path.name for path in folder.rglob("*") if path.is_file() and key in path.read_bytes()]
        assert (holders, key in backup) == ([codes.FILE_NAME], False)
    assert sys.platform == "win32" or stat.S_IMODE((folder / codes.FILE_NAME).stat().st_mode) == 0o600


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'{"keys": {"guests": 1}}'])
def test_a_damaged_file_means_a_new_code(serving, damage):
    old = serving.server.keys
    serving.close()
    (serving.server.runtime.folder / codes.FILE_NAME).write_bytes(damage)
    serving.restart()
    assert serving.server.keys != old


def test_a_code_is_carried_on_only_as_it_was_asked_for(serving, clock):
    folder = serving.server.runtime.folder
    serving.close()
    assert codes.lasting_code(folder, LOOPBACK, admits_host=True)
    assert not codes.lasting_code(folder, LOOPBACK, admits_host=False)
    assert not codes.lasting_code(folder, "0.0.0.0", admits_host=True)
    clock.ahead = 6 * HOUR
    assert not codes.lasting_code(folder, LOOPBACK, admits_host=True)


def test_a_code_ends_six_hours_after_the_last_play_and_the_command_makes_another(on_wifi, clock):
    served, old = on_wifi.server, on_wifi.server.keys.guests
    clock.ahead = 5 * HOUR
    on_wifi.start("color-dot", FOUR)
    soon(lambda: codes.lasting_code(served.runtime.folder, LOOPBACK, True).until > time.time() + 10 * HOUR)
    clock.ahead = 10 * HOUR
    url = f"https://{LOOPBACK}:{served.secure_port}/api/events"
    with httpx.stream("GET", url, params={"key": old}, trust_env=False, verify=False, timeout=60) as stream:
        assert (stream.status_code, served.keys.guests) == (200, old)
        clock.ahead = 11 * HOUR + 60
        stream.read()  # it ends with the code
    statuses = [ask("https", served.secure_port, key).status_code for key in (old, served.keys.guests)]
    assert statuses == [401, 200]


def test_a_script_on_the_loopback_keeps_its_key_while_the_command_runs(clock, serving):
    served, url, old = serving.server, serving.server.url(), serving.server.keys.guests
    clock.ahead = 7 * HOUR
    soon(lambda: served.keys.guests != old)
    assert (served.url(), ask("http", served.port, old).status_code) == (url, 200)
