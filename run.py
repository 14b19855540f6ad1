#!/usr/bin/env python3
"""Sets up a virtual environment beside this file, then runs Domino Companion in it.

python3 run.py                 the app
python3 run.py test            the tests
python3 run.py read hand.jpg   any `domino` command
"""

import ctypes
import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

INSTALLERS = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}
# The package that holds each library, in the order of INSTALLERS.
LIBRARIES = {
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
}


def is_loadable(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages() -> None:
    missing = [library for library in LIBRARIES if not is_loadable(library)]
    manager = next((name for name in INSTALLERS if shutil.which(name)), None)
    if manager is None:
        if missing:
            sys.exit(f"Install the packages that hold {', '.join(missing)}, then run this again.")
        return
    packages = sorted({LIBRARIES[library][list(INSTALLERS).index(manager)] for library in missing})
    if manager == "apt-get" and not importlib.util.find_spec("ensurepip"):
        packages.append(f"python3.{sys.version_info.minor}-venv")
    if not packages:
        return
    commands = [["apt-get", "update"]] * (manager == "apt-get") + [INSTALLERS[manager] + packages]
    prefix = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if prefix and not shutil.which("sudo"):
        has_worked = False
    else:
        has_worked = [subprocess.call(prefix + command, stdout=sys.stderr) for command in commands][-1] == 0
    if not has_worked:
        by_hand = " && ".join("sudo " + shlex.join(command) for command in commands)
        sys.exit(f"Some system libraries are missing. Run this, then try again:\n\n    {by_hand}\n")


def install_project(extra: str) -> None:
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV}. This takes a minute or two, once.", file=sys.stderr)
    steps = [
        [sys.executable, "-m", "venv", str(VENV)],
        [
            str(PYTHON),
            "-m",
            "pip",
            "install",
            "-q",
            "--disable-pip-version-check",
            "-e",
            f".[{extra}]" if extra else ".",
        ],
    ]
    if any(subprocess.call(step, cwd=ROOT, stdout=sys.stderr) for step in steps):
        sys.exit("The set-up failed; the lines above say why. It needs the internet the first time.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 - this file must explain itself to an older Python
        sys.exit("Domino Companion needs Python 3.11 or newer.")
    if sys.platform == "linux":
        install_system_packages()
    is_test = arguments[:1] == ["test"]
    install_project("test" if is_test else "")
    try:
        if is_test:
            return subprocess.call([str(PYTHON), "-m", "pytest", "-q", "-n", "2", *arguments[1:]], cwd=ROOT)
        return subprocess.call([str(PYTHON), "-m", "companion", *arguments])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
