// All traffic with `domino serve` or the app. The site, which has no server, puts another file in this one's place.

import { camera } from "./device/camera.js";
import { keepWhileSending, newId } from "./pending.js";
import { state } from "./state.js";
import { t } from "./words.js";

const SILENCE_MS = 3500; // the server sends a beat every second
const RETRY_MS = 1000;
const ANSWER_MS = 5000;
const UPLOAD_MS = 120000;
const STALLED_MS = 15000; // the server's limit for a pause in an upload
const PATIENCE_MS = 10 * 60 * 1000; // for a tap: enough to restart the computer
const LARGE_BYTES = 8e6;
const ENOUGH_SIDE = 3200;
const UNANSWERED = 0;
const KEY_NEEDED = 401;
const TO_TRY_AGAIN = [UNANSWERED, 408, 429, 503];
const VIEWFINDER = "viewfinder"; // the source of a photo that the page took itself

let page, stream, watchdog;
let newest = 0;
let isConnected = false;
let lastHeard = Date.now();
let trouble = null; // why the server has refused the stream
let photosWaiting = 0;
let lastInTurn = Promise.resolve();
const underWay = new Set(); // the AbortController of each request

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function open(given) {
  page = given;
  addEventListener("online", connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  document.addEventListener("visibilitychange", connect);
  connect();
}

function address(route, values = {}) {
  return `api/${route}?${new URLSearchParams(values)}`;
}

// Views come by the stream and as answers, so an old one may overtake a new one.
function show({ number, view }) {
  if (!(number > newest)) return;
  newest = number;
  page.show(view);
}

function warnOfTheGap() {
  const cause = trouble ?? t("No connection to the computer. The score may be out of date. Trying again…");
  page.warn(photosWaiting ? `${cause} ${t("Your photo is kept, and will be sent.")}` : cause);
}

function expectNews(milliseconds, otherwise) {
  clearTimeout(watchdog);
  watchdog = setTimeout(otherwise, milliseconds);
}

// A phone that sleeps, or walks out of the Wi-Fi, loses its stream with no error.
function fallSilent() {
  isConnected = false;
  warnOfTheGap();
  connect();
}

function noteNews() {
  // The computer has given up on what was under way, and the phone could take minutes to notice.
  if (!isConnected && Date.now() - lastHeard > STALLED_MS) underWay.forEach((request) => request.abort());
  [isConnected, trouble, lastHeard] = [true, null, Date.now()];
}

function connect() {
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  expectNews(SILENCE_MS, fallSilent);
  stream = new EventSource(address("events"));
  stream.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    expectNews(SILENCE_MS, fallSilent);
    noteNews();
    if (news.welcome) newest = 0;
    if (news.view) show(news);
    if (news.delivery) page.deliver(withBytes(news.delivery));
    if (!news.welcome) page.warn("");
  };
  stream.onerror = async () => {
    const failed = stream;
    failed.close();
    isConnected = false;
    expectNews(RETRY_MS, connect);
    // A stream does not say why it failed.
    const { error, status } = await attempt(address("admission"), {}, ANSWER_MS);
    if (isConnected || status === 200) return;
    trouble = error;
    warnOfTheGap();
  };
}

function withBytes(delivery) {
  const decoded = (text) => text && Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return { ...delivery, data: decoded(delivery.data), png: decoded(delivery.png) };
}

async function fetched(url, options, milliseconds, read) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), milliseconds);
  underWay.add(stop);
  try {
    return await read(await fetch(url, { ...options, signal: stop.signal }));
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    underWay.delete(stop);
  }
}

async function attempt(url, options, milliseconds) {
  const read = async (response) => ({ ...(await response.json()), status: response.status });
  return (await fetched(url, options, milliseconds, read)) ?? { status: UNANSWERED };
}

// Every try carries the same id, so the server counts it once.
function posting(body, id = newId()) {
  return { method: "POST", body, headers: { "X-Request": id } };
}

function take(answer) {
  if (answer.error) page.ask(answer.error);
  else show(answer);
}

