"""python -m tools.apk.build [--release]: stages the files that go to the phone, and runs buildozer."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STAGE = ROOT / "build/android"


def stage() -> None:
    shutil.rmtree(STAGE, ignore_errors=True)
    left_out = shutil.ignore_patterns("__pycache__", "cli", "__main__.py", "*.po", "py.typed")
    for package in ("companion", "vision"):
        shutil.copytree(ROOT / package, STAGE / package, ignore=left_out)
    (STAGE / "vision/models").mkdir()
    for path in (*(ROOT / "models").glob("*.onnx"), ROOT / "models/manifest.json"):
        shutil.copy(path, STAGE / "vision/models")
    shutil.copy(Path(__file__).with_name("main.py"), STAGE)
    shutil.copy(ROOT / "LICENSE", STAGE / "LICENSE.txt")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", action="store_true", help="sign with the key that P4A_RELEASE_* name")
    args = parser.parse_args()
    if not shutil.which("buildozer"):
        sys.exit('buildozer is missing: pip install ".[android]"')
    stage()
    return subprocess.call(["buildozer", "android", "release" if args.release else "debug"], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
