// Takes the place of the page's own transport.js: the core is in a worker on this device, and there is no server.

import { switchToNext } from "./builds.js";
import { BUILD, diskFull, fetchUpdate, install } from "./installing.js";
import { adviseHomeScreen, openingView } from "./opening.js";
import { carriedOver, restart } from "./restarting.js";
import { beginRisk, endRisk, markBroughtDown, takeWasBroughtDown } from "./risk.js";
import { readNote } from "./shelf.js";
import { Snapshot } from "./snapshot.js";
import { change, hint } from "./state.js";
import { askToMove, becomeTheTab } from "./tabs.js";
import { t } from "./words.js";

export const AIMING_FRAME_MS = 50; // aiming lasts a few seconds, and the outlines should keep up with the hand
const MOST_PIXELS = 110e6; // a browser decodes a photo whole, at four bytes a pixel

let page, worker, shown;
let [hasAskedToPersist, isUpdated] = [false, false];
let wantsVision = true;
let requests = 0;
const unanswered = new Map();
const photos = new Map(); // the answer to each, by the id that pending.js gave it

function deferred() {
  const ends = {};
  return Object.assign(new Promise((resolve, reject) => Object.assign(ends, { resolve, reject })), ends);
}
const [started, stored] = [deferred(), deferred()];

window.domino = {
  ready: stored.then(() => {}),
  read: async (blob) => ask("read", { source: await unlessHuge(blob) }),
};

export function open(given) {
  page = given;
  if (document.getElementById("too-old").hidden) start().catch(fail);
}

async function start() {
  const last = await readNote("last");
  isUpdated = Boolean(last) && last.build !== BUILD;
  page.show((!isUpdated && last?.view) || openingView(!last));
  await becomeTheTab(page, giveWay);
  wantsVision = !takeWasBroughtDown();
  for (const { type, ...details } of await carriedOver().catch(() => []))
    if (type === "file") askToRead(details);
    else askOnceStarted(type, details);
  if (!last?.playedAt) adviseHomeScreen(page);
  await install(page, await readNote("last"), (stage) => {
    if (stage === "core" && !worker) startWorker();
    if (stage === "vision") startVision();
  });
  stored.resolve();
  fetchUpdate();
}

function startWorker() {
  worker = new Worker(new URL("worker/worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => NEWS[data.type](data);
  worker.onerror = fail;
  const { language, maxTouchPoints } = navigator;
  worker.postMessage({ type: "start", build: BUILD, language, maxTouchPoints });
  document.addEventListener("visibilitychange", () => ask("visibility", { isHidden: document.hidden }));
  started.resolve();
}

function startVision() {
  if (wantsVision) beginRisk();
  worker.postMessage({ type: "vision", isWanted: wantsVision });
}

const NEWS = {
  view: ({ view, hasMatchInHand }) => {
    if (!shown) change({ hint: null });
    if (!shown && isUpdated) hint(t("Domino Companion has been updated."));
    page.show((shown = view));
    if (hasMatchInHand && !hasAskedToPersist) navigator.storage?.persist?.();
    hasAskedToPersist ||= hasMatchInHand;
  },
  delivery: ({ delivery }) => page.deliver(delivery),
  answer: ({ id, answer }) => {
    unanswered.get(id).resolve(answer);
    unanswered.delete(id);
  },
  unsaved: ({ cause }) => {
    const other = t("The last change could not be saved, and was taken back. Everything before it is kept.");
    page.ask(t("That was not saved"), [cause === "QuotaExceededError" ? diskFull() : other]);
  },
  "taken-over": giveWay,
  warm: endRisk,
  "cut-off": () => startAgain(["tap", "file"]),
  failed: ({ error, isSeeing }) => (isSeeing && wantsVision ? startWithoutVision(error) : fail(error)),
};

function stop() {
  worker?.terminate();
  endRisk();
  if (shown) page.show({ ...shown, camera: null, keeps_awake: false });
}

function giveWay() {
  stop();
  askToMove(page, () => location.reload());
}

// A new worker is not enough: it would be given this page's dead connection to IndexedDB.
function startAgain(typesToKeep) {
  worker.terminate();
  hint(t("Getting ready…"));
  restart([...unanswered.values()].map(({ request }) => request).filter(({ type }) => typesToKeep.includes(type)));
}

function startWithoutVision(error) {
  console.error(error.message);
  markBroughtDown();
  startAgain(["tap"]);
}

// A later build may be the cure, so it is let in even during a match.
async function fail(error) {
  console.error(error.message);
  stop();
  await new Snapshot(BUILD).drop().catch(console.warn); // in case that was the cause
  const cause = error.name === "QuotaExceededError" ? diskFull() : t("Close other apps and tabs, and start again.");
  await page.ask(t("Domino Companion has stopped"), [cause, t("Your scores are kept.")], [{ label: t("Start again") }]);
  await switchToNext().finally(() => location.reload());
}

// What is asked before the worker has started waits here, and then in its inbox, in order.
async function ask(type, details, transfer = []) {
  await started;
  const id = ++requests;
  const request = { type, ...details };
  worker.postMessage({ id, ...request }, transfer);
  return new Promise((resolve) => unanswered.set(id, { request, resolve }));
}

// For what the player has done, and is waiting for.
function askOnceStarted(type, details) {
  if (!shown) hint(t("Getting ready…"));
  return ask(type, details);
}

// An <img> tells a picture's size without decoding it, and a worker has none.
async function unlessHuge(file) {
  const image = new Image();
  await new Promise((ended) => Object.assign(image, { onload: ended, onerror: ended, src: URL.createObjectURL(file) }));
  URL.revokeObjectURL(image.src);
  return image.naturalWidth * image.naturalHeight > MOST_PIXELS ? "too-large" : file;
}

async function sendCanvas(type, canvas) {
  const source = await createImageBitmap(canvas);
  return ask(type, { source }, [source]);
}

export const tap = (tap, entry) => askOnceStarted("tap", { tap, entry });

// After a restart, one photo may come both from restarting.js and from pending.js.
function askToRead({ photoId, ...details }) {
  const answer = photos.get(photoId) ?? ask("file", { photoId, ...details });
  if (photoId) photos.set(photoId, answer);
  return answer;
}

export async function sendFile(pick, file, photoId) {
  if (pick?.source === "backup") return ask("backup", { pick, source: new Uint8Array(await file.arrayBuffer()) });
  return askToRead({ photoId, pick, source: await unlessHuge(file) });
}
export const sendFrame = (canvas) => sendCanvas("frame", canvas);
export const sendStill = (canvas) => sendCanvas("still", canvas);
export const reportCamera = (report) => ask("camera", report);
export const picture = (key) => ask("picture", { key });
