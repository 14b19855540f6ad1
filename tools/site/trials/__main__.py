"""python -m tools.site.trials: kills, speed and memory of the built site, with the server stopped."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

from tools.site.packages import ROOT
from tools.site.trials import filming, kills, replays, speed, watching
from tools.site.trials.chromium import Visit
from tools.site.trials.server import Server
from tools.site.trials.unobserved import UnobservedVisit
from tools.trials.samples import sample_size


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=("kills", "speed", "replays", "watching", "filming"))
    parser.add_argument("--site", type=Path, default=ROOT / "build/site")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--rounds", type=sample_size, default=5, help="of each game, whose replays are timed")
    parser.add_argument("--minutes", type=float, help="of watching (60), or of filming (10)")
    parser.add_argument("--against", type=Path, help="another build of the site, whose speed is the second column")
    parser.add_argument("--tables", type=Path, nargs="+", default=[], help="photos of whole tables, or else renders")
    args = parser.parse_args()
    if args.trial == "filming":
        return not filming.run(args.site, args.minutes or 10)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name)
        visit = _stored(playwright, args.site, scratch / "profile")
        if args.trial == "kills":
            return not kills.run(visit, args.kills)
        if args.trial == "replays":
            return not replays.run(visit, args.rounds)
        if args.trial == "watching":
            return not watching.run(partial(UnobservedVisit, *visit.args), scratch, args.minutes or 60)
        builds = [speed.Build(args.site, visit)]
        if args.against:
            builds.append(speed.Build(args.against, _stored(playwright, args.against, scratch / "other profile")))
        speed.run(builds, scratch, args.tables)
        return 0


def _stored(playwright: Playwright, site: Path, profile: Path) -> "partial[Visit]":
    """Stores the site in that profile and stops its server. Gives what makes a later visit."""
    with Server(site) as server:
        visit = partial(Visit, playwright, profile, server.url)
        with visit() as phone:
            phone.install()
    return visit


if __name__ == "__main__":
    sys.exit(main())
