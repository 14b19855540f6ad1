"""Several phones at one table, with no browser: what the threads and the network could spoil."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from babel.messages.extract import extract_from_dir

from companion.fronts.web.files import PAGE
from tests.web.tables import FOUR, HANDS, HELD, LINE, STAGE, hand_jpeg, jpeg
from tools.serving import Phone
from vision.synthetic.laying.endings import with_mismatch
from vision.table.masking import BACKDROP, from_jpeg


def seated(serving, count, game="color-dot"):
    table = serving.start(game, FOUR)
    return table, [Phone(serving.server).sit(name) for name in FOUR[:count]]


def picture_on(phone):
    return phone.http.get("/api/picture", params={"name": phone.blocks("Picture")[0]["key"]})


def test_phones_that_accept_at_once_score_one_round_and_a_late_photo_stays_out_of_the_next(serving):
    table, phones = seated(serving, 4)
    late = {"source": "gallery", "aim": phones[0].control("Count my hand")["tap"][-1]["aim"]}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda seat: phones[seat].shoot("Count my hand", hand_jpeg(HANDS[seat])), range(3)))
        phones[3].tap("Count my hand", "Went out")
        accepts = [phone.until(lambda view: view["screen"]["main"]["tap"])["screen"]["main"] for phone in phones]
        assert {accept["label"] for accept in accepts} == {"Accept"}
        list(pool.map(lambda phone, accept: phone.send(accept["tap"]).raise_for_status(), phones, accepts))
    phones[0].send_file(late, hand_jpeg(HANDS[0]))
    assert (table.match.totals, len(table.match.rounds)) == ((19, 19, 11, 0), 1)
    assert not serving.call(lambda: table.count.is_begun)


def test_a_request_that_is_sent_again_counts_once(serving):
    table, (phone,) = seated(serving, 1)
    add = [{"type": "AddTile", "match": table.id, "round": table.round, "seat": 0}]
    for request, pips in (("one", [6, 3]), ("two", [1, 0]), ("one", [6, 3])):
        phone.send(add, pips, {"x-request": request}).raise_for_status()
    assert serving.call(lambda: table.review.total(0)) == 10


def test_a_hand_and_its_photo_reach_only_the_phone_that_sent_them_also_after_a_restart(serving):
    _table, (ana,) = seated(serving, 1)
    other = Phone(serving.server).sit("Ana")
    ana.shoot("Count my hand", hand_jpeg(HANDS[0]))
    other.sees("Finish counting")
    other.tap("Finish counting")
    for _ in range(2):
        assert {tuple(sorted(tile["pips"])) for tile in ana.blocks("TileFace")} == {(3, 6), (5, 5)}
        assert (other.blocks("TileFace", "Picture"), "Counted on another phone" in other.text) == ([], True)
        assert picture_on(ana).status_code == 200
        assert other.http.get(picture_on(ana).url).status_code == 404
        # With its id, one phone could pass for another.
        ((anas_id, _seal),) = (cookie.value.split(".") for cookie in ana.http.cookies.jar)
        assert anas_id not in json.dumps([ana.view, other.view])
        serving.restart()
        for phone in (ana, other):
            phone.connect()


def test_a_checked_table_shows_the_line_alone(serving):
    _table, (phone,) = seated(serving, 1)
    phone.tap("More").shoot("Check the table", jpeg(STAGE.picture(with_mismatch(LINE) + HELD).image))
    phone.sees("The 3-2 is the wrong way round.")
    image = from_jpeg(picture_on(phone).content)
    for face in STAGE.picture(HELD).faces:
        x, y = face.corners.mean(0).astype(int)
        assert np.abs(image[y - 3 : y + 3, x - 3 : x + 3].astype(int) - BACKDROP).max() < 8


def test_each_phone_is_answered_in_its_own_language_and_is_handed_its_own_files(serving):
    _table, (ana,) = seated(serving, 1)
    beto = Phone(serving.server, "es-PR,es;q=0.9").tap("Mesa 1", "Beto")
    ana.tap("More", "This match", "Share", "Save a file", "Score sheet")
    assert ana.deliveries.get(timeout=60)["type"] == "SaveFile"
    assert (beto.tap("Más").view["language"], beto.deliveries.empty()) == ("es", True)


def test_the_pages_own_sentences_are_served_in_spanish(serving):
    book = Phone(serving.server).http.get("/book.js").text
    spanish = json.loads(book.splitlines()[0].removeprefix("export const TEXTS = ").removesuffix(";"))["es"]
    in_scripts = extract_from_dir(PAGE.parent, [("**.js", "javascript")], keywords={"t": None})
    assert {text for _file, _line, text, *_more in in_scripts} <= set(spanish)
    assert spanish["Cancel"] == "Cancelar"


def test_the_host_saves_a_backup_and_restores_it_while_a_guest_looks_on(serving):
    table, (guest,) = seated(serving, 1)
    host = Phone(serving.server, key=serving.server.keys.host).tap("Settings", "Back up")
    backup = base64.b64decode(host.deliveries.get(timeout=60)["data"])
    host.send([{"type": "DeleteMatch", "match": table.id}])
    guest.until(lambda view: view["place"] == "Home")
    host.send_file(host.tap("Restore").control("From a file")["pick"], backup)
    host.sees("1 is not on this device.")
    host.tap("Add what is missing")
    guest.sees("Table 1")
