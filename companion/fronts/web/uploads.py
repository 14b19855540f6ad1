"""Reads the body of a request, within the limits."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import ClientDisconnect, Request

from companion.fronts.web import limits
from companion.game.reasons import Refusal
from vision.capture.photos import pixels_in


async def body_of(request: Request, most: int) -> bytes:
    """The body of a request. Raises Refusal if it has more than `most` bytes, or stalls."""
    too_large = Refusal("upload-too-large", megabytes=f"{most / 1e6:g}")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    chunks = aiter(request.stream())
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            while chunk := await asyncio.wait_for(anext(chunks, b""), limits.UPLOAD_PAUSE_SECONDS):
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal("upload-stalled") from None
    return bytes(body)


async def picture_of(request: Request, most_bytes: int, most_pixels: int) -> bytes:
    """The picture that a request sends, not yet decoded. Raises PhotoError for what is no picture."""
    picture = await body_of(request, most_bytes)
    if pixels_in(picture) > most_pixels:
        raise Refusal("too-many-pixels", megapixels=f"{most_pixels / 1e6:g}")
    return picture


class Uploads:
    """Counts the photos that are held in memory. No one address can take every place."""

    def __init__(self) -> None:
        self._held: Counter[str] = Counter()

    @contextmanager
    def place_for(self, request: Request) -> Iterator[None]:
        """Holds a place while an upload is read and used. Raises Refusal if there is none."""
        address = request.client.host if request.client else ""
        if self._held.total() >= limits.UPLOADS_AT_ONCE or self._held[address] >= limits.UPLOADS_OF_ONE:
            raise Refusal("too-many-requests")
        self._held[address] += 1
        try:
            yield
        finally:
            self._held -= Counter([address])  # which also forgets an address that holds no more
