"""What one maker's set of tiles looks like."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from numpy.random import Generator

from vision.pips import MOST_PIPS
from vision.synthetic.painting.glyphs import Numerals, SixMark
from vision.synthetic.painting.noise import Colour, any_colour, hsv, log_uniform, mix, one_of, shade

_HOME_PIPS = tuple(
    hsv(*colour)
    for colour in (
        (0, 0, 0), (0.55, 0.8, 0.8), (0.33, 0.8, 0.55), (0.99, 0.85, 0.85), (0.06, 0.7, 0.55),
        (0.62, 0.85, 0.65), (0.11, 0.9, 0.95), (0.9, 0.7, 0.8), (0.46, 0.8, 0.6), (0.76, 0.7, 0.5),
        (0.05, 0.85, 0.95), (0.96, 0.7, 0.45), (0, 0, 0.5), (0.25, 0.8, 0.6), (0.12, 0.9, 0.75), (0.83, 0.75, 0.5),
    )
)  # fmt: skip


@dataclass(frozen=True)
class Style:
    """The look of a set, with lengths in tile widths. The defaults are the home set: white, with coloured pips."""

    body: Colour = (238, 242, 244)
    back: Colour = (238, 242, 244)
    pips: tuple[Colour, ...] = _HOME_PIPS  # by value
    bar: Colour = (30, 30, 30)
    bar_width: float = 0.06
    bar_length: float = 0.8
    pin: float = 0.0  # radius of the metal pin in the bar
    length: float = 2.0
    thickness: float = 0.33
    rounding: float = 0.11
    pip_radius: float = 0.095
    pip_spread: tuple[float, float] = (0.26, 0.28)  # along, across
    pip_outset: float = 0.01  # how far the pattern is pushed away from the bar
    pip_depth: float = 0.25
    pip_shine: float = 0.4
    shine_size: float = 0.25
    pattern: int = 0
    invents_layouts: bool = False  # above nine pips, a new one for every half
    crosswise_rows: bool = False
    dimples: float = 0.0  # contrast of unpainted hollows moulded at all nine places
    bevel: float = 0.85
    fillet: float = 0.0  # the radius of the edge between a face and the sides
    gloss: float = 0.0  # how strongly that edge mirrors a lamp, and a face seen from the side mirrors the room
    glare: float = 0.0
    sheen: float = 0.0  # how far a window, mirrored in the whole face, can wash it out
    wear: float = 0.0
    back_motif: int = 0
    back_ink: Colour | None = None  # None where the motif is only pressed in
    has_painted_bar: bool = True
    crowding: float = 0.45  # the largest radius of a pip above nine, as a share of the distance to the next
    by_hand: float = 0.0  # how far hand-painted pips stray, in tile widths
    numerals: Numerals | None = None

    @property
    def shows_its_double_blank(self) -> bool:
        """Whether anything tells the 0-0 from a back."""
        return self.has_painted_bar or bool(self.dimples) or bool(self.pin)

    def paint(self, value: int) -> Colour:
        """The colour of the pips of this value."""
        return self.pips[value % len(self.pips)]


def random_style(rng: Generator) -> Style:
    """The style of any maker's set, in any state of repair."""
    body, pips, bar = _paints(rng)
    radius = rng.uniform(0.055, 0.13)
    across = rng.uniform(max(0.22, radius * 2.1), min(0.36, 0.465 - radius))
    is_dark = max(body) < 110
    chance_of_sheen = 0.3 if min(body) < 130 else 0.08  # it hardly shows on white
    style = Style(
        body=body,
        back=body if rng.random() < 0.75 else rng.choice([(20, 20, 20), any_colour(rng)]).tolist(),
        pips=pips,
        bar=bar if rng.random() < 0.85 else mix(body, bar, rng.uniform(0.2, 0.6)),
        bar_width=log_uniform(rng, 0.02, 0.115),
        bar_length=rng.uniform(0.62, 0.92) if rng.random() < 0.9 else 1.0,
        pin=rng.uniform(0.04, 0.105) if rng.random() < 0.35 else 0.0,
        length=rng.uniform(1.9, 2.1),
        thickness=rng.uniform(0.16, 0.5),
        rounding=rng.uniform(0.02, 0.19),
        pip_radius=radius,
        pip_spread=(min(across * rng.uniform(0.85, 1.03), 0.425 - radius), across),
        pip_outset=rng.uniform(-0.01, 0.035),
        pip_depth=rng.uniform(0, 0.55),
        pip_shine=rng.uniform(0.2, 1) if rng.random() < 0.7 else 0.0,
        shine_size=rng.uniform(0.12, 0.5),
        pattern=0 if rng.random() < 0.3 else int(rng.integers(24)),
        crosswise_rows=rng.random() < 0.15,
        bevel=log_uniform(rng, 0.5, 2.2) if is_dark else rng.uniform(0.65, 1.25),
        glare=rng.uniform(0.4, 1) if rng.random() < 0.42 else 0.0,
        sheen=rng.uniform(0.3, 0.8) if rng.random() < chance_of_sheen else 0.0,
        wear=rng.uniform(0.2, 0.7) if rng.random() < 0.15 else 0.0,
        back_motif=int(rng.integers(1, 10_000)) if rng.random() < 0.5 else 0,
        back_ink=any_colour(rng) if rng.random() < 0.35 else None,
        crowding=rng.uniform(0.34, 0.5),
    )
    chance_of_an_unpainted_bar = 0.5 if is_dark else 0.015
    if rng.random() < chance_of_an_unpainted_bar:
        return _with_an_unpainted_bar(rng, style, is_dark)
    return style


