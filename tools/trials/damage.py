"""python -m tools.trials.damage: damages a file at random. It must be refused, or show nothing that was not in it.

A file that is refused must be left as it was, and restoring a backup must then bring everything back.
"""

import argparse
import random
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.club.members import Member
from companion.game import Penalty, Rules, Setup
from companion.scorekeeper import Scorekeeper
from companion.storage import StorageError, Store
from companion.storage.database import FILE_NAME
from companion.storage.restoring import restore
from tools.trials.samples import sample_size
from tools.trials.stored import add_matches, put_format_1, seen_of_match

_SECTOR, _PAGE = 512, 4096
_FAILURES = ("changed", "crashed", "altered", "not restored")


def damaged(data: bytes, rng: random.Random) -> bytes:
    changed = bytearray(data)
    place = rng.randrange(len(data))
    while not data[place]:  # most of the zeros are unused space
        place = rng.randrange(len(data))
    match rng.choice(("bit", "bit", "bit", "header", "digit", "noise", "zeros", "misplaced page", "cut")):
        case "bit":
            changed[place] ^= 1 << rng.randrange(8)
        case "header":  # of the file, or of a page
            in_a_header = rng.choice((rng.randrange(108), place - place % _PAGE + rng.randrange(12)))
            changed[in_a_header] ^= 1 << rng.randrange(8)
        case "digit":
            digit = next((at for at in range(place, len(data)) if data[at : at + 1].isdigit()), place)
            changed[digit] ^= 1
        case "noise":
            changed[place : place + 16] = rng.randbytes(16)
        case "zeros":
            start = place - place % _SECTOR
            changed[start : start + _SECTOR] = bytes(_SECTOR)
        case "misplaced page":
            source, target = (rng.randrange(len(data) // _PAGE) * _PAGE for _ in range(2))
            changed[target : target + _PAGE] = data[source : source + _PAGE]
        case "cut":
            del changed[rng.choice((0, place, place - place % _PAGE)) :]
    return bytes(changed)


def seen(store: Store) -> dict[object, object]:
    """None for a part that is reported as damaged."""
    parts: dict[object, Callable[[], object]] = {
        "rules": store.house_rules,
        "people": store.people,
        "settings": partial(store.devices, Member),
        "history": lambda: None if (rows := store.all_matches()).damaged else rows.matches,
        **{match_id: partial(seen_of_match, store, match_id) for match_id in store.match_ids()},
    }
    found: dict[object, object] = dict.fromkeys(parts)
    for name, read in parts.items():
        with suppress(StorageError):
            found[name] = read()
    return found


def outcome(folder: Path, original: dict[object, object], backup: Path) -> str:
    content = (folder / FILE_NAME).read_bytes()
    try:
        with Store(folder) as store:
            found = seen(store)
            with suppress(StorageError):
                Scorekeeper.start(store, Setup(Rules(), ("Ana", "Nuevo"))).record_in_round(Penalty(0, 1))
    except StorageError:
        if (folder / FILE_NAME).read_bytes() != content:
            return "altered as it was refused"
        _, old_file = restore(folder, backup)
        with Store(folder) as store:
            is_cured = seen(store) == original and old_file and old_file.read_bytes() == content
        return "refused, then restored" if is_cured else "not restored"
    if original.keys() - found.keys() or any(value not in (None, original.get(name)) for name, value in found.items()):
        return "changed"
    return "opened whole" if found == original else "named its damaged part"


def trial(files: int, first_seed: int, folder: Path) -> Counter[str]:
    put_format_1(folder)
    with Store(folder) as store:
        add_matches(store, count=6, rounds=8)
        original = seen(store)
    data, tally = (folder / FILE_NAME).read_bytes(), Counter[str]()
    backup = Path(shutil.copy(folder / FILE_NAME, folder.parent))
    for seed in range(first_seed, first_seed + files):
        shutil.rmtree(folder)
        folder.mkdir()
        (folder / FILE_NAME).write_bytes(damaged(data, random.Random(seed)))
        try:
            tally[result := outcome(folder, original, backup)] += 1
        except Exception as error:
            tally["crashed"] += 1
            result = f"crashed: {error!r}"
        if result.startswith(_FAILURES):
            print(f"seed {seed}: {result}")
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=sample_size, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        tally = trial(args.files, args.first_seed, Path(name) / "data")
    print(f"{args.files} damaged files:", ", ".join(f"{number} {what}" for what, number in tally.most_common()))
    sys.exit(any(tally[failure] for failure in _FAILURES))


if __name__ == "__main__":
    main()
