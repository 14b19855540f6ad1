"""python -m tools.app.build: builds the double-click app for this system, tries it, and packs it into dist/."""

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

from companion import __version__
from tools.installed import Installed

ROOT = Path(__file__).resolve().parents[2]
_NAME, _WORK = "Domino Companion", ROOT / "build/app"
_SYSTEMS = {"win32": "windows", "darwin": "macos", "linux": "linux"}


def build() -> Path:
    places = ["--workpath", str(_WORK / "work"), "--distpath", str(_WORK / "made")]
    recipe = str(Path(__file__).with_name("domino.spec"))
    subprocess.run([sys.executable, "-m", "PyInstaller", "-y", "--log-level", "WARN", *places, recipe], check=True)
    return _WORK / "made" / (f"{_NAME}.app" if sys.platform == "darwin" else _NAME)


def gather_licences() -> None:
    """Some of the bundled libraries ask that theirs go with them."""
    shutil.rmtree(_WORK / "licences", ignore_errors=True)
    for package in distributions():
        for file in package.files or ():
            if file.name.upper().startswith(("LICEN", "COPYING", "THIRDPARTY")) and file.suffix not in (".py", ".pyc"):
                (folder := _WORK / "licences" / package.name).mkdir(parents=True, exist_ok=True)
                shutil.copy(str(file.locate()), folder)


def pack(app: Path) -> Path:
    (ROOT / "dist").mkdir(exist_ok=True)
    stem = ROOT / f"dist/domino-companion-{__version__}-{_SYSTEMS[sys.platform]}-{platform.machine().lower()}"
    if sys.platform == "darwin":  # a plain zip would lose the bundle's links
        subprocess.run(["ditto", "-c", "-k", "--keepParent", app, f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    return Path(shutil.make_archive(str(stem), "zip" if sys.platform == "win32" else "gztar", app.parent, app.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-pack", action="store_true")
    args = parser.parse_args()
    gather_licences()
    app = build()
    program = {"darwin": f"Contents/MacOS/{_NAME}", "win32": f"{_NAME}.exe"}.get(sys.platform, _NAME)
    with tempfile.TemporaryDirectory() as name:
        moved = shutil.copytree(app, Path(name) / app.name, symlinks=True)
        Installed([moved / program], Path(name)).try_all()
    print("With no Python on the PATH, it reads a photo, opens the app and serves the page.")
    if not args.no_pack:
        print(pack(app))


if __name__ == "__main__":
    main()
