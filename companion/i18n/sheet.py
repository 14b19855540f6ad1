"""The score sheet in words: its cells, its marks and their legend, and the same parts for a headline."""

from dataclasses import dataclass

from companion.game.matches.sheet import Mark, MatchSheet, Part, PartKind, RowKind, ScoreCell, ScoreRow
from companion.game.seating import Setup
from companion.game.tiles import Tile
from companion.i18n.language import N_, _, listed
from companion.i18n.words import award_name, side_name


@dataclass(frozen=True)
class _PartWords:
    sign: str  # after its points on the sheet; the hands and a start are the plain number
    name: str
    counted: str  # in a sentence


@dataclass(frozen=True)
class _MarkWords:
    sign: str
    meaning: str


_PARTS = {
    PartKind.START: _PartWords("", N_("Starting total"), N_("{points} to start")),
    PartKind.HANDS: _PartWords("", N_("Pips left"), N_("{points} in tiles")),
    PartKind.BLOCK: _PartWords(N_("bl"), N_("Won by a block"), N_("{points} for the block")),
    PartKind.FIVES: _PartWords(N_("fv"), N_("Fives"), N_("{points} in fives")),
    PartKind.CAPICUA: _PartWords("c", N_("Capicúa"), N_("{points} for capicúa")),
    PartKind.DOUBLE_BLANK_OUT: _PartWords(N_("db"), N_("Out on 0-0"), N_("{points} for going out on 0-0")),
    PartKind.PASE_DE_SALIDA: _PartWords("ps", N_("Pase de salida"), N_("{points} for pase de salida")),
    PartKind.PASE_CORRIDO: _PartWords("pc", N_("Pase corrido"), N_("{points} for pase corrido")),
    PartKind.ROUND_BONUS: _PartWords(N_("rb"), N_("Round bonus"), N_("{points} as the round's bonus")),
    PartKind.OTHER_BONUS: _PartWords("*", N_("Bonus"), N_("{points} as a bonus")),
    PartKind.PENALTY: _PartWords("!", N_("Penalty"), N_("{points} as a penalty")),
}
_MARKS = {
    Mark.BLOCKED: _MarkWords("#", N_("Blocked round")),
    Mark.FOUL: _MarkWords("‡", N_("There was a foul")),
    Mark.UNFINISHED: _MarkWords("…", N_("Not finished")),
    Mark.UNCOUNTED: _MarkWords("×", N_("Played after the end; not counted")),
}
_PLAIN = (PartKind.START, PartKind.HANDS)


@dataclass(frozen=True)
class LegendLine:
    """A sign on the sheet, and what it means."""

    of: PartKind | Mark
    sign: str
    meaning: str


def number(points: int) -> str:
    """Points as they are printed, with a true minus sign."""
    return str(points).replace("-", "−")


def cell_text(cell: ScoreCell | None, with_marks: bool = False) -> str:
    """The sum in a cell, such as "38 + 25", or with marks "38 + 25c"."""
    if cell is None:
        return "–"
    terms = [number(part.points) + (part_mark(part.kind) if with_marks else "") for part in cell.parts]
    return " + ".join(terms).replace("+ −", "− ") or "0"


def cell_words(cell: ScoreCell) -> str:
    """What a cell's number is made of, such as "38 + 25 capicúa" or "pase corrido". Empty if it is just the pips."""
    names = [_part_word(part) for part in cell.parts]
    if len(cell.parts) == 1:
        return names[0]
    terms = [f"{number(part.points)} {name}".rstrip() for part, name in zip(cell.parts, names, strict=True)]
    return " + ".join(terms).replace("+ −", "− ")


def _part_word(part: Part) -> str:
    """A block has no word, since its row is marked."""
    if part.kind in (*_PLAIN, PartKind.BLOCK):
        return ""
    name = award_name(part.name) if part.name else _(_PARTS[part.kind].name)
    return name[:1].lower() + name[1:]


def part_mark(kind: PartKind) -> str:
    sign = _PARTS[kind].sign
    # To gettext, the empty text stands for the catalogue's header.
    return _(sign) if sign else ""


def part_name(setup: Setup, part: Part) -> str:
    if part.charged is not None:
        return _("Penalty against {player}").format(player=setup.players[part.charged])
    return award_name(part.name) if part.name else _(_PARTS[part.kind].name)


def row_mark(mark: Mark) -> str:
    return _MARKS[mark].sign


def row_label(row: ScoreRow) -> str:
    """A row's short name, for the sheet's first column."""
    if row.kind is RowKind.ROUND:
        return str(row.double or row.number)
    return {RowKind.START: _("At start"), RowKind.JOIN: _("Joins"), RowKind.CARRIED: _("Carried")}[row.kind]


def round_name(number: int | None, double: Tile | None) -> str:
    name = _("Round {number}").format(number=number)
    return f"{name} ({double})" if double else name


def row_title(sheet: MatchSheet, row: ScoreRow) -> str:
    """A row's full name, for a message or a heading."""
    if row.joiner is not None:
        return _("{player} joins").format(player=sheet.setup.players[row.joiner])
    if row.kind is RowKind.ROUND:
        return round_name(row.number, row.double)
    return _("Starting total") if row.kind is RowKind.START else _("Carried over")


def legend(sheet: MatchSheet, rows: tuple[ScoreRow, ...] | None = None) -> list[LegendLine]:
    """The signs in these rows, or by default in the whole sheet. A penalty's line says who was charged."""
    rows = sheet.rows if rows is None else rows
    parts = [part for row in rows for cell in row.cells if cell for part in cell.parts]
    lines = []
    for kind in PartKind:
        names = dict.fromkeys(part_name(sheet.setup, part) for part in parts if part.kind is kind)
        if names and kind not in _PLAIN:
            lines.append(LegendLine(kind, part_mark(kind), ", ".join(names)))
    marks = (mark for mark in Mark if any(mark in row.marks for row in rows))
    return lines + [LegendLine(mark, row_mark(mark), _(_MARKS[mark].meaning)) for mark in marks]


def working(setup: Setup, cell: ScoreCell) -> str:
    """A cell's parts in words, such as "38 in tiles and 25 for capicúa". Empty if the number needs no explaining."""
    if len(cell.parts) > 1:
        return listed([_counted(setup, part) for part in cell.parts])
    if not cell.parts or cell.parts[0].kind in (*_PLAIN, PartKind.BLOCK):
        return ""
    name = part_name(setup, cell.parts[0])
    return name[:1].lower() + name[1:]


def gain(setup: Setup, seat: int, cell: ScoreCell) -> str:
    """What a side has from a cell, such as "63 for Ana and Luis (38 in tiles and 25 for capicúa)"."""
    said = _("{points} for {player}").format(points=number(cell.total), player=side_name(setup, seat))
    parts = working(setup, cell)
    return f"{said} ({parts})" if parts else said


def _counted(setup: Setup, part: Part) -> str:
    points = number(part.points)
    if part.charged is not None:
        return _("{points} for the penalty against {player}").format(points=points, player=setup.players[part.charged])
    return _(_PARTS[part.kind].counted).format(points=points)
