// Has the player choose a file, and sees that it arrives.

import { allKept, forget, keep, keepWhileSending } from "../pending.js";
import { change, hint, state } from "../state.js";
import { sendFile } from "../transport.js";
import { t } from "../words.js";

const FRESH_MS = 10 * 60 * 1000;
const EVENING_MS = 6 * 60 * 60 * 1000;
const MOST_RELOADS = 3; // the photo itself may be what ends the tab
const CAMERA_APP = "pick"; // the id under which a visit to it is kept
const chooser = document.getElementById("chooser");

// The other sources are paths on the computer, which only the app can choose.
export const PICKERS = {
  "camera-app": { accept: "image/jpeg", capture: "environment" },
  gallery: { accept: "image/*" },
  backup: { accept: "" },
};

// Only during a tap. The file waits for `after`.
export function choose(pick, after) {
  const { accept, capture } = PICKERS[pick.source];
  Object.assign(chooser, { value: "", accept });
  if (capture) chooser.setAttribute("capture", capture);
  else chooser.removeAttribute("capture");
  chooser.onchange = () => {
    const [file] = chooser.files;
    forget(CAMERA_APP);
    if (file) hand(pick, file, after);
  };
  chooser.oncancel = () => {
    forget(CAMERA_APP);
    if (capture) offerGallery(pick);
  };
  change({ hint: null });
  if (capture) keep(CAMERA_APP, { pick });
  else forget(CAMERA_APP);
  chooser.click();
}

// `capture` opens the camera app alone, and gives up in silence if that is not allowed.
function offerGallery(pick) {
  const button = { label: t("Choose a photo"), icon: "picture", pick: { ...pick, source: "gallery" } };
  hint(t("No photo came from the camera."), button);
}

function hand(pick, file, after) {
  const send = async (id) => {
    await after;
    await sendFile(pick, file, id);
  };
  return pick?.aim ? keepWhileSending(pick, file, send) : send();
}

// A phone that is short of memory reloads the tab while its camera app is open, or soon after.
export async function resumePick() {
  for (const { id, pick, file, time, reloads = 0 } of await allKept()) {
    const age = Date.now() - time;
    if (file && age < EVENING_MS && reloads < MOST_RELOADS) {
      await keep(id, { pick, file, time, reloads: reloads + 1 });
      await sendFile(pick, file, id);
    }
    if (!file && age < FRESH_MS) offerGallery(pick);
    await forget(id);
  }
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file || !state.view) return;
  event.preventDefault();
  hand(null, file);
});
