// Which of a phone's cameras is opened. Asked for the one at the back, some give the wide lens, which cannot focus.

import { remember, remembered } from "./remembered.js";

const SIZE = { width: { ideal: 2560 }, height: { ideal: 1920 } };

let chosen = remembered("lens");
let lenses = []; // the ids of those that do not face the player; a browser lists them only once one is allowed
let hasSearched = false;

export const hasOtherLens = () => lenses.length > 1;
export const lensOf = (stream) => trackOf(stream).getSettings().deviceId;
export const trackOf = (stream) => stream.getVideoTracks()[0];
export const close = (stream) => stream?.getTracks().forEach((track) => track.stop());

// New constraints replace all the old ones, so the size is asked for again.
export const lightTorch = (track, isOn) => track.applyConstraints({ ...SIZE, advanced: [{ torch: isOn }] });

export function chooseLensAfter(lens) {
  choose(lenses[(lenses.indexOf(lens) + 1) % lenses.length]);
}

function choose(lens) {
  chosen = lens;
  remember("lens", lens);
}

export async function openLens() {
  const stream = await openChosen();
  lenses = await listLenses().catch(() => []);
  if (chosen || hasSearched || !hasOtherLens() || !isFixedFocus(stream)) return stream;
  hasSearched = true;
  const others = lenses.filter((lens) => lens !== lensOf(stream));
  close(stream); // a phone opens one camera at a time
  return (await openOneThatFocuses(others)) ?? open("");
}

function open(lens) {
  const which = lens ? { deviceId: { exact: lens } } : { facingMode: "environment" };
  return navigator.mediaDevices.getUserMedia({ video: { ...which, ...SIZE } });
}

async function openChosen() {
  try {
    return await open(chosen);
  } catch (error) {
    if (!chosen || error.name === "NotAllowedError") throw error;
    // A lens that is listed may still never start, and must not leave the player with none.
    const stream = await open("");
    choose("");
    return stream;
  }
}

async function listLenses() {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const facesThePlayer = (camera) => camera.getCapabilities?.().facingMode?.includes("user");
  return cameras.filter((camera) => !facesThePlayer(camera)).map(({ deviceId }) => deviceId);
}

// A browser that does not tell, as Safari does not, is trusted to have chosen well.
function isFixedFocus(stream) {
  const { focusMode } = trackOf(stream).getCapabilities?.() ?? {};
  return Boolean(focusMode) && !focusMode.includes("continuous");
}

async function openOneThatFocuses(candidates) {
  for (const lens of candidates) {
    const stream = await open(lens).catch(() => null);
    if (stream && !isFixedFocus(stream)) {
      choose(lens);
      return stream;
    }
    close(stream);
  }
  return null;
}
