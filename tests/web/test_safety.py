import asyncio
import base64
import io
import json
import signal
import socket
import ssl
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
from cryptography import x509
from PIL import Image
from starlette.responses import PlainTextResponse

from companion.fronts.web import addresses, certificate, limits
from companion.fronts.web.codes import AccessKeys, JoiningCode
from companion.fronts.web.gate import Gate
from tests.scenes import ROOT
from tests.web.tables import FOUR, HANDS, hand_jpeg
from tools.serving import Phone


def ask(serving, path="/", method="GET", has_key=True, **options):
    key = {"key": serving.server.keys.guests} if has_key else {}
    url = f"http://127.0.0.1:{serving.server.port}{path}"
    return httpx.request(method, url, params=key or None, trust_env=False, verify=False, timeout=60, **options)


def raw(serving, head):
    line = socket.create_connection(("127.0.0.1", serving.server.port), timeout=60)
    line.sendall(
        f"POST /api/read?key={serving.server.keys.guests} HTTP/1.1\r\nHost: 127.0.0.1\r\n{head}\r\n\r\n".encode()
    )
    return line


def test_a_picture_is_read_as_the_command_reads_it(serving):
    answer = ask(serving, "/api/read", "POST", content=hand_jpeg(HANDS[0]))
    assert (answer.json()["total"], answer.json()["sure"], "photo" in answer.json()) == (19, True, False)
    assert "default-src 'none'" in answer.headers["content-security-policy"]
    assert len(base64.urlsafe_b64decode(serving.server.keys.guests + "==")) == 16


@pytest.mark.parametrize("path", ["/", "/main.js", "/api/events", "/api/picture", "/nothing", "/?key=", "/?key=ñ"])
def test_nothing_is_served_without_the_key(serving, path):
    forged = {"cookie": f"domino-{serving.server.port}=someone.{'0' * 64}"}
    assert ask(serving, path, has_key=False, headers=forged).status_code == 401


def test_the_host_ends_the_key_and_every_cookie(serving):
    phone, old = Phone(serving.server, "es"), serving.server.keys.guests
    serving.call(serving.server.end)
    with pytest.raises(httpx.TransportError):
        ask(serving)
    serving.restart()
    answer = phone.http.get("/", params={"key": old})
    assert (answer.status_code, "código" in answer.text, ask(serving).status_code) == (401, True, 200)


@pytest.mark.parametrize(
    "headers",
    [{"host": "example.test"}, {"origin": "http://example.test"}, {"origin": "null"}, {"origin": "http://127.0.0.1:1"}],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_key(serving, headers):
    assert ask(serving, "/api/tap", "POST", json={"tap": []}, headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["/..%2Fserver.py", "/%2e%2e/gate.py", "/files.py"])
def test_only_the_pages_own_files_are_served(serving, path):
    assert ask(serving, path).status_code == 404


@pytest.mark.parametrize("body", [b"", b"not a picture", b"<svg/>", "truncated"])
def test_a_file_that_is_no_picture_is_named_as_such(serving, body):
    answer = ask(serving, "/api/read", "POST", content=hand_jpeg(HANDS[0])[:5000] if body == "truncated" else body)
    assert (answer.status_code, answer.json()["code"][:6]) == (400, "photo-")


def test_too_many_pixels_are_refused_from_the_header(serving):
    Image.new("1", (9000, 9000)).save(file := io.BytesIO(), "PNG")
    assert ask(serving, "/api/read", "POST", content=file.getvalue()).status_code == 413


def test_an_oversized_upload_is_refused_before_it_is_sent(serving):
    with raw(serving, f"Content-Length: {limits.BODY_BYTES + 1}") as line:
        assert line.recv(99).startswith(b"HTTP/1.1 413")
    assert ask(serving, "/api/read", "POST", content=bytes(limits.BODY_BYTES + 1)).status_code == 413


def test_an_endless_upload_is_cut_off_and_a_stalled_one_holds_nobody_up(serving, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_PAUSE_SECONDS", 2)
    with raw(serving, "Content-Length: 5000") as stalled, raw(serving, "Transfer-Encoding: chunked") as endless:
        assert ask(serving, "/api/read", "POST", content=hand_jpeg(HANDS[0])).status_code == 200
        with pytest.raises(ConnectionError):
            while True:
                endless.sendall(b"100000\r\n" + bytes(0x100000) + b"\r\n")
        assert stalled.recv(99).startswith(b"HTTP/1.1 408")
    assert ask(serving).status_code == 200


def test_a_flood_is_refused_while_another_phone_is_served(serving, monkeypatch):
    flooder, other = Phone(serving.server), Phone(serving.server)
    now = limits.time.monotonic()
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now))
    statuses = [flooder.http.get("/icon.svg").status_code for _ in range(limits.BURST + 1)]
    assert (statuses[0], statuses[-1], other.http.get("/icon.svg").status_code) == (200, 429, 200)


def test_one_phone_too_many_is_told_so(serving, monkeypatch):
    monkeypatch.setattr(limits, "PHONES", 2)
    phones = [Phone(serving.server) for _ in range(2)]
    assert (ask(serving, "/api/events").status_code, serving.server.invitation.phones) == (503, len(phones))