// Gives the answer, or null if none came in time.
async function persist(url, body, milliseconds, since = Date.now()) {
  const options = posting(body);
  for (; Date.now() - since < PATIENCE_MS; await pause(RETRY_MS)) {
    const answer = await attempt(url, options, milliseconds);
    if (!TO_TRY_AGAIN.includes(answer.status)) return answer;
  }
  return null;
}

async function post(url, body, milliseconds, since) {
  const answer = await persist(url, body, milliseconds, since);
  const title = t("The computer did not answer. Look at the score before you try again.");
  if (answer) take(answer);
  else if (!state.asked.some((question) => question.title === title)) page.ask(title);
}

// A photo cannot be taken again once the tiles are shuffled. So it waits out any gap, and a code that has ended.
async function postPhoto(url, photo, id) {
  photosWaiting++;
  if (!isConnected) warnOfTheGap();
  for (; ; await pause(RETRY_MS)) {
    if (!isConnected) continue;
    const answer = await attempt(url, posting(photo, id), UPLOAD_MS);
    if ([...TO_TRY_AGAIN, KEY_NEEDED].includes(answer.status)) continue;
    photosWaiting--;
    return take(answer);
  }
}

// After a gap, what was tapped meanwhile must arrive in its order.
function inTurn(send) {
  const sent = lastInTurn.then(send);
  lastInTurn = sent.catch(() => null);
  return sent;
}

export function tap(tap, entry) {
  if (tap[0].type === "TakePhoto" && camera.videoWidth && state.view.camera) return shoot();
  const since = Date.now();
  return inTurn(() => post(address("tap"), JSON.stringify({ tap, entry }), ANSWER_MS, since));
}

// The photo is of the moment of the tap, however late the computer hears of it.
function shoot() {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [camera.videoWidth, camera.videoHeight];
  canvas.getContext("2d").drawImage(camera, 0, 0);
  const sent = sendStill(canvas, lastInTurn);
  return inTurn(() => sent);
}

function asJpeg(canvas, quality = 0.92) {
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
}

// A huge photo would be slow on Wi-Fi, and may pass the server's limits.
async function lightened(file) {
  const image = file.size > LARGE_BYTES && (await createImageBitmap(file).catch(() => null));
  if (!image) return file;
  const scale = Math.min(1, ENOUGH_SIDE / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width * scale, image.height * scale];
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return (await asJpeg(canvas)) ?? file;
}

export async function sendFile(pick, file, id = newId()) {
  if (pick?.source === VIEWFINDER) return postPhoto(address("still", { aim: JSON.stringify(pick.aim) }), file, id);
  const url = address("file", { pick: JSON.stringify(pick) });
  return pick?.source === "backup" ? post(url, file, UPLOAD_MS) : postPhoto(url, await lightened(file), id);
}

export async function sendStill(canvas, after) {
  const pick = { source: VIEWFINDER, aim: state.view.camera?.aim ?? null };
  const photo = await asJpeg(canvas);
  await keepWhileSending(pick, photo, async (id) => {
    await after;
    await sendFile(pick, photo, id);
  });
}

export const AIMING_FRAME_MS = 100; // several phones share the Wi-Fi and the computer

// Never sent again: a late frame is worth nothing.
export async function sendFrame(canvas) {
  if (photosWaiting) return; // or the computer might take a new photo in the place of one that is on its way
  await attempt(address("frame"), { method: "POST", body: await asJpeg(canvas, 0.85) }, ANSWER_MS);
}

// The player did not ask for it, and so is not told if it fails.
export async function reportCamera({ hasTorch, failure }) {
  const answer = await persist(address("camera"), JSON.stringify({ has_torch: hasTorch, failure }), ANSWER_MS);
  if (answer) show(answer);
}

export function picture(name) {
  const read = async (response) => (response.ok ? createImageBitmap(await response.blob()) : null);
  return fetched(address("picture", { name }), {}, ANSWER_MS, read);
}
