"""Photographs hands at the end of a round as a player does, with no screen."""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NoReturn

import cv2

from companion.game import Rules, Setup, Tile
from companion.table.aims import Aim, Subject
from companion.table.count.count import LINE
from companion.table.count.review import CountReview
from companion.views import places
from tools.headless import Host
from tools.trials.samples import sample_size
from vision import Detector
from vision.arrays import Image
from vision.synthetic.laying.endings import EndedRound


@contextmanager
def new_match(detector: Detector, rules: Rules, players: int = 2) -> Iterator[Host]:
    """The host, at its scoreboard."""
    with tempfile.TemporaryDirectory() as folder, closing((host := Host(Path(folder), detector)).runtime):
        host.send((places.Scoreboard(host.club.start_match(Setup(rules, tuple("ABCDEFGH"[:players])))),))
        yield host


def count_the_table(host: Host, photo: bytes, out: int | None) -> CountReview:
    """From the first seat. After a block, which seat that is has to be said."""
    players = host.table_of().setup.players
    host.press("End round" if out is None else players[out])
    host.photograph(photo)
    doubt = host.table_of().review.doubt_of_names
    if out is None and doubt and doubt.code == "whose-seat":
        host.press(players[0])
    return host.table_of().state.review


def judged(seed: int, counting: CountReview, ending: EndedRound) -> Counter[str]:
    """Prints what is wrong, or what is asked."""
    found = Counter((tile.owner, tile.tile) for tile in counting.count.tiles if tile.owner != LINE)
    wanted = Counter((seat, Tile(*piece.pips)) for seat, hand in enumerate(ending.hands) for piece in hand)
    is_right, is_sure = found == wanted, not counting.obstacles
    if not (is_right and is_sure):
        asked = " ".join(obstacle.code for obstacle in counting.obstacles) or "SURE"
        print(f"seed {seed}: {asked}; missing {sorted(wanted - found)}, extra {sorted(found - wanted)}")
    return Counter(right=is_right, right_and_sure=is_right and is_sure, sure_but_wrong=is_sure and not is_right)


def count_one_hand(host: Host, photo: bytes) -> CountReview:
    """As the first player's, in place of whatever that player held."""
    table = host.table_of()
    host.loop.wait(1)  # or it would be the second half of a double tap
    host.send((places.Camera(Aim(Subject.HAND, table.id, table.book.round.number, seat=0)),))
    serial = table.count.serial
    host.photograph(photo)
    if table.count.serial == serial:
        raise RuntimeError(f"the photo was not counted:\n{host.text}")
    return table.state.review


def as_jpeg(image: Image, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def run_tables(
    description: str | None,
    one_table: Callable[[Detector, int], Counter[str]],
    *,
    tables: int,
    least_right: float,
    least_sure: float,
) -> NoReturn:
    """The command of a trial whose tables are each `judged`. `tables` is how many by default."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--tables", type=sample_size, default=tables)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, counts = Detector(), Counter[str]()
    for seed in range(args.first_seed, args.first_seed + args.tables):
        counts.update(one_table(detector, seed))
    print(f"tables={args.tables}", *(f"{name}={count:d}" for name, count in counts.items()), "(renders)")
    is_short = counts["right"] < least_right * args.tables or counts["right_and_sure"] < least_sure * args.tables
    sys.exit(is_short or counts["sure_but_wrong"] > 0)
