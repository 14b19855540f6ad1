// Runs the networks for vision/detection/networks/runtime.py, with the WebAssembly kernels of TensorFlow.js. On crops
// as small as a tile's they are up to four times as fast as onnxruntime-web's. tools/site/networks.py lists the layers.

import { download, heap, part } from "./python.js";

let tf;
const networks = new Map();
let result; // of the last run, until Python has made room for it

const LAYERS = {
  conv: ([x, filter, bias], options) => tf.fused.conv2d({ x, filter, bias, ...options }),
  maxPool: ([x], { size, strides, pad }) => tf.maxPool(x, size, strides, pad),
  double: ([x]) => tf.image.resizeNearestNeighbor(x, [2 * x.shape[1], 2 * x.shape[2]]),
  transpose: ([x], { axes }) => tf.transpose(x, axes),
  flatten: ([x], { axes }) => tf.reshape(tf.transpose(x, axes), [x.shape[0], -1]),
  concat: (rows) => tf.concat(rows, 1),
  dense: ([x, weights, bias]) => tf.add(tf.matMul(x, weights, false, true), bias),
};

export async function load() {
  const [listing, packed] = await Promise.all([
    fetch(part("networks.json")).then((response) => response.json()),
    download("networks.weights"),
    import("../parts/tfjs.js"),
  ]);
  tf = globalThis.tf;
  tf.wasm.setWasmPaths(part(""));
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  if (!(await tf.setBackend("wasm"))) throw new Error("the networks' WebAssembly did not start");
  let offset = 0;
  for (const [name, { layers, weights, bytes }] of Object.entries(listing)) {
    const own = packed.buffer.slice(offset, (offset += bytes));
    networks.set(name, { layers, weights: tf.io.decodeWeights(own, weights) });
  }
}

// Gives the shape of the output, which must then be collected.
export function run(name, address, ...shape) {
  const { layers, weights } = networks.get(name);
  const batch = new Float32Array(heap().buffer, address, tf.util.sizeFromShape(shape));
  result = tf.tidy(() => {
    const values = { ...weights, given: tf.tensor(batch, shape) };
    for (const { op, inputs, output, options, frees } of layers) {
      const operands = inputs.map((input) => values[input]);
      values[output] = op in LAYERS ? LAYERS[op](operands, options) : tf[op](...operands);
      for (const spent of frees) values[spent].dispose();
    }
    return values[layers.at(-1).output];
  });
  return result.shape;
}

// From one memory straight into the other. The copies of `dataSync` would pile up by 60 MB before they are collected.
export function collect(address) {
  new Float32Array(heap().buffer, address, result.size).set(tf.backend().typedArrayFromHeap(result));
  result.dispose();
}
