// OpenCV.js, for companion/runtime/browser/opencv. Arrays come as places in Python's memory.

import { heap, part } from "./python.js";

let cv;
const made = []; // the results of the last call, until Python has made room for them

export async function load() {
  const { default: start } = await import("../parts/opencv.js");
  const module = await WebAssembly.compileStreaming(fetch(part("opencv.wasm")));
  cv = await new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) => WebAssembly.instantiate(module, imports).then(done, reject);
    start({ instantiateWasm }).then(resolve, reject);
  });
}

export function constant(name) {
  const value = cv[name] ?? cv[name.replace("TERM_CRITERIA", "TermCriteria")];
  return typeof value === "number" ? value : undefined;
}

export function call(name, json) {
  const described = JSON.parse(json);
  const given = [];
  made.splice(0).forEach((mat) => mat.delete());
  try {
    for (const argument of described) given.push(toOpenCv(argument));
    const returned = cv[name](...given);
    described.forEach((argument, index) => argument.changed && copyRows(given[index], argument.mat, false));
    const outputs = described.flatMap((argument, index) => (argument.out ? [given.splice(index, 1, null)[0]] : []));
    return JSON.stringify({ results: [returned, ...outputs].filter((one) => one !== undefined).map(toPython) });
  } catch (error) {
    return JSON.stringify({ error: typeof error === "number" ? cv.exceptionFromPtr(error).msg : String(error) });
  } finally {
    given.forEach((argument) => argument?.delete?.());
  }
}

// Once for each array among the results, in their order.
export function collect(address) {
  const mat = made.shift();
  if (!mat.empty()) heap().set(mat.data, address);
  mat.delete();
}

function toOpenCv(argument) {
  if (argument.out) return argument.out === "list" ? new cv.MatVector() : new cv.Mat();
  if (argument.mat === undefined) return argument;
  if (argument.mat === null) return new cv.Mat();
  const [, , rows, columns, channels, depth] = argument.mat;
  const mat = new cv.Mat(rows, columns, depth + (channels - 1) * cv.CV_8UC2);
  copyRows(mat, argument.mat, true);
  return mat;
}

function copyRows(mat, [address, stride, rows], isInward) {
  const [ours, theirs] = [heap(), mat.data];
  const step = stride * rows === theirs.length ? theirs.length : theirs.length / rows;
  for (let start = 0; start < theirs.length; start += step, address += stride) {
    if (isInward) theirs.set(ours.subarray(address, address + step), start);
    else ours.set(theirs.subarray(start, start + step), address);
  }
}

function toPython(value) {
  if (value instanceof cv.MatVector) {
    const mats = Array.from({ length: value.size() }, (_, index) => value.get(index));
    value.delete();
    return mats.map(toPython);
  }
  if (!(value instanceof cv.Mat)) return value;
  made.push(value);
  return { made: [value.rows, value.cols, value.channels(), value.depth()] };
}
