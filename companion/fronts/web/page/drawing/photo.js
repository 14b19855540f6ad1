// A picture, or this device's own camera, with its tiles outlined and labels beside them. A box is [left, top, right, bottom].

import { camera } from "../device/camera.js";
import { send } from "../taps.js";
import { picture } from "../transport.js";

const TONES = { good: "--green", doubt: "--amber", fault: "--red", plain: "--grey" };
const COLOURS = 8;
const FINGER = 48;
const TOO_SMALL_TO_TAP = 36;
const RETRY_MS = 1000;

function boxOf(points, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin];
}

const middleOf = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];
const extentOf = ([left, top, right, bottom]) => Math.max(right - left, bottom - top);
const overlap = (one, other) => one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

// Above, below or beside the box, wherever it covers nothing.
function freePlace(beside, [width, height], taken, room) {
  const [x, y] = middleOf(beside);
  const across = Math.max(0, Math.min(x - width / 2, room[0] - width));
  const level = Math.max(0, Math.min(y - height / 2, room[1] - height));
  const corners = [[across, beside[1] - height - 2], [across, beside[3] + 2], [beside[2] + 2, level], [beside[0] - width - 2, level]]; // prettier-ignore
  const isInside = (box) => Math.min(...box) >= 0 && box[2] <= room[0] && box[3] <= room[1];
  const boxes = corners.map(([left, top]) => [left, top, left + width, top + height]);
  return boxes.find((box) => isInside(box) && !taken.some((other) => overlap(box, other)));
}

class Photo extends HTMLElement {
  #canvas = document.createElement("canvas");
  #video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, autoplay: true });
  #wanted = null;
  #shown = null; // a block with its own image, so that outlines never lie on another frame
  #isLoading = false;
  #closeUp = null;
  #onScreen = (point) => point;

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).append(this.#video, this.#canvas);
    for (const layer of [this.#video, this.#canvas]) layer.part = "layer";
    new ResizeObserver(() => this.#draw()).observe(this);
    this.addEventListener("click", (event) => this.#tapped([event.offsetX, event.offsetY]));
  }

  set block(block) {
    this.#wanted = block;
    const stream = block.is_own_camera ? camera.srcObject : null;
    if (this.#video.srcObject !== stream) this.#video.srcObject = stream;
    if (stream || !block.picture) this.#show(block, null);
    else if (this.#shown?.image && this.#shown.picture.key === block.picture.key) this.#show(block, this.#shown.image);
    else this.#load();
  }

  // One at a time, so that a slow line skips frames.
  async #load() {
    if (this.#isLoading) return;
    const block = this.#wanted;
    this.#isLoading = true;
    const image = await picture(block.picture.key);
    this.#isLoading = false;
    this.#closeUp = null;
    if (image) this.#show(block, image);
    const isStillMissing = !image && block.picture.key === this.#wanted.picture?.key;
    setTimeout(() => this.isConnected && (this.block = this.#wanted), isStillMissing ? RETRY_MS : 0);
  }

  #show(block, image) {
    if (image !== this.#shown?.image) this.#shown?.image?.close?.();
    this.#shown = { ...block, image };
    this.#draw();
  }

  // The part of the picture that is to be in sight.
  #frame([width, height]) {
    const { zooms, is_close: isClose, image, picture } = this.#shown;
    const marks = picture.outlines.filter((outline) => !outline.is_caption);
    if (this.#closeUp) return this.#closeUp;
    if (!zooms || !image || !marks.length) return [0, 0, width, height];
    const margin = Math.max(width / 50, ...marks.map(({ points }) => extentOf(boxOf(points))));
    const [left, top, right, bottom] = boxOf(picture.outlines.flatMap(({ points }) => points), marks.length > 1 && !isClose ? margin : margin * 0.3); // prettier-ignore
    return [Math.max(0, left), Math.max(0, top), Math.min(width, right), Math.min(height, bottom)];
  }

  #draw() {
    const room = [this.clientWidth, this.clientHeight];
    [this.#canvas.width, this.#canvas.height] = room.map((length) => length * devicePixelRatio);
    const { picture, image } = this.#shown ?? {};
    if (!picture || !room[0]) return;
    const size = picture.size ?? [image?.width ?? camera.videoWidth, image?.height ?? camera.videoHeight];
    const frame = this.#frame(size);
    const scale = Math.min(room[0] / (frame[2] - frame[0]), room[1] / (frame[3] - frame[1]));
    this.#onScreen = (point) => point.map((along, axis) => (along - middleOf(frame)[axis]) * scale + room[axis] / 2);
    const pen = this.#canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.imageSmoothingQuality = "high";
    if (image) pen.drawImage(image, ...this.#onScreen([0, 0]), size[0] * scale, size[1] * scale);
    this.#drawOutlines(pen, room);
  }

  #drawOutlines(pen, room) {
    const style = getComputedStyle(this);
    const marks = this.#shown.picture.outlines.map((outline) => {
      const points = outline.points.map(this.#onScreen);
      const role = outline.seat == null ? TONES[outline.tone] : `--on-photo-${outline.seat % COLOURS}`;
      return { ...outline, points, box: boxOf(points), colour: style.getPropertyValue(role) };
    });
    const drawn = marks.filter((mark) => !mark.is_caption);
    for (const { points, box, colour, is_ring: isRing } of drawn) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: isRing ? 4 : 2, lineJoin: "round" });
      pen.beginPath();
      if (isRing) pen.arc(...middleOf(box), Math.max(18, extentOf(box) * 0.6), 0, 2 * Math.PI);
      else points.forEach((point) => pen.lineTo(...point));
      pen.closePath();
      pen.stroke();
    }
    const [taken, height] = [drawn.map(({ box }) => box), parseFloat(style.fontSize) * 1.3];
    Object.assign(pen, {
      font: `bold ${style.fontSize} ${style.fontFamily}`,
      textAlign: "center",
      textBaseline: "middle",
    });
    for (const { label, box, colour } of [...marks.filter((mark) => mark.is_caption), ...drawn]) {
      const place = label && freePlace(box, [pen.measureText(label).width + 8, height], taken, room);
      if (!place) continue;
      taken.push(place);
      pen.fillStyle = colour;
      pen.fillRect(place[0], place[1], place[2] - place[0], height);
      pen.fillStyle = style.getPropertyValue("--ink");
      pen.fillText(label, ...middleOf(place));
    }
  }

  #tapped([x, y]) {
    const targets = (this.#shown?.picture?.outlines ?? []).flatMap(({ points }, place) => {
      const [tap, box] = [this.#shown.taps[place], boxOf(points.map(this.#onScreen))];
      const distance = Math.hypot(middleOf(box)[0] - x, middleOf(box)[1] - y);
      const isHit = tap?.length && distance < 0.6 * Math.max(FINGER, extentOf(box));
      return isHit ? [{ tap, points, distance, extent: extentOf(box) }] : [];
    });
    const [nearest] = targets.sort((one, other) => one.distance - other.distance);
    // A finger cannot tell a small tile from its neighbours, so the first tap closes in.
    const closesIn = nearest?.extent < TOO_SMALL_TO_TAP && !this.#closeUp;
    if (nearest && !closesIn) return void send(nearest.tap);
    this.#closeUp = closesIn ? boxOf(nearest.points, 1.3 * extentOf(boxOf(nearest.points))) : null;
    this.#draw();
  }
}
customElements.define("domino-photo", Photo);
