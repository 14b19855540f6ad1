"""domino read and domino check."""

import argparse
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
from tqdm import tqdm

from companion.files import write_new
from companion.fronts.cli.output import BAD_INPUT, complain, emit
from companion.game import Rules
from companion.game.reasons import because
from companion.game.rules import ANY_SET
from companion.i18n import say
from companion.i18n.language import _, current, listed
from companion.referee import Verdict, check
from companion.referee.verdict import doubt_reason
from companion.views.reports import reading_json, verdict_json
from vision import Detector, ModelError, PhotoError, Reading
from vision.capture.photos import load_photo
from vision.table.annotate import annotate

_ANNOTATED_SIDE = 1600


def chosen_rules(args: argparse.Namespace) -> tuple[Rules, int | None]:
    """The rules, and the set to read for. With neither option, any half is welcome."""
    named = Rules.from_preset(args.rules) if getattr(args, "rules", None) else None
    highest = args.set or (named.highest if named else None)
    return replace(named or Rules(), highest=highest or ANY_SET.highest), highest


def load_detector() -> Detector:
    try:
        return Detector()
    except ModelError as error:
        raise SystemExit(complain(str(error))) from None


def run(args: argparse.Namespace) -> int:
    rules, highest = chosen_rules(args)
    detector = load_detector()
    photos = list(_expanded(args.photos))
    shows_progress = len(photos) > 1 and sys.stderr.isatty()
    status = 0
    for photo in tqdm(photos, unit="photo", leave=False, disable=not shows_progress):
        try:
            reading = detector.read_photo(photo, highest)
        except PhotoError as error:
            with tqdm.external_write_mode():
                status = report_unreadable(photo, error, args.json)
            continue
        verdict = check(reading, rules) if args.command == "check" else None
        with tqdm.external_write_mode():
            if args.json:
                emit(as_json(photo, reading, verdict))
            else:
                print(_as_text(photo, reading, verdict))
            if args.annotate:
                status = _write_annotated(args.annotate, Path(photo), reading, verdict) or status
    return status


def report_unreadable(photo: str, error: PhotoError, is_json: bool) -> int:
    """Says why a photo cannot be read, and returns the exit status."""
    if not is_json:
        return complain(f"{photo}: {photo_message(error)}")
    emit({"photo": photo, "error": photo_message(error)})
    return BAD_INPUT


def photo_message(error: PhotoError) -> str:
    return str(error) if current() == "en" else say(because(f"photo-{error.kind}"))


def _expanded(names: list[str]) -> Iterator[str]:
    """The files that these names stand for. Windows shells leave *.jpg to the program."""
    for name in names:
        path = Path(name)
        is_a_pattern = "*" in path.name and not os.path.lexists(path)
        if is_a_pattern and (matches := sorted(path.parent.glob(path.name))):
            yield from map(str, matches)
        else:
            yield name


def as_json(photo: str, reading: Reading, verdict: Verdict | None) -> dict[str, Any]:
    result = {"photo": photo} | reading_json(reading)
    if verdict:
        result |= verdict_json(verdict)
    return result


def _as_text(photo: str, reading: Reading, verdict: Verdict | None) -> str:
    lines = _reading_lines(photo, reading) if verdict is None else _verdict_lines(photo, verdict)
    return "\n  ".join(line for line in lines if line)


def _reading_lines(photo: str, reading: Reading) -> list[str]:
    total = _("total {total}") if reading.sure else _("total {total}, not sure")
    tiles = []
    for tile in reading.tiles:
        first, second = tile.key
        tiles.append(f"{first}-{second}" if tile.sure else f"{first}-{second}?")
    doubts = dict.fromkeys(say(doubt_reason(doubt)) for doubt in reading.doubts)
    return [f"{photo}: {total.format(total=reading.total)}", " ".join(tiles), *doubts]


def _verdict_lines(photo: str, verdict: Verdict) -> list[str]:
    word = {"legal": _("Legal"), "illegal": _("Illegal"), "unsure": _("Not sure"), "empty": _("No line")}
    lines = [f"{photo}: {word[verdict.verdict]}. {say(verdict.reason)}"]
    # The first fault is the verdict's reason.
    lines += [say(fault.reason) for fault in verdict.faults[1:]]
    if verdict.chain:
        lines.append(" ".join(f"[{first}|{second}]" for first, second in verdict.laid))
        lines.append(_("Open ends: {ends}").format(ends=listed(verdict.open_ends)))
    return lines


def _write_annotated(folder: Path, photo: Path, reading: Reading, verdict: Verdict | None) -> int:
    """Saves the photo with its tiles outlined, and returns the exit status."""
    faults = verdict.faults if verdict else ()
    faulty = {index for fault in faults for index in fault.tiles}
    annotated = annotate(load_photo(photo, _ANNOTATED_SIDE).image, reading, faulty)
    _is_encoded, jpeg = cv2.imencode(".jpg", annotated)
    try:
        write_new(folder / f"{photo.stem}.jpg", jpeg.tobytes())
    except OSError as error:
        return complain(_("Cannot write to {path}: {cause}").format(path=folder, cause=error.strerror))
    return 0
