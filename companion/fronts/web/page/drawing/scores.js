// Totals, the score sheet and its chart.

import { pressing } from "../taps.js";
import { badge, icon, seatColour } from "./controls.js";
import { h } from "./dom.js";

const COUNT_UP_MS = 700;
const MOST_IN_ONE_COLUMN = 3;
const LANDING_SIZE = 2.4;
const OBLONG = 1.55; // width over height, from which a total stands beside its notes, and not over them
// In fingertips.
const LEAST_HEIGHT_FOR_A_FOOT = 2.2;
const ROOM_FOR_BADGES = 2.9;
const ROOM_FOR_A_PENCIL = 4;
const lastShown = new Map();

// Counts up from what its name last showed, if it has one. A screen reader is given the total alone.
class Total extends HTMLElement {
  #digits = this.attachShadow({ mode: "open" }).appendChild(document.createElement("span"));
  #frame = 0;

  set target([name, total]) {
    const [from, started] = [lastShown.get(name) ?? total, performance.now()];
    if (name !== null && from === total && this.#digits.textContent) return;
    const moves = from !== total && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const step = () => {
      const share = moves ? Math.min(1, (performance.now() - started) / COUNT_UP_MS) : 1;
      this.#digits.textContent = Math.round(from + (total - from) * share);
      if (share < 1) this.#frame = requestAnimationFrame(step);
    };
    if (name !== null) lastShown.set(name, total);
    cancelAnimationFrame(this.#frame);
    step();
    if (moves) requestAnimationFrame(() => this.#land(this.parentNode?.querySelector(".gain")));
  }

  // The round's points fly from over the total to their place.
  #land(gain) {
    if (!gain) return;
    const [start, end] = [this, gain].map((one) => one.getBoundingClientRect());
    const right = start.x + start.width / 2 - end.x - end.width / 2;
    const down = start.y + start.height / 2 - end.y - end.height / 2;
    const transform = [`translate(${right}px, ${down}px) scale(${LANDING_SIZE})`, "none"];
    gain.animate({ transform }, { duration: COUNT_UP_MS, easing: "ease-in-out" });
  }
}
customElements.define("domino-total", Total);

function columnsFor(count, isCompact) {
  if (isCompact) return count > 4 || count === 3 ? 3 : 2;
  return count > MOST_IN_ONE_COLUMN ? 2 : 1;
}

export function scores({ sides, is_compact: isCompact, are_past: arePast }) {
  const digits = Math.max(2, ...sides.map(({ total }) => String(total).length));
  const sizes = { "--columns": columnsFor(sides.length, isCompact), "--digits": digits };
  return h(
    `div.scores.${isCompact ? "compact" : "full"}`,
    sizes,
    sides.map((score) => side(score, arePast)),
  );
}

function takeShape(tile, width, height) {
  const fingertip = 48 * parseFloat(getComputedStyle(tile).getPropertyValue("--unit"));
  tile.toggleAttribute("data-oblong", width >= OBLONG * height || height < LEAST_HEIGHT_FOR_A_FOOT * fingertip);
  if (width < ROOM_FOR_BADGES * fingertip) tile.dataset.breadth = "slim";
  else tile.dataset.breadth = width < ROOM_FOR_A_PENCIL * fingertip ? "usual" : "wide";
}

function side(score, isPast) {
  const { name, seat, total, remark, gain, progress, button } = score;
  const onclick = pressing(score);
  const head = h(
    "span.head",
    {},
    score.badges.map(badge),
    h("b.fits", {}, h("span", {}, name)),
    icon(score.icon),
    button && h("span.pencil", {}, icon(button.icon)),
  );
  const notes = [gain && h("b.gain", {}, gain), remark && h("span.remark.fits", {}, h("span", {}, remark))];
  const colours = { "--player": seatColour(seat, "on-photo"), "--dark": seatColour(seat, "on-ivory") };
  return h(
    "div.side.measured",
    { key: name, onmeasured: takeShape, ...colours },
    h(
      `${onclick ? "button" : "div"}.score`,
      { onclick },
      head,
      h("domino-total", { target: [isPast ? null : name, total], role: "img", "aria-label": total }),
      (gain || remark) && h("span.notes", {}, notes),
      progress != null && h("span.progress", { "--share": Math.max(0, Math.min(1, progress)) }),
    ),
    button && h("button.rename", { type: "button", "aria-label": button.label, onclick: pressing(button) }),
  );
}

export function scoreSheet({ columns, rows, is_whole: isWhole }) {
  const head = ([name, seat]) => h("th", { scope: "col", "--player": seatColour(seat) }, h("span", {}, name));
  const cell = ({ total, parts }) => h("td", {}, h("b", {}, total), parts && h("small", {}, parts));
  const row = (block) => {
    const onclick = pressing(block);
    const label = h(`${onclick ? "button" : "span"}.label`, {}, h("span", {}, block.label), block.icons.map(icon));
    const cells = [h("th", { scope: "row" }, label), block.cells.map(cell)];
    return h(`tr.round.${block.is_total ? "total" : ""}`, { key: block.label, onclick }, cells);
  };
  return h(
    `div.score-sheet.fits.${isWhole ? "whole" : ""}`,
    { "--rows": rows.length + 1, "--columns": columns.length },
    h("table", {}, h("thead", {}, h("tr", {}, h("td", {}), columns.map(head))), h("tbody", {}, rows.map(row))),
  );
}

// Each line ends beside its name, and the names stand in the order of the totals.
export function chart({ sides, totals, limit }) {
  const known = totals.flat().filter((total) => total != null);
  const [least, most] = [Math.min(0, ...known), Math.max(1, limit ?? 0, ...known)];
  const level = (total) => (100 * (most - total)) / (most - least);
  const last = (place) => totals[place].at(-1) ?? 0;
  const ranked = [...sides.keys()].sort((one, other) => last(other) - last(one));
  const curve = (place, rank) => {
    const step = 88 / Math.max(1, totals[place].length - 1);
    const points = totals[place].flatMap((total, round) => (total == null ? [] : [[round * step, level(total)]]));
    const colour = { "--player": seatColour(sides[place][1]) };
    const lead = `M88,${level(last(place))} 100,${(100 * (rank + 0.5)) / sides.length}`;
    return (
      points.length > 0 && h("g", colour, h("path", { d: `M${points.join(" ")}` }), h("path.lead-in", { d: lead }))
    );
  };
  const name = (place) => h("span.name", { "--player": seatColour(sides[place][1]) }, sides[place][0]);
  return h(
    "div.chart",
    { "aria-hidden": "true" },
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      limit != null && h("path.limit", { d: `M0,${level(limit)}H88` }),
      ranked.map(curve),
    ),
    h("div", {}, ranked.map(name)),
  );
}
