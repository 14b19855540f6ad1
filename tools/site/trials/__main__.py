"""python -m tools.site.trials: kills, speed and memory of the built site, with the server stopped."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.site.packages import ROOT
from tools.site.trials import filming, kills, speed, watching
from tools.site.trials.chromium import Visit
from tools.site.trials.server import Server


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=("kills", "speed", "watching", "filming"))
    parser.add_argument("--site", type=Path, default=ROOT / "build/site")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--minutes", type=float, help="of watching (60), or of filming (10)")
    parser.add_argument("--photo", type=Path, help="a 12-megapixel JPEG; by default, a rendered one")
    args = parser.parse_args()
    if args.trial == "filming":
        return not filming.run(args.site, args.minutes or 10)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name)
        with Server(args.site) as server:
            visit = partial(Visit, playwright, scratch / "profile", server.url)
            with visit() as phone:
                phone.install()
        if args.trial == "kills":
            return not kills.run(visit, args.kills)
        if args.trial == "watching":
            return not watching.run(visit, scratch, args.minutes or 60)
        speed.run(visit, scratch, args.site, args.photo)
        return 0


if __name__ == "__main__":
    sys.exit(main())
