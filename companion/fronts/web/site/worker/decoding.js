// A player's photo, decoded by the browser for companion/runtime/browser/photos.py.

import { free, release, writeBgr } from "./pixels.js";

const MOST_BYTES = 200e6;
const MOST_CANVAS_PIXELS = 4096 * 4096; // on an older iPhone, a larger canvas stays blank
const SIGNATURES = {
  jpeg: /^\xff\xd8/,
  heic: /^....ftyp(?!.*avif)(he|mif1|msf1)/s,
  other: /^(\x89PNG|RIFF|BM|GIF8|....ftypavi)/s,
};

// `source` is a frame's ImageBitmap, a Blob, or the name of what the page found wrong with it.
export async function decode(source) {
  if (typeof source === "string") return refused(source);
  if (source instanceof ImageBitmap) return decoded(source, false);
  if (!source.size) return refused("empty");
  if (source.size > MOST_BYTES) return refused("too-large");
  const bytes = await source.arrayBuffer().then((buffer) => new Uint8Array(buffer), console.error);
  if (!bytes) return refused("forbidden");
  const head = String.fromCharCode(...bytes.subarray(0, 64));
  const kind = Object.keys(SIGNATURES).find((name) => SIGNATURES[name].test(head));
  if (kind === "jpeg" && isCutShort(bytes)) return refused("damaged");
  try {
    return decoded(await createImageBitmap(source, { colorSpaceConversion: "none" }), kind === "jpeg");
  } catch {
    return refused(kind === "heic" ? "heic" : kind ? "damaged" : "not-a-picture");
  }
}

// Some browsers show what there is of such a JPEG, and the tiles in the rest would be missed in silence.
function isCutShort(bytes) {
  const [MARKER, START_OF_SCAN, END] = [0xff, 0xda, 0xd9];
  let at = 2;
  while (bytes[at] === MARKER && bytes[at + 1] !== START_OF_SCAN) {
    at += bytes[at + 1] === MARKER ? 1 : 2 + 256 * bytes[at + 2] + bytes[at + 3]; // over a thumbnail, with its own end
  }
  while ((at = bytes.indexOf(MARKER, at) + 1) > 0) if (bytes[at] === END) return false;
  return true;
}

const refused = (trouble) => ({ trouble, width: 0, height: 0, close() {} });

function decoded(bitmap, isJpeg) {
  return {
    trouble: "",
    width: bitmap.width,
    height: bitmap.height,
    isJpeg,
    close: () => bitmap.close(),
    // In bands, so that a photo of any size fits the canvases. Each may have to fetch the whole picture from the GPU.
    copyTo(address, factor, backdrop) {
      const rowsInABand = factor * Math.max(1, Math.floor(MOST_CANVAS_PIXELS / bitmap.width / factor));
      for (let top = 0; top < bitmap.height; top += rowsInABand) {
        const band = { image: bitmap, top, rows: Math.min(rowsInABand, bitmap.height - top) };
        const pen = reduced(band, factor, backdrop);
        const { data, width, height } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
        writeBgr(data, address);
        address += 3 * width * height;
        release(data);
        free(pen.canvas);
      }
    },
  };
}

// Each halving is the mean of four pixels in every browser; a larger step skips pixels in some.
function reduced(band, factor, backdrop) {
  if (factor % 2 || factor === 2) return reducedInOneStep(band, factor, backdrop);
  const half = reducedInOneStep(band, 2, backdrop).canvas;
  const pen = reduced({ image: half, top: 0, rows: half.height }, factor / 2, backdrop);
  free(half);
  return pen;
}

function reducedInOneStep({ image, top, rows }, factor, backdrop) {
  const [width, height] = [image.width, rows].map((side) => Math.ceil(side / factor));
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  pen.fillStyle = backdrop;
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = factor > 2 ? "high" : "low";
  pen.drawImage(image, 0, top, image.width, rows, 0, 0, width, height);
  return pen;
}
