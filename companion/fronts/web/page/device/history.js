// The browser's Back button. Its history holds one entry for each screen or sheet that Back can close.

import { state } from "../state.js";
import { send } from "../taps.js";

let level = history.state?.level ?? 0;
let isMoving = false; // by the page's own doing
let presses = Promise.resolve(); // taken one by one, each on the view that the last has brought
let waiting = 0;
// Chrome's Back skips every entry, and closes the app, if one was pushed with no tap since the last step back.
let mayPush = false;
let standIn = null; // takes Back while entries are owed

function wantedLevel() {
  const { view, asked } = state;
  const own = view.back.length ? Math.max(1, view.depth + Boolean(view.sheet)) : 0;
  return own + Boolean(asked.length);
}

export function followHistory() {
  if (!state.view || isMoving || waiting) return;
  const wanted = wantedLevel();
  while (mayPush && level < wanted) history.pushState({ level: ++level }, "");
  watchForBack(level < wanted);
  isMoving = level > wanted;
  if (isMoving) history.go(wanted - level);
}

function watchForBack(isWanted) {
  if (isWanted && window.CloseWatcher) standIn ??= Object.assign(new CloseWatcher(), { onclose: takeWatchedPress });
  if (isWanted) return;
  standIn?.destroy();
  standIn = null;
}

function takeWatchedPress() {
  standIn = null;
  takePress();
}

function takePress() {
  waiting++;
  presses = presses.then(goBack).then(() => {
    waiting--;
    followHistory();
  });
}

export function goBack() {
  return state.asked.length ? state.asked[0].close() : send(state.view?.back);
}

addEventListener("popstate", (event) => {
  const before = level;
  level = event.state?.level ?? 0;
  mayPush = false;
  for (let step = isMoving ? 0 : before - level; step > 0; step--) takePress();
  isMoving = false;
  followHistory();
});

function allowPushing() {
  mayPush = true;
  followHistory();
}
addEventListener("click", allowPushing, true);
