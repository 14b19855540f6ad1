import csv
import io
import json
import random
import unicodedata
from contextlib import suppress

import pytest

from companion.fronts.cli.replay import as_json
from companion.game import Holds, Rules, Setup, replay
from companion.i18n import say
from companion.storage import RecordError, format_record, parse_record, read_record, score_sheet_csv
from tests.scenes import ROOT

RECORD = """rules: color-dot
players: María José, Iñaki

round
María José plays 6-6
Iñaki plays 6-3 on 6
María José holds 1-2 0-4 2-2 5-5  # four tiles
Iñaki holds 9
"""
FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("6-3", "6–3").encode("cp1252"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "a stray byte": lambda text: text.encode().replace(b"four", b"f\x97ur"),
    "a line from another editor": lambda text: text.encode() + "Iñaki penalty 0".encode("cp1252"),
    "line separators": lambda text: text.replace("\n", "\u2028").encode(),
    "full stops": lambda text: text.replace("\n", ".\n").encode(),
    "semicolons": lambda text: text.replace("\n", " ;\n").encode(),
    "tabs and spaces": lambda text: text.replace(" ", " \t\u00a0").replace("\n", "  \n ").encode(),
    "letter case": lambda text: (
        text.replace("Iñaki plays", "IÑAKI Plays").replace("rules: color", "RULES : Color").encode()
    ),
    "dashes": lambda text: text.replace("-", "–").encode(),
    "other separators": lambda text: text.replace("6-3", "3|6").replace("1-2 0-4", "1:2, 0 / 4").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "accents left out": lambda text: text.replace("María José plays", "maria jose plays").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_record_reads_the_same_however_it_was_saved(form, tmp_path):
    (path := tmp_path / "match.txt").write_bytes(FORMS[form](RECORD))
    outcome = as_json(read_record(path).replay())
    assert (outcome["totals"], outcome["faults"]) == ({"María José": 21, "Iñaki": 9}, [])


@pytest.mark.parametrize("name", ["José", "Ángel", "Íñigo", "Zoë", "JOÃO", "Ñoño", "O’Neil", "Çağla", "Łukasz", "美咲"])
def test_a_short_record_keeps_its_accents(name, tmp_path):
    text = f"players: {name}, B\n"
    saved = [text.encode(encoding) for encoding in ("utf-8", "utf-16", "utf-16-le")] + [text.encode() + b"# \xe9"]
    with suppress(UnicodeEncodeError):
        saved.append(text.encode("cp1252"))
    for data in saved:
        (path := tmp_path / "match.txt").write_bytes(data)
        assert read_record(path).setup.players == (name, "B"), data


def test_a_name_may_end_in_a_full_stop():
    record = parse_record("players: Luis, Ana M.\nAna M. holds 5.\nLuis holds nothing.\nEva replaces Ana M.")
    assert record.replay().setup.players == ("Luis", "Ana M.", "Eva")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", None, "players:"),
        ("rules: chess", 1, "chess"),
        ("players: A", 1, "2 to 5"),
        ("players: A, B\nC plays 6-6", 2, "“C” is not one of the players"),
        ("players: A, B\n\nA plays 6", 3, "plays 6"),
        ("players: A, B\nA plays 6-6\nB plays 4-2", 3, "fits no end"),
        ("players: A, B\nA plays 6-6\nB plays 6-3\nA plays 3-4\nB plays 4-6", 5, "fits both 4 and 6"),
        ("players: A, B\nA plays 6-6\nB plays 4-2 on 4", 3, "no such 4"),
        ("players: A, B\nset target lots", 2, "lots"),
        ("jugadores: A, B\nA juega 6-6 ya", 2, "“juega 6-6 ya”"),
        ("jugadores: A, B\nC llega con mucho", 2, "“llega con mucho”"),
        ("jugadores: A, B\npon meta mucho", 2, "“mucho” is no value for meta"),
        ("jugadores: A, B\nJugadores: C, D", 2, "“Jugadores:”"),
        ("{\\rtf1\\ansi\nplayers: A, B\\\n}", None, "plain text"),
        ("players: A, B\nA holds 999", 2, "168"),
        ("players: A, B\nA holds 3\nA holds 4", 3, "twice"),
        ("players: A, B\nA bonus capicua", 2, "no bonus"),
        ("players: A, B\nround\nrules: block", 3, "before the first round"),
    ],
)
def test_a_bad_record_names_the_line_and_the_cause(text, line, words):
    with pytest.raises(RecordError) as error:
        parse_record(text).replay()
    assert error.value.line == line
    assert words in say(error.value.reason)


@pytest.mark.parametrize(
    ("data", "code"),
    [(b"#" * 5_000_001, "record-too-large"), (b"\x89PNG\r\n\x1a\n\0\x81", "record-not-text")],
    ids=["large", "binary"],
)
def test_what_is_no_record_is_refused(data, code, tmp_path):
    (path := tmp_path / "match.txt").write_bytes(data)
    with pytest.raises(RecordError) as error:
        read_record(path)
    assert error.value.reason.code == code


