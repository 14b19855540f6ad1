"""What a player does in a round, from the words after their name."""

import re

from companion.game.choices import Remedy
from companion.game.events import SHARED, Blocks, Bonus, Draw, Event, Holds, Pass, Penalty, Play, Ruling, Scores
from companion.game.reasons import Refusal
from companion.game.tiles import Tile
from companion.storage.records import words
from companion.storage.records.words import TILE

_FLAGS = r"(?P<flags>(?: (?:backwards|assumed|stands|shared))*)"
_POINTS = r"(?P<points>\d{1,4})(?: points)?"
_SIGNED_POINTS = r"(?P<points>[-+]?\d{1,4})"
_BONUS = rf"(?P<name>[a-z][a-z _-]*?)(?: {_SIGNED_POINTS}(?: points| puntos)?)?"
_TILE_OR_NUMBER = rf"{TILE}|\d{{1,3}}"
# Atomic, or a long line of figures would be tried in every possible way.
_TILES_AND_NUMBERS = rf"(?>{_TILE_OR_NUMBER})(?>[ ,;=]+(?:and )?(?:{_TILE_OR_NUMBER}))*[ ,;]*"
_POOLED = " with partner"


def act(seat: int | None, verb: str, rest: str, highest: int, train: int | None = None) -> Event | None:
    """The event that a verb and the folded words after it mean. None if they cannot be understood."""
    english = words.in_english(rest)
    match verb:
        case "plays":
            return _play(seat, english, highest, train)
        case "draws" if english in ("", "assumed"):
            return Draw(seat, assumed=bool(english))
        case "passes" if english in ("", "assumed"):
            return Pass(seat, assumed=bool(english))
    # Only a move can be nobody's.
    if seat is None:
        return None
    match verb:
        case "holds":
            return _holds(seat, english, highest)
        case "scores":
            return _scores(seat, english)
        case "blocks" if not rest:
            return Blocks(seat)
        case "penalty":
            return _penalty(seat, english)
        case "ruling":
            return _ruling(seat, rest)
        case "bonus":
            return _bonus(seat, rest)
    return None


def total(rest: str) -> int | None:
    """The total with which a player starts or joins, from the folded words after the verb."""
    found = re.fullmatch(rf"(?:with |con )?{_SIGNED_POINTS}(?: points)?", words.in_english(rest))
    return int(found["points"]) if found else None


def _tile_pattern(highest: int) -> str:
    """How a tile may be written. Where no half has two figures, it needs no dash."""
    return rf"(?:{TILE}|\d\d)" if highest <= 9 else TILE


def _play(seat: int | None, text: str, highest: int, train: int | None) -> Play | None:
    tile = _tile_pattern(highest)
    found = re.fullmatch(rf"(?P<tile>{tile})(?: on (?P<on>\d{{1,2}})(?: of (?P<of>{tile}))?)?{_FLAGS}", text)
    if not found:
        return None
    flags = found["flags"].split()
    return Play(
        seat,
        words.pips_of(found["tile"]),
        on=_number(found["on"]),
        of=words.tile_of(found["of"]) if found["of"] else None,
        backwards="backwards" in flags,
        assumed="assumed" in flags,
        stands="stands" in flags,
        train=SHARED if "shared" in flags else train,
    )


def _scores(seat: int, text: str) -> Scores | None:
    found = re.fullmatch(rf"{_POINTS}(?P<pooled>{_POOLED})?", text)
    return Scores(seat, int(found["points"]), pooled=bool(found["pooled"])) if found else None


def _penalty(seat: int, text: str) -> Penalty | None:
    found = re.fullmatch(f"(?:{_POINTS})?", text)
    return Penalty(seat, _number(found["points"])) if found else None


def _ruling(seat: int, text: str) -> Ruling | None:
    word = words.english_setting(text)
    return next((Ruling(seat, remedy) for remedy in Remedy if remedy == word), None)


def _bonus(seat: int, text: str) -> Bonus | None:
    found = re.fullmatch(_BONUS, text)
    if not found:
        return None
    # "Cincos" is also the name of the game.
    name = "fives" if found["name"] == "cincos" else words.english_name(found["name"])
    return Bonus(seat, re.sub("[ -]", "_", name), _number(found["points"]))


def _holds(seat: int, text: str, highest: int) -> Holds | None:
    is_pooled = text.endswith(_POOLED)
    held = text.removesuffix(_POOLED)
    if held == "nothing":
        return Holds(seat, pooled=is_pooled)
    if found := re.fullmatch(_POINTS, held):
        return Holds(seat, pips=int(found["points"]), pooled=is_pooled)
    tiles = _tiles(held, highest)
    return None if tiles is None else Holds(seat, tiles, pooled=is_pooled)


def _tiles(text: str, highest: int) -> tuple[Tile, ...] | None:
    """The tiles of a hand. Raises Refusal if a total stands beside them, and is not theirs."""
    if not re.fullmatch(_TILES_AND_NUMBERS, text):
        return None
    written = re.findall(_TILE_OR_NUMBER, text)
    numbers = [int(word) for word in written if word.isdecimal()]
    with_a_dash = [word for word in written if not word.isdecimal()]
    if numbers and with_a_dash:
        # Beside tiles that have their dash, a bare 12 is their total; taking it for the 1-2 would be a guess.
        tiles = tuple(map(words.tile_of, with_a_dash))
        pips = sum(tile.pips for tile in tiles)
        if numbers != [pips]:
            raise Refusal("total-beside-tiles", number=numbers[0], pips=pips)
        return tiles
    are_all_tiles = "=" not in text and all(re.fullmatch(_tile_pattern(highest), word) for word in written)
    return tuple(map(words.tile_of, written)) if are_all_tiles else None


def _number(figures: str | None) -> int | None:
    return int(figures) if figures else None
