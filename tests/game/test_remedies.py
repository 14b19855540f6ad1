"""What each ruling on a false pass does to a round's points."""

import pytest

from companion.storage.records.reader import RecordError, parse_record
from companion.storage.records.writer import format_record

# South passes on the 6 with the 6-1, and then goes out on it.
ROUND = """
round
North plays 6-6
South passes
North plays 6-3
South plays 3-2
North passes
South plays 2-5
North passes
South plays 6-1
North holds 4-4
South holds nothing
"""


def replayed(*settings, after="", rules="block"):
    head = "\n".join([f"rules: {rules}", "set deal 3", "set stuck pass", *settings, "players: North, South"])
    match = parse_record(head + ROUND + after).replay()
    again = parse_record(format_record(match)).replay()
    assert (again.totals, again.next_number, again.rounds[0].outcome.rulings) == (
        match.totals,
        match.next_number,
        match.rounds[0].outcome.rulings,
    )
    return match


@pytest.mark.parametrize(
    ("remedy", "high_wins", "low_wins", "next_number"),
    [
        ("nothing", (0, 8), (8, 0), 2),
        ("penalty", (20, 8), (8, 10), 2),
        ("forfeit", (8, 0), (0, 8), 2),
        ("replay", (0, 0), (0, 0), 1),
    ],
)
def test_a_ruling_and_a_house_rule_come_to_the_same(remedy, high_wins, low_wins, next_number):
    for rules, totals in (("block", high_wins), ("color-dot", low_wins)):
        ruled = replayed(after=f"South ruling {remedy}", rules=rules)
        by_the_house = replayed(f"set false-pass {remedy}", rules=rules)
        assert (ruled.totals, ruled.next_number) == (totals, next_number)
        assert (by_the_house.totals, by_the_house.next_number) == (totals, next_number)


def test_a_record_with_no_ruling_is_scored_as_it_was_played():
    match = replayed()
    assert (match.totals, [fault.kind for fault in match.faults]) == ((0, 8), ["false-pass"])


def test_a_round_that_waits_for_its_ruling_wins_nothing():
    match = replayed("set target 5", after="South ruling ask")
    assert (match.running_totals, match.winners, match.open_round is None) == ((0, 0), (), False)


def test_the_table_outranks_the_house_rule_in_spanish_too():
    assert replayed("set pase-falso repetir", after="South fallo nada").totals == (0, 8)


def test_a_forfeit_takes_the_offenders_bonuses_and_the_next_opening():
    settings = ("set pase-corrido 25", "set later-opening winner")
    as_played, forfeited = (replayed(*settings, after=f"South ruling {remedy}") for remedy in ("nothing", "forfeit"))
    assert (as_played.totals, as_played.next_openers) == ((25, 58), (1,))
    assert (forfeited.totals, forfeited.next_openers) == ((33, 0), (0,))


def test_an_unknown_remedy_is_refused():
    with pytest.raises(RecordError, match="not-understood"):
        replayed(after="South ruling flogging")
