"""A network between a phone and the server: a SOCKS proxy, which hears every byte and can fail without a word."""

import socket
import socketserver
import threading
from contextlib import suppress

from companion.fronts.web import addresses
from companion.fronts.web.server import Server

# Chromium trusts 127.0.0.1 as if it were encrypted, and a name as little as any address on a Wi-Fi.
COMPUTER = "computer.test"
_NO_PASSWORD = b"\x05\x00"
_CONNECTED = b"\x05\x00\x00\x01" + bytes(6)


def put_off_the_loopback(monkeypatch):
    """Makes the server, which still listens on 127.0.0.1 alone, take that for an address on the Wi-Fi."""
    monkeypatch.setattr(addresses, "is_loopback", lambda _address: False)
    monkeypatch.setattr(Server, "_is_own_host", lambda _server, host: host in (COMPUTER, addresses.LOOPBACK))


def by_name(url):
    return url.replace(addresses.LOOPBACK, COMPUTER)


class WiFi(socketserver.ThreadingTCPServer):
    """It leads every name to 127.0.0.1. While it is silent, answers are lost; while it is down, requests are too."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        self.is_silent = self.is_down = False
        self.heard = []  # the server's port, and the bytes that went one way on one connection
        self.proxy = {"server": f"socks5://127.0.0.1:{self.server_address[1]}", "bypass": "<-loopback>"}
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def finish_request(self, phone, _address):
        with suppress(OSError):
            phone.recv(256)
            phone.sendall(_NO_PASSWORD)
            request = phone.recv(256)
            if request[5:-2] not in (COMPUTER.encode(), b"127.0.0.1"):
                return
            port = int.from_bytes(request[-2:])
            with socket.create_connection(("127.0.0.1", port)) as server:
                phone.sendall(_CONNECTED)
                answers = (server, phone, port, lambda: self.is_silent or self.is_down)
                threading.Thread(target=self._carry, args=answers, daemon=True).start()
                self._carry(phone, server, port, lambda: self.is_down)

    def _carry(self, source, target, port, is_lost):
        """Once it has lost something, a connection stays open and carries no more."""
        self.heard.append((port, heard := bytearray()))
        has_lost = False
        with suppress(OSError):
            while sent := source.recv(65536):
                heard += sent
                has_lost = has_lost or is_lost()
                if not has_lost:
                    target.sendall(sent)
            if not has_lost:
                target.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_error):
        self.shutdown()
        self.server_close()
