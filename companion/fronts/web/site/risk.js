// Whether the networks brought the last page down. The next start then does without them, so that it can keep score.
// A session's storage outlasts a reload and a crash of the page, and is gone when the app is opened afresh.

import { NAME } from "./shelf.js";

const MARK = `${NAME} vision at risk`;

export function takeWasBroughtDown() {
  const wasBroughtDown = sessionStorage.getItem(MARK) !== null;
  clearRisk();
  return wasBroughtDown;
}

export function markBroughtDown() {
  endRisk();
  sessionStorage.setItem(MARK, "");
}

// A phone ends a page that takes too much memory with no warning, so the mark is made beforehand.
export function beginRisk() {
  if (document.hidden) return;
  sessionStorage.setItem(MARK, "");
  // A page that is left, or is ended out of sight, was not ended by the networks.
  addEventListener("pagehide", endRisk);
  document.addEventListener("visibilitychange", endRisk);
}

export function endRisk() {
  removeEventListener("pagehide", endRisk);
  document.removeEventListener("visibilitychange", endRisk);
  clearRisk();
}

const clearRisk = () => sessionStorage.removeItem(MARK);
