"""Faults that Safari's engine has, and Chromium lacks."""

import pytest

from tests.scenes import hand_picture
from tools.site.trials.scenes import COUNT_FRAMES, jpeg, start_match, type_round
from tools.site.trials.webkit import webkit

pytestmark = pytest.mark.site
CLICK_ACCEPT = "player.control('Accept').click()"  # its answer comes to the next page


@pytest.fixture
def phone(server, request):
    with webkit(has_camera=getattr(request, "param", False)) as opened:
        opened.install(server)
        start_match(opened)
        yield opened


def test_a_round_is_accepted_and_a_photo_counted_after_the_network_process_has_died(phone):
    type_round(phone, 12)
    phone.kill_network_process()
    phone.ask(CLICK_ACCEPT)
    phone.has_totals(12, 0)

    phone.tap("End round", "Hand by hand")
    phone.kill_network_process()
    phone.choose("From a file", jpeg(hand_picture([(6, 3), (5, 5)])))
    phone.sees("Player 2")
    phone.tap("Went out", "Accept")
    phone.leave_by("location.reload()")
    phone.wait_until_started()
    assert phone.totals == [31, 0]


@pytest.mark.parametrize("phone", [True], indirect=True, ids=["with-a-camera"])
def test_the_frames_of_the_camera_are_freed(phone):
    phone.ask(f"void (() => {{ {COUNT_FRAMES} }})()")
    phone.tap("Referee")
    phone.wait_for("frames_sent > 12")
    before = phone.megabytes()
    phone.wait_for("frames_sent > 42")
    assert phone.megabytes() - before < 150  # the thirty frames hold over 200


def test_a_page_that_was_left_holds_no_lock_and_comes_back_with_the_newest_score(phone, server):
    phone.open(f"{server.url}licences.txt")
    phone.wait_for("(await navigator.locks.query()).held.length === 0")
    phone.open(f"{server.url}?again")
    type_round(phone, 7)
    phone.tap("Accept")
    phone.leave_by("history.go(-2 - (history.state?.level ?? 0))")
    phone.has_totals(7, 0)
