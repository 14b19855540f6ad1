"""A Chromium that can be left to itself. A debugger keeps a copy of all that the page fetches, which is 70 MB."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext

from tools.site.trials.chromium import Visit

_FLAGS = ("--headless", "--no-first-run", "--window-size=360,640", "--remote-debugging-port=0")


class UnobservedVisit(Visit):
    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.wait()

    @contextmanager
    def left_alone(self) -> Iterator[None]:
        """Meanwhile, only its processes can be measured. Afterwards the page answers again, but not its worker."""
        self._debugger.close()
        yield
        self._take_hold(self._connect())
        self.troubles += map(str, self.page.page_errors())
        self.troubles += [line.text for line in self.page.console_messages() if "Traceback" in line.text]

    def _launch(self, flags: list[str], options: dict[str, Any]) -> BrowserContext:
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = ["chromium", f"--user-data-dir={self._profile}", *_FLAGS, *as_root, *flags, "about:blank"]
        self._port_file.unlink(missing_ok=True)
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        while not (self._port_file.exists() and self._port_file.read_text()):
            if self._process.poll() is not None:
                raise RuntimeError("Chromium did not start")
            time.sleep(0.1)
        return self._connect()

    @property
    def _port_file(self) -> Path:
        return self._profile / "DevToolsActivePort"

    def _connect(self) -> BrowserContext:
        port = self._port_file.read_text().split()[0]
        self._debugger = self._playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")
        return self._debugger.contexts[0]
