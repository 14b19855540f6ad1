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
    photos, status = list(_expanded(args.photos)), 0
    for photo in tqdm(photos, unit="photo", leave=False, disable=len(photos) < 2 or not sys.stderr.isatty()):
        try:
            reading = detector.read_photo(photo, highest)
        except PhotoError as error:
            with tqdm.external_write_mode():
                status = report_unreadable(photo, error, args.json)
            continue
        verdict = check(reading, rules) if args.command == "check" else None
        with tqdm.external_write_mode():
            emit(as_json(photo, reading, verdict)) if args.json else print(_as_text(photo, reading, verdict))
            if args.annotate:
                status = _write_annotated(args.annotate, Path(photo), reading, verdict) or status
    return status


def report_unreadable(photo: str, error: PhotoError, is_json: bool) -> int:
    """Returns the exit status."""
    if not is_json:
        return complain(f"{photo}: {photo_message(error)}")
    emit({"photo": photo, "error": photo_message(error)})
    return BAD_INPUT


def photo_message(error: PhotoError) -> str:
    return str(error) if current() == "en" else say(because(f"photo-{error.kind}"))


def _expanded(names: list[str]) -> Iterator[str]:
    """Windows shells leave *.jpg to the program."""
    for name in names:
        path = Path(name)
        matches = sorted(path.parent.glob(path.name)) if "*" in path.name and not os.path.lexists(path) else []
        yield from list(map(str, matches)) or [name]


def as_json(photo: str, reading: Reading, verdict: Verdict | None) -> dict[str, Any]:
    return {"photo": photo} | reading_json(reading) | (verdict_json(verdict) if verdict else {})


def _as_text(photo: str, reading: Reading, verdict: Verdict | None) -> str:
    if verdict is None:
        tiles = " ".join(f"{tile.key[0]}-{tile.key[1]}{'' if tile.sure else '?'}" for tile in reading.tiles)
        total = _("total {total}") if reading.sure else _("total {total}, not sure")
        lines = [f"{photo}: {total.format(total=reading.total)}", tiles]
        lines += dict.fromkeys(say(doubt_reason(doubt)) for doubt in reading.doubts)
    else:
        word = {"legal": _("Legal"), "illegal": _("Illegal"), "unsure": _("Not sure"), "empty": _("No line")}
        lines = [f"{photo}: {word[verdict.verdict]}. {say(verdict.reason)}"]
        lines += [say(fault.reason) for fault in verdict.faults[1:]]
        if verdict.chain:
            lines.append(" ".join(f"[{first}|{second}]" for first, second in verdict.laid))
            lines.append(_("Open ends: {ends}").format(ends=listed(verdict.open_ends)))
    return "\n  ".join(filter(None, lines))


def _write_annotated(folder: Path, photo: Path, reading: Reading, verdict: Verdict | None) -> int:
    faulty = {index for fault in (verdict.faults if verdict else ()) for index in fault.tiles}
    jpeg = cv2.imencode(".jpg", annotate(load_photo(photo, _ANNOTATED_SIDE).image, reading, faulty))[1]
    try:
        write_new(folder / f"{photo.stem}.jpg", jpeg.tobytes())
    except OSError as error:
        return complain(_("Cannot write to {path}: {cause}").format(path=folder, cause=error.strerror))
    return 0