def _with_an_unpainted_bar(rng: Generator, style: Style, is_dark: bool) -> Style:
    """A cheap moulded set, whose bar is a bare groove. Many such have dimples or a boss as well."""
    groove_gain = rng.choice([1, 1, 1, 0.8, 1.3, 1.7]) if is_dark else rng.uniform(0.7, 0.9)
    style = replace(
        style,
        has_painted_bar=False,
        bar=shade(style.body, groove_gain),
        bar_width=rng.uniform(0.02, 0.06),
        bar_length=0.9,
        pin=0.0,
        rounding=rng.uniform(0.02, 0.09),
        sheen=0.0,
        glare=0.0,
    )
    if is_dark and rng.random() < 0.75:
        return replace(
            style,
            dimples=log_uniform(rng, 0.02, 0.3),
            thickness=rng.uniform(0.12, 0.3),
            bevel=rng.uniform(0.4, 1.3),
            pip_outset=rng.uniform(-0.025, 0.01),
        )
    if rng.random() < 0.7:
        return replace(style, pin=rng.uniform(0.07, 0.12), thickness=rng.uniform(0.2, 0.4))
    return style


def random_numerals(rng: Generator, fonts: Sequence[str | None]) -> Numerals:
    """Any maker's way of printing figures, in one of these fonts."""
    turn = int(rng.integers(4))
    return Numerals(
        font=one_of(rng, fonts),
        height=rng.uniform(0.36, 0.74),
        stretch=rng.uniform(0.8, 1.2),
        weight=int(rng.choice([0, 0, 1, 2])),
        turns=(turn, (turn + 2 * int(rng.integers(2))) % 4),
        mark=list(SixMark)[rng.choice(len(SixMark), p=[0.04, 0.6, 0.24, 0.12])],
        marks_all=rng.random() < 0.08,
        has_blanks=rng.random() < 0.5,
        is_reversed=rng.random() < 0.08,
    )


def _paints(rng: Generator) -> tuple[Colour, tuple[Colour, ...], Colour]:
    """Body, pips and bar. Pip colours are drawn afresh for each set, so that none can stand for a value."""
    values = range(MOST_PIPS + 1)
    ink = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.25))
    chalk = hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.75, 1))
    white = hsv(rng.uniform(0.06, 0.17), rng.uniform(0, 0.14), rng.uniform(0.82, 1))
    kind = rng.random()
    if kind < 0.45:
        colours = tuple(_pip_paint(rng) for _ in values)
        bar = ink if rng.random() < 0.85 else _pip_paint(rng)
        return white, colours, bar
    if kind < 0.6:
        ivory = hsv(rng.uniform(0.07, 0.16), rng.uniform(0, 0.45), rng.uniform(0.75, 1))
        return ivory, tuple(ink for _ in values), ink
    if kind < 0.78:
        black = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.05, 0.24))
        if rng.random() < 0.8:
            return black, tuple(chalk for _ in values), chalk
        light_colours = tuple(hsv(rng.random(), rng.uniform(0, 0.8), rng.uniform(0.7, 1)) for _ in values)
        return black, light_colours, chalk
    if kind < 0.95:
        deep_colour = hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.28, 0.75))
        return deep_colour, tuple(chalk for _ in values), chalk
    pale_colour = hsv(rng.random(), rng.uniform(0.25, 0.8), rng.uniform(0.7, 1))
    return pale_colour, tuple(ink for _ in values), ink


def _pip_paint(rng: Generator) -> Colour:
    """A colour for pips on white. Yellows and greys, which show least, are drawn more often than chance has it."""
    kind = rng.random()
    if kind < 0.17:
        return hsv(rng.uniform(0.06, 0.16), rng.uniform(0.55, 1), rng.uniform(0.85, 1))
    if kind < 0.32:
        return hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.3, 0.66))
    return hsv(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.15, 0.9))
