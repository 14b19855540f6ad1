// The players on their chairs round a table, where the core's plan puts them.

import { pressing, send } from "../taps.js";
import { badge, button, icon, seatColour } from "./controls.js";
import { h } from "./dom.js";
import { tile } from "./tiles.js";

const STILL_PIXELS = 8; // within which a finger has not moved

const area = ({ rows, columns }) => [rows[0], columns[0], rows[1], columns[1]].map((line) => line + 1).join(" / ");

export function seating({ plan, items }, middle) {
  return h(
    `div.seating.measured.of-${plan.furnishing}`,
    { "--between": plan.rows - 2 },
    items.map((item, place) => chair(item, plan.chairs[place])),
    middle && h("div.middle", { "--area": area(plan.middle) }, middle),
  );
}

function chair(item, spot) {
  const { title, detail, value, seat, tiles, buttons, drag } = item;
  const onclick = pressing(item);
  const disc = item.badge && badge(item.badge);
  if (disc && drag.length) Object.assign(disc.attributes, { "data-drags": true, onpointerdown: dragging(drag) });
  const figures = [value && h("b.points", {}, value), detail && h("span.detail", {}, detail), icon(item.icon)];
  const face = h(
    `${onclick ? "button" : "div"}.sitter`,
    { onclick, "aria-current": Boolean(item.icon) && "true" },
    disc,
    h("span.words", {}, h("span.name.bold.fits", {}, h("span", {}, title)), h("span.figures", {}, figures)),
    tiles.length > 0 &&
      h(
        "span.tiles",
        {},
        tiles.map((face) => tile({ ...face, is_upright: true })),
      ),
  );
  return h(
    `div.chair.${spot.form}-chair.${item.icon ? "marked" : ""}`,
    { key: seat, "--area": area(spot), "--player": seatColour(seat), "--disc": seatColour(seat, "on-photo") },
    face,
    buttons.length > 0 && h("div.stacked", {}, buttons.map(button)),
  );
}

// A badge is dropped on another of the screen's chairs. A finger that stays where it is taps the badge's own.
function dragging(drag) {
  return ({ currentTarget: disc, pointerId, x: left, y: top }) => {
    disc.setPointerCapture(pointerId);
    disc.onpointermove = ({ x, y }) => {
      if (Math.hypot(x - left, y - top) > STILL_PIXELS) disc.style.transform = `translate(${x - left}px, ${y - top}px)`;
    };
    disc.onpointerup = disc.onpointercancel = ({ type, x, y }) => {
      const hasMoved = Boolean(disc.style.transform);
      disc.onpointermove = disc.onpointerup = disc.onpointercancel = null;
      disc.onclick = hasMoved ? (event) => event.stopPropagation() : null;
      disc.style.transform = "";
      const under = document.elementFromPoint(x, y)?.closest(".chair");
      if (type === "pointerup" && under && !under.contains(disc))
        send(drag, [...document.querySelectorAll(".chair")].indexOf(under));
    };
  };
}
