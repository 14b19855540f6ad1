"""python -m tools.check_wheel: builds the wheel, installs it outside the checkout, and reads a picture offline."""

import json
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import cv2

from vision.synthetic.camera import Camera
from vision.synthetic.pieces import Piece
from vision.synthetic.stage import Stage

ROOT = Path(__file__).resolve().parents[1]


def offline() -> list[str]:
    """A prefix that runs a command with no network, where this system can do that."""
    prefix = ["unshare", "--net", "--map-root-user"]
    return prefix if sys.platform == "linux" and not subprocess.run([*prefix, "true"]).returncode else []


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
        install = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--no-index",
            "--target",
            f"{folder}/site",
        ]
        subprocess.run([*install, *folder.glob("*.whl")], check=True)
        cv2.imwrite(str(folder / "hand.jpg"), Stage(Camera(800, 600, 90)).picture([Piece((6, 3), 0, 0, 0.4)]).image)
        # -S leaves out the .pth file through which the checkout itself is installed.
        search = {"PYTHONPATH": f"{folder / 'site'}:{sysconfig.get_path('purelib')}", "PATH": "/usr/bin:/bin"}
        prefix = offline()
        command = [
            *prefix,
            sys.executable,
            "-S",
            f"{folder}/site/bin/domino",
            "check",
            "hand.jpg",
            "--json",
            "--lang",
            "es",
        ]
        result = json.loads(subprocess.check_output(command, cwd=folder, env=search))
    if (result["total"], result["sure"], result["message"]) != (9, True, "Todas las fichas casan."):
        sys.exit(f"the installed wheel read {result}")
    print(
        "The installed wheel reads a picture" + (", with no network." if prefix else "; the network could not be cut.")
    )


if __name__ == "__main__":
    main()
