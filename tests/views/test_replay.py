"""A scored round seen again, as a player taps through it."""

import io
import sys
from dataclasses import replace

import pytest
from PIL import Image

from companion.game import PRESETS, Draw, Holds, Pass, Play, Scores, Setup, Tile, replay
from companion.game.analysis import weighing
from companion.game.rounds.retelling import retold
from companion.look import palettes
from companion.look.lettering import PillowCanvas
from companion.runtime import replays
from companion.storage import parse_record
from companion.table.commands import CorrectTile
from companion.views import places
from companion.views.blocks import Timeline
from tests.players import play_round
from tests.playing import FOUR, sit, start

# Beto's 3-0 on the 3 lets Ana in. On the 0 it leaves two 3s, on which she has passed, and he goes out.
GIVEN_AWAY = (
    "Ana plays 6-6;Beto plays 6-3;Ana passes;Beto plays 6-5 on 6;Ana plays 5-0;Beto plays 0-3 on 3;"
    "Ana plays 0-0;Beto passes;Ana plays 0-1;Beto holds 3-3"
)
FALSE_PASS = "Ana plays 6-6;Beto passes;Ana plays 6-1;Beto plays 6-2;Ana plays 2-1 on 2;Beto holds 5-4 4-3"


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(weighing, "_LOOKS", (16, 24, 36))


def written(host, moves, deal=4, **settings):
    table = start(host, "block", FOUR[:2], deal=str(deal), **settings)
    text = f"rules: block;set deal {deal};players: Ana, Beto;round;{moves}".replace(";", "\n")
    table.record(*parse_record(text).replay().events.values())
    return table


def slider(person):
    (timeline,) = person.all(Timeline)
    return timeline


def slide(person, step):
    person.send(slider(person).tap, step)


def scene(person):
    return person.view.screen.hero[0].scene


def ringed(person, colour):
    drawn = scene(person)
    rings = [patch.box.middle for patch in drawn.patches if patch.colour == colour]
    return {str(Tile(*tile.pips)) for tile in drawn.tiles if any(tile.at == pytest.approx(ring) for ring in rings)}


def hands(person):
    person.send(person.view.screen.hero[0].tap)
    shown = {item.title: [str(Tile(*tile.pips)) for tile in item.tiles] for item in person.view.sheet.body[:-1]}
    person.back()
    return shown


def test_one_tap_leads_to_the_turning_move_and_another_plays_the_other_ending(host):
    written(host, GIVEN_AWAY)
    host.tap("Replay")
    assert host.view.screen.body[0].title == "Move 6: the 3-0 on the 3 gave it away. The 3-0 on the 0 wins 1."
    assert [level > 0 for level in slider(host).levels[5:8]] == [False, True, True]
    host.tap("What if…")
    assert (slider(host).at, scene(host).patches[1].colour) == (5, palettes.IMAGINED_FELT)
    host.loop.wait(10)
    assert "Beto went out.\n1 for Beto" in host.text and host.control("Watch")
    host.tap("As played")
    assert "6. Beto plays 3-0 on the 3\nA mistake. By what Beto could know, the 3-0 on the 0 is" in host.text
    assert host.table_of().match.totals == (6, 0)


def test_each_step_shows_the_hands_what_else_could_be_played_and_the_passes(host):
    written(host, GIVEN_AWAY)
    host.tap("Replay")
    slide(host, 0)
    assert hands(host) == {"Ana": ["6-6", "5-0", "1-0", "0-0"], "Beto": ["6-5", "6-3", "3-3", "3-0"]}
    assert not host.control("Previous").tap
    host.tap("Next", "Next")
    assert "2. Beto plays 6-3" in host.text and "Could have played: 6-5" in host.text
    assert ringed(host, palettes.GREEN) == {"6-5"} and len(scene(host).tiles) == 8
    host.tap("Next")
    assert "3. Ana passes on 3 and 6" in host.text and "no 3 6" in [each.text for each in scene(host).captions]
    slide(host, 2**30)
    assert "Ana went out." in host.text and hands(host) == {"Ana": [], "Beto": ["3-3"]}


