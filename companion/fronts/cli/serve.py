"""domino serve."""

import argparse
import signal
import sys
import time
from contextlib import suppress

from wakepy import keep

from companion.fronts.cli.output import emit
from companion.fronts.web.addresses import EVERY_ADDRESS
from companion.fronts.web.codes import forget_code
from companion.fronts.web.server import Server
from companion.fronts.web.standalone import standalone
from companion.i18n import language
from companion.i18n.language import _
from companion.i18n.words import joining_checklist
from companion.storage.database import data_folder

_NAP_SECONDS = 0.5  # on Windows, Ctrl+C does not end a longer wait


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    language.choose(args.lang)
    if args.new_code:
        forget_code(data_folder())
    with (
        standalone(data_folder(), args.host or EVERY_ADDRESS, args.port) as server,
        keep.running(on_fail="pass") as awake,
        suppress(KeyboardInterrupt),
    ):
        while True:
            keys = server.keys
            if args.json:
                _describe(server)
            else:
                _invite(server, awake.active)
            while server.keys == keys:  # the end of an evening brings a new code
                time.sleep(_NAP_SECONDS)
    return 0


def _describe(server: Server) -> None:
    urls = [*map(server.url, server.addresses)]
    emit({"url": urls[0], "urls": urls, "host_url": server.host_url, "secure_port": server.secure_port})


def _invite(server: Server, is_kept_awake: bool) -> None:
    print(_("Scan the code with a phone's camera, or open:"), server.url(), sep="\n")
    can_draw_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    server.code().terminal(sys.stdout, compact=can_draw_blocks)
    print(_("No phone arrives?"), *(f"- {advice}" for advice in joining_checklist()), sep="\n")
    # The first address is in the code, and the last is the loopback.
    for address in server.addresses[1:-1]:
        print(f"  {server.url(address)}")
    print(_("To be the host, who may also delete and restore, open this on this computer:"), server.host_url, sep="\n")
    if not is_kept_awake:
        print(_("This computer could not be kept awake. Turn off its sleep while you play."))
    print(_("Ctrl+C stops it. The code lasts for the evening, unless you start again with --new-code."), flush=True)
