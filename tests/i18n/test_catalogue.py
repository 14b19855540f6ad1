import re
from string import Formatter

import pytest

from companion.game import PRESETS
from companion.game.reasons import because
from companion.i18n import caribbean, say
from companion.i18n.language import listed, playing
from companion.i18n.sentences import SENTENCES
from tests.scenes import ROOT
from tools import translations
from vision.capture.photo import PhotoTrouble
from vision.capture.sources import SourceTrouble
from vision.reading import DoubtKind, Edge


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_every_text_is_translated_with_its_placeholders(language):
    catalogue = translations.load(language)
    for text in translations.texts_in_code():
        message = catalogue.get(text)
        assert message and not message.fuzzy and all(forms(message.string)), text
        assert all(placeholders(form) == placeholders(forms(text)[0]) for form in forms(message.string)), text


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_the_compiled_catalogue_is_current(language):
    from babel.messages.mofile import read_mo

    with translations.po_path(language).with_suffix(".mo").open("rb") as file:
        compiled = {forms(message.id)[0]: forms(message.string) for message in read_mo(file) if message.id}
    assert compiled == {forms(m.id)[0]: forms(m.string) for m in translations.load(language) if m.id}


def test_every_reason_in_the_code_has_a_sentence():
    source = "".join(
        path.read_text("utf-8") for path in [*(ROOT / "companion").rglob("*.py"), *(ROOT / "vision").rglob("*.py")]
    )
    codes = set(re.findall(r'\b(?:because|Refusal|StorageError)\(\s*"([a-z-]+)"', source))
    assert len(codes) > 90
    codes |= {f"source-{kind}" for kind in SourceTrouble} | {f"photo-{kind}" for kind in PhotoTrouble}
    codes |= {f"doubt-{kind}" for kind in DoubtKind if kind != "cut-off"} | {f"doubt-cut-off-{edge}" for edge in Edge}
    assert codes - SENTENCES.keys() == set()


def test_spanish_joins_names_as_it_is_spoken():
    assert [listed(["Ana", last], "es") for last in ("Inés", "Hilda", "Hierro", "Luz")] == [
        "Ana e Inés",
        "Ana e Hilda",
        "Ana y Hierro",
        "Ana y Luz",
    ]


@pytest.mark.parametrize(
    ("preset", "scored", "block"),
    [
        ("dominican", "La mano es para Ronda.", "el tranque se decide"),
        ("block", "La ronda es para Ronda.", "la tranca"),
    ],
)
def test_caribbean_games_have_their_own_words_and_names_are_left_alone(preset, scored, block):
    with playing(PRESETS[preset]):
        assert say(because("round-scored", players=["Ronda"]), "es") == scored
        assert block in say(because("hands-apart"), "es")
        assert say(because("round-goes-on"), "en") == "The round goes on."


def spanish():
    return [form for message in translations.load("es") if message.id for form in forms(message.string)]


def test_caribbean_sentences_stay_grammatical():
    wrong = re.compile(r"\b(?:(?:de|a) el|(?:la|las|una|esta|esa|otra) tranques?|trancas)\b", re.IGNORECASE)
    assert [sentence for sentence in map(caribbean.reworded, spanish()) if wrong.search(sentence)] == []


@pytest.mark.parametrize(
    "avoided",
    [
        r"\b(?:la|una|las|esa|esta) partidas?\b",  # the box calls a round so
        r"\bmanos?\b(?! libres)",  # in the Caribbean it is a round
        r"\b(?:la|una|las) faltas?\b",  # as a foul, it clashes with "Falta contar"
        r"\bchucha\b",  # the 0-0, but vulgar in several countries
    ],
)
def test_spanish_avoids_words_with_two_meanings(avoided):
    assert [sentence for sentence in spanish() if re.search(avoided, sentence, re.IGNORECASE)] == []
