"""python3 run.py site: writes the web app as static files. It needs Node.js and npm, and the internet once."""

import argparse
import sys
from pathlib import Path

from tools.site import build
from tools.site.gathering import gather
from tools.site.packages import ROOT, BuildError


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py site", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build/site")
    folder = parser.parse_args().folder
    try:
        sizes = build.write(gather(), folder)
    except BuildError as error:
        sys.exit(str(error))
    total = sum(sizes.values())
    print(f"{folder}: {total / 1e6:.1f} MB to fetch, of which {(total - sizes['vision']) / 1e6:.1f} MB to keep score")


if __name__ == "__main__":
    main()
