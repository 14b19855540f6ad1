"""The sheet from which a match, an evening or the records are shared."""

from collections.abc import Callable

from companion.club.commands import Form
from companion.i18n.language import _
from companion.table.command import Command
from companion.views.blocks import Item, Sheet
from companion.views.parts import choose, option


def ways_to_share(export: Callable[[Form], Command], files: Item | None = None) -> Sheet:
    """`files` leads to a choice of files, where there is more than the spreadsheet."""
    options = (
        option(_("Share a picture"), (export(Form.PICTURE),), "picture"),
        option(_("Share a message"), (export(Form.MESSAGE),), "speech"),
        files or option(_("Save as CSV"), (export(Form.SPREADSHEET),), "save"),
    )
    return choose(_("Share"), options)