def test_mangled_records_give_a_result_or_a_sentence():
    rng, outcomes = random.Random(0), set()
    for _ in range(1500):
        letters = list(RECORD)
        for _ in range(rng.randint(1, 3)):
            letters[rng.randrange(len(letters))] = rng.choice('0179-#",:\n \\?²٣')
        try:
            outcomes.add(bool(as_json(parse_record("".join(letters)).replay())))
        except RecordError as error:
            outcomes.add(not say(error.reason))
    assert outcomes == {True, False}


AWKWARD = [
    "=1+1;@x",
    "a, b #1",
    'say "hi"',
    "round",
    "?",
    "set target",
    "Ana plays",
    "Ana",
    "[b]Zoë",
    "A–B",
    "a\u200bb",
    "12",
]


@pytest.mark.parametrize("names", list(zip(AWKWARD, AWKWARD[1:] + AWKWARD[:1], strict=True)))
def test_any_name_survives_an_export(names):
    match = replay(Setup(Rules(), names, (3, 0)), [Holds(0), Holds(1, pips=7)])
    assert as_json(parse_record(format_record(match)).replay())["totals"] == {names[0]: 3, names[1]: 7}


def test_the_score_sheet_keeps_accents_and_runs_no_formula():
    sheet = score_sheet_csv(replay(Setup(Rules(), ("Iñaki", "=1+1;@x")), [Holds(0), Holds(1, pips=7)]))
    assert sheet.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert rows == [["Round", "Iñaki", "'=1+1;'@x"], ["1", "0", "7"], ["Total", "0", "7"]]


def holds_all_of(wanted, got):
    if isinstance(wanted, dict):
        return all(holds_all_of(value, got[key]) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(wanted) == len(got) and all(map(holds_all_of, wanted, got))
    return wanted == got


@pytest.mark.parametrize("path", sorted((ROOT.parent / "shared/records").rglob("*.txt")), ids=lambda path: path.stem)
def test_the_worked_matches_beside_the_checkout(path):
    assert holds_all_of(json.loads(path.with_suffix(".json").read_text()), as_json(read_record(path).replay()))


@pytest.mark.parametrize("form", ["byte-order mark", "CRLF", "UTF-16", "tabs and spaces", "decomposed accents"])
@pytest.mark.parametrize("path", sorted((ROOT.parent / "shared/records/evening").glob("*.txt")), ids=lambda p: p.stem)
def test_the_worked_evenings_as_windows_saves_them_and_as_they_are_exported(path, form, tmp_path):
    (saved := tmp_path / "match.txt").write_bytes(FORMS[form](path.read_text("utf-8")))
    match = read_record(saved).replay()
    assert holds_all_of(json.loads(path.with_suffix(".json").read_text("utf-8")), as_json(match))
    again = parse_record(format_record(match)).replay()
    assert (again.totals, [f.kind for f in again.faults]) == (match.totals, [f.kind for f in match.faults])


@pytest.mark.parametrize(
    "text",
    [
        "players: Ana and Luis\nRound 1:\nAna plays [6|6]\nLuis plays (6-4)\nAna holds nothing\nLuis holds 14 points",
        "jugadores: Ana y Luis\nronda\nAna juega 66\nLuis juega 6-4 en 6\nAna tiene nada\nLuis tiene 14 puntos",
    ],
)
def test_a_record_as_people_type_it(text):
    match = parse_record(text).replay()
    assert (match.setup.players, match.totals, len(match.rounds[0].state.steps)) == (("Ana", "Luis"), (0, 14), 2)


def test_a_name_with_a_conjunction_stays_one_player_through_an_export():
    match = parse_record("players: Ortega y Gasset, Ana\nOrtega y Gasset holds 4\nAna holds nothing").replay()
    assert parse_record(format_record(match)).replay().setup.players == ("Ortega y Gasset", "Ana")


@pytest.mark.parametrize("rules", ["color-dot", "mexican-train"])
@pytest.mark.parametrize("hand", ["12 (6-6)", "12 [6|6]", "6-6 = 12", "12 6-6", "12 6-1, 3-2"])
def test_a_total_beside_its_tiles_is_not_taken_for_one_more_tile(rules, hand):
    record = parse_record(f"rules: {rules}\nplayers: Ana, Beto\nround\nAna holds nothing\nBeto holds {hand}")
    assert record.replay().totals == (0, 12)


@pytest.mark.parametrize("hand", ["13 (6-6)", "66 3-1", "6-6 12 12"])
def test_a_number_that_is_not_the_total_of_the_tiles_beside_it_is_refused(hand):
    with pytest.raises(RecordError, match="total-beside-tiles") as error:
        parse_record(f"players: Ana, Beto\nround\nAna holds nothing\nBeto holds {hand}")
    assert error.value.line == 4
