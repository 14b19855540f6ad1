"""python -m tools.apk.build [--release]: stages the files that go to the phone, and runs buildozer."""

import argparse
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STAGE = ROOT / "build/android"


def stage() -> None:
    shutil.rmtree(STAGE, ignore_errors=True)
    left_out = shutil.ignore_patterns("__pycache__", "browser", "cli", "web", "__main__.py", "*.po", "py.typed")
    for package in ("companion", "vision"):
        shutil.copytree(ROOT / package, STAGE / package, ignore=left_out)
    (STAGE / "vision/models").mkdir()
    for path in (*(ROOT / "models").glob("*.onnx"), *(ROOT / "models").glob("LICENSE*"), ROOT / "models/manifest.json"):
        shutil.copy(path, STAGE / "vision/models")
    shutil.copy(Path(__file__).with_name("main.py"), STAGE)
    shutil.copy(ROOT / "LICENSE", STAGE / "LICENSE.txt")


def skip_release_candidates() -> None:
    """Buildozer asks for the newest build tools, and respells "37.0.0-rc1" as "37.0.0rc1", which the SDK lacks."""
    from buildozer.targets.android import TargetAndroid

    listed = TargetAndroid._android_list_build_tools_versions
    TargetAndroid._android_list_build_tools_versions = lambda self: [v for v in listed(self) if not v.is_prerelease]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", action="store_true", help="sign with the key that P4A_RELEASE_* name")
    args = parser.parse_args()
    if not find_spec("buildozer"):
        sys.exit('buildozer is missing: pip install ".[android]"')
    from buildozer.scripts.client import main as buildozer

    os.chdir(ROOT)
    stage()
    skip_release_candidates()
    # python-for-android makes this anew over the pip that it upgraded the last time, and so breaks it.
    for leftover in ROOT.glob(".buildozer/android/platform/build-*/build/venv"):
        shutil.rmtree(leftover)
    if sys.prefix != sys.base_prefix:
        # Only by this does buildozer know not to give pip `--user`; and it looks for Cython on the PATH.
        os.environ.update(VIRTUAL_ENV=sys.prefix, PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    sys.argv[1:] = ["android", "release" if args.release else "debug"]
    buildozer()


if __name__ == "__main__":
    main()
