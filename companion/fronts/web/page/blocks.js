// Draws each kind of block in companion/views/blocks.py. Nothing in the page knows a screen or a rule.

import { button, card, icon, item } from "./drawing/controls.js";
import { h } from "./drawing/dom.js";
import { keypad, textEntry, tilePicker } from "./drawing/entries.js";
import "./drawing/photo.js";
import { chart, scores, scoreSheet } from "./drawing/scores.js";
import { seating } from "./drawing/seating.js";
import { drawnTable, timeline } from "./drawing/table.js";
import { line, tileFace } from "./drawing/tiles.js";

const SIGNS = { good: "check", doubt: "question", fault: "stop", plain: "eye" };

export const DRAWERS = {
  Text: text,
  Heading: ({ text }) => h("h2.heading", {}, text),
  Button: button,
  TileFace: tileFace,
  Item: item,
  Listing: ({ items }) => h("div.listing", {}, items.map(item)),
  Gallery: ({ items }) => h("div.gallery", {}, items.map(card)),
  Seating: (block) => seating(block, block.middle && blocks([block.middle])),
  Group: (group) => h(`div.${group.arrangement}.group`, {}, blocks(group.blocks)),
  Band: band,
  Banner: banner,
  Totals: scores,
  ScoreSheet: scoreSheet,
  Chart: chart,
  Photo: (block) => h("domino-photo.fills", { block }),
  Line: line,
  DrawnTable: drawnTable,
  Timeline: timeline,
  Keypad: keypad,
  TextEntry: textEntry,
  TilePicker: tilePicker,
  Illustration: illustration,
  Code: code,
};

export function blocks(list) {
  return list.map((block) => DRAWERS[block.type](block));
}

function text({ text, size, ink, icon: sign, lines, is_bold: isBold, is_centred: isCentred }) {
  return h(
    `p.text.${isBold ? "bold" : ""}.${isCentred ? "centred" : ""}.${lines ? "fits" : ""}`,
    { "--size": `var(--${size})`, "--colour": `var(--${ink})`, "--lines": lines },
    icon(sign),
    h("span", {}, text),
  );
}

function band({ tone, word, sentence, icon: sign }) {
  const words = h("div", {}, h("strong.fits", {}, h("span", {}, word)), h("p", {}, sentence));
  return h(`div.band.tone-${tone}`, { role: "status" }, icon(sign || SIGNS[tone]), words);
}

function banner({ headline, lines, icon: sign }) {
  const words = [headline && h("strong", {}, headline), lines.map((text) => h("p", {}, text))];
  return h(`div.banner.${headline ? "won" : ""}`, { role: "status" }, icon(sign), h("div", {}, words));
}

function illustration({ name, text }) {
  return h("div.illustration", {}, h("img", { src: `pictures/${name}.png`, alt: "" }), h("p", {}, text));
}

function code({ rows }) {
  const squares = rows.flatMap((row, y) => [...row].map((module, x) => (module === "1" ? `M${x},${y}h1v1h-1z` : "")));
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  return h("svg.code", { viewBox, role: "img", "aria-label": "QR" }, h("path", { d: squares.join("") }));
}
