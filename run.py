#!/usr/bin/env python3
"""Sets up a virtual environment beside this file, then runs Domino Companion in it.

python3 run.py                 the app
python3 run.py test            the tests
python3 run.py site            the web app for phones, in build/site
python3 run.py read hand.jpg   any `domino` command

Any Python from 3.6 on must be able to read this file, so that it can look for a better one.
"""

import ctypes
import glob
import hashlib
import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

VERSIONS = ("3.13", "3.12", "3.11", "3.14")  # those for which Kivy has wheels, the best served first
SYSTEMS = "64-bit Windows 10, macOS 13, or Linux with glibc 2.28, or later"
OPTIONAL = ("pi-heif",)  # Without it, a HEIC photo is refused with advice.
# Some wheel is missing for each odd one: 32 bits, free threads, Windows on ARM, and 3.14 before macOS 14.
PROBE = """
import platform, sys, sysconfig
version, macos = "%d.%d" % sys.version_info[:2], platform.mac_ver()[0].split(".")[0]
is_odd = sys.maxsize < 2**32 or "t" in getattr(sys, "abiflags", "") or sysconfig.get_platform() == "win-arm64"
print("odd" if is_odd or (version, macos) == ("3.14", "13") else version)
"""
OFF_THE_PATH = (
    "/Library/Frameworks/Python.framework/Versions/{0}/bin/python3",
    "/opt/homebrew/bin/python{0}",
    "/usr/local/bin/python{0}",
    "~/.pyenv/versions/{0}.*/bin/python",
    "~/.local/share/uv/python/cpython-{0}.*/bin/python",
)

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


def version_of(command: "list[str]") -> str:
    """Empty if it does not run."""
    try:
        return subprocess.check_output([*command, "-c", PROBE], stderr=subprocess.DEVNULL, timeout=30).decode().strip()
    except (OSError, subprocess.SubprocessError):
        return ""


def other_pythons() -> "list[list[str]]":
    commands = [[str(PYTHON)]]
    for version in VERSIONS:
        commands += [[f"python{version}"], ["py", f"-{version}"]]
        for pattern in OFF_THE_PATH:
            commands += [[path] for path in glob.glob(os.path.expanduser(pattern.format(version)))]
    return [*commands, ["python3"], ["python"]]


def supported_python() -> "list[str]":
    for command in other_pythons():
        if version_of(command) in VERSIONS:
            return command
    sys.exit(
        f"Domino Companion needs a 64-bit Python from {min(VERSIONS)} to {max(VERSIONS)}. This one, "
        f"{sys.version.split()[0]}, does not suit, and no other was found.\n"
        f"Get Python {VERSIONS[0]} from https://www.python.org/downloads/ (on Windows the one marked 64-bit, also for "
        "ARM), or from your system's packages, and run this again."
    )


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


def requirements(extra: str) -> "tuple[list[str], list[str], list[str]]":
    """Those that are needed, those that may be done without, and those of the extra."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    bare = {line: re.split(r"[^\w-]", line)[0] for line in project["dependencies"]}
    optional = [line.partition(";")[0] for line, name in bare.items() if name in OPTIONAL]
    needed = [line for line, name in bare.items() if name not in OPTIONAL]
    return needed, optional, project["optional-dependencies"].get(extra, [])


def install_project(extra: str) -> None:
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    has_python = version_of([str(PYTHON)]) in VERSIONS
    if has_python and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV}. This takes a minute or two, once.", file=sys.stderr)
    needed, optional, extras = requirements(extra)
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    # Wheels only: given the choice, pip takes a newer OpenCV that it must compile over an older one that is ready.
    steps = [[*pip, "--only-binary", ":all:", *needed], [*pip, "--no-deps", "-e", "."]]
    if not (has_python and any(PYTHON.parent.glob("pip*"))):
        steps.insert(0, [sys.executable, "-m", "venv", "--clear", str(VENV)])
    if extras:
        steps.append([*pip, "--prefer-binary", *extras])
    if any(subprocess.call(step, cwd=ROOT, stdout=sys.stderr) for step in steps):
        sys.exit(f"The set-up failed; the lines above say why. It needs the internet the first time, and {SYSTEMS}.")
    for line in optional:
        if subprocess.call([*pip, "--only-binary", ":all:", line], stdout=sys.stderr, stderr=subprocess.DEVNULL):
            print(f"Going on without {line}, which is not to be had for this computer.", file=sys.stderr)
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if version_of([sys.executable]) not in VERSIONS:
        return subprocess.call([*supported_python(), str(ROOT / "run.py"), *arguments])
    if sys.platform == "linux":
        install_system_packages()
    job = arguments[0] if arguments[:1] in (["test"], ["site"]) else ""  # each has an extra of its name
    install_project(job)
    if job == "test":
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-q", "-n", "2", "--dist", "worksteal", *arguments[1:]], cwd=ROOT
        )
    if job == "site":
        return subprocess.call([str(PYTHON), "-m", "tools.site", *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(PYTHON), "-m", "companion", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
