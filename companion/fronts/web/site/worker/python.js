// Starts Python, and later gives it NumPy, OpenCV and the networks.

const PACKAGES = "/lib/domino";
export let python;

// It is replaced whenever Python's memory grows, so it is never kept.
export const heap = () => python._module.HEAPU8;

const part = (name) => new URL(`../parts/${name}`, import.meta.url).href;

export async function startPython({ language, maxTouchPoints }) {
  const core = download("core.files");
  // Pyodide avoids a crash on iPads, and tells one from a Mac by this as it is imported. A worker's navigator lacks it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const { loadPyodide } = await import("../parts/pyodide.mjs");
  python = await loadPyodide({
    indexURL: part(""),
    env: { HOME: "/home/pyodide", LANGUAGE: language, PYTHONOPTIMIZE: "2", PYTHONPATH: PACKAGES },
  });
  unpack(await core);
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

const download = async (name) => new Uint8Array(await (await fetch(part(name))).arrayBuffer());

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
