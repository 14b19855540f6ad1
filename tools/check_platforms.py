"""python -m tools.check_platforms: every dependency has a wheel for each system and Python that the README names.

It asks uv, since pip's `--platform` judges markers by the machine that it runs on.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from run import ROOT, VERSIONS

SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def trouble(system: str, python: str) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "-q", "pyproject.toml", "--only-binary", ":all:"]
    done = subprocess.run(
        [*command, "--python-platform", system, "--python-version", python],
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0" if python == "3.14" else "13.0"},
        capture_output=True,
        text=True,
    )
    return f"{system}, Python {python}:\n{done.stderr}" if done.returncode else ""


def main() -> None:
    targets = list(product(SYSTEMS, VERSIONS))
    with ThreadPoolExecutor(len(SYSTEMS)) as pool:
        troubles = list(filter(None, pool.map(lambda target: trouble(*target), targets)))
    print(f"{len(targets) - len(troubles)} of {len(targets)} systems and Pythons have every wheel.")
    sys.exit("\n".join(troubles) or 0)


if __name__ == "__main__":
    main()
