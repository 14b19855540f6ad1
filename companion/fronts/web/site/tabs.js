// One tab at a time has the matches. Should a sleeping tab miss that it has lost them, worker/disk.js refuses its writes.

import { NAME } from "./shelf.js";
import { state } from "./state.js";
import { t } from "./words.js";

const RELOAD_MS = 1500; // the page that a reload replaces lets go within this

// Kept once this tab is the one. `lost` is called if another takes over.
export function becomeTheTab(page, lost) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const left = new Promise((leave) => addEventListener("pagehide", leave));
    left.then(() => waiting.abort());
    let isMine = false;
    const hold = () => {
      isMine = true;
      clearTimeout(timer);
      state.asked.forEach((question) => question.close());
      resolve();
      return left; // Safari would keep the lock for a page in its back-forward cache
    };
    const takeOver = () => {
      if (isMine) return;
      waiting.abort();
      navigator.locks.request(NAME, { steal: true }, hold).catch(lost);
    };
    const timer = setTimeout(() => askToMove(page, takeOver, () => isMine), RELOAD_MS);
    navigator.locks.request(NAME, { signal: waiting.signal }, hold).catch(() => waiting.signal.aborted || lost());
  });
}

// A page that comes back from that cache has no lock, and its scores may be old.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export async function askToMove(page, move, isSettled = () => false) {
  let hasMoved = false;
  const run = () => ((hasMoved = true), move());
  while (!hasMoved && !isSettled()) {
    const lines = [t("Only one tab can keep the score. Nothing is lost when you move.")];
    await page.ask(t("Domino Companion is open in another tab"), lines, [{ label: t("Use it here"), run }]);
  }
}
