// A tile drawn as a tile, and the line as it lies. Lengths are in tile widths.

import { PIPS } from "../book.js";
import { pressing } from "../taps.js";
import { t } from "../words.js";
import { h } from "./dom.js";

const REACH = 1.25; // from a tile's middle to beyond its corners
const SMALLEST_TABLE = [6, 3.5]; // so that a lone tile is no giant
const SLIMMED = 0.93; // so that neighbours show apart

function half(value, middle, hasNumerals, isUpright) {
  const { spots, colour } = PIPS[value];
  const transform = isUpright && `rotate(-90 ${middle} 0)`;
  if (hasNumerals) return h("text.numeral", { x: middle, y: 0.25, transform }, String(value));
  const r = value < 10 ? 0.12 : 0.085;
  return spots.map(([along, across]) =>
    h("circle", { cx: middle + along * 0.27, cy: -across * 0.27, r, fill: colour }),
  );
}

// Centred on the origin. One that will be turned upright has its numerals turned back.
export function face({ pips, tone = "plain", has_numerals: hasNumerals, is_upright: isUpright }) {
  const left = -pips.length / 2;
  return [
    h(`rect.ivory.tone-${tone}`, { x: left, y: -0.5, width: pips.length, height: 1, rx: 0.14 }),
    pips.length === 2 && h("path.divider", { d: "M0,-.38V.38" }),
    pips.map((value, place) => half(value, left + place + 0.5, hasNumerals, isUpright)),
  ];
}

export function tile(block) {
  const { pips, caption, tone, is_upright: isUpright } = block;
  const [wide, tall] = isUpright ? [1, pips.length] : [pips.length, 1];
  const viewBox = `${-wide / 2 - 0.1} ${-tall / 2 - 0.1} ${wide + 0.2} ${tall + 0.2}`;
  const label = [pips.join("-"), { doubt: "?", fault: "!" }[tone]].filter(Boolean).join(" ");
  const turned = h("g", { transform: isUpright && "rotate(90)" }, face(block));
  const drawn = h("svg", { viewBox, role: "img", "aria-label": label, "--wide": wide, "--tall": tall }, turned);
  return h("span.tile", {}, drawn, caption && h("small", {}, caption));
}

export function tileFace(block) {
  const onclick = pressing(block);
  return onclick ? h("button.tile-button", { type: "button", onclick }, tile(block)) : tile(block);
}

export function line({ tiles }) {
  const [[x, width], [y, height]] = SMALLEST_TABLE.map((least, axis) => {
    const places = tiles.length ? tiles.map(({ at }) => at[axis]) : [0];
    const [low, high] = [Math.min(...places), Math.max(...places)];
    const span = Math.max(least, high - low + 2 * REACH);
    return [(low + high - span) / 2, span];
  });
  const placed = ({ at, angle, ...rest }) =>
    h("g", { transform: `translate(${at}) rotate(${(angle * 180) / Math.PI}) scale(${SLIMMED})` }, face(rest));
  const markedLast = [...tiles].sort((one, other) => (one.tone !== "plain") - (other.tone !== "plain"));
  const label = `${t("The line")}: ${tiles.map(({ pips }) => pips.join("-")).join(", ")}`;
  const viewBox = [x, y, width, height].join(" ");
  return h("div.line.fills", {}, h("svg", { viewBox, role: "img", "aria-label": label }, markedLast.map(placed)));
}
