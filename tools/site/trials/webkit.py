"""WebKitGTK as a phone that visits the site: Safari's engine, and the nearest thing to an iPhone on Linux."""

import json
import os
import select
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

from tools.site.trials import processes
from tools.site.trials.player import PATIENCE_SECONDS, Player
from tools.site.trials.server import Server

_WINDOW = Path(__file__).with_name("webkit_window.py")
_PAGE_HAS_GONE = "no longer reachable"  # in WebKit's error for a script whose page was left


class WebKit(Player):
    def __init__(self, window: Popen[str]) -> None:
        """`window` leads the session of all the browser's processes."""
        super().__init__(self._in_the_page)
        self._window = window

    def open(self, url: str) -> None:
        self.leave_by(f"location.assign({json.dumps(url)})")

    def leave_by(self, expression: str) -> None:
        """Returns once another page has taken this one's place."""
        self.ask(f"void (window.isLeaving = true, addEventListener('pagehide', () => isLeaving = false), {expression})")
        self.wait_for("!window.isLeaving && document.readyState === 'complete'")

    def install(self, server: Server) -> None:
        """Stores the site, and opens it again with the server stopped."""
        with server:
            self.open(server.url)
            self.wait_until_stored()
        self.leave_by("location.reload()")

    def megabytes(self) -> float:
        """Of all its processes, shared memory included: a page's leak may lie in the network process."""
        return sum(processes.megabytes(each, f"{processes.PRIVATE}|RssShmem") for each in self._processes())

    def kill_network_process(self) -> None:
        """As an iPhone does while the page sleeps. That process holds IndexedDB, the caches and the locks."""
        [network] = (each for each in self._processes() if "WebKitNetworkProcess" in processes.read(each, "cmdline"))
        os.kill(network, signal.SIGKILL)

    def _processes(self) -> list[int]:
        return processes.in_session(self._window.pid)

    def _in_the_page(self, expression: str) -> Any:
        """None while the page is loading itself again."""
        asking, answers = self._window.stdin, self._window.stdout
        assert asking and answers
        print(json.dumps(expression), file=asking, flush=True)
        if not select.select([answers], [], [], 2 * PATIENCE_SECONDS)[0]:
            raise TimeoutError("WebKit does not answer")
        answer = json.loads(answers.readline())
        if "error" in answer and _PAGE_HAS_GONE not in answer["error"]:
            raise RuntimeError(f"WebKit: {answer['error']}")
        return answer.get("value")


@contextmanager
def webkit(has_camera: bool = False) -> Iterator[WebKit]:
    """Its camera shows a test card. Needs Debian's libwebkit2gtk-4.1-0, xvfb and xauth."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["xvfb-run", "-a", sys.executable, "-P", str(_WINDOW), profile]
        command += ["--camera"] if has_camera else []
        # With no GPU, Skia's shaders run on an emulator that is slow, and on which one of them ends the page.
        settings = os.environ | {"LANGUAGE": "en", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        with Popen(command, stdin=PIPE, stdout=PIPE, text=True, start_new_session=True, env=settings) as window:
            try:
                yield WebKit(window)
            finally:
                os.killpg(window.pid, signal.SIGTERM)
