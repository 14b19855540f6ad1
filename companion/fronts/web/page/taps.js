// What a finger does. It presses what it saw, and presses it once.

import { choose } from "./device/picks.js";
import * as transport from "./transport.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PIXELS = 24;
const LONGEST_PRESS_MS = 1000;
const CLICK_FOLLOWS_MS = 60;

const underWay = new Map();
let click = null;
let lastToAct = null;

export async function send(tap, entry) {
  const key = JSON.stringify([tap, entry]);
  lastToAct = click;
  if (!tap?.length || underWay.has(key)) return;
  underWay.set(key, transport.tap(tap, entry));
  await underWay.get(key).finally(() => underWay.delete(key));
}

// Kept once every tap so far has been answered.
export function settled() {
  return Promise.all(underWay.values());
}

// The click handler of a block; null if it does nothing. `run` is on the page's own buttons alone.
export function pressing({ tap, pick, run }, entry) {
  if (!tap?.length && !pick && !run) return null;
  return (event) => {
    event.stopPropagation();
    const sent = send(tap, entry);
    if (pick) choose(pick, sent);
    run?.();
  };
}

// The second half of a double tap would land on whatever the first half has brought.
function dropSecondTap(event) {
  if (!event.isTrusted) return;
  click = event.detail ? event : null;
  const isSoon = click && lastToAct && click.timeStamp - lastToAct.timeStamp < DOUBLE_TAP_MS;
  const isMeant = event.target.closest("[data-repeats]")?.contains(lastToAct?.target);
  if (isSoon && !isMeant && Math.hypot(click.x - lastToAct.x, click.y - lastToAct.y) < FINGER_PIXELS) {
    event.stopPropagation();
    event.preventDefault();
  }
}
addEventListener("click", dropSecondTap, true);

// Gives a function that calls `draw`: at once, or when the finger has left the glass.
export function whenUntouched(draw) {
  let [timer, isDue] = [null, false];
  const release = () => {
    timer = null;
    if (isDue) draw();
    isDue = false;
  };
  const holdFor = (milliseconds) => () => {
    clearTimeout(timer);
    timer = setTimeout(release, milliseconds);
  };
  // A finger on a slider is there to see the screen change.
  const press = ({ target }) => target.closest("[role=slider]") || holdFor(LONGEST_PRESS_MS)();
  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", holdFor(CLICK_FOLLOWS_MS), true);
  addEventListener("pointercancel", holdFor(0), true);
  addEventListener("click", holdFor(0), true);
  return () => (timer === null ? draw() : (isDue = true));
}
