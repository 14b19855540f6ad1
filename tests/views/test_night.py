"""A Dominican club's night, in Spanish, with four pairs at one table."""

import pytest

from companion.table.effects import SharePicture, ShareText
from companion.views.blocks import Item, Score
from tests.playing import ScriptedDetector
from tools.headless import Host
from tools.trials.stored import add_matches

CLUB = ("Pepe", "Juan", "Luis", "Ramón", "Chepe", "Nando", "Tito", "Fello")


@pytest.fixture
def club(tmp_path):
    host = Host(tmp_path, ScriptedDetector(), "es")
    host.tap("Juego nuevo", "Modalidad", "Dominicano")
    host.tap("Agregar jugador")
    for name in CLUB:
        host.enter(name)
    host.tap("Listo", "1 mesa", "Empezar el juego")
    yield host
    host.runtime.close()


def score(person, *rounds):
    for side, points in rounds:
        person.send(next(each.tap for each in person.all(Score) if side in each.name))
        person.enter(points)
        if points > 100:
            person.tap("Está bien")


def win(person, side):
    score(person, (side, 110), (side, 100))


def sides(person):
    return [each.name for each in person.all(Score)]


def shared(person, form):
    person.runtime.deliveries(person.actor)
    person.tap("Compartir", form)
    (delivery,) = person.runtime.deliveries(person.actor)
    return delivery


def test_a_round_is_a_mano_and_a_block_a_tranque_from_the_house_rules_on(club):
    assert club.view.screen.title == "Mano 1"
    assert {"Terminar mano", "Premio", "Escribir puntos", "Faltan 200"} <= set(club.text.splitlines())
    club.tap("Escribir puntos")
    assert "Tranque" in club.text
    club.back()
    club.back()
    club.tap("Juego nuevo", "Reglas de la casa", "Más reglas")
    assert "Cuántas manos" in club.text and "ronda" not in club.text.lower()


def test_the_winners_stay_on_and_the_next_pair_is_seated_with_one_tap(club):
    seated = []
    for winners in ("Juan", "Chepe", "Chepe", "Chepe"):
        win(club, winners)
        club.tap("Empezar el próximo juego")
        seated.append(sorted(sides(club)))
    assert seated == [
        ["Chepe y Nando", "Juan y Ramón"],
        ["Chepe y Nando", "Tito y Fello"],
        ["Chepe y Nando", "Pepe y Luis"],
        ["Chepe y Nando", "Juan y Ramón"],
    ]


def test_whoever_comes_late_goes_to_the_back_of_the_queue(club):
    win(club, "Juan")
    club.tap("Empezar el próximo juego", "Más", "Este juego", "La jornada")
    for name in ("Yoryi", "Mon"):
        club.tap("Llega alguien")
        club.enter(name)
    club.restart()
    assert "1. Tito y Fello\n2. Pepe y Luis\n3. Yoryi y Mon" in club.text
    club.back()
    win(club, "Juan")
    club.tap("La jornada")
    assert "Tito y Fello contra Juan y Ramón" in club.text
    assert "1. Pepe y Luis\n2. Yoryi y Mon\n3. Chepe y Nando" in club.text


def test_a_substitute_is_not_taken_from_another_table(host):
    host.tap("New match", "Game", "Dominican")
    host.seat(*CLUB, "Yoryi")
    host.tap("Start the match", "More", "Players and seats", "Pepe", "Someone takes this seat")
    assert [item.title for item in host.all(Item)] == ["Someone new", "Yoryi"]


def test_the_tally_says_that_it_counts_only_this_pairing(club):
    win(club, "Juan")
    club.tap("Empezar el próximo juego")
    assert "entre ellos" not in club.text
    win(club, "Juan")
    assert "Juegos de hoy entre ellos: 1–0" in club.text


def test_a_tally_of_more_than_two_names_the_winners(host):
    host.tap("New match", "Game", "Block")
    host.seat("Ana", "Beto", "Carla")
    host.tap("Start the match")
    score(host, ("Beto", 60), ("Beto", 60))
    assert "Matches won against each other tonight: Beto 1" in host.text


def test_equal_records_share_a_rank_and_a_zapato_is_told_of_who_gave_it(club):
    win(club, "Juan")
    club.tap("La jornada")
    standings = [(item.title, item.detail) for item in club.all(Item) if item.value]
    assert standings[:4] == [
        ("1. Juan", "1 de 1 · +210 · dio 1 zapato"),
        ("1. Ramón", "1 de 1 · +210 · dio 1 zapato"),
        ("3. Luis", "0 de 1 · −210"),
        ("3. Pepe", "0 de 1 · −210"),
    ]


def test_any_match_is_shared_as_a_message_and_as_a_picture(club):
    score(club, ("Pepe", 38))
    club.tap("Más", "Este juego")
    assert "Pepe y Luis: 38\nJuan y Ramón: 0\n\nMano 1: 38 para Pepe y Luis" in shared(club, "Mandar un mensaje").text
    win(club, "Juan")
    club.tap("Empezar el próximo juego", "Más", "Este juego", "La jornada")
    club.tap("Mesa 1", nth=1)
    assert "¡Ganaron Juan y Ramón!" in shared(club, "Mandar un mensaje").text
    assert isinstance(shared(club, "Mandar una imagen"), SharePicture)


class Writing:
    """A canvas that keeps the words."""

    def __init__(self, *_size):
        self.words = []

    def width_of(self, text, size, is_bold):
        return len(text) * size / 2

    def write(self, left, top, text, *_look):
        self.words.append(text)

    def fill(self, *_box, **_look):
        pass

    def png(self):
        return "|".join(filter(None, self.words)).encode()


def test_the_standings_are_shared_with_the_pairs_and_the_scores_of_the_matches(club):
    score(club, ("Pepe", 38))
    win(club, "Juan")
    club.tap("Empezar el próximo juego", "Más", "Este juego", "La jornada")
    message = shared(club, "Mandar un mensaje")
    assert isinstance(message, ShareText) and "Parejas\n1. Juan y Ramón: 1 de 1 · +172" in message.text
    assert "1. Juan y Ramón 210 – Pepe y Luis 38\n2. Chepe y Nando 0 – Juan y Ramón 0 (en juego)" in message.text
    club.runtime.new_canvas = Writing
    drawn = shared(club, "Mandar una imagen").png.decode()
    assert "Parejas|1|1. Juan y Ramón" in drawn and "Juegos|210–38|Juan y Ramón|contra Pepe y Luis" in drawn
    assert "en juego · contra Juan y Ramón" in drawn


def test_history_lists_a_hundred_evenings_at_a_time(host):
    add_matches(host.club.store, 101, rounds=1)
    host.restart()
    host.tap("History")
    assert host.text.count("1 match") == 100
    host.tap("Older evenings")
    assert host.text.count("1 match") == 101 and "Older evenings" not in host.text
