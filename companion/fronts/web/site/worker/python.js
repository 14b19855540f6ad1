// Starts Python, and later gives it NumPy, OpenCV and the networks.

import { Snapshot } from "../snapshot.js";

const HOST = "companion.runtime.browser.host";
const PACKAGES = "/lib/domino";
export let python;

// It is replaced whenever Python's memory grows, so it is never kept.
export const heap = () => python._module.HEAPU8;

export const part = (name) => new URL(`../parts/${name}`, import.meta.url).href;

// Gives the module of the core's host.
export async function startPython({ build, language, maxTouchPoints }) {
  const [core, snapshot] = [download("core.files"), new Snapshot(build)];
  // Pyodide avoids a crash on iPads, and tells one from a Mac by this as it is imported. A worker's navigator lacks it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const [{ loadPyodide }, kept] = await Promise.all([import("../parts/pyodide.mjs"), snapshot.find()]);
  const env = { HOME: "/home/pyodide", LANGUAGE: language, PYTHONOPTIMIZE: "2", PYTHONPATH: PACKAGES };
  // Pyodide keeps its options, and through a real promise it would keep these 30 MB.
  const memory = kept && { then: (...handlers) => kept.arrayBuffer().then(...handlers) };
  python = await loadPyodide({ indexURL: part(""), env, _loadSnapshot: memory, _makeSnapshot: !kept });
  unpack(await core);
  python.pyimport(HOST).destroy(); // a snapshot can hold nothing that JavaScript has in hand
  if (!kept) snapshot.keep(python.makeMemorySnapshot()).catch(console.warn);
  return python.pyimport(HOST);
}

// Only once the score can be kept, since compiling these takes the processor.
export async function fetchVision() {
  const engines = ["opencv", "networks", "jpeg"].map(async (name) => {
    const module = await import(`./${name}.js`);
    await module.load();
    python.registerJsModule(`worker_${name}`, { ...module });
  });
  const archives = ["numpy.files", "models.files"].map((name) => download(name).then(unpack));
  const failure = (await Promise.allSettled([...engines, ...archives])).find((end) => end.status === "rejected");
  if (failure) throw failure.reason;
}

export const download = async (name) => new Uint8Array(await (await fetch(part(name))).arrayBuffer());

// A line of JSON with each file's name and length, and then the files: see tools/site/python.py.
function unpack(archive) {
  let start = archive.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, length] of JSON.parse(new TextDecoder().decode(archive.subarray(0, start)))) {
    const path = `${PACKAGES}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, archive.subarray(start, (start += length)), { canOwn: true });
  }
  python.pyimport("sys").path_importer_cache.pop(PACKAGES, undefined); // it remembers what the folder held
}