def test_it_plays_by_itself_and_waits_while_paused_or_covered(host):
    written(host, GIVEN_AWAY)
    host.tap("Replay", "Watch")
    host.loop.wait(2.6)
    assert slider(host).at == 2
    writes = host.club.open.clubhouse.writes
    host.tap("Pause")
    host.loop.wait(5)
    assert slider(host).at == 2
    host.tap("Watch")
    host.send(host.view.screen.hero[0].tap, pause=5)
    host.back()
    assert slider(host).at == 3
    host.loop.wait(30)
    assert (slider(host).at, host.club.open.clubhouse.writes) == (slider(host).last, writes)
    host.tap("Watch")
    host.back()
    host.loop.wait(5)
    assert host.place == "Scoreboard"


def test_a_false_pass_and_its_proof_are_steps(host):
    written(host, FALSE_PASS, deal=3)
    host.tap("Replay")
    assert [mark.at for mark in slider(host).marks if mark.tone == "fault"] == [2, 5, 7]
    host.tap("Beto passed on 6 while holding 6-2")
    assert "2. Beto passes on 6" in host.text and ringed(host, palettes.RED) == {"6-2"}
    slide(host, 5)
    assert "The proof against move 2: 6-2" in host.text


def test_the_ruling_is_a_step_where_it_can_be_changed_and_a_forfeit_is_not_judged(host):
    table = written(host, f"{FALSE_PASS};Beto ruling penalty", deal=3)
    host.tap("Replay", "The ruling: Beto gets the penalty of 20.")
    assert "Beto passed on 6 while holding 6-2" in host.text and ringed(host, palettes.RED) == {"6-2"}
    assert slider(host).at == slider(host).last - 1 and slider(host).sides
    host.tap("Round to the other side")
    assert "The ruling: Beto forfeits the round." in host.text and table.match.totals == (16, 0)
    assert "A ruling decided this round" in host.text and "What if" not in host.text and not slider(host).sides


def test_another_ending_is_scored_as_it_is_played_whatever_a_false_pass_cost(host):
    with_a_false_pass = GIVEN_AWAY.replace("Beto plays 6-3;", "Beto passes;Ana passes;Beto plays 6-3;")
    written(host, with_a_false_pass, false_pass="penalty")
    host.tap("Replay")
    assert "wins 1." in host.text and "gets the penalty" in host.text
    host.tap("What if…")
    host.loop.wait(20)
    assert "Beto went out.\n1 for Beto" in host.text and "The ruling" not in host.text


def test_nothing_of_it_exists_until_the_round_is_scored(host):
    table = written(host, GIVEN_AWAY.rsplit(";", 2)[0])
    guest = sit(table, host, "Ana")
    for person in (host, guest):
        assert "Replay" not in person.text
        person.send((places.Replay(table.id, 0),))
        assert person.place == "Scoreboard" and not host.runtime.facts.analyses
    table.record(Play(0, (0, 1)), Holds(1, (Tile(3, 3),)))
    guest.tap("Replay")
    host.tap("Undo")
    assert guest.place == "Scoreboard"


def test_a_round_with_no_plays_offers_none(host):
    start(host, "block", FOUR[:2]).record_in_round(Holds(0), Holds(1, pips=9))
    assert "Replay" not in host.text


def test_the_replay_does_not_wait_for_the_analysis_and_taps_come_between_its_pieces(host, monkeypatch):
    monkeypatch.setattr(replays, "_MOST_STEPS_A_PIECE", 2)
    later = host.loop.later
    monkeypatch.setattr(host.runtime.turns._loop, "later", lambda delay, call: later(delay or 0.1, call))
    table = start(host, "partners")
    table.record(*play_round(table.setup, 4).events)
    host.send(host.control("Replay").tap, pause=0)
    assert "Looking for the turning move: 0%" in host.text and not host.control("Share").tap
    host.tap("Previous")
    assert slider(host).at == slider(host).last - 1 and "Looking for" in host.text
    host.back()
    assert not host.runtime.facts.analyses  # nobody waits for it
    host.tap("Replay")
    host.wait_for(lambda: "The turning move" in host.text)


def test_a_correction_is_analysed_anew_and_a_restart_comes_back_to_the_end(host):
    table = written(host, GIVEN_AWAY)
    host.tap("Replay", "Previous")
    host.guest("another").send((CorrectTile(table.id, table.entries, 0, 1, 0, (4, 4)),))
    assert "gave it away" not in host.text
    host.restart()
    assert host.place == "Replay" and slider(host).at == slider(host).last


