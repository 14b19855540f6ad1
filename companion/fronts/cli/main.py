"""Parses the command line. Each command imports what it needs, so `replay` never waits for OpenCV."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from companion import __version__
from companion.fronts.cli.output import complain
from companion.game import PRESETS, Refusal
from companion.game.reasons import because
from companion.i18n import language, say

_INTERRUPTED = 130  # the exit status of a shell's command that Ctrl+C has ended
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**16:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="domino", description="Reads real dominoes. With no command, opens the app.")
    parser.add_argument("--version", action="version", version=f"Domino Companion {__version__}")
    parser.set_defaults(module="companion.fronts.kivy.launch", lang=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(module=f"companion.fronts.cli.{module}")
        added.add_argument("--json", action="store_true", help="print one JSON object per line")
        added.add_argument("--lang", choices=list(language.LANGUAGES), help="language of the messages")
        return added

    read = command("read", "photos", "the tiles in each photo, and their total")
    check = command("check", "photos", "the chain in each photo, and a verdict")
    count = command("count", "count", "each player's hand and points, from one photo of the table")
    count.add_argument("photo", metavar="PHOTO")
    count.add_argument("--players", required=True, metavar="A,B,...", help="their names, in the order of turns")
    count.add_argument("--from", dest="taken_from", metavar="NAME", help="whose seat it is from; by default the first")
    watch = command("watch", "watch", "each move, as it is made")
    watch.add_argument("source", metavar="SOURCE", help="a camera number, video file, stream URL or folder of photos")
    for subparser in (read, check):
        subparser.add_argument("photos", nargs="+", metavar="PHOTO")
        subparser.add_argument(
            "--annotate", type=Path, metavar="DIR", help="write each photo there with its tiles outlined"
        )
    for subparser in (read, check, count, watch):
        subparser.add_argument("--set", type=int, choices=(6, 9, 12, 15), help="the most pips on a half")
    for subparser in (check, count, watch):
        subparser.add_argument("--rules", metavar="NAME", help=f"one of: {', '.join(PRESETS)}")
    replay = command("replay", "replay", "verdicts and scores of a written match")
    replay.add_argument("record", metavar="RECORD")
    review = command("review", "review", "the best play at each turn of a written match, and what the one made cost")
    review.add_argument("record", metavar="RECORD")
    serve = command("serve", "serve", "the page for the phones at the table, with no window")
    serve.add_argument("--host", metavar="ADDRESS", help="listen on this IPv4 address alone; by default, on all")
    serve.add_argument("--port", type=_port, metavar="N", help="by default 8642, or any if that is taken; 0 for any")
    serve.add_argument("--new-code", action="store_true", help="end the last code, so that every phone must scan again")
    restore = command("restore", "restore", "puts a backup in place of what is stored, and keeps the old file")
    restore.add_argument("backup", type=Path, metavar="BACKUP", help="a saved backup, or a file in the folder backups")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command, and returns its exit status."""
    args = build_parser().parse_args(arguments)
    language.choose(args.lang)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status: int = import_module(args.module).run(args)
        sys.stdout.flush()  # or a failure would come at exit, past every handler
    except Refusal as refusal:
        return _refuse(refusal)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return 0
    except OSError as error:
        if error.errno not in _CANNOT_WRITE:
            raise
        _drop_output()
        return complain(say(because("output-failed", cause=error.strerror)))
    return status


def _refuse(refusal: Refusal) -> int:
    # Late, since it brings in the whole of storage, which would slow the start of every command.
    from companion.fronts.cli.restore import cure_for

    return complain("\n".join([say(refusal.reason), *cure_for(refusal.reason)]))


def _drop_output() -> None:
    """Sends standard output nowhere. Python flushes it once more on exit, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
