"""Where the pips of each value lie on a half."""

Spots = tuple[tuple[float, float], ...]  # (along the tile, across it), each from -1 to 1

MOST_PIPS = 15


def _spaced(count: int, reach: float = 1.0) -> list[float]:
    """So many even steps from -reach to reach."""
    return [reach * (2 * place / (count - 1) - 1) for place in range(count)]


def rows(*counts: int, short_reach: float = 1.0) -> Spots:
    """Evenly filled rows along the tile. Those with fewer pips than the longest span only `short_reach`."""
    spots = []
    for across, count in zip(_spaced(len(counts)), counts, strict=True):
        reach = 1.0 if count == max(counts) else short_reach
        spots += [(along, across) for along in _spaced(count, reach)]
    return tuple(spots)


_CENTRE: Spots = ((0, 0),)
_CORNERS = rows(2, 2)
_SIX = rows(3, 3)
_EIGHT = rows(3, 2, 3)
_RING = rows(4, 2, 2, 4)  # the rim of a four-by-four grid
_INSIDE: Spots = ((-1 / 3, -1 / 3), (1 / 3, 1 / 3), (-1 / 3, 1 / 3))

# Makers differ above nine, and the commonest pattern comes first. Above twelve they use three rows, or four.
PATTERNS: dict[int, tuple[Spots, ...]] = {
    0: ((),),
    1: (_CENTRE,),
    2: (((-1, -1), (1, 1)),),
    3: (((-1, -1), (0, 0), (1, 1)),),
    4: (_CORNERS,),
    5: (_CORNERS + _CENTRE,),
    6: (_SIX,),
    7: (_SIX + _CENTRE,),
    8: (_EIGHT,),
    9: (_EIGHT + _CENTRE,),
    10: (rows(4, 2, 4), rows(4, 2, 4, short_reach=0.66), rows(4, 2, 4, short_reach=1 / 3), rows(3, 4, 3)),
    11: (rows(4, 3, 4), rows(4, 3, 4, short_reach=0.7)),
    12: (rows(4, 4, 4), rows(4, 4, 4), _RING),
    13: (rows(5, 3, 5), _RING + _CENTRE, rows(4, 5, 4), _RING + _INSIDE[:1], rows(5, 3, 5, short_reach=0.5),
         rows(4, 3, 2, 4), rows(4, 5, 4, short_reach=0.75), rows(4, 3, 3, 3)),
    14: (rows(5, 4, 5), _RING + _INSIDE[:2], rows(5, 4, 5, short_reach=0.75), rows(4, 3, 3, 4),
         _RING + ((-1 / 3, 0), (1 / 3, 0)), rows(3, 4, 4, 3), rows(4, 3, 3, 4, short_reach=0.67), _RING + _INSIDE[1:]),
    15: (rows(5, 5, 5), _RING + _INSIDE, rows(5, 5, 5), rows(4, 4, 3, 4), rows(5, 5, 5), rows(4, 4, 4, 3)),
}  # fmt: skip
