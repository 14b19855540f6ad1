"""The words of a record, in English and Spanish. Everything here takes text that is folded and has no accents."""

import re

from companion.game.tiles import Tile

# What may follow a name.
VERBS = {
    "plays": ("juega", "pone", "tira", "sale con"),
    "draws": ("roba",),
    "passes": ("pasa",),
    "holds": ("tiene", "se queda con"),
    "scores": ("anota", "anotan", "score"),
    "blocks": ("tranca", "bloquea", "cierra"),
    "bonus": ("bono", "premio", "bonificacion"),
    "penalty": ("castigo", "penalizacion", "sancion"),
    "ruling": ("fallo",),
    "starts": ("empieza con", "empieza", "comienza con", "comienza", "starts with"),
    "joins": ("entra", "se une", "llega", "vuelve"),
    "leaves": ("se va", "se retira", "sale"),
    "replaces": ("sustituye a", "reemplaza a", "sustituye", "reemplaza"),
}
HEADERS = {"rules": ("reglas",), "players": ("jugadores", "jugadoras"), "seats": ("asientos", "orden")}
ROUND = re.compile(r"(?:round|ronda|mano)(?: ?\d{1,6})? ?:?")
END = re.compile(r"(?:end(?: match)?|fin(?: del juego| de la partida)?)")
SWEPT = re.compile(r"swept|(?:mesa )?(?:barrida|recogida)")
SETTING = re.compile(r"(?:set|ajuste|ajusta|pon|fija) ([a-z_-]+) ?[:= ] ?(.+)")
TEAM = re.compile(r"(?:team|equipo|pareja)\s", re.IGNORECASE)
AND = ("and", "y", "e", "&")
AFTER = re.compile(r"(?:^|\s)(?:after|despu[eé]s de|tras)\s", re.IGNORECASE)
FOR = re.compile(r"\s(?:for|para)\s", re.IGNORECASE)

_PARTICLES = {
    "on": ("en", "sobre"),
    "of": ("de", "del"),
    "nothing": ("none", "nada", "ninguna"),
    "points": ("point", "pts", "pips", "pip", "puntos", "punto", "tantos"),
    "with partner": ("con su pareja", "con pareja", "con la pareja", "en pareja"),
    "backwards": ("al reves",),
    "assumed": ("supuesto", "supuesta"),
    "stands": ("vale", "se queda"),
    "shared": ("compartido", "comun", "mexicano"),
    "and": ("y",),
}
_NAMES = {
    "color-dot": ("clasico", "puntos de colores"), "block": ("bloqueo", "sin pozo"), "draw": ("robo", "con pozo"),
    "partners": ("parejas",), "dominican": ("dominicano",), "puerto-rican": ("puertorriqueno",), "cuban": ("cubano",),
    "all-fives": ("cincos", "todos los cincos"), "mexican-train": ("tren mexicano",),
    "chicken-foot": ("pata de gallina", "pata de gallo"), "fives": ("cinco",), "double-blank-out": ("doble blanco",),
}  # fmt: skip
_SETTINGS = {
    "target": ("meta",), "deal": ("reparto",), "rounds": ("rondas", "manos"), "highest": ("doble",),
    "turns": ("turnos",), "penalty": ("castigo",), "direction": ("sentido",), "fives": ("cincos",), "yes": ("si",),
    "left": ("izquierda",), "right": ("derecha",), "none": ("ninguno", "ninguna"), "tie-break": ("desempate",),
    "shared": ("compartido",), "extra-round": ("otra ronda", "otra mano"),
    "rounds-won": ("rondas ganadas", "manos ganadas"), "pairs": ("parejas",),
    "off-for-going-out": ("descuento",), "false-pass": ("pase-falso",), "ask": ("preguntar",),
    "forfeit": ("pierde", "pierde la ronda"), "replay": ("repetir", "se repite"), "nothing": ("nada",),
}  # fmt: skip


def _meanings(words: dict[str, tuple[str, ...]]) -> dict[str, str]:
    """The English word for each way to write it."""
    return {form: word for word, forms in words.items() for form in (word, *forms)}


VERB_OF = _meanings(VERBS)
HEADER_OF = _meanings(HEADERS)
LONGEST_VERB = max(len(form.split()) for form in VERB_OF)  # in words
_PARTICLE_OF = _meanings(_PARTICLES)
_NAME_OF = _meanings(_NAMES)
_SETTING_OF = _meanings(_SETTINGS)
_PARTICLE = re.compile(r"\b(?:" + "|".join(sorted(_PARTICLE_OF, key=len, reverse=True)) + r")\b")
_BRACKETED = re.compile(r"[\[({<] ?(\d{1,2}) ?[-|:/, ] ?(\d{1,2}) ?[\])}>]")
TILE = r"\d{1,2} ?[-|:/] ?\d{1,2}"


def in_english(text: str) -> str:
    """What follows a verb, with its small words in English and its tiles out of their brackets."""
    unbracketed = _BRACKETED.sub(r" \1-\2 ", text)
    english = _PARTICLE.sub(lambda word: _PARTICLE_OF[word[0]], unbracketed)
    return " ".join(english.split())


def english_name(name: str) -> str:
    """The English name of a game or a bonus."""
    return _NAME_OF.get(name.replace("-", " "), name)


def english_setting(word: str) -> str:
    """The English word for a setting, or for its value."""
    return _SETTING_OF.get(word, word)


def pips_of(text: str) -> tuple[int, int]:
    """The halves of a tile in the order in which they are written, as in "3-6" or "36"."""
    halves = list(text) if text.isdecimal() else re.findall(r"\d+", text)
    first, second = map(int, halves)
    return first, second


def tile_of(text: str) -> Tile:
    return Tile(*pips_of(text))
