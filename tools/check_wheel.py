"""python -m tools.check_wheel: installs the wheel, and then the git URL, outside the checkout, and tries each."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tools.installed import Installed

ROOT = Path(__file__).resolve().parents[1]


def try_installing(package: str, folder: Path) -> None:
    uv = [sys.executable, "-m", "uv", "-q"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder / "venv"], check=True)
    subprocess.run([*uv, "pip", "install", "--python", folder / "venv", package], check=True)
    Installed([next(folder.glob("venv/*/domino*"))], folder).try_all()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
        try_installing(str(next(folder.glob("*.whl"))), folder / "wheel")
        print("The wheel reads a photo, opens the app and serves the page.")
        if not (ROOT / ".git").exists():
            print("This is no git checkout, so its URL was not tried.")
            return
        try_installing(f"git+{ROOT.as_uri()}", folder / "git")
        print("So does the git URL, at the last commit.")


if __name__ == "__main__":
    main()
