"""python -m tools.benchmark [PART...]: speed and memory, on one core, or on all for the app and the server."""

import argparse
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = ("photo", "table", "huge", "game", "solver", "film", "launch", "app", "phones")
_THREADED = ("launch", "app", "phones", "prepare")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--photo", type=Path, help="a 12-megapixel JPEG; by default, a rendered one")
    parser.add_argument("--inputs", type=Path, help="keep the rendered inputs in this folder, and use them again")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.here:
        if args.parts[0] not in _THREADED and hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        import_module(f"tools.benchmark.{args.parts[0]}").measure(args.inputs, args.photo or args.inputs / "28.jpg")
        return
    with tempfile.TemporaryDirectory() as scratch:
        inputs = args.inputs or Path(scratch)
        inputs.mkdir(exist_ok=True)
        for part in ["prepare"] * (not (inputs / "film.mp4").exists()) + (args.parts or list(PARTS)):
            print(part, flush=True)
            options = ["--here", "--inputs", inputs, *(["--photo", args.photo] if args.photo else [])]
            subprocess.run([sys.executable, "-m", "tools.benchmark", part, *options], check=True)


if __name__ == "__main__":
    main()
