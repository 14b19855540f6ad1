import pytest

from tools.site.trials.replays import replay_of

pytestmark = pytest.mark.site


def test_a_record_is_replayed_judged_between_taps_and_shared(visit):
    phone = visit().open()
    phone.wait_until_started()
    phone.tap("History")
    _opening, _wait, taps = replay_of(phone, "cuban", seed=2)
    assert taps  # at least one was answered before the turning move was known
    phone.sees("The turning move")
    phone.tap("Share a picture")
    assert phone.wait_for("document.querySelector('img.shared')?.naturalHeight") > 1080
