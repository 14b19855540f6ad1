"""Chromium as a phone that visits the site. Linux only, since its processes are found in /proc."""

import os
import shutil
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import BrowserContext, Error, Playwright

from tools.site.trials import processes
from tools.site.trials.player import PATIENCE_SECONDS, Player

_FLAGS = ("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
_FAKE_CAMERA = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")


class Visit(Player):
    """One run of the browser, on a profile that outlasts it."""

    def __init__(
        self, playwright: Playwright, profile: Path, url: str, film: Path | None = None, **options: Any
    ) -> None:
        """`film` is what its camera sees, over and over. With none, the camera is refused."""
        super().__init__(self._in_the_page)
        self.url, self.troubles = url, list[str]()
        camera = [*_FAKE_CAMERA, f"--use-file-for-fake-video-capture={film}"] if film else ["--deny-permission-prompts"]
        self._playwright, self._profile = playwright, profile
        self._take_hold(self._launch([*_FLAGS, *camera], options))

    def _launch(self, flags: list[str], options: dict[str, Any]) -> BrowserContext:
        return self._playwright.chromium.launch_persistent_context(
            self._profile,
            executable_path=shutil.which("chromium"),
            viewport={"width": 360, "height": 640},
            args=flags,
            reduced_motion="reduce",
            **options,
        )

    def _take_hold(self, browser: BrowserContext) -> None:
        self.browser, self.page = browser, browser.pages[0]
        self.browser.set_default_timeout(1000 * PATIENCE_SECONDS)
        self.browser.on("weberror", lambda error: self.troubles.append(str(error.error)))
        self.browser.on("console", lambda line: self.troubles.append(line.text) if "Traceback" in line.text else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(Error):
            self.browser.close()

    def open(self) -> Self:
        self.page.goto(self.url)
        return self

    def install(self) -> None:
        self.open().wait_until_stored()

    def in_the_worker(self, function: str, argument: object = None) -> Any:
        return self.page.workers[-1].evaluate(function, argument)

    def python(self, code: str) -> Any:
        """Runs it in the worker, and gives the value of its last line."""
        return self.in_the_worker("async code => (await import('./python.js')).python.runPython(code)", code)

    def killer(self) -> Callable[[], None]:
        """It ends the browser as a phone does when it needs the memory: at once, and with no warning."""
        doomed = self._processes()

        def kill() -> None:
            for process in doomed:
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)

        return kill

    def megabytes(self, kinds: str = processes.PRIVATE) -> float:
        """Of the process that holds the page and its worker. By default, what Chromium calls its footprint."""
        return max(processes.megabytes(each, kinds) for each in self._renderers())

    def busy_seconds(self) -> float:
        """The processor's time in that same process, which other work on the machine hardly changes."""
        ticks = (processes.read(each, "stat").rpartition(")")[2].split()[11:13] for each in self._renderers())
        return max(sum(map(int, pair)) for pair in ticks) / os.sysconf("SC_CLK_TCK")

    def _renderers(self) -> list[int]:
        return [process for process in self._processes() if "--type=renderer" in processes.read(process, "cmdline")]

    def _processes(self) -> list[int]:
        """Of this browser alone, known by its profile."""
        flag = f"--user-data-dir={self._profile} "
        return [each for each in processes.every_process() if flag in processes.read(each, "cmdline")]

    def _in_the_page(self, expression: str) -> Any:
        """None while the page is loading itself again."""
        try:
            return self.page.evaluate(expression)
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
