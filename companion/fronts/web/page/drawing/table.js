// A table with its players, as the core has laid it out; and the slider of a replay.

import { pressing, send } from "../taps.js";
import { seatColour } from "./controls.js";
import { h } from "./dom.js";
import { face } from "./tiles.js";

const BASELINE = 0.35; // of a caption's size, under its middle
const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };
const SLIDE_MS = 50; // the least between two steps that a finger sends, which keeps within a server's limit

export function drawnTable(block) {
  const { size, patches, tiles, captions, has_numerals: hasNumerals } = block.scene;
  const patch = ({ box: [x, y, right, bottom], radius, colour }) =>
    h("rect", { x, y, width: right - x, height: bottom - y, rx: radius, fill: colour });
  const tile = (laid) => {
    const transform = `translate(${laid.at}) rotate(${laid.is_upright ? 90 : 0}) scale(${laid.half})`;
    return h("g", { key: laid.pips.join(), transform }, face({ ...laid, has_numerals: hasNumerals }));
  };
  const caption = ({ text, at: [x, y], size, colour }) =>
    h("text.caption", { x, y: y + BASELINE * size, "font-size": size, fill: colour }, text.replaceAll(" ", "\u00a0"));
  const onclick = pressing(block);
  return h(
    `${onclick ? "button" : "div"}.drawn-table`,
    { onclick, role: !onclick && "img", "aria-label": block.label },
    h("svg", { viewBox: `0 0 ${size.join(" ")}` }, patches.map(patch), tiles.map(tile), captions.map(caption)),
  );
}

// While one step is on its way, only the newest of those that follow is kept.
let wanted = null;
let isSliding = false;

async function slide(tap, step) {
  wanted = [tap, step];
  if (isSliding) return;
  isSliding = true;
  while (wanted) {
    const sent = send(...wanted).catch(console.warn);
    wanted = null;
    await Promise.all([sent, new Promise((resolve) => setTimeout(resolve, SLIDE_MS))]);
  }
  isSliding = false;
}

export function timeline({ label, tap, at, last, marks, sides, levels }) {
  const goTo = (step) => {
    const within = Math.max(0, Math.min(last, step));
    if (within !== at || isSliding) slide(tap, within);
  };
  const follow = ({ currentTarget, x }) => {
    const { left, width } = currentTarget.querySelector(".track").getBoundingClientRect();
    goTo(Math.floor(((x - left) / width) * (last + 1)));
  };
  const onpointerdown = (event) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    follow(event);
  };
  const onpointermove = (event) => event.currentTarget.hasPointerCapture(event.pointerId) && follow(event);
  const onkeydown = (event) => {
    if (!KEY_STEPS[event.key]) return;
    event.preventDefault();
    goTo(at + KEY_STEPS[event.key]);
  };
  const colour = (side) => seatColour(sides[side][1]);
  const name = (side) => sides.length > 0 && h("small", { "--player": colour(side) }, sides[side][0]);
  const bar = (level, step) => h("i.bar", { "--at": step, "--level": level, "--player": colour(level > 0 ? 0 : 1) });
  const mark = ({ at, tone }) => h(`i.mark.tone-${tone}`, { "--at": at });
  const range = { "aria-label": label, "aria-valuemin": 0, "aria-valuemax": last, "aria-valuenow": at };
  return h(
    "div.timeline",
    { role: "slider", tabindex: 0, ...range, "--steps": last + 1, onpointerdown, onpointermove, onkeydown },
    name(0),
    h("div.track", {}, levels.map(bar), h("i.knob", { "--at": at }), marks.map(mark)),
    name(1),
  );
}
