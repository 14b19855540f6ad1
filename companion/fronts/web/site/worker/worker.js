// Turns the core: one message, or the timers that are due, or one job. After each turn the files are committed, and
// only then is the page shown anything. Messages come first, and a long job pauses for them where it can.

import { readNote } from "../shelf.js";
import { decode } from "./decoding.js";
import { Disk, FOLDER } from "./disk.js";
import { readBgr, release } from "./pixels.js";
import { fetchVision, python, startPython } from "./python.js";

const CALM_MS = 2000; // after a tap, before the networks are loaded unasked
const CAN_PAUSE = "Suspending" in WebAssembly; // see companion/runtime/browser/waiting.py

const disk = new Disk();
const alarm = new MessageChannel();
const inbox = [];
let host, loop, build, last, booted;
let wake = () => {};
let mayWork = false; // once all that jobs need has come, or never will
let isSeeing = false; // while a failure would be that of the camera or the networks
let tappedAt = -Infinity;
let afterJobs = []; // answers that wait until so many more jobs are done

const tell = (type, details, transfer) => postMessage({ type, ...details }, transfer);
const fail = (error) => tell("failed", { error: { name: error.name, message: String(error) }, isSeeing });

alarm.port1.onmessage = () => wake();
onmessage = ({ data }) => {
  if (data.type === "start") (booted = boot(data)).then(turnForever).catch(fail);
  else if (data.type === "vision") booted.then(() => loadVision(data)).catch(fail);
  else inbox.push(data);
  wake();
};

async function boot(given) {
  build = given.build;
  const [{ Host }] = await Promise.all([startPython(given), disk.load()]);
  last = await readNote("last");
  disk.mount(python.FS);
  python.registerJsModule("worker_turns", { takeWhatHasCome });
  host = Host(FOLDER);
  loop = host.loop;
  await turn(() => {});
}

// Without it, scores are still kept, and each job that needs it says why it fails.
async function loadVision({ isWanted }) {
  const hasLoaded = isWanted && (await fetchVision().then(() => true, console.warn));
  if (!hasLoaded) host.do_without_vision();
  if (!hasLoaded) tell("warm");
  mayWork = true;
  wake();
}

async function turnForever() {
  for (;;) {
    while (inbox.length) await take(inbox.shift());
    if (loop.seconds_to_timer <= 0) await turn(() => loop.run_timers());
    if (secondsToWork() <= 0 && !inbox.length) await work();
    await pause(inbox.length ? 0 : Math.min(secondsToWork(), loop.seconds_to_timer));
  }
}

function secondsToWork() {
  if (mayWork && loop.waiting_jobs) return 0;
  return mayWork && host.is_warming ? (tappedAt + CALM_MS - performance.now()) / 1000 : Infinity;
}

async function work() {
  isSeeing = true;
  await (host.is_warming ? warmUp() : runJob());
  isSeeing = false;
}

function warmUp() {
  host.warm_up();
  if (!host.is_warming) tell("warm");
}

async function runJob() {
  const began = loop;
  if (CAN_PAUSE) await loop.run_job.callPromising();
  else loop.run_job();
  const wasTakenBack = loop !== began; // with a change that could not be saved, in a pause
  if (wasTakenBack) return;
  await turn(() => loop.answer());
  afterJobs = afterJobs.filter((waiting) => --waiting.jobs > 0 || waiting.answer());
}

// In a job's pause. A failure here is the core's, and must not pass for the job's.
async function takeWhatHasCome() {
  await pause(0);
  const mustWait = ({ type, tap }) => host.waits_for_the_job(type, JSON.stringify({ tap }));
  try {
    isSeeing = false;
    while (inbox.length && !mustWait(inbox[0])) await take(inbox.shift());
    isSeeing = true;
  } catch (error) {
    await new Promise(() => fail(error));
  }
}

// Even with no delay, it lets the messages that have come reach the inbox.
function pause(seconds) {
  let timer;
  return new Promise((resolve) => {
    wake = resolve;
    if (seconds <= 0)
      alarm.port2.postMessage(null); // a timer would take 4 ms
    else if (seconds < Infinity) timer = setTimeout(resolve, 1000 * seconds);
  }).then(() => clearTimeout(timer));
}

async function take({ type, id, source, ...details }) {
  const answer = (answer, transfer) => void tell("answer", { id, answer }, transfer);
  if (type === "picture") {
    const bitmap = await picture(details.key).catch(() => null);
    return answer(bitmap, bitmap ? [bitmap] : []);
  }
  if (type === "tap") tappedAt = performance.now();
  const given = type === "backup" ? source : source && (await decode(source));
  if (type === "read") return host.read(given, (json) => answer(JSON.parse(json)));
  await turn(() => host.take(type, JSON.stringify(details), given), { isTap: type === "tap" });
  // The page sends its next frame, or forgets the photo that it has kept, once this one has been read.
  if (source && loop.waiting_jobs) afterJobs.push({ jobs: loop.waiting_jobs, answer });
  else answer();
}

function fromPython(proxy) {
  const value = proxy?.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  proxy?.destroy();
  return value;
}

async function picture(key) {
  const found = fromPython(host.picture(key));
  if (!found) return null;
  if (!Array.isArray(found)) return createImageBitmap(new Blob([found]));
  const frame = readBgr(...found);
  return createImageBitmap(frame).finally(() => release(frame.data));
}

function takeNews() {
  const news = fromPython(host.news());
  return { ...news, view: news.view && JSON.parse(news.view) };
}

// A score that cannot be saved is taken back. Moving about goes on unsaved, so that a backup can still be made.
async function turn(change, { isTap } = {}) {
  change();
  const news = takeNews();
  const failure = await save(news).catch((error) => error);
  if (failure?.name === "TakenOverError") return stopWith("taken-over");
  // Only for what the player has done: a restart while the phone's camera app is open would lose its photo.
  if (failure && (isTap || news.hasPlayed) && (await isCutOff())) return stopWith("cut-off");
  if (!failure || !news.hasPlayed) return show(news);
  host.abandon();
  disk.mount(python.FS);
  host.open();
  loop = host.loop;
  afterJobs.splice(0).forEach((waiting) => waiting.answer());
  show(takeNews());
  tell("unsaved", { cause: failure.name });
}

const stopWith = (type) => new Promise(() => tell(type));

// A full disk can still be read. Once WebKit's network process has died, as on waking, this page can read no more.
const isCutOff = () => readNote("last").then(() => false, () => true); // prettier-ignore

// With a note of what to draw at the next start, before Python is there.
async function save({ view, hasMatchInHand, hasPlayed }) {
  const isStill = view && !view.camera && !view.sheet;
  const note = (hasPlayed || isStill) && {
    build,
    view: isStill ? { ...view, notice: null } : last?.build === build && last.view,
    hasMatchInHand,
    playedAt: hasPlayed ? Date.now() : last?.playedAt,
  };
  await disk.commit(note ? { last: note } : {});
  last = note || last;
}

function show({ view, hasMatchInHand, deliveries }) {
  if (view) tell("view", { view, hasMatchInHand });
  for (const delivery of deliveries) tell("delivery", { delivery });
}
