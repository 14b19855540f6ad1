// onnxruntime-web, for vision/detection/networks/runtime.py. Its own `run` gives a promise, which Python could wait for only
// with JSPI; the functions of its WebAssembly module answer at once.

import { heap } from "./python.js";

const [FLOAT, ON_CPU, LOG_ERRORS, ALL_OPTIMISATIONS] = [1, 1, 3, 99];
const [INPUT, OUTPUT] = [0, 1];
const PAGES_IN_A_MEGABYTE = 16;
const MEGABYTES_TO_TRY = [256, 128, 64]; // a 13-megapixel picture of 448 tiles took 48
let ort;

export async function load() {
  const { default: start } = await import("../parts/ort-wasm-simd-threaded.mjs");
  ort = await start({ numThreads: 1, reserveMemory });
  check(ort._OrtInit(1, LOG_ERRORS) === 0);
}

// Its memory is shared, and so is reserved whole at the start. An iPhone may refuse much less than it has.
function reserveMemory(initial, [megabytes, ...fewer] = MEGABYTES_TO_TRY) {
  try {
    return new WebAssembly.Memory({ initial, maximum: megabytes * PAGES_IN_A_MEGABYTE, shared: true });
  } catch (error) {
    if (!fewer.length) throw error;
    return reserveMemory(initial, fewer);
  }
}

// A network with one input and one output, from the bytes of its ONNX file.
export function open(address, length) {
  const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, LOG_ERRORS, 0, 0);
  const session = withCopy(address, length, (copy) => ort._OrtCreateSession(copy, length, options));
  ort._OrtReleaseSessionOptions(options);
  check(session);
  const [inputName, outputName] = [INPUT, OUTPUT].map((index) =>
    withStack(() => {
      const answers = words(0, 0);
      check(ort._OrtGetInputOutputMetadata(session, index, answers, answers + 4) === 0);
      return read(answers, 1)[0];
    }),
  );
  const runOptions = ort._OrtCreateRunOptions(LOG_ERRORS, 0, false, 0);
  let output;

  function runOn(data, bytes, shape) {
    const input = ort._OrtCreateTensor(FLOAT, data, bytes, words(...shape), shape.length, ON_CPU);
    const outputs = words(0);
    check(input);
    const status = ort._OrtRun(session, words(inputName), words(input), 1, words(outputName), 1, outputs, runOptions);
    ort._OrtReleaseTensor(input);
    check(status === 0);
    const [tensor] = read(outputs, 1);
    const facts = words(0, 0, 0, 0);
    check(ort._OrtGetTensorData(tensor, facts, facts + 4, facts + 8, facts + 12) === 0);
    const [, start, sides, rank] = read(facts, 4);
    output = { tensor, start };
    const outputShape = read(sides, rank);
    ort._OrtFree(sides);
    return outputShape;
  }

  return {
    // Gives the shape of the output, which must then be collected.
    run: (address, bytes, ...shape) => withStack(() => withCopy(address, bytes, (data) => runOn(data, bytes, shape))),
    collect(address, bytes) {
      heap().set(ort.HEAPU8.subarray(output.start, output.start + bytes), address);
      ort._OrtReleaseTensor(output.tensor);
    },
  };
}

function withCopy(address, length, use) {
  const copy = ort._malloc(length);
  if (!copy) throw new RangeError("onnxruntime has no memory left");
  try {
    ort.HEAPU8.set(heap().subarray(address, address + length), copy);
    return use(copy);
  } finally {
    ort._free(copy);
  }
}

function withStack(use) {
  const top = ort.stackSave();
  try {
    return use();
  } finally {
    ort.stackRestore(top);
  }
}

function words(...values) {
  const start = ort.stackAlloc(4 * values.length);
  values.forEach((value, index) => ort.setValue(start + 4 * index, value, "i32"));
  return start;
}

const read = (start, count) => Array.from({ length: count }, (_, index) => ort.getValue(start + 4 * index, "*"));

function check(hasWorked) {
  if (hasWorked) return;
  const answers = words(0, 0);
  ort._OrtGetLastError(answers, answers + 4);
  throw new Error(`onnxruntime: ${ort.UTF8ToString(read(answers, 2)[1])}`);
}
