"""The page's static files: its own folder, and what is made from the app's icons, pips, colours and catalogue."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path

from companion.i18n.language import LANGUAGES, catalogue
from companion.look import PICTURES, icons, palettes
from vision.pips import PATTERNS

PAGE = Path(__file__).parent / "page"
# Not from the system's own table, which on Windows may call a script plain text.
MEDIA_TYPES = {
    ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png",
}  # fmt: skip
_TO_TRANSLATE = re.compile(r'\bt\(\s*("[^"]+")')  # Babel is not installed with the app; a test holds this to it
_TINY_RING = "m-.5,0a.5,.5 0 1 0 0,-.01"  # the stroke fills it, which makes a dot


@cache
def page_files() -> dict[str, bytes]:
    """The content of each file, by its address relative to the page's."""
    own = {path.relative_to(PAGE).as_posix(): path for path in PAGE.rglob("*") if path.suffix in MEDIA_TYPES}
    pictures = {f"pictures/{path.name}": path for path in PICTURES.glob("*.png") if path.name != "icon.png"}
    made = {"book.js": _book_script().encode(), "colours.css": _colour_sheet().encode()}
    return {name: path.read_bytes() for name, path in sorted((own | pictures).items())} | made


def _book_script() -> str:
    """A module with what the page shares with the app: its texts in each language, its icons and its pips."""
    scripts = "".join(path.read_text("utf-8") for path in PAGE.parent.rglob("*.js"))
    texts = sorted(map(json.loads, _TO_TRANSLATE.findall(scripts)))
    tables = {
        "TEXTS": {language: {text: catalogue(language).gettext(text) for text in texts} for language in LANGUAGES},
        "ICONS": {name: _svg_path(name) for name in icons.ICONS},
        "PIPS": [{"spots": PATTERNS[value][0], "colour": colour} for value, colour in enumerate(palettes.PIPS)],
    }
    return "".join(f"export const {name} = {json.dumps(table)};\n" for name, table in tables.items())


def _svg_path(icon: str) -> str:
    return "".join(map(_svg_stroke, icons.strokes(icon)))


def _svg_stroke(stroke: Sequence[Sequence[float]]) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in stroke)
    is_a_dot = len(stroke) < 2
    return f"M{points}{_TINY_RING}" if is_a_dot else f"M{points}"


def _colour_sheet() -> str:
    """A style sheet with the app's colours as variables, for the dark theme and for the light one."""
    fixed = {name.lower(): getattr(palettes, name) for name in ("IVORY", "INK", "GREEN", "AMBER", "RED", "GREY")}
    fixed |= {"tile-edge": palettes.TILE_EDGE, "groove": palettes.GROOVE, "muted-on-ivory": palettes.LIGHT.muted}
    fixed |= {f"on-ivory-{seat}": colour for seat, colour in enumerate(palettes.LIGHT.players)}
    fixed |= {"felt": palettes.DARK.card, "table-felt": palettes.FELT, "wood": palettes.WOOD}
    fixed |= {f"on-photo-{seat}": colour for seat, colour in enumerate(palettes.DARK.players)}
    dark = _css_rule(":root", fixed | _colours_by_role(palettes.DARK))
    light = _css_rule(":root[data-theme=light]", _colours_by_role(palettes.LIGHT))
    return dark + light


def _colours_by_role(palette: palettes.Palette) -> dict[str, str]:
    named = {role.replace("_", "-"): colour for role, colour in asdict(palette).items() if role != "players"}
    return named | {f"player-{seat}": colour for seat, colour in enumerate(palette.players)}


def _css_rule(selector: str, colours: dict[str, str]) -> str:
    variables = "".join(f"--{role}:{colour};" for role, colour in colours.items())
    return selector + "{" + variables + "}\n"
