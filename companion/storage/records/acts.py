"""What a player does in a round, from the words after their name."""

import re
from dataclasses import replace

from companion.game.events import SHARED, Blocks, Bonus, Draw, Event, Holds, Pass, Penalty, Play, Scores
from companion.game.reasons import Refusal
from companion.storage.records import words
from companion.storage.records.words import TILE

_FLAGS = r"((?: (?:backwards|assumed|stands|shared))*)"
_POINTS = r"(\d{1,4})(?: points)?"
_TILE_OR_NUMBER = rf"{TILE}|\d{{1,3}}"
_POOLED = " with partner"


def act(seat: int | None, verb: str, rest: str, highest: int, train: int | None = None) -> Event | None:
    """`rest` is folded. None for words that cannot be understood."""
    # Where no half has two figures, a tile needs no dash.
    tile, english = (rf"(?:{TILE}|\d\d)" if highest <= 9 else TILE), words.in_english(rest)
    if verb == "plays" and (play := re.fullmatch(rf"({tile})(?: on (\d{{1,2}})(?: of ({tile}))?)?{_FLAGS}", english)):
        flags = play[4].split()
        on, of = int(play[2]) if play[2] else None, words.tile_of(play[3]) if play[3] else None
        laid = Play(seat, words.pips_of(play[1]), on, of, "backwards" in flags, "assumed" in flags, "stands" in flags)
        return replace(laid, train=SHARED if "shared" in flags else train)
    if verb in ("draws", "passes") and english in ("", "assumed"):
        return (Draw if verb == "draws" else Pass)(seat, bool(english))
    if seat is None:
        return None
    if verb == "holds":
        hand = _hand(seat, english.removesuffix(_POOLED), tile)
        return hand and replace(hand, pooled=english.endswith(_POOLED))
    if verb == "scores" and (points := re.fullmatch(rf"{_POINTS}({_POOLED})?", english)):
        return Scores(seat, int(points[1]), bool(points[2]))
    if verb == "blocks" and not rest:
        return Blocks(seat)
    if verb == "penalty" and (penalty := re.fullmatch(f"(?:{_POINTS})?", english)):
        return Penalty(seat, int(penalty[1]) if penalty[1] else None)
    if verb == "bonus" and (bonus := re.fullmatch(r"([a-z][a-z _-]*?)(?: ([-+]?\d{1,4})(?: points| puntos)?)?", rest)):
        name = "fives" if bonus[1] == "cincos" else words.english_name(bonus[1])
        return Bonus(seat, re.sub("[ -]", "_", name), int(bonus[2]) if bonus[2] else None)
    return None


def total(rest: str) -> int | None:
    found = re.fullmatch(r"(?:with |con )?([-+]?\d{1,4})(?: points)?", words.in_english(rest))
    return int(found[1]) if found else None


def _hand(seat: int, text: str, tile: str) -> Holds | None:
    if text == "nothing":
        return Holds(seat)
    if points := re.fullmatch(_POINTS, text):
        return Holds(seat, pips=int(points[1]))
    # Atomic, or a long line of figures would be tried in every possible way.
    if not re.fullmatch(rf"(?>{_TILE_OR_NUMBER})(?>[ ,;=]+(?:and )?(?:{_TILE_OR_NUMBER}))*[ ,;]*", text):
        return None
    written = re.findall(_TILE_OR_NUMBER, text)
    numbers = [int(each) for each in written if each.isdecimal()]
    if len(numbers) in (0, len(written)):
        are_all_tiles = all(re.fullmatch(tile, each) for each in written) and "=" not in text
        return Holds(seat, tuple(map(words.tile_of, written))) if are_all_tiles else None
    # Beside tiles that have their dash, a bare 12 is their total; taking it for the 1-2 would be a guess.
    tiles = tuple(words.tile_of(each) for each in written if not each.isdecimal())
    pips = sum(each.pips for each in tiles)
    if numbers != [pips]:
        raise Refusal("total-beside-tiles", number=numbers[0], pips=pips)
    return Holds(seat, tiles)
