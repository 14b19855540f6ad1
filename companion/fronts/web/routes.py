"""The page's files, and the requests that page/transport.js makes. Each hands one thing to the runtime."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from companion.fronts.web import limits
from companion.fronts.web.files import MEDIA_TYPES, page_files
from companion.fronts.web.gate import language_of, refusal
from companion.fronts.web.hub import Hub, Listener
from companion.fronts.web.uploads import Uploads, body_of, picture_of
from companion.game import Refusal
from companion.i18n import language
from companion.runtime.loop import reason_for
from companion.table.actors import Actor
from companion.views.blocks import Source
from companion.views.reports import reading_json
from companion.views.wire import aim_from_json, pick_from_json, tap_from_json

_STATUSES = {
    "upload-stalled": 408, "upload-too-large": 413, "too-many-pixels": 413, "photo-too-large": 413,
    "too-many-requests": 429, "internal-error": 500, "too-many-phones": 503, "one-moment": 503,
}  # fmt: skip
_PICKED_IN_A_PAGE = (Source.CAMERA_APP, Source.GALLERY, Source.BACKUP)


class Routes:
    """The answers to the requests that the gate has let in."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._runtime = hub.runtime
        self._uploads = Uploads()

    def app(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/api/events", _explained(self._events), methods=["GET"]),
                Route("/api/admission", _explained(self._admission), methods=["GET"]),
                Route("/api/picture", _explained(self._picture), methods=["GET"]),
                Route("/api/tap", _explained(self._tap), methods=["POST"]),
                Route("/api/file", _explained(self._file), methods=["POST"]),
                Route("/api/still", _explained(self._still), methods=["POST"]),
                Route("/api/frame", _explained(self._frame), methods=["POST"]),
                Route("/api/camera", _explained(self._camera), methods=["POST"]),
                Route("/api/read", _explained(self._read), methods=["POST"]),
                Route("/{name:path}", _static),
            ]
        )

    async def _events(self, request: Request) -> Response:
        listener = self._hub.admit(_actor(request))
        return _Events(self._hub, listener)

    async def _admission(self, request: Request) -> Response:
        self._hub.check_room_for(_actor(request))
        return JSONResponse({})

    async def _picture(self, request: Request) -> Response:
        name = request.query_params.get("name", "")
        jpeg = await self._hub.call(partial(self._runtime.jpeg, _actor(request), name))
        return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=404)

    async def _tap(self, request: Request) -> Response:
        match _parsed(await body_of(request, limits.TAP_BYTES)):
            case {"tap": list(tap), "entry": [int(first), int(second)]}:
                return await self._take(request, self._runtime.tap, tap_from_json(tap), (first, second))
            case {"tap": list(tap), **more} if isinstance(more.get("entry"), int | str | None):
                return await self._take(request, self._runtime.tap, tap_from_json(tap), more.get("entry"))
        raise Refusal("bad-request")

    async def _camera(self, request: Request) -> Response:
        match _parsed(await body_of(request, limits.TAP_BYTES)):
            case {"has_torch": bool(has_torch), "failure": None | "denied" | "missing" | "busy" as failure}:
                return await self._take(request, self._runtime.report_camera, has_torch, failure)
        raise Refusal("bad-request")

    async def _file(self, request: Request) -> Response:
        """Takes a photo or a backup. One with no pick was dropped on the page."""
        wanted = _parsed(request.query_params.get("pick", ""))
        pick = None if wanted is None else pick_from_json(wanted)
        is_backup = pick is not None and pick.source is Source.BACKUP
        if pick and pick.source not in _PICKED_IN_A_PAGE:
            raise Refusal("bad-request")
        if is_backup and not _actor(request).is_host:
            raise Refusal("bad-request")
        with self._uploads.place_for(request):
            if is_backup:
                file = await body_of(request, limits.BACKUP_BYTES)
            else:
                file = await _photo_of(request)
            if pick is None:
                return await self._take(request, self._runtime.drop_file, file, is_slow=True)
            return await self._take(request, self._runtime.take_file, pick, file, is_slow=True)

    async def _still(self, request: Request) -> Response:
        aim = aim_from_json(_parsed(request.query_params.get("aim", "null")))
        with self._uploads.place_for(request):
            photo = await _photo_of(request)
            return await self._take(request, self._runtime.take_still, photo, aim, is_slow=True)

    async def _frame(self, request: Request) -> Response:
        with self._uploads.place_for(request):
            frame = await picture_of(request, limits.FRAME_BYTES, limits.FRAME_PIXELS)
            await self._hub.call(partial(self._runtime.take_frame, _actor(request), frame))
        return JSONResponse({})

    async def _read(self, request: Request) -> Response:
        with self._uploads.place_for(request):
            photo = await _photo_of(request)
            reading = await self._hub.outcome(partial(self._runtime.read, photo))
        with language.speaking(language_of(request)):
            return JSONResponse(reading_json(reading))

    async def _take(
        self, request: Request, take: Callable[..., None], *given: object, is_slow: bool = False
    ) -> Response:
        """Hands something to the runtime, once, and answers with the view that follows.

        Slow work is waited for, so that its upload keeps its place.
        """
        actor = _actor(request)
        request_id = request.headers.get("x-request")
        await self._hub.once(actor, request_id, partial(take, actor, *given), is_slow)
        if is_slow:
            await self._hub.work_so_far()
        return JSONResponse(await self._hub.view_of(actor))


def _actor(request: Request) -> Actor:
    return Actor(request.state.phone, language_of(request))


async def _static(request: Request) -> Response:
    name = request.path_params["name"] or "index.html"
    if name not in page_files():
        return Response(status_code=404)
    return Response(page_files()[name], media_type=MEDIA_TYPES[PurePosixPath(name).suffix])


async def _photo_of(request: Request) -> bytes:
    return await picture_of(request, limits.BODY_BYTES, limits.PIXELS)


def _parsed(text: bytes | str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("bad-request") from None


def _explained(answer: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
    """The same answer, but any error in it becomes a refusal with a sentence and a status."""

    async def explain(request: Request) -> Response:
        try:
            return await answer(request)
        except Exception as error:
            reason = reason_for(error)
            return refusal(request, _STATUSES.get(reason.code, 400), reason)

    return explain


class _Events(StreamingResponse):
    """A phone's stream of events. Its place is freed however the stream ends."""

    def __init__(self, hub: Hub, listener: Listener) -> None:
        super().__init__(hub.events(listener), media_type="text/event-stream")
        self._dismiss = partial(hub.dismiss, listener)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._dismiss()
