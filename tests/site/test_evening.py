"""What a table does over hours, with the site's server stopped."""

import pytest

from tools.site.trials.scenes import start_match, type_round, write_film
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.laying.games import Deal
from vision.synthetic.rendering.stage import FilmSet

pytestmark = pytest.mark.site


def test_an_evening_of_three_matches_outlasts_a_restart_after_each(visit):
    start_match(phone := visit().open())
    for is_the_last in (False, False, True):
        for pips in (25, 30):
            type_round(phone, pips)
            phone.tap("Accept")
        phone.sees("Player 2 wins")
        phone.open().wait_until_started()
        phone.tap("The evening" if is_the_last else "Play again")
    phone.sees("3 of 3")


def test_the_referee_scores_a_round_once_it_is_told_its_seat(visit, tmp_path):
    filmed, stage = filmed_round(1, Deal(players=2)), FilmSet(match_camera())
    plays = [beat for beat in filmed.beats if beat.name == "play"]
    seconds = [(plays[-2], 10), (plays[-1], 4), (filmed.beats[-1], 60)]
    frames = [image for beat, count in seconds for image in [stage.picture(beat.pieces).image] * count]
    phone = visit(write_film(tmp_path / "camera.y4m", frames, 1))
    start_match(phone.open())
    phone.read(b"")  # The film begins when the camera opens, so the networks must be there by then.
    phone.tap("Referee")
    phone.sees("From whose seat does the camera look?")
    phone.tap("Player 1")
    phone.sees("Player 1 wins")
    phone.has_totals(*(sum(map(sum, hand)) for hand in filmed.hands))
