// Between a browser's RGBA and the BGR arrays in Python's memory.

import { heap } from "./python.js";

const IS_CHROMIUM = "userAgentData" in navigator;
const nowhere = new MessageChannel();
nowhere.port2.close();

// Frees an ImageData's pixels now. The collector would first let dozens of frames pile up. Chromium holds on to a
// buffer that is transferred, and frees one that is posted to a closed port; WebKit up to iOS 26.2 does the opposite.
export function release({ buffer }) {
  if (IS_CHROMIUM) nowhere.port1.postMessage(null, [buffer]);
  else buffer.transfer?.(0);
}

// Safari counts a canvas against its limit until it is collected.
export const free = (canvas) => (canvas.width = 0);

// A word at a time. Each spills a byte into the next pixel's place, so the last is written byte by byte.
export function writeBgr(rgba, address) {
  const words = new Uint32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
  const [bgr, last] = [new DataView(heap().buffer), words.length - 1];
  for (let pixel = 0; pixel < last; pixel++) bgr.setUint32(address + 3 * pixel, words[pixel] << 8);
  heap().set(rgba.slice(-4, -1).reverse(), address + 3 * last);
}

export function readBgr(address, width, height) {
  const image = new ImageData(width, height);
  const [bgr, rgba] = [heap(), image.data];
  for (let from = address, to = 0; to < rgba.length; from += 3, to += 4) {
    rgba[to] = bgr[from + 2];
    rgba[to + 1] = bgr[from + 1];
    rgba[to + 2] = bgr[from];
    rgba[to + 3] = 255;
  }
  return image;
}
