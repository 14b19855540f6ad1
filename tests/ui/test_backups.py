import platformdirs

from companion.game import Rules, Setup
from companion.storage.database import FILE_NAME


def play_a_round(driver, pips=17):
    driver.start_match(Setup(Rules(), ("Ana", "Beto")))
    driver.tap_all("Keypad", "Went out", *str(pips), "OK", "Accept")
    driver.back()


def read_through(driver, label):
    driver.tap(label)
    driver.wait(lambda: driver.stage.sheet)


def test_an_emptied_file_is_named_and_the_newest_backup_offered(launch, tmp_path):
    driver = launch()
    play_a_round(driver)
    driver.close()
    (tmp_path / "app" / FILE_NAME).write_bytes(b"")
    driver = launch()
    assert driver.shows("has been emptied")
    read_through(driver, "Restore it")
    driver.tap_all("Restore", "OK")
    assert (driver.place, driver.table.match.totals) == ("Home", (0, 17))


def test_starting_anew_keeps_the_damaged_file(launch, tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app" / FILE_NAME).write_bytes(b"scrambled" * 999)
    driver = launch()
    for answer in ("Cancel", "Restore"):
        read_through(driver, "Start anew")
        driver.tap_all(answer)
    assert driver.place == "Home"
    assert [path.read_bytes() for path in (tmp_path / "app/backups").iterdir()] == [b"scrambled" * 999]


def test_back_up_then_restore_and_take_the_restore_back(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path / "downloads")
    driver = launch()
    play_a_round(driver)
    driver.tap_all("Settings", "Back up", "OK")
    driver.back()
    play_a_round(driver, pips=5)
    driver.tap_all("Settings", "Restore", "From a file", next((tmp_path / "downloads").iterdir()).name)
    driver.wait(lambda: driver.shows("It holds 1 match."))
    driver.tap_all("Replace everything", "Replace everything", "OK")
    assert (driver.place, driver.table.match.totals) == ("Home", (0, 17))
    driver.tap_all("Settings", "Restore")
    driver.touch(driver.controls()[2])
    driver.wait(lambda: driver.shows("It holds 2 matches."))
    driver.tap_all("Add what is missing", "OK")
    assert [driver.club.table(match).match.totals for match in (1, 2)] == [(0, 17), (0, 5)]
