"""domino watch."""

import argparse
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from companion.fronts.cli.output import complain, emit
from companion.fronts.cli.photos import chosen_rules, load_detector, photo_message
from companion.game.reasons import Reason, Refusal, because
from companion.i18n import say
from companion.i18n.advice import camera_advice
from companion.i18n.language import _, listed
from companion.referee.live.findings import Call, CallKind
from companion.runtime.cameras.watcher import Watcher
from vision import Detector, PhotoError
from vision.capture.feed import Feed
from vision.capture.photo import PhotoTrouble
from vision.capture.sources import Frame, FrameSource, SourceError, SourceTrouble, Stream, file_source, photos_in
from vision.capture.webcam import Webcam
from vision.tracking.lookout import Lookout
from vision.tracking.sight import Sight

_GIVE_UP_SECONDS = 60


def run(args: argparse.Namespace) -> int:
    rules, highest = chosen_rules(args)
    return _watch(args, Watcher(rules), load_detector(), highest)


def _watch(args: argparse.Namespace, watcher: Watcher, detector: Detector, highest: int | None) -> int:
    path = Path(args.source)
    try:
        if path.is_dir():
            return _watch_photos(args, photos_in(path), watcher, detector, highest)
        lookout = Lookout(detector, highest)
        source = _source(args.source, lookout)
        if source.is_still:
            return _watch_photos(args, [path], watcher, detector, highest)
        frames = _live_frames(source, args) if source.is_live else source.frames()
        _watch_frames(args, frames, watcher, lookout)
    except SourceError as error:
        reason = because(f"source-{error.kind}")
        return complain(f"{args.source}: {say(reason)} {camera_advice(reason)}".strip())
    except PhotoError as error:
        is_no_picture_or_video = error.kind is PhotoTrouble.NOT_A_PICTURE
        message = say(because("source-not-a-video")) if is_no_picture_or_video else photo_message(error)
        return complain(f"{args.source}: {message}")
    except PermissionError:
        return complain(f"{args.source}: {say(because('photo-forbidden'))}")
    return 0


def _watch_frames(args: argparse.Namespace, frames: Iterator[Frame], watcher: Watcher, lookout: Lookout) -> None:
    at = 0.0
    for frame in frames:
        at = round(frame.time, 2)
        _report(args, at, watcher.feed(lookout, frame.image, frame.time))
    _report(args, at, watcher.see(lookout.finish()))


def _source(name: str, lookout: Lookout) -> FrameSource:
    is_a_camera_number = name.isdecimal() and len(name) < 4
    if is_a_camera_number:
        return Webcam(int(name))
    if "://" in name:
        return Stream(name)
    return file_source(Path(name), lookout.wants)


def _watch_photos(
    args: argparse.Namespace, photos: list[Path], watcher: Watcher, detector: Detector, highest: int | None
) -> int:
    if not photos:
        return complain(_("{folder} holds no photos.").format(folder=args.source))
    status = 0
    for path in photos:
        try:
            photo, reading = detector.load_and_read(path, highest)
        except PhotoError as error:
            status = complain(f"{path}: {photo_message(error)}")
            continue
        _report(args, path.name, watcher.see(Sight.of(reading, photo.image)))
    return status


def _live_frames(source: FrameSource, args: argparse.Namespace) -> Iterator[Frame]:
    """A camera's frames. A stall or a drop is ridden out; a camera that never worked, or stays away, is an error."""
    last_time: float | None = None  # of the last frame, by the camera's clock
    lost_at: float | None = None

    def notice(reason: Reason) -> None:
        _print(args, Call(CallKind.UNSURE, reason), {"at": round(last_time or 0, 2)})

    with closing(Feed(source)) as feed:
        while True:
            item = feed.take()
            if isinstance(item, Frame):
                if lost_at is not None:
                    notice(because("source-back"))
                last_time = item.time
                lost_at = None
                yield item
            elif isinstance(item, SourceError) and item.kind is SourceTrouble.ASKING:
                complain(say(because("source-asking")))
            elif isinstance(item, SourceError):
                has_never_worked = last_time is None
                stays_away = lost_at is not None and time.monotonic() - lost_at > _GIVE_UP_SECONDS
                if has_never_worked or stays_away:
                    raise item
                if lost_at is None:
                    lost_at = time.monotonic()
                    notice(because("source-lost"))
            elif item is not None:
                raise Refusal("internal-error", cause=str(item) or type(item).__name__) from item


def _report(args: argparse.Namespace, at: str | float, calls: Iterable[Call]) -> None:
    for call in calls:
        keys: dict[str, Any] = {"at": at}
        if call.pips:
            keys["tile"] = call.pips
        if call.kind is CallKind.PLAY:
            keys["verdict"] = "legal" if call.is_legal else "illegal"
        if call.other is not None:
            keys["joint"] = [call.other, call.pips]
        _print(args, call, keys | {"open_ends": call.open_ends})


def _print(args: argparse.Namespace, call: Call, keys: dict[str, Any]) -> None:
    if args.json:
        emit({"event": call.kind, **keys, "reason": call.reason.code, "message": say(call.reason)})
        return
    sentences = [say(call.reason)]
    if not call.is_legal:
        sentences.insert(0, _foul_heading(call))
    if call.open_ends:
        sentences.append(_("Open ends: {ends}").format(ends=listed(call.open_ends)))
    print(f"{keys['at']}: {' '.join(sentences)}", flush=True)


def _foul_heading(call: Call) -> str:
    """The word for a foul, with the tile if one alone is to blame."""
    if call.pips and call.other is None:
        first, second = call.pips
        return f"{_('Illegal')}: {first}-{second}."
    return f"{_('Illegal')}."
