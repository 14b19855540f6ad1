// The page's side of "Check this phone". It tries each thing, and the core grades sizes and words the report.

import { send } from "../taps.js";
import { close, openLens, trackOf } from "./lenses.js";
import { canStayAwake } from "./wakelock.js";

const report = (trial, grade, detail = "") => send([{ type: "ReportFinding", trial, grade, detail }]);

export async function probe() {
  await report("system", "good", navigator.userAgent.slice(0, 200));
  await attempt(["screen"], tryScreen);
  await attempt(["sharing"], trySharing);
  await attempt(["keeping"], tryKeeping);
  await attempt(["camera", "focus"], tryCamera); // last, because it may wait for permission
}

async function attempt(trials, run) {
  try {
    await run();
  } catch (error) {
    for (const trial of trials) await report(trial, "failed", error.name);
  }
}

async function tryScreen() {
  if (!canStayAwake()) return report("screen", "failed");
  await (await navigator.wakeLock.request("screen")).release();
  return report("screen", "good");
}

// Without the system's own sharing, a file can still be saved and a text copied.
function trySharing() {
  const files = [new File([""], "score.png", { type: "image/png" })];
  return report("sharing", navigator.canShare?.({ files }) ? "good" : "poor");
}

async function tryKeeping() {
  return report("keeping", (await navigator.storage.persisted()) ? "good" : "poor");
}

async function tryCamera() {
  const stream = await openLens();
  const { width, height } = trackOf(stream).getSettings();
  const { focusMode } = trackOf(stream).getCapabilities?.() ?? {};
  close(stream);
  await send([{ type: "ReportCameraSize", width, height }]);
  if (focusMode) await report("focus", focusMode.includes("continuous") ? "good" : "poor", focusMode.join(", "));
  else await report("focus", "unknown");
}
