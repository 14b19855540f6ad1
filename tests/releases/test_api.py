"""Programs as someone could have written them from docs/api.md of a release. They are never edited to suit a change."""

import cv2
import pytest

import vision
from companion import game, referee, storage
from companion.game import Bonus, Draw, Holds, NewRound, Pass, Penalty, Play, Rules, Setup, Tile, replay
from companion.i18n import say
from companion.scorekeeper import Scorekeeper
from companion.storage import Store, format_record, parse_record, read_record, score_sheet_csv
from tests.scenes import save, straight
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

RULES = Rules.from_preset("color-dot").with_setting("target", "75")
SETUP = Setup(RULES, ("North", "South"))


def test_0956a01_reading_and_checking_a_photo(detector, tmp_path):
    photo = save(tmp_path / "table.jpg", FilmSet(Pinhole(800, 500, 70)).picture(straight((1, 6), (6, 3))).image)
    reading = vision.read_photo(str(photo), highest=6)
    assert isinstance(reading, vision.Reading)
    assert (tuple(reading.size), reading.total, reading.sure, list(reading.doubts)) == ((800, 500), 16, True, [])
    tile = min(reading.tiles, key=lambda tile: tile.center[0])
    assert isinstance(tile, vision.SeenTile) and 0.5 < tile.confidence <= 1
    assert (sorted(tile.pips), len(tile.corners), tile.sure, tile.is_standing) == ([1, 6], 4, True, False)
    assert vision.Detector(runtime="opencv").read_image(cv2.imread(str(photo)), highest=None).total == 16
    assert detector.read_photo(photo, 6).total == 16

    verdict = referee.check(reading, rules=RULES)
    assert isinstance(verdict, referee.Verdict) and verdict.verdict == "legal"
    assert (sorted(verdict.chain), list(verdict.loose), list(verdict.faults)) == ([0, 1], [], [])
    assert sorted(verdict.open_ends) == [1, 3] and say(verdict.reason, "es") != say(verdict.reason, language="en")
    assert verdict.can_play(Tile(3, 2)) and not verdict.can_play(Tile(5, 5)) and not verdict.is_locked(RULES)


def test_0956a01_faults_doubts_and_errors_of_a_photo(detector, tmp_path):
    stage = FilmSet(Pinhole(800, 500, 70))
    (fault,) = referee.check(detector.read_image(stage.picture(straight((1, 6), (6, 3), (4, 2))).image)).faults
    assert isinstance(fault, referee.ChainFault) and say(fault.reason)
    assert (fault.kind, len(fault.tiles)) == ("mismatch", 2)
    (doubt,) = detector.read_image(stage.picture([]).image).doubts
    assert isinstance(doubt, vision.Doubt) and (doubt.kind, list(doubt.tiles), doubt.at) == ("no-tiles", [], None)
    with pytest.raises(vision.PhotoError):
        vision.read_photo(tmp_path / "gone.jpg")
    assert issubclass(vision.ModelError, Exception)


def test_0956a01_replaying_a_match():
    assert (Tile(3, 6).high, Tile(3, 6).low, Tile(3, 6).pips, Tile(4, 4).is_double) == (6, 3, 9, True)
    opening = [NewRound(), Play(0, (6, 6)), Play(1, (6, 3), on=6), Draw(0)]
    assert "color-dot" in game.PRESETS and all(isinstance(event, game.Event) for event in opening)
    state = replay(SETUP, opening).rounds[-1].state
    assert (state.turn, list(state.counts), state.boneyard, len(state.table.ends)) == (1, [5, 4], 17, 2)
    answer = state.can_play(Tile(3, 1))
    assert isinstance(answer, game.Answer) and answer and not state.can_play(Tile(2, 1)) and not state.is_locked()
    assert isinstance(answer.reason, game.Reason) and isinstance(answer.reason.code, str) and dict(answer.reason.values)

    (fault,) = replay(SETUP, [*opening, Pass(1)]).faults
    assert isinstance(fault, game.Fault) and say(fault.reason)
    assert (fault.kind, fault.event, fault.player, list(fault.proof)) == ("must-draw", 4, 1, [])

    match = replay(SETUP, [Holds(0), Holds(1, tiles=(Tile(6, 5),)), NewRound(), Holds(0), Holds(1, pips=64)])
    outcome = match.rounds[0].outcome
    assert (outcome.ended, list(outcome.winners), list(outcome.points)) == ("out", [0], [0, 11]) and outcome.is_over()
    assert isinstance(match, game.Match) and match.is_over()
    assert (list(match.totals), list(match.winners)) == ([0, 75], [0])
    with pytest.raises(game.Refusal) as refusal:
        Rules.from_preset("no such game")
    assert "no such game" in say(refusal.value.reason)


def test_0956a01_records(tmp_path):
    (tmp_path / "match.txt").write_text("players: North, South\nround\nNorth holds nothing\nSouth holds 14\n")
    record = read_record(tmp_path / "match.txt")
    assert isinstance(record, storage.Record) and record.setup.players == ("North", "South") and len(record.events) == 3
    assert list(parse_record(format_record(record.replay())).replay().totals) == [0, 14]
    assert b"South" in score_sheet_csv(record.replay())
    with pytest.raises(storage.RecordError) as error:
        parse_record("players: North, South\nnonsense")
    assert isinstance(error.value, game.Refusal) and error.value.line == 2


def test_0956a01_keeping_a_match(tmp_path):
    with Store(str(tmp_path / "matches")) as store:
        keeper = Scorekeeper.start(store, SETUP)
        keeper.record_in_round(Holds(0), Holds(1, pips=14))
        held = next(number for number, event in keeper.events.items() if event == Holds(1, pips=14))
        keeper.correct(held, Holds(1, pips=20))
        keeper.undo()
        assert list(keeper.match.totals) == [0, 14]
        keeper.redo()
        keeper.record(Penalty(0, 5), Bonus(1, "gift", 3))
        assert list(keeper.match.totals) == [5, 23]
        keeper.take_back(max(keeper.events))
        keeper.record(NewRound(), Play(0, (6, 6)), Play(0, (6, 1)))
        keeper.let_stand(keeper.match.faults[0].event, penalty_for=None)
        store.save_house_rules("Ours", RULES)

    store = Store(folder=tmp_path / "matches")
    assert (list(store.match_ids()), store.house_rules()) == ([keeper.id], {"Ours": RULES})
    assert list(Scorekeeper(store, keeper.id).match.totals) == [5, 20]
    store.delete_match(keeper.id)
    assert list(store.match_ids()) == []
    store.close()
    (tmp_path / "matches/matches.sqlite3").write_bytes(b"scrambled" * 999)
    with pytest.raises(storage.StorageError) as error:
        Store(tmp_path / "matches")
    assert isinstance(error.value, game.Refusal)


def test_b428c56_an_evening_with_a_late_guest():
    high_wins = Setup(Rules.from_preset("draw"), ("North", "South"), starts=(10, 0), teams=())
    events = [NewRound(), game.Scores(1, 30), game.Joins("West", total=5), game.Reseats((2, 1, 0)), game.Leaves(0)]
    match = replay(high_wins, [*events, game.SetsRule("target", "500"), game.EndsMatch()])
    assert (list(match.totals), list(match.winners)) == ([10, 30, 5], [1]) and match.is_over()


def test_b428c56_trains():
    setup = Setup(Rules.from_preset("mexican-train"), ("North", "South"))
    match = replay(setup, [Play(0, (12, 12)), Play(1, (12, 3), train=1), Play(0, (12, 5), train=game.SHARED)])
    assert (list(match.faults), match.rounds[-1].state.turn) == ([], 1)
