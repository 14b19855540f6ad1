// Between a browser's RGBA and the BGR arrays in Python's memory.

import { heap } from "./python.js";

// Frees an ImageData's pixels now. The collector would first let dozens of frames pile up.
// Posting them to a closed port is no way for older browsers: WebKit keeps every such message.
export const release = (rgba) => rgba.buffer.transfer?.(0);

export function writeBgr(rgba, address) {
  const bgr = heap();
  for (let from = 0, to = address; from < rgba.length; from += 4, to += 3) {
    bgr[to] = rgba[from + 2];
    bgr[to + 1] = rgba[from + 1];
    bgr[to + 2] = rgba[from];
  }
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
