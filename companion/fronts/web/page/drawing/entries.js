// The blocks that take something from the player: a number, a text or a tile. It stays in the draft until it is sent.

import { edit, state } from "../state.js";
import { send } from "../taps.js";
import { t } from "../words.js";
import { button, icon } from "./controls.js";
import { h } from "./dom.js";
import { tile } from "./tiles.js";

// Not through `pressing`: a key may be pressed twice in a hurry.
function key(shortcut, label, face, onclick) {
  return h("button.button.key", { type: "button", onclick, "aria-label": label, "data-shortcut": shortcut }, face);
}

export function keypad({ takers, digits, may_be_negative: mayBeNegative }) {
  const typed = () => (state.draft.typed ?? "").replace(/^0+(?=\d)/, "").slice(0, digits);
  const number = `${state.draft.isNegative ? "-" : ""}${typed()}`;
  const digit = (face) => key(face, face, face, () => edit({ typed: typed() + face }));
  const erase = key("Backspace", t("Erase"), icon("erase"), () => edit({ typed: typed().slice(0, -1) }));
  const minus = key("-", t("Minus"), "±", () => edit({ isNegative: !state.draft.isNegative }));
  const taker = (block) => button(typed() ? { ...block, entry: Number(number) } : { ...block, tap: [] });
  const isInTheGrid = takers.length === 1 && !mayBeNegative;
  const last = isInTheGrid ? h("div.default", {}, taker(takers[0])) : mayBeNegative && minus;
  return h(
    "div.keypad",
    {},
    h(`output.typed.${typed() ? "" : "awaited"}`, {}, number.replace("-", "−")),
    h("div.keys", {}, [..."123456789"].map(digit), erase, digit("0"), last),
    !isInTheGrid && h(`div.takers.${takers.length === 1 ? "default" : ""}`, {}, takers.map(taker)),
  );
}

export function textEntry({ button: block, text, longest, goes_on: goesOn }) {
  const submit = (event) => {
    event.preventDefault();
    const input = event.currentTarget.closest("form").elements[0];
    send(block.tap, input.value);
    if (goesOn) input.value = "";
    input.focus();
    input.select(); // if the sheet stays, the next text takes this one's place
  };
  const title = state.view.sheet?.title ?? block.label;
  const input = {
    value: text,
    maxlength: longest,
    "aria-label": title,
    autocomplete: "off",
    enterkeyhint: goesOn ? "next" : "done",
  };
  const drawn = button(block);
  drawn.attributes.onclick = submit;
  return h("form.text-entry", { onsubmit: submit }, h("input", { ...input, key: text, dir: "auto" }), drawn);
}

export function tilePicker({ tap, highest, pips: read }) {
  const pips = state.draft.pips ?? read ?? [0, 0];
  const hasNumerals = highest > 6;
  const values = [...Array(Math.max(highest, ...(read ?? [])) + 1).keys()];
  const choice = (half) => (value) => {
    const isChosen = pips[half] === value;
    const onclick = () =>
      edit({ pips: (state.draft.pips ?? pips).map((old, place) => (place === half ? value : old)) });
    const face = tile({ pips: [value], tone: isChosen ? "doubt" : "plain", has_numerals: hasNumerals });
    return h(
      "button.tile-button",
      { type: "button", onclick, "aria-label": value, "aria-pressed": `${isChosen}` },
      face,
    );
  };
  const choices = (label, half) => h("div.halves", { role: "group", "aria-label": label }, values.map(choice(half)));
  return h(
    "div.tile-picker",
    {},
    [t("First half"), t("Second half")].map(choices),
    h("output", {}, tile({ pips, has_numerals: hasNumerals })),
    h("div.default", {}, button({ label: t("OK"), look: "main", tap, entry: pips })),
  );
}
