// Icons, buttons and items.

import { ICONS } from "../book.js";
import { pressing, send } from "../taps.js";
import { t } from "../words.js";
import { h } from "./dom.js";
import { tile } from "./tiles.js";

const COLOURS = 8;
const FEW_LETTERS = 5; // of a value that is a figure, and not a word

export function seatColour(seat, palette = "player") {
  return seat == null ? null : `var(--${palette}-${seat % COLOURS})`;
}

export function icon(name) {
  return name && h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));
}

// Its side is --badge.
export function badge({ initial, seat }) {
  const looks = { "--disc": seatColour(seat, "on-photo"), "--letters": [...initial].length };
  return h("span.badge", { "aria-hidden": "true", "data-initial": initial, ...looks });
}

export function button(block) {
  const { label, icon: sign, look = "plain", is_icon_only: isIconOnly, entry, shortcut } = block;
  const onclick = pressing(block, entry);
  return h(
    `button.button.${look}.${isIconOnly ? "icon-only" : ""}.${block.seat == null ? "" : "seated"}`,
    {
      "--player": seatColour(block.seat, "on-photo"),
      key: sign || label,
      type: "button",
      onclick,
      disabled: !onclick,
      "aria-label": isIconOnly && label,
      "aria-current": look === "chosen" && "true",
      "data-repeats": block.may_repeat,
      "data-shortcut": shortcut,
    },
    icon(sign),
    !isIconOnly && h("span.fits", {}, h("span", {}, label)),
  );
}

export const item = (block) => drawnItem(block, block.title);

// In a gallery, a long word shrinks and is not broken.
export const card = (block) => drawnItem(block, h("span.fits", {}, h("span", {}, block.title)));

function drawnItem(block, name) {
  const { title, detail, value, ending, emblem, picture, tiles, lines, buttons } = block;
  const onclick = pressing(block);
  const isSwitch = ending === "on" || ending === "off";
  const words = h(
    "span.words",
    {},
    h(`span.name.${detail || block.seat != null || tiles.length || value ? "bold" : ""}`, {}, name),
    detail && h(`span.detail.${detail.length <= FEW_LETTERS ? "brief" : ""}`, {}, detail),
    tiles.length > 0 && h("span.tiles", {}, tiles.map(tile)),
    lines.map(([name, figure]) => h("span.figure", {}, h("span", {}, name), h("b", {}, figure))),
  );
  const face = h(
    `${onclick ? "button" : "div"}.face`,
    {
      onclick,
      role: isSwitch && "switch",
      "aria-checked": isSwitch && String(ending === "on"),
      "aria-current": ending === "check" && "true",
    },
    emblem ? h("span.emblem", { "aria-hidden": "true" }, tile(emblem)) : icon(block.icon),
    picture && h("img.picture", { src: `pictures/${picture}.png`, alt: "" }),
    block.badge && badge(block.badge),
    words,
    value && h("b.value", {}, value),
    ending !== "none" && h(`span.ending.${ending}`, {}, icon(isSwitch ? "check" : ending)),
  );
  return h(
    "div.item",
    { key: title, "--player": seatColour(block.seat) },
    face,
    buttons.length > 0 && h("div.stacked", {}, buttons.map(button)),
    block.drag.length > 0 && grip(block),
  );
}

// By a finger, a mouse or the arrow keys.
function grip({ title, drag }) {
  const rowsAround = (handle) => [...handle.closest(".item").parentNode.querySelectorAll(":scope > .item")];
  const onkeydown = (event) => {
    const rows = rowsAround(event.target);
    const place = rows.indexOf(event.target.closest(".item")) + { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!rows[place]) return;
    event.preventDefault();
    send(drag, place);
  };
  const onpointerdown = ({ currentTarget: handle, pointerId, y: start }) => {
    const [row, rows] = [handle.closest(".item"), rowsAround(handle)];
    const tops = rows.map((other) => other.offsetTop);
    handle.setPointerCapture(pointerId);
    handle.onpointermove = ({ y }) => (row.style.transform = `translateY(${y - start}px)`);
    handle.onpointerup = handle.onpointercancel = ({ type, y }) => {
      const distances = tops.map((top) => Math.abs(top - (row.offsetTop + y - start)));
      const place = distances.indexOf(Math.min(...distances));
      handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
      row.style.transform = "";
      if (type === "pointerup" && rows[place] !== row) send(drag, place);
    };
  };
  const label = t("Move {name}", { name: title });
  return h("button.grip", { type: "button", "aria-label": label, onkeydown, onpointerdown }, icon("grip"));
}
