import pytest

from companion.look.badges import initials


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ana", "Beto", "Íñigo"], ["A", "B", "Í"]),
        (["María José", "María", "Luz"], ["MJ", "Ma", "L"]),
        (["Ana", "Andrés", "Antonio"], ["An", "Ad", "At"]),
        (["José", "José (2)"], ["Jo", "J2"]),
        (["Player 1", "Player 10", "Player 11"], ["P1", "P10", "P11"]),
        (["A", "Al"], ["A", "Al"]),
    ],
)
def test_initials_tell_the_players_apart(names, expected):
    assert initials(names) == expected