def test_a_game_with_draws_gets_no_judgement_and_an_assumed_draw_is_corrected_there(host):
    table = start(host, "color-dot", FOUR[:2])
    events = play_round(table.setup, 3).events
    table.record(*(replace(event, assumed=True) if isinstance(event, Draw) else event for event in events))
    host.tap("Replay")
    assert slider(host).sides == () and "What if" not in host.text and "judged" not in host.text
    slide(host, 1)
    assert "may have been drawn only later" in host.text and ringed(host, palettes.SLATE)
    slide(host, next(at for at, event in enumerate(events) if isinstance(event, Draw)))
    host.tap("Only assumed", "Delete")
    assert len(table.book.events) == len(events) - 1 and host.place == "Replay"


def test_a_round_of_unknown_players_and_one_number_is_replayed_and_says_why_it_is_not_judged(host):
    table = start(host, "partners")
    first, *events = play_round(table.setup, 4).events
    table.record(first, *(replace(event, player=None) for event in events if isinstance(event, Play)), Scores(0, 20))
    host.tap("Replay", "Previous")
    assert "until it is known who made each" in host.text
    host.tap("Who played it?", "Who?", "Dani")
    assert "Dani plays" in host.text and "Only assumed" in host.text


@pytest.mark.parametrize("preset", [name for name, rules in PRESETS.items() if not rules.shape.has_engine])
def test_every_step_has_the_hands_that_were_really_held(preset):
    setup = Setup(PRESETS[preset], FOUR)
    for seed in range(6):
        events = play_round(setup, seed).events
        for step in retold(replay(setup, events).rounds[0].state):
            for seat, hand in step.hands.items():
                own = [event for event in events[1 : step.made + 1] if event.player == seat]
                count = setup.hand_size + sum({Draw: 1, Play: -1, Pass: 0}[type(event)] for event in own)
                assert (len(hand.tiles), hand.face_down) == (count, 0)
            if step.move and not isinstance(step.move.move, Play):
                assert step.others == ()  # an honest player is never shown with a tile that fitted


def test_the_picture_has_the_table_the_turning_move_and_the_score(host, monkeypatch):
    written(host, GIVEN_AWAY)
    host.tap("Replay", "Previous", "Share a picture")
    (picture,) = host.runtime.deliveries(host.actor)
    image = Image.open(io.BytesIO(picture.png)).convert("RGB")
    assert "#{:02X}{:02X}{:02X}".format(*image.getpixel((140, 480))) == palettes.FELT
    words = []
    monkeypatch.setattr(PillowCanvas, "write", lambda _self, _left, _top, text, *_more: words.append(text))
    host.tap("Share a picture")
    assert "Move 6: the 3-0 on the 3 gave it away." in " ".join(words) and {"6", "0", "A", "B"} <= set(words)


def opened(host, file):
    host.send((places.History(),))
    host.runtime.take_file(host.actor, host.control("Replay a file").pick, file)


@pytest.mark.parametrize("has_ftfy", [True, False])
def test_a_written_record_is_replayed_and_kept_out_of_the_history(host, monkeypatch, has_ftfy):
    if not has_ftfy:  # as in a browser
        monkeypatch.setitem(sys.modules, "ftfy", None)
    text = f"rules: block;set deal 4;players: Ana, Beto;round;Ana holds nothing;Beto holds 7;round;{GIVEN_AWAY}"
    opened(host, text.replace(";", "\r\n").replace("Beto", "Iñaki").encode("cp1252"))
    assert not host.control("Round 1").tap
    host.tap("Round 2")
    assert "gave it away" in host.text and "by Iñaki" in host.text
    host.tap("Share a picture")
    assert host.runtime.deliveries(host.actor) and host.club.store.match_ids() == []
    guest = host.guest("a guest")
    guest.send((host.club.session().place,))
    assert guest.place == "Home"
    host.restart()
    assert host.place == "History"


@pytest.mark.parametrize(
    ("file", "said"),
    [(b"players: A, B\nA juggles", "line 2: Cannot understand"), (b"SQLite format 3\0", "not plain text")],
)
def test_a_file_that_is_no_record_is_refused(host, tmp_path, file, said):
    (tmp_path / "match.txt").write_bytes(file)
    opened(host, tmp_path / "match.txt")
    assert said in host.text and host.place == "History"
