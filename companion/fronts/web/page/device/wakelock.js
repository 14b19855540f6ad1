// Keeps the screen awake while the view asks for it. A browser ends the lock whenever the page is out of sight.

import { ask, state } from "../state.js";
import { t } from "../words.js";
import { remember, remembered } from "./remembered.js";

// Before iOS 18.4, a Home Screen app is granted the lock and sleeps all the same. `Iterator` came with that version.
export const canStayAwake = () => "wakeLock" in navigator && !(navigator.standalone && !window.Iterator);

let lock = null; // a promise of it, or of null if it was refused
let hasAdvised = Boolean(remembered("advised on sleep"));

export async function followWakeLock({ type } = {}) {
  const isWanted = state.view?.keeps_awake && !document.hidden;
  if (!isWanted) {
    lock?.then((held) => held?.release());
    lock = null;
    return;
  }
  if (!canStayAwake()) adviseOnce();
  // Safari may grant it only during a tap.
  const isLost = type === "click" && (await lock)?.released !== false;
  if (!lock || isLost) lock = navigator.wakeLock?.request("screen").catch(() => null);
}
document.addEventListener("visibilitychange", followWakeLock);
addEventListener("click", followWakeLock, true);

function adviseOnce() {
  if (hasAdvised) return;
  hasAdvised = true;
  remember("advised on sleep", "yes");
  const advice =
    "standalone" in navigator
      ? t("To keep it on during a match, open Settings, Display & Brightness, and set Auto-Lock to Never.")
      : t("To keep it on during a match, choose a longer screen timeout in the device's settings.");
  ask(t("The screen may switch off"), [advice]);
}
