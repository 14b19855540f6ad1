// The photos that the core stores. The browser's own codec is ten times as fast, but answers only later.

import { free, readBgr, release, writeBgr } from "./pixels.js";
import { heap } from "./python.js";

let encoder, decoder, defaults;

export async function load() {
  const start = async (name) => (await import(`../parts/${name}.js`)).default({ noInitialRun: true });
  [encoder, decoder] = await Promise.all(["mozjpeg_enc", "mozjpeg_dec"].map(start));
  defaults = (await import("../parts/mozjpeg_options.js")).defaultOptions;
}

export function encode(address, width, height, quality) {
  const plain = { quality, baseline: true, progressive: false, optimize_coding: false, quant_table: 0 };
  return encoder.encode(readBgr(address, width, height).data, width, height, { ...defaults, ...plain });
}

export async function encodeSoon(address, width, height, quality) {
  const [canvas, image] = [new OffscreenCanvas(width, height), readBgr(address, width, height)];
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  release(image.data);
  const blob = await canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  free(canvas);
  return new Uint8Array(await blob.arrayBuffer());
}

export function decode(address, length) {
  try {
    const { width, height, data } = decoder.decode(heap().slice(address, address + length), false);
    return { width, height, copyTo: (target) => writeBgr(data, target) };
  } catch {
    return undefined; // as cv2.imdecode answers a damaged file
  }
}
