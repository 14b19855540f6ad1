"""A runtime with no window, and its server. The host is then a browser on the same machine."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from companion.fronts.web.server import Server
from companion.runtime.runtime import Runtime
from companion.runtime.threads import ThreadLoop

if TYPE_CHECKING:
    from vision import Detector


@contextmanager
def standalone(folder: Path, host: str, port: int | None, detector: "Detector | None" = None) -> Iterator[Server]:
    """Serves the store in a folder. Raises Refusal if it will not open, or the address cannot be listened on."""
    with closing(ThreadLoop()) as loop:
        opened = ExitStack()

        def start() -> Server:
            runtime = opened.enter_context(closing(Runtime(folder, loop, detector=detector)))
            if runtime.trouble:
                raise runtime.trouble
            server = Server(runtime, host, port, admits_host=True)
            opened.callback(server.stop)
            runtime.invitation = server.invitation
            # The models are loaded now, so that the first photo does not wait for them.
            loop.work(lambda: runtime.detector, lambda _loaded: None, lambda _told_at_the_first_photo: None)
            return server

        try:
            yield loop.call(start).result()
        finally:
            loop.call(opened.close).result()
