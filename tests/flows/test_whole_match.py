"""The flows, with the real detector on rendered tables, and no window."""

import time

import numpy as np

from companion.i18n import say
from companion.storage import parse_record
from companion.storage.settings import CameraKind
from tests.scenes import hand_picture, straight, write_video
from vision.capture.sources import Frame, Source
from vision.synthetic.camera import Camera
from vision.synthetic.endings import ending_camera, random_ending, with_mismatch
from vision.synthetic.stage import Stage

STAGE = Stage(Camera(800, 450, 46, 25))
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))


def test_a_whole_match_with_a_foul_and_a_dispute(front, tmp_path):
    front.flows.planning.rename(0, "Ana")
    playing = front.flows.start_planned()
    views = [STAGE.picture(pieces).image for pieces in (LINE[:2], LINE[:3], with_mismatch(LINE))]
    # The foul shows in the very last frame alone.
    frames = [*(Frame(view, 0) for view in views[:2] for _ in range(8)), Frame(views[2], 0), Frame(views[2], 0)]
    playing.watching.take_file(write_video(tmp_path / "game.avi", frames))
    front.wait(lambda: playing.watching.foul)
    playing.watching.stop()
    assert (say(playing.watching.foul.reason), front.platform.alarms) == ("The 3-2 is the wrong way round.", 1)

    front.shoot(playing.shoot_table(), views[2])
    assert playing.dispute().verdict.verdict == "illegal"
    playing.watching.let_stand(penalty_for=1)
    assert (playing.dispute().verdict.verdict, playing.dispute().can_play((3, 5))[0].code) == ("legal", "fits")

    playing.counting.mark_out(0)
    playing.counting.type_total(1, 9)
    playing.counting.accept()
    totals = np.array([0, 19])
    for seed in range(20):
        if playing.match.winners:
            break
        ending = random_ending(seed, 2)
        front.shoot(playing.shoot_hands(), Stage(ending_camera()).picture(ending.pieces).image)
        playing.counting.accept()
        totals += [sum(sum(piece.pips) for piece in hand) for hand in ending.hands]
    assert (playing.match.totals, playing.match.winners, front.told) == (tuple(totals), (totals.argmin(),), [])
    playing.exports.save_record()
    (record,) = front.platform.files.values()
    assert parse_record(record.decode()).replay().totals == tuple(totals)


class FakeCamera(Source):
    def __init__(self, fails=False):
        self.image, self._fails = hand_picture(), fails

    def read(self):
        if self._fails:
            raise KeyError("the driver broke")
        time.sleep(0.02)
        return Frame(self.image, 0)


def test_a_shot_that_was_asked_for_is_kept_when_the_screen_is_left(front):
    front.platform.source = FakeCamera()
    front.flows.choose_camera(CameraKind.WEBCAM, 0)
    shooting = front.start().shoot_hands(1)
    shooting.start()
    front.wait(lambda: shooting.picture)
    shooting.take()
    shooting.stop()
    front.wait(lambda: front.playing.counting.is_begun)
    front.restart()
    assert front.playing.counting.total(1) == 26


def test_an_unforeseen_error_in_the_camera_is_told(front):
    front.platform.source = FakeCamera(fails=True)
    front.flows.choose_camera(CameraKind.WEBCAM, 0)
    shooting = front.flows.shoot_tiles()
    shooting.start()
    front.wait(lambda: shooting.trouble)
    assert "the driver broke" in say(shooting.trouble)
