"""Every request passes here first: its Host, its Origin, its encryption, its key and its rate."""

import asyncio
import hashlib
import hmac
import re
import secrets
from collections.abc import Callable
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.fronts.web import addresses, limits
from companion.fronts.web.codes import AccessKeys, JoiningCode
from companion.fronts.web.notices import certificate_page, sentence_page
from companion.game.reasons import Reason, because
from companion.i18n import language, say
from companion.table.actors import HOST

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; media-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
# It admits for as long as its key lasts, and after that only says which phone this is.
_COOKIE_SECONDS = 365 * 24 * 3600
_PHONES_ID = re.compile("[0-9a-f]{32}")
_LINGER_SECONDS = 2


def language_of(request: HTTPConnection) -> str:
    """The first of the browser's languages that the app speaks; failing that, the app's own."""
    wishes = (wish.strip()[:2].lower() for wish in request.headers.get("accept-language", "").split(","))
    return next((wish for wish in wishes if wish in language.LANGUAGES), language.current())


def refusal(request: HTTPConnection, status: int, reason: Reason) -> Response:
    """The answer that says why a request is refused: JSON for a script, a page for a browser's address bar."""
    spoken = language_of(request)
    sentence = say(reason, spoken)
    if _is_from_a_script(request):
        return JSONResponse({"error": sentence, "code": reason.code}, status)
    return sentence_page(sentence, spoken, status)


class Gate:
    """Lets a request through to `app` only from a phone that has shown a key, or the cookie that it earned with one.

    Off the loopback, a request that is not encrypted is never let through, and its key is not even looked at.
    """

    def __init__(self, app: ASGIApp, code: JoiningCode, is_own_host: Callable[[str], bool]) -> None:
        self.code = code
        self._app = app
        self._first_keys = code.keys
        self._is_own_host = is_own_host
        self._rates_of_phones = limits.Rates()
        self._rates_of_addresses = limits.Rates(limits.PHONES_AT_ONE_ADDRESS)

    def keys_at(self, address: str) -> AccessKeys:
        """A script on this machine has no way to scan a new code, so its key lasts while the server runs."""
        return self._first_keys if addresses.is_loopback(address) else self.code.keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        exchange = _Exchange(request, receive, send)
        answer = self._answer_to(request, exchange.headers)
        await answer(scope, exchange.receive, exchange.send)

    def _answer_to(self, request: HTTPConnection, headers: dict[str, str]) -> ASGIApp:
        """The app, or a refusal. It adds to the `headers` of the answer."""
        own_address, _port = request.scope["server"]
        if not self._is_ours(request):
            return refusal(request, 403, because("foreign-request"))
        if not (_is_encrypted(request) or addresses.is_loopback(own_address)):
            return self._way_to_https(request)
        credentials = _Credentials(request, self.keys_at(own_address), self.code.port)
        known = credentials.known_by_cookie()
        phone = credentials.admitted(known)
        if phone is None:
            return refusal(request, 401, because("key-needed"))
        if not self._is_within_its_rate(request, known):
            headers["retry-after"] = "1"
            return refusal(request, 429, because("too-many-requests"))
        if phone != known:
            headers["set-cookie"] = credentials.cookie_for(phone)
        request.scope["state"] = {"phone": phone}
        return self._app

    def _way_to_https(self, request: HTTPConnection) -> Response:
        if _is_from_a_script(request):
            return refusal(request, 403, because("not-encrypted", port=str(self.code.secure_port)))
        return certificate_page(self.code.secure_port, language_of(request))

    def _is_ours(self, request: HTTPConnection) -> bool:
        """Whether a request is for this server, and from its own page.

        A foreign Host is a page that has pointed its own name at this machine; a foreign Origin, one that posts to it.
        """
        host = request.headers.get("host", "").lower()
        _address, port = request.scope["server"]
        is_own_host = self._is_own_host(host.removesuffix(f":{port}"))
        own_origin = f"{request.scope['scheme']}://{host}"
        return is_own_host and request.headers.get("origin", own_origin).lower() == own_origin

    def _is_within_its_rate(self, request: HTTPConnection, known: str | None) -> bool:
        address = request.client.host if request.client else ""
        return self._rates_of_phones.allows(known or address) and self._rates_of_addresses.allows(address)


class _Credentials:
    """The key and the cookies that one request shows."""

    def __init__(self, request: HTTPConnection, keys: AccessKeys, port: int) -> None:
        self._request = request
        self._keys = keys
        # A browser takes a cookie of such a name over HTTPS alone, so nobody on the Wi-Fi can plant one.
        self._prefix = "__Host-domino-" if _is_encrypted(request) else "domino-"
        # Cookies ignore the port, and another copy may be serving at the same address.
        self._name = f"{self._prefix}{port}"

    def known_by_cookie(self) -> str | None:
        phone, _dot, seal = self._request.cookies.get(self._name, "").partition(".")
        if phone == HOST.id and not self._keys.host:
            return None
        return phone if _is_same(seal, self._seal(phone)) else None

    def admitted(self, known: str | None) -> str | None:
        """The id of the request's actor, or None if it may not come in. The host is only ever on this very machine."""
        request = self._request
        key = request.query_params.get("key", "")
        has_the_hosts_key = self._keys.host and _is_same(key, self._keys.host)
        if known == HOST.id or has_the_hosts_key:
            own_address, _port = request.scope["server"]
            is_here = request.client is not None and request.client.host == own_address
            return HOST.id if is_here else None
        if known or not _is_same(key, self._keys.guests):
            return known
        # A phone that scans a new code keeps its id, and with it its seat and its tiles.
        earlier = (value.partition(".")[0] for name, value in request.cookies.items() if name.startswith(self._prefix))
        return next(filter(_PHONES_ID.fullmatch, earlier), None) or secrets.token_hex(16)

    def cookie_for(self, phone: str) -> str:
        attributes = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        if _is_encrypted(self._request):
            attributes += "; Secure"  # or the next scan would send it to the plain port
        return f"{self._name}={phone}.{self._seal(phone)}; {attributes}"

    def _seal(self, phone: str) -> str:
        """Signs an id with the key that earned it, so that its cookie is worth nothing under another."""
        key = self._keys.host if phone == HOST.id and self._keys.host else self._keys.guests
        return hmac.new(key.encode(), phone.encode(), hashlib.sha256).hexdigest()


def _is_encrypted(request: HTTPConnection) -> bool:
    return bool(request.scope["scheme"] == "https")


def _is_from_a_script(request: HTTPConnection) -> bool:
    return bool(request.scope["path"].startswith("/api/"))


def _is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


class _Exchange:
    """Adds the headers. An answer to a body that was not read is sent at once, and the line is closed a little later.

    Closing at once would reset the connection, and the sender would never see why.
    """

    def __init__(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        self.headers = dict(_HEADERS)
        self._receive = receive
        self._send = send
        self._is_unread = request.headers.get("content-length", "0") != "0" or "transfer-encoding" in request.headers

    async def receive(self) -> Message:
        message = await self._receive()
        self._is_unread = self._is_unread and message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in self.headers.items():
                headers.setdefault(name, value)
            if self._is_unread:
                headers["connection"] = "close"
        elif self._is_unread and not message.get("more_body"):
            await self._send({**message, "more_body": True})
            await self._linger()
            message = {"type": "http.response.body"}
        await self._send(message)

    async def _linger(self) -> None:
        """Reads and drops the rest of the body, for a little while."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while self._is_unread:
                    await self.receive()
