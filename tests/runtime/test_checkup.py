"""Check this phone: every trial ends in a finding, a fault is named, and the report is safe to pass on."""

from contextlib import closing

import cv2
import pytest

from companion.club.commands import ChooseCamera
from companion.table.effects import Probe, Ring, Speak
from companion.views import places
from companion.views.findings import Grade, ReportCameraSize, ReportFinding, Trial
from tests.playing import start
from tests.scenes import hand_picture, save
from tools.bare_platform import BarePlatform
from tools.headless import Host
from vision import Reading


@pytest.fixture
def phone(tmp_path, detector):
    with closing((host := Host(tmp_path, detector)).runtime):
        yield host


def check(person, label="Check this phone"):
    person.send((places.Settings(),))
    person.tap(label)


def test_the_report_has_every_finding_and_no_name(phone):
    start(phone, players=("Guadalupe", "Ernesto"))
    phone.runtime.deliveries(phone.actor)
    check(phone)
    assert [type(each) for each in phone.runtime.deliveries(phone.actor)] == [Ring, Speak, Probe]
    phone.send((ReportCameraSize(640, 480), ReportFinding(Trial.SCREEN, Grade.FAILED, "NotAllowedError")))
    phone.tap("No", "Share the report")
    (report,) = (each.text for each in phone.runtime.deliveries(phone.actor))
    for line in (
        "Storage: good", "A known photo: good", "Camera: poor (640 × 480)", "Focus: no answer yet",
        "The screen stays on: does not work (NotAllowedError)", "Sound: does not work",
    ):  # fmt: skip
        assert line in report.splitlines()
    assert " ms)" in report and "Guadalupe" not in report and "Ernesto" not in report


def test_networks_that_misread_the_known_photo_fail_it(phone, monkeypatch):
    monkeypatch.setattr(phone.runtime.detector, "read_image", lambda _image: Reading((1280, 960), ()))
    check(phone)
    assert "A known photo: does not work" in phone.text


def test_a_guest_checks_its_own_phone_alone(phone):
    guest = phone.guest("guest")
    check(guest)
    assert "A known photo: good" in guest.text and "Storage" not in guest.text
    assert phone.place == "Home"


@pytest.mark.parametrize(
    ("name", "finding"), [("view.png", "Camera: good (1280"), ("gone.png", "Camera: does not work")]
)
def test_the_app_opens_its_own_camera(tmp_path, detector, name, finding):
    save(tmp_path / "view.png", cv2.resize(hand_picture(), (1280, 960)))
    with closing((host := Host(tmp_path / "data", detector, platform=BarePlatform())).runtime):
        host.send((ChooseCamera("file", str(tmp_path / name)),))
        check(host, "Check this")
        assert finding in host.text


def test_after_a_restart_its_screen_gives_way_to_the_settings(phone):
    check(phone)
    phone.restart()
    assert phone.place == "Settings"
