"""Listens for phones, from the moment that it is made until `stop`. Both are called on the runtime's thread."""

import asyncio
import errno
import logging
import os
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import segno
import uvicorn

from companion.fronts.web.addresses import LOOPBACK, own_addresses
from companion.fronts.web.certificate import certificate_file
from companion.fronts.web.gate import AccessKeys, Gate, new_key
from companion.fronts.web.hub import Hub
from companion.fronts.web.routes import Routes
from companion.game import Refusal
from companion.runtime.runtime import Runtime
from companion.views.device import Address, Invitation

USUAL_PORT = 8642
EVERY_ADDRESS = "0.0.0.0"
_STOP_SECONDS = 2
_IDLE_SECONDS = 60  # a line stays open between taps, and is not closed just as a client uses it again


class Server:
    """Serves the page over HTTP, and over HTTPS for the phones that stream their camera, on a thread of its own."""

    def __init__(
        self, runtime: Runtime, host: str = EVERY_ADDRESS, port: int | None = None, admits_host: bool = False
    ) -> None:
        """Starts to listen: with no `port` on the usual one, or on any if that is taken. Raises Refusal."""
        self.runtime = runtime
        self.keys = AccessKeys(host=new_key() if admits_host else None)
        plain = _listening(host, USUAL_PORT if port is None else port, is_firm=port is not None)
        self._host = host
        self._bound, self.port = plain.getsockname()
        self._own_hosts: set[str] = set()
        # The default loop on Windows closes the listening socket when one accept fails (cpython#93821).
        self._loop = asyncio.SelectorEventLoop()
        self._hub = Hub(runtime, self._loop, self._renew_invitation)
        routes = Routes(self._hub, lambda: {"secure_port": self.secure_port})
        gate = Gate(routes.app(), self.keys, self.port, self._is_own_host)
        self._servers = {_Uvicorn(_config(gate)): plain}
        self.secure_port: int | None = None
        self._listen_securely(gate)
        self._thread = threading.Thread(target=self._serve, name="web", daemon=True)
        self._thread.start()

    @property
    def invitation(self) -> Invitation:
        addresses = tuple(_address(f"{address}:{self.port}", self.url(address)) for address in self.addresses)
        # The last is the loopback, or else the only one.
        for_phones = addresses[:-1] or addresses
        has_a_network = self.addresses[0] != LOOPBACK
        return Invitation(for_phones, self._hub.phones, has_a_network)

    @property
    def addresses(self) -> list[str]:
        """The addresses at which it listens, the likeliest first."""
        return own_addresses() if self._bound == EVERY_ADDRESS else [self._bound]

    def url(self, address: str | None = None) -> str:
        """The link that lets a guest in."""
        return f"http://{address or self.addresses[0]}:{self.port}/?key={self.keys.guests}"

    @property
    def host_url(self) -> str:
        """The link that makes a browser on this machine the host. At the loopback, a camera needs no certificate."""
        return f"http://{self.addresses[-1]}:{self.port}/?key={self.keys.host}"

    def code(self) -> segno.QRCode:
        """The guests' link as a QR code."""
        return _code(self.url())

    def stop(self) -> None:
        """Stops listening. Its key, and every cookie that was earned with it, end here."""
        self._hub.close()
        for server in self._servers:
            server.should_exit = True
        self._thread.join(_STOP_SECONDS)

    def _listen_securely(self, gate: Gate) -> None:
        """Adds the HTTPS server, on the next port if that is free. All but the viewfinder works without it."""
        next_port = (self.port + 1) % 2**16
        try:
            config = _config(gate, ssl_certfile=certificate_file(self.runtime.folder, self.addresses))
            listening = _listening(self._host, next_port, is_firm=False)
            self._servers[_Uvicorn(config)] = listening
            _bound, self.secure_port = listening.getsockname()
        except (OSError, ssl.SSLError, Refusal) as error:
            logging.getLogger("domino").warning("no phone can have a viewfinder: %s", error)

    def _renew_invitation(self) -> None:
        self.runtime.invitation = self.invitation

    def _is_own_host(self, host: str) -> bool:
        if host not in self._own_hosts:  # the machine may have joined another network since
            self._own_hosts = {*self.addresses, "localhost", self._host.lower()} - {EVERY_ADDRESS, ""}
        return host in self._own_hosts

    def _serve(self) -> None:
        async def serve() -> None:
            await asyncio.gather(*(server.serve([listening]) for server, listening in self._servers.items()))

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve())


def _code(url: str) -> segno.QRCode:
    return segno.make_qr(url, error="m")


@lru_cache(16)
def _address(label: str, url: str) -> Address:
    rows_of_the_code = tuple("".join(map(str, row)) for row in _code(url).matrix_iter())
    return Address(label, url, rows_of_the_code)


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Captures none: the signals belong to the front."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drops every connection first, so that a phone in the middle of an upload is not waited for."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def _config(gate: Gate, **more: Any) -> uvicorn.Config:
    config = uvicorn.Config(
        gate, http="h11", ws="none", lifespan="off", interface="asgi3", log_config=None, log_level="critical",
        access_log=False, proxy_headers=False, server_header=False, timeout_graceful_shutdown=1,
        timeout_keep_alive=_IDLE_SECONDS, **more,
    )  # fmt: skip
    config.load()
    return config


def _listening(host: str, port: int, is_firm: bool) -> socket.socket:
    """A socket that listens on this port. Unless `is_firm`, any other will do if that is taken. Raises Refusal."""
    try:
        listening = socket.create_server((host, port), backlog=128)
        # Else an answer's body waits for its headers to be acknowledged.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listening
    except OSError as error:
        if not is_firm and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return _listening(host, 0, is_firm=True)
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Refusal("cannot-listen", address=f"{host}:{port}", cause=cause) from error
