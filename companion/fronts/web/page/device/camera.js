// Carries out the view's wish for a camera: frames while it stands, the torch, and a sharp photo when one is asked for.

import { state } from "../state.js";
import { AIMING_FRAME_MS, reportCamera, sendFrame, sendStill } from "../transport.js";
import { chooseLensAfter, close, hasOtherLens, lensOf, lightTorch, openLens, trackOf } from "./lenses.js";

const FRAME_MS = 100;
const FRAME_SIDE = 1600;
const REOPEN_MS = 2000;
const FAILURES = { NotAllowedError: "denied", NotReadableError: "busy", AbortError: "busy" };

export const camera = document.getElementById("camera");
const canvas = document.createElement("canvas");
let isRunning = false;
let resting = null; // the stream that is kept between two counts
let isChangingLens = false;

const wish = () => (document.hidden ? null : state.view?.camera);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
// An iPhone asks for permission again once its camera has been closed for a minute. Only it has `standalone`.
const isWorthKeeping = () => "standalone" in navigator && state.view.keeps_awake;

export const canChangeLens = () => Boolean(camera.srcObject) && hasOtherLens();

export function changeLens() {
  if (!canChangeLens() || isChangingLens) return;
  chooseLensAfter(lensOf(camera.srcObject));
  isChangingLens = true;
}

// One loop owns the camera, so that no two openings overlap.
export async function followCamera() {
  if (isRunning) return;
  isRunning = true;
  const sent = { still: 0, report: "" };
  while (wish()) {
    const failure = await film(sent).catch((error) => FAILURES[error.name] ?? "missing");
    await putAway({ mayRest: !failure && !isChangingLens });
    if (!failure) continue;
    await report(sent, { hasTorch: false, failure });
    // A busy camera may come free. A refusal stands until the player does something.
    await Promise.race(failure === "busy" ? [pause(REOPEN_MS), nextTap()] : [nextTap()]);
  }
  if (resting && !isWorthKeeping()) close(takeResting());
  isRunning = false;
}
document.addEventListener("visibilitychange", followCamera);

// A stream that rests gives no pictures.
async function putAway({ mayRest }) {
  const stream = camera.srcObject;
  camera.srcObject = null;
  isChangingLens = false;
  if (!(stream && mayRest && isWorthKeeping())) return close(stream);
  const track = trackOf((resting = stream));
  if (track.getCapabilities?.().torch) await lightTorch(track, false).catch(() => null);
  track.enabled = false;
}

function takeResting() {
  const stream = resting;
  resting = null;
  return stream;
}

// The camera app, or a call, may have ended the stream that rested, or muted it for good.
async function openStream() {
  const stream = takeResting();
  const track = stream && trackOf(stream);
  if (track?.readyState === "live" && !track.muted) {
    track.enabled = true;
    return stream;
  }
  close(stream);
  return openLens();
}

async function nextTap() {
  let isTapped = false;
  addEventListener("click", () => (isTapped = true), { capture: true, once: true });
  while (wish() && !isTapped) await pause(FRAME_MS);
  await pause(3 * FRAME_MS); // for a tap that leaves the screen
}

async function report(sent, facts) {
  if (sent.report === JSON.stringify(facts)) return;
  sent.report = JSON.stringify(facts);
  await reportCamera(facts);
}

// Until the wish is gone, or gives the failure. A call, or another app, mutes the track or ends it.
async function film(sent) {
  sent.report = sent.report.includes("busy") ? sent.report : "";
  camera.srcObject = await openStream();
  const track = trackOf(camera.srcObject);
  let isTorchOn = false;
  state.redraw();
  while (wish() && !isChangingLens) {
    if (track.readyState === "ended") return "busy";
    const rest = pause(wish().aim?.subject === "game" ? FRAME_MS : AIMING_FRAME_MS);
    if (camera.paused) camera.play().catch(() => null);
    const { still, is_torch_on: wantsTorch } = wish();
    const hasTorch = Boolean(track.getCapabilities?.().torch);
    await report(sent, { hasTorch, failure: track.muted ? "busy" : null });
    if (hasTorch && wantsTorch !== isTorchOn) await lightTorch(track, (isTorchOn = wantsTorch)).catch(() => null);
    if (!track.muted && camera.readyState >= camera.HAVE_CURRENT_DATA) {
      const isStillDue = still > 0 && still !== sent.still;
      sent.still = still;
      await (isStillDue ? sendStill(grab(Infinity)) : sendFrame(grab(FRAME_SIDE)));
    }
    await rest;
  }
  return null;
}

function grab(longSide) {
  const scale = Math.min(1, longSide / Math.max(camera.videoWidth, camera.videoHeight));
  [canvas.width, canvas.height] = [camera.videoWidth * scale, camera.videoHeight * scale];
  canvas.getContext("2d").drawImage(camera, 0, 0, canvas.width, canvas.height);
  return canvas;
}