def test_one_address_cannot_take_every_place_for_an_upload(serving, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_OF_ONE", 1)
    with raw(serving, "Content-Length: 5000\r\nExpect: 100-continue") as held:
        assert held.recv(99).startswith(b"HTTP/1.1 100")
        assert Phone(serving.server).send_file(None, hand_jpeg(HANDS[0])).status_code == 429
        held.sendall(bytes(5000))
        assert held.recv(99).startswith(b"HTTP/1.1 400")
    assert ask(serving, "/api/read", "POST", content=hand_jpeg(HANDS[0])).status_code == 200


def test_a_malformed_request_changes_nothing(serving):
    table = serving.start("color-dot", FOUR)
    phone = Phone(serving.server).sit("Ana")
    typed = {"type": "TypeTotal", "match": table.id, "round": table.round, "seat": 0}
    malformed = [
        {"tap": [{"type": "Nothing"}]},
        {"tap": [{"type": "TypeTotal"}]},
        {"tap": [typed | {"seat": "first"}]},
        {"tap": [typed | {"pips": 10**30}]},
        {"tap": [typed], "entry": {}},
        {"tap": [typed], "entry": [1, 2, 3]},
        {"tap": [typed] * 99},
        {"tap": typed},
        [],
    ]
    assert {phone.http.post("/api/tap", json=body).status_code for body in malformed} == {400}
    assert phone.http.post("/api/tap", content=b"[" * 9000).status_code == 400
    assert phone.http.post("/api/tap", content=b" " * (limits.TAP_BYTES + 1)).status_code == 413
    assert phone.http.post("/api/camera", json={"has_torch": 1, "failure": "other"}).status_code == 400
    for pick in ({"source": "camera-folder"}, {"source": "gallery", "aim": 3}, "gallery"):
        assert phone.send_file(pick, hand_jpeg(HANDS[0])).status_code == 400
    for wrong in (typed | {"seat": 9}, typed | {"pips": -3}, typed | {"match": 77}):
        assert phone.send([wrong]).json()["view"]["sheet"]["title"]
    assert not serving.call(lambda: table.count.is_begun)


def test_only_the_hosts_own_link_may_delete_or_restore(serving):
    table = serving.start("color-dot", FOUR)
    guest, host = Phone(serving.server), Phone(serving.server, key=serving.server.keys.host)
    delete = [{"type": "DeleteMatch", "match": table.id}]
    assert guest.send(delete).json()["view"]["sheet"]["title"]
    assert guest.send_file({"source": "backup"}, b"anything").status_code == 400
    assert serving.server.keys.host not in guest.send([{"type": "Invite"}]).text
    assert (guest.view["place"], serving.call(serving.club.store.match_ids)) == ("Home", [table.id])
    host.send(delete)
    assert serving.call(serving.club.store.match_ids) == []


def test_the_hosts_link_is_worth_nothing_on_another_device():
    keys, statuses = AccessKeys("guests", "own"), []
    gate = Gate(PlainTextResponse("in"), JoiningCode(keys, "192.0.2.1", 80, 443), lambda _host: True)
    for address in ("192.0.2.1", "192.0.2.2"):
        # In memory: no socket is opened.
        transport = httpx.ASGITransport(gate, client=(address, 1))
        request = httpx.Request("GET", "https://192.0.2.1/?key=own")
        statuses.append(asyncio.run(transport.handle_async_request(request)).status_code)
    assert statuses == [200, 401]


def test_the_secure_port_shows_a_certificate_that_an_iphone_takes_and_that_is_kept(serving, tmp_path):
    pem = ssl.get_server_certificate(("127.0.0.1", serving.server.secure_port))
    shown = x509.load_pem_x509_certificate(pem.encode())
    names = shown.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert [str(address) for address in names.get_values_for_type(x509.IPAddress)] == ["127.0.0.1"]
    assert shown.public_key().key_size >= 2048 and (shown.not_valid_after_utc - shown.not_valid_before_utc).days <= 825
    serving.restart()
    assert ssl.get_server_certificate(("127.0.0.1", serving.server.secure_port)) == pem
    assert pem not in certificate.certificate_file(tmp_path / "served", ["192.0.2.7"]).read_text()


def test_the_likeliest_address_is_found_without_a_connection(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    assert addresses.own_addresses()[-1] == "127.0.0.1"
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.3",
        "eth0": "10.0.0.4",
        "wlan0": "192.168.1.9",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.own_addresses() == ["192.168.1.9", "10.0.0.4", "172.17.0.1", "169.254.3.3", "127.0.0.1"]


def test_the_command_prints_its_address_and_refuses_a_taken_port(tmp_path, monkeypatch):
    command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--json", "--port"]
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, cwd=ROOT) as first:
        try:
            url = httpx.URL(json.loads(first.stdout.readline())["url"])
            assert "Domino Companion" in httpx.get(url, trust_env=False, verify=False).text
            monkeypatch.setenv("DOMINO_HOME", str(tmp_path / "other"))
            second = subprocess.run([*command, str(url.port)], capture_output=True, text=True, cwd=ROOT, timeout=60)
        finally:
            first.send_signal(signal.SIGTERM)
    assert (second.returncode, f"127.0.0.1:{url.port}" in second.stderr) == (2, True)
    assert first.returncode == 0 or sys.platform == "win32"


def test_the_command_carries_on_with_its_code_unless_a_new_one_is_asked_for():
    def printed(*options):
        command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--json", "--port", "0"]
        with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, cwd=ROOT) as serving:
            try:
                return httpx.URL(json.loads(serving.stdout.readline())["url"])
            finally:
                serving.kill()

    first = printed()
    assert printed() == first
    assert printed("--new-code").params["key"] != first.params["key"]
