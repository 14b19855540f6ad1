"""From a fresh start to a first score: the drawn table, the names, the games and the house rules."""

from unittest.mock import Mock

import pytest

from companion.club.commands import SeatSoMany, SwapPlaces
from companion.game import PRESETS
from companion.game.reasons import because
from companion.i18n import say
from companion.look import PICTURES
from companion.views.blocks import Gallery, Ink, Item, Photo, Seating, Text, TextEntry
from tests.playing import FOUR, plan, scores, show, start
from tests.scenes import perfect_reading
from vision.synthetic import demo
from vision.synthetic.laying.endings import ending_camera, random_ending

TWELVE = [f"{name} {number}" for name in FOUR for number in (1, 2, 3)]


def chairs(person):
    return [[item.title for item in seating.items] for seating in person.all(Seating)]


def sides(person):
    """Who sits at the near end, the left, the far end and the right of a table of four."""
    (seating,) = person.all(Seating)
    seated = zip(seating.plan.chairs, seating.items, strict=True)
    in_reading_order = sorted((spot.rows, spot.columns, item.title) for spot, item in seated)
    far, left, right, near = (name for _rows, _columns, name in in_reading_order)
    return near, left, far, right


def photograph_an_ending(person, out):
    ending = random_ending(5, 4, went_out=out)
    show(person, perfect_reading(ending.pieces, ending_camera()))
    return ending


def test_a_table_of_four_has_a_first_score_in_five_taps_with_no_warning(host):
    host.tap("New match")
    assert not [text for text in host.all(Text) if text.ink is Ink.DOUBT]
    host.tap("4", "Start the match")
    host.press("Player 2")
    assert "takes the photo by itself" in host.text and not host.view.sheet
    ending = photograph_an_ending(host, out=1)
    host.tap("Accept")
    assert (host.taps, scores(host)) == (5, [sum(sum(piece.pips) for piece in hand) for hand in ending.hands])
    host.press("Player 2")
    assert "takes the photo by itself" not in host.text


def test_a_player_who_is_named_during_a_match_may_be_a_known_one_and_keeps_the_seat(host):
    host.tap("New match", "More", "Known players", "Add a player")
    host.enter("Ana")
    host.back()
    host.tap("Start the match", "Keypad")
    host.enter(7)
    host.back()
    for unnamed, name in [("Player 1", "Beto"), ("Player 2", "ana")]:
        host.tap(unnamed, "Name")
        host.enter(name)
    host.tap("It is Ana")
    assert chairs(host) == [["Beto", "Ana"]] and len(host.club.state.people.listed) == 2
    host.back()
    host.back()
    host.tap("New match")
    assert chairs(host) == [["Beto", "Ana"]]


def test_the_name_box_stays_open_until_it_is_given_no_name(host):
    host.tap("New match", "Add a player")
    for name in FOUR[:3]:
        host.enter(name)
        assert name in host.text and host.all(TextEntry)[0].goes_on
    host.enter(" ")
    assert (host.view.sheet, chairs(host)) == (None, [list(FOUR[:3])])
    host.tap("Add a player", "One more, unnamed")
    assert chairs(host) == [[*FOUR[:3], "Player 4"]]


def test_a_thirteenth_player_is_told_why_there_is_no_room(host):
    host.tap("New match")
    host.seat(*TWELVE)
    assert [name for table in chairs(host) for name in table] == TWELVE
    host.tap("Add a player")
    assert host.view.sheet.title == "An evening can have at most 12 people." and not host.all(TextEntry)


@pytest.mark.parametrize(("count", "left"), [(-3, 3), (2, 3), (4, 4), (13, 3)])
def test_no_number_of_players_takes_a_named_one_away_or_makes_too_many(host, count, left):
    host.tap("New match")
    host.seat(*FOUR[:3])
    host.send((SeatSoMany(count),))
    assert len(host.club.state.member(host.actor.id).plan.players) == left


@pytest.mark.parametrize(("game", "expected"), [("Color Dot", FOUR), ("Dominican", ("Ana", "Dani", "Carla", "Beto"))])
def test_the_players_sit_in_the_direction_of_play_and_can_change_seats(host, game, expected):
    host.tap("New match", "Game", game)
    host.seat(*FOUR)
    assert sides(host) == expected
    host.tap("Ana", "Change seats", "Carla")
    host.send((SwapPlaces(1, 9),))
    host.tap("OK")
    assert chairs(host) == [["Carla", "Beto", "Ana", "Dani"]]


