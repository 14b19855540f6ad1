"""How soon the built site names a turning move, and how taps fare meanwhile."""

import statistics
from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.game import PRESETS, Setup, replay
from companion.storage import format_record
from tools.site.trials.player import Player
from tools.trials.dealing import PLAYERS, careless_round

if TYPE_CHECKING:  # the tests are collected with no browser's driver
    from tools.site.trials.chromium import Visit

_GAMES = ("partners", "dominican", "puerto-rican", "cuban")
_MOST_SECONDS = 5
# It steps back and forth four times a second, until the turning move is settled, which is when it can be shared.
_STEP_UNTIL_SETTLED = """await (async () => {
  const slider = () => document.querySelector("[role=slider]")?.getAttribute("aria-valuenow");
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const answered = async (label) => {
    const [before, started] = [slider(), performance.now()];
    await player.tap(label);
    while (slider() === before) await pause(4);
    return (performance.now() - started) / 1000;
  };
  const started = performance.now();
  const [opening, taps] = [await answered("Round 1"), []];
  for (let next = 0; !player.control("Share a picture"); await pause(10)) {
    if (performance.now() < next) continue;
    taps.push(await answered(taps.length % 3 === 2 ? "Next" : "Previous"));
    next = performance.now() + 250;
  }
  return { opening, taps, settled: (performance.now() - started) / 1000 };
})()"""


def replay_of(phone: Player, preset: str, seed: int) -> tuple[float, float, list[float]]:
    """From History, opens a round's record. Gives the seconds until its replay shows, until its turning move does,
    and that each tap took meanwhile.
    """
    setup = Setup(PRESETS[preset], PLAYERS)
    phone.choose("Replay a file", format_record(replay(setup, careless_round(setup, seed))).encode())
    phone.is_at("OpenedRecord")
    times = phone.ask(_STEP_UNTIL_SETTLED)
    return times["opening"], times["settled"], times["taps"]


def run(visit: Callable[[], "Visit"], rounds: int) -> bool:
    """`rounds` are of each game."""
    slowest = 0.0
    with visit().open() as phone:
        phone.wait_until_stored()
        phone.read(b"")  # so that the networks are not being loaded meanwhile
        phone.tap("History")
        for preset in _GAMES:
            openings, waits, busy, taps = [], [], [], []
            for seed in range(rounds):
                busy_before = phone.busy_seconds()
                opening, wait, answers = replay_of(phone, preset, seed)
                busy.append(phone.busy_seconds() - busy_before)
                openings.append(opening)
                waits.append(wait)
                taps += answers
                phone.tap("Back", "Back")
            figures = {
                "the replay": openings,
                "the turning move": waits,
                "the same in the page's processor time": busy,
                f"{len(taps)} taps meanwhile": taps or [0],
            }
            said = (
                f"{name} {statistics.median(each):.2f} s, at most {max(each):.2f}" for name, each in figures.items()
            )
            print(f"{preset}: {'; '.join(said)}", flush=True)
            slowest = max(slowest, *waits)
    return slowest <= _MOST_SECONDS
