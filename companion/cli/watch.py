"""domino watch."""

import argparse
import re
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from companion.cli.output import complain, emit
from companion.cli.photos import chosen_rules, photo_message
from companion.game.reasons import Reason, because
from companion.i18n import say
from companion.i18n.language import _, listed
from companion.referee.follower import LineEvent
from companion.referee.watcher import Watcher
from vision import Detector, ModelError, PhotoError
from vision.capture.feed import Feed
from vision.capture.photos import PHOTO_SUFFIXES, load_photo
from vision.capture.sources import Frame, Source, SourceError, Stream, Webcam, file_source

_GIVE_UP_SECONDS = 60


def run(args: argparse.Namespace) -> int:
    rules, highest = chosen_rules(args)
    try:
        detector = Detector()
    except ModelError as error:
        return complain(str(error))
    watcher, path = Watcher(detector, rules, highest), Path(args.source)
    try:
        if path.is_dir():
            return _watch_photos(args, _photos_in(path), watcher, detector, highest)
        source = _source(args.source)
        if source.is_still:
            return _watch_photos(args, [path], watcher, detector, highest)
        for frame in _live_frames(source, args) if source.is_live else source.frames():
            for event in watcher.feed(frame.image, frame.time):
                _report(args, round(frame.time, 2), event)
    except SourceError as error:
        return complain(f"{args.source}: {say(because(f'source-{error.kind}'))}")
    except PhotoError as error:
        is_neither = error.kind == "not-a-picture"
        return complain(f"{args.source}: {say(because('source-not-a-video')) if is_neither else photo_message(error)}")
    except PermissionError:
        return complain(f"{args.source}: {say(because('photo-forbidden'))}")
    return 0


def _source(name: str) -> Source:
    if name.isdecimal() and len(name) < 4:
        return Webcam(int(name))
    return Stream(name) if "://" in name else file_source(Path(name))


def _photos_in(folder: Path) -> list[Path]:
    def natural(path: Path) -> list[tuple[int, str]]:
        return [
            (int(part), "") if part.isdecimal() else (-1, part) for part in re.split(r"(\d+)", path.stem.casefold())
        ]

    photos = (path for path in sorted(folder.iterdir()) if path.suffix.lower() in PHOTO_SUFFIXES)
    return sorted((path for path in photos if not path.name.startswith(".")), key=natural)


def _watch_photos(
    args: argparse.Namespace, photos: list[Path], watcher: Watcher, detector: Detector, highest: int | None
) -> int:
    status = 0 if photos else complain(_("{folder} holds no photos.").format(folder=args.source))
    for photo in photos:
        try:
            events = watcher.see(detector.read_photo(photo, highest), load_photo(photo, 320).image)
        except PhotoError as error:
            status = complain(f"{photo}: {photo_message(error)}")
            continue
        for event in events:
            _report(args, photo.name, event)
    return status


def _live_frames(source: Source, args: argparse.Namespace) -> Iterator[Frame]:
    """Rides out a stalled or dropped camera; one that never worked, or stays away, is an error."""
    last_time, lost_at = None, None

    def notice(reason: Reason) -> None:
        _report(args, round(last_time or 0, 2), LineEvent("unsure", reason, ()), has_ends=False)

    with closing(Feed(source)) as feed:
        while True:
            item = feed.take()
            if isinstance(item, Frame):
                if lost_at is not None:
                    notice(because("source-back"))
                last_time, lost_at = item.time, None
                yield item
            elif isinstance(item, SourceError):
                if last_time is None or (lost_at is not None and time.monotonic() - lost_at > _GIVE_UP_SECONDS):
                    raise item
                if lost_at is None:
                    lost_at = time.monotonic()
                    notice(because("source-lost"))


def _report(args: argparse.Namespace, at: str | float, event: LineEvent, has_ends: bool = True) -> None:
    result: dict[str, Any] = {"event": event.kind, "at": at}
    if event.pips:
        result["tile"] = event.pips
    if event.kind == "play":
        result["verdict"] = "legal" if event.is_legal else "illegal"
    if has_ends:
        result["open_ends"] = event.open_ends
    if args.json:
        emit(result | {"reason": event.reason.code, "message": say(event.reason)})
        return
    foul = "" if event.is_legal or not event.pips else f"{_('Illegal')}: {event.pips[0]}-{event.pips[1]}. "
    ends = " " + _("Open ends: {ends}").format(ends=listed(event.open_ends)) if event.open_ends else ""
    print(f"{at}: {foul}{say(event.reason)}{ends}", flush=True)