def test_the_review_is_turned_as_its_photo_is(host):
    plan(host, *FOUR)
    host.press("Beto")
    photograph_an_ending(host, out=1)
    assert sides(host) == FOUR
    host.press("Carla")
    assert sides(host) == ("Carla", "Dani", "Ana", "Beto")


def enlarged(person, name):
    """The values on the photo that a tap on that hand fills the screen with, by the middles of their tiles."""
    person.tap(name)
    (photo,) = person.all(Photo)
    assert person.view.sheet.is_full and photo.zooms
    person.back()
    return [(outline.label, [round(along) for along in outline.points[0]]) for outline in photo.picture.outlines]


def test_a_hand_fills_the_screen_in_the_review_and_in_its_round_whatever_is_corrected(host):
    table = start(host)
    host.press("Beto")
    ending = photograph_an_ending(host, out=1)
    in_the_review = {name: enlarged(host, name) for name in ("Ana", "Carla")}
    assert sorted(label for label, _at in in_the_review["Ana"]) == sorted(
        f"{max(piece.pips)}-{min(piece.pips)}" for piece in ending.hands[0]
    )
    host.tap("Accept")
    host.restart()
    host.tap("1")
    assert {name: enlarged(host, name) for name in ("Ana", "Carla")} == in_the_review
    host.press("Beto")  # the seat of the photo, so that every hand moves on by one
    assert enlarged(host, "Dani") == in_the_review["Carla"]
    for label, _at in in_the_review["Carla"]:
        host.tap("Dani", label)
        host.enter(ending.line[0].pips)
    assert enlarged(host, "Dani") == [("", at) for _label, at in in_the_review["Carla"]]
    assert len(table.notes.seen_hands) == 3


@pytest.mark.parametrize("game", ["Color Dot", "Mexican Train"])
def test_a_demos_film_is_a_whole_round_with_a_foul_and_a_note_follows_it(host, monkeypatch, game):
    film = Mock(return_value=Mock(frames=lambda: iter(())))  # to render it would take a quarter of a minute
    monkeypatch.setattr(demo, "Film", film)
    host.tap("Try the demo table", game, "Referee")
    host.wait_for(lambda: "The demo is over" in host.text, 1)
    names = [beat.name for beat in film.call_args.args[0]]
    assert names.count("foul") == 1 and [name for name in names if name != "pause"][-1] == "turn-up"
    assert "start a match with your own tiles" in host.text
    host.tap("New match")
    assert (host.place, host.view.depth) == ("NewMatch", 1)


def test_each_game_is_a_card_with_a_picture_of_its_own(host):
    host.tap("New match", "Game")
    (gallery,) = host.all(Gallery)
    assert len({(PICTURES / f"{item.picture}.png").read_bytes() for item in gallery.items}) == len(PRESETS)


@pytest.mark.parametrize("game", PRESETS)
def test_house_rules_show_few_and_fold_the_rest_but_never_one_that_was_changed(host, game):
    def rules():
        return [item.title for gallery in host.all(Gallery) for item in gallery.items]

    start(host, game)
    host.tap("More", "This match", "House rules")
    used = rules()
    assert 4 <= len(used) <= 7 and "Penalty" not in used
    host.tap("More rules")
    everything = rules()
    host.tap("Penalty")
    host.enter(15)
    assert rules() == everything and everything[: len(used)] == used and len(set(everything)) == len(everything)
    host.tap("Done", "More", "This match", "House rules")
    assert rules() == [*used, "Penalty"] and host.all(Item)[-1].detail == "15"


@pytest.mark.parametrize(
    ("first", "second", "language", "said"),
    [
        (8, 11, "en", "An 8 touches an 11."),
        (1, 12, "en", "A 1 touches a 12."),
        (11, 8, "es", "Hay un 11 pegado a un 8."),
    ],
)
def test_a_number_takes_the_article_that_it_is_spoken_with(first, second, language, said):
    assert say(because("mismatch", first=first, second=second), language) == said
