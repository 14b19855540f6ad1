"""Listens for phones, from the moment that it is made until `stop`. Both are called on the runtime's thread."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import segno
import uvicorn

from companion.fronts.web import addresses
from companion.fronts.web.addresses import EVERY_ADDRESS, LOOPBACK, own_addresses
from companion.fronts.web.certificate import certificate_file
from companion.fronts.web.codes import (
    AccessKeys,
    JoiningCode,
    end_of_the_evening,
    forget_code,
    keep_code,
    lasting_code,
    new_key,
)
from companion.fronts.web.gate import Gate
from companion.fronts.web.hub import Hub
from companion.fronts.web.routes import Routes
from companion.game import Refusal
from companion.game.matches.listing import Listed
from companion.runtime.runtime import Runtime
from companion.views.device import Address, Invitation, StopInviting

USUAL_PORT = 8642
_EVENING_SECONDS = 3  # between two looks at whether the evening has ended
_STOP_SECONDS = 2
_IDLE_SECONDS = 60  # a line stays open between taps, and is not closed just as a client uses it again


class Server:
    """Serves the page on a thread of its own: over HTTPS, and on the loopback over plain HTTP too."""

    def __init__(
        self, runtime: Runtime, host: str = EVERY_ADDRESS, port: int | None = None, admits_host: bool = False
    ) -> None:
        """Starts to listen, with the last code and its ports if that has not ended. Raises Refusal.

        With no `port` it listens on the usual one, or on any if that is taken.
        """
        self.runtime = runtime
        self._host = host
        self._own_hosts: set[str] = set()
        self._is_stopped = False
        self._matches = self._unfinished_matches()
        last = lasting_code(runtime.folder, host, admits_host)
        if last and port and port != last.port:
            last = None  # no phone would find it
        plain = _listening(host, port or _likely_port(port, last), is_firm=bool(port))
        self._bound, self.port = plain.getsockname()
        try:
            secure, certificate = self._listen_securely(last)
        except Refusal:
            plain.close()
            raise
        self.secure_port: int | None = secure.getsockname()[1] if secure else None
        keys = last.keys if last else AccessKeys(new_key(), new_key() if admits_host else None)
        code = JoiningCode(keys, host, self.port, self.secure_port, last.until if last else end_of_the_evening())
        keep_code(runtime.folder, code)

        # The default loop on Windows closes the listening socket when one accept fails (cpython#93821).
        self._loop = asyncio.SelectorEventLoop()
        self._hub = Hub(runtime, self._loop, self._renew_invitation)
        self._gate = Gate(Routes(self._hub).app(), code, self._is_own_host)
        self._servers = {_Uvicorn(_config(self._gate)): plain}
        if secure:
            self._servers[_Uvicorn(_config(self._gate, ssl_certfile=certificate))] = secure
        self._thread = threading.Thread(target=self._serve, name="web", daemon=True)
        self._thread.start()
        runtime.loop.later(_EVENING_SECONDS, self._follow_the_evening)

    @property
    def keys(self) -> AccessKeys:
        return self._gate.code.keys

    @property
    def invitation(self) -> Invitation:
        links = tuple(_address(f"{address}:{self.port}", self.url(address)) for address in self.addresses)
        # The last is the loopback, or else the only one.
        for_phones = links[:-1] or links
        has_a_network = self.addresses[0] != LOOPBACK
        return Invitation(for_phones, self._hub.phones, has_a_network)

    @property
    def addresses(self) -> list[str]:
        """The addresses at which it listens, the likeliest first."""
        return own_addresses() if self._bound == EVERY_ADDRESS else [self._bound]

    def url(self, address: str | None = None) -> str:
        """The link that lets a guest in."""
        address = address or self.addresses[0]
        return self._link(address, self._gate.keys_at(address).guests)

    @property
    def host_url(self) -> str:
        """The link that makes a browser on this machine the host. At the loopback, it needs no certificate."""
        return self._link(self.addresses[-1], self.keys.host)

    def code(self) -> segno.QRCode:
        """The guests' link as a QR code."""
        return _code(self.url())

    def stop(self) -> None:
        """Stops listening. The code lasts, and the next start carries on with it."""
        if self._is_stopped:
            return
        self._is_stopped = True
        self._prolong_after_play()
        self._hub.close()
        for server in self._servers:
            server.should_exit = True
        self._thread.join(_STOP_SECONDS)

    def end(self) -> None:
        """Stops listening. Its key, and every cookie that was earned with it, end here."""
        self.stop()
        forget_code(self.runtime.folder)

    def _link(self, address: str, key: str | None) -> str:
        """Off the loopback the key is in the fragment, which a browser does not send."""
        mark = "?" if addresses.is_loopback(address) else "#"
        return f"http://{address}:{self.port}/{mark}key={key}"

    def _listen_securely(self, last: JoiningCode | None) -> tuple[socket.socket | None, Path | None]:
        """The socket for HTTPS, and its certificate. The loopback alone can do without. Raises Refusal."""
        port = (last and last.secure_port) or (self.port + 1) % 2**16
        try:
            certificate = certificate_file(self.runtime.folder, self.addresses, is_in_use=last is not None)
        except OSError as error:
            if addresses.is_loopback(self._bound):
                return None, None
            raise _cannot_listen(self._host, port, error) from error
        return _listening(self._host, port, is_firm=False), certificate

    def _follow_the_evening(self) -> None:
        if self._is_stopped:
            return
        self.runtime.loop.later(_EVENING_SECONDS, self._follow_the_evening)
        if not self._gate.code.has_ended:
            self._prolong_after_play()
        elif self.keys.host:
            self._replace_the_code()  # the command serves until it is interrupted
        else:
            with self.runtime.turn():
                self.runtime.handle(StopInviting())

    def _prolong_after_play(self) -> None:
        """The evening goes on for as long as matches are started and scored."""
        matches = self._unfinished_matches()
        if matches != self._matches and not self._gate.code.has_ended:
            self._use(replace(self._gate.code, until=end_of_the_evening()))
        self._matches = matches

    def _unfinished_matches(self) -> list[Listed]:
        return self.runtime.club.state.history.unfinished if self.runtime.club else []

    def _replace_the_code(self) -> None:
        self._use(replace(self._gate.code, keys=replace(self.keys, guests=new_key()), until=end_of_the_evening()))
        self._hub.end_streams()
        self._renew_invitation()

    def _use(self, code: JoiningCode) -> None:
        self._gate.code = code
        keep_code(self.runtime.folder, code)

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


def _likely_port(wanted: int | None, last: JoiningCode | None) -> int:
    """The port to try first where any will do."""
    if last:
        return last.port
    return USUAL_PORT if wanted is None else wanted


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
        raise _cannot_listen(host, port, error) from error


def _cannot_listen(host: str, port: int, error: OSError) -> Refusal:
    cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
    return Refusal("cannot-listen", address=f"{host}:{port}", cause=cause)
