"""Where the pips of each value lie on a half."""

Spots = tuple[tuple[float, float], ...]  # (along the tile, across it), each from -1 to 1

MOST_PIPS = 12

_CENTRE: Spots = ((0, 0),)
_CORNERS: Spots = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_SIX: Spots = (*_CORNERS, (0, -1), (0, 1))
_EIGHT: Spots = (*_SIX, (-1, 0), (1, 0))
_ROWS_OF_FOUR = (-1, -1 / 3, 1 / 3, 1)
_SIDES: Spots = tuple((along, across) for along in _ROWS_OF_FOUR for across in (-1, 1))

# Makers differ above nine; the commonest pattern comes first.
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
    10: ((*_SIDES, (-1, 0), (1, 0)), (*_SIDES, (-0.66, 0), (0.66, 0)), (*_SIDES, (-1 / 3, 0), (1 / 3, 0))),
    11: ((*_SIDES, (-1, 0), (0, 0), (1, 0)), (*_SIDES, (-0.7, 0), (0, 0), (0.7, 0))),
    12: ((*_SIDES, *((along, 0) for along in _ROWS_OF_FOUR)),),
}
