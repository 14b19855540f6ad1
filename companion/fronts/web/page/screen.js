// Lays a view out: the bar, the panes and the foot, and whatever lies over them.

import { blocks } from "./blocks.js";
import { canChangeLens, changeLens } from "./device/camera.js";
import { button } from "./drawing/controls.js";
import { h, patch } from "./drawing/dom.js";
import { fitAll } from "./drawing/fit.js";
import { change, state } from "./state.js";
import { pressing } from "./taps.js";
import { t } from "./words.js";

const SHORT_PIXELS = 480;
const TABLET_PIXELS = 600;
const FEW_LINES = 480 / 17; // of body text, in a screen too low to pin its foot
const SHARE_OVER_A_CAPTION = 0.45;
const root = document.getElementById("page");
const scrolled = new Map(); // how far each screen was, for coming back to it
const focused = new Map();
let shown = { screen: "", layer: "" };

const screenOf = (view) => `${view.depth} ${view.place}`;
// A new round, or the result, is read from the top.
const scrollOf = (view) => `${screenOf(view)} ${view.screen.title}`;

// Names what is on top. What is typed lasts as long as this does.
export function layerOf(view) {
  const { sheet } = view;
  return sheet ? `${screenOf(view)} / ${sheet.key || sheet.title}` : screenOf(view);
}

export function draw() {
  const { view, asked, warning } = state;
  const isWide = innerWidth > innerHeight;
  const isShort = isWide && innerHeight < SHORT_PIXELS;
  const sheet = asked[0] ? ownSheet(asked[0]) : view?.sheet && coreSheet(view);
  const focus = document.activeElement;
  const isTablet = Math.min(innerWidth, innerHeight) >= TABLET_PIXELS;
  if (view) dress(view, isShort, isTablet);
  const hasFewLines = isShort || innerHeight < FEW_LINES * parseFloat(getComputedStyle(document.body).fontSize);
  const shape = { isWide, isShort, hasFewLines, isTablet };
  patch(root, [
    h(
      "div.warning",
      { role: "alert" },
      warning.text,
      warning.progress >= 0 && h("progress", { value: warning.progress }),
    ),
    h("div.stage", {}, view && screen(view, shape, Boolean(sheet)), sheet, notice(view)),
  ]);
  fitAll(root);
  keepPlace({ screen: view ? scrollOf(view) : "", layer: asked[0]?.title ?? (view ? layerOf(view) : "") }, focus);
}

function dress(view, isShort, isTablet) {
  const html = document.documentElement;
  html.lang = view.language;
  Object.assign(html.dataset, { theme: view.theme, text: view.text_size, short: isShort, tablet: isTablet });
  document.body.dataset.place = view.place;
  document.querySelector("[name=theme-color]").content = getComputedStyle(html).getPropertyValue("--background");
}

function keepPlace(now, focus) {
  const top = root.querySelector("[role=dialog]") ?? root.querySelector(".screen");
  if (now.screen !== shown.screen) {
    const depth = parseInt(now.screen);
    for (const screen of scrolled.keys()) if (parseInt(screen) > depth) scrolled.delete(screen);
    root.querySelector("main").scrollTop = scrolled.get(now.screen) ?? 0;
    focused.clear();
  }
  if (now.layer !== shown.layer) {
    focused.set(shown.layer, focus);
    const earlier = focused.get(now.layer);
    const first = top?.querySelector("input") ?? (top?.contains(earlier) ? earlier : top);
    first?.focus({ preventScroll: true });
    first?.select?.();
  } else if (document.activeElement === document.body)
    (top?.contains(focus) ? focus : top)?.focus({ preventScroll: true });
  shown = now;
}

// On a tablet that lies sideways, the filler takes a first pane that would be empty. A table has its pane to itself.
function rearranged(screen, { isWide, isShort, isTablet }) {
  const { hero, lead, body, filler } = screen;
  const isBand = (block) => block.type === "Band";
  const isSeated = hero.some((block) => block.type === "Seating");
  if (isShort && body[0]?.type === "Seating") return { ...screen, hero: [body[0]], body: [...body.slice(1), ...hero] };
  if (isSeated && isWide)
    return { ...screen, hero: hero.filter((block) => !isBand(block)), lead: [...hero.filter(isBand), ...lead] };
  if (!isWide && hero.length && (isSeated || screen.hero_share === 1)) return { ...screen, filler: null };
  const hasNoPane = hero.length + lead.length === 0 && !screen.is_full_width;
  return filler && isWide && isTablet && hasNoPane ? { ...screen, hero: [filler], filler: null } : screen;
}

function screen(view, shape, isCovered) {
  const { isWide, isShort, hasFewLines } = shape;
  const {
    title,
    tools,
    hero,
    hero_share: share,
    lead,
    body,
    filler,
    foot,
    actions,
    main,
  } = rearranged(view.screen, shape);
  const isSplit = isWide && hero.length + lead.length > 0;
  const hasLeadPane = isSplit && !hero.length;
  const back = view.depth > 0 && button({ label: t("Back"), icon: "back", is_icon_only: true, tap: view.back });
  const otherLens =
    view.camera &&
    canChangeLens() &&
    button({ label: t("Other camera"), icon: "swap", is_icon_only: true, run: changeLens });
  const heroPane =
    hero.length > 0 && h("div.hero", { "--share": share < 1 ? share : SHARE_OVER_A_CAPTION }, blocks(hero));
  const actionRow = actions.length > 0 && h("div.actions.stacked", {}, actions.map(button));
  const onscroll = ({ target }) => scrolled.set(scrollOf(view), target.scrollTop);
  const scrolling = [
    !isSplit && heroPane,
    blocks(hasLeadPane ? [] : lead),
    hasFewLines && blocks(foot),
    isShort && actionRow,
    blocks(body),
    filler && h("div.filler", {}, blocks([filler])),
  ];
  return h(
    `div.screen.${isSplit ? "split" : view.screen.is_full_width ? "" : "narrow"}`,
    { key: screenOf(view), tabindex: -1, inert: isCovered, role: "group", "aria-label": title },
    h("header", {}, back, h("h1.fits", {}, h("span", {}, title)), otherLens, tools.map(button)),
    isSplit && (heroPane || h("div.lead", {}, blocks(lead))),
    h(`main.measured.${hasFewLines ? "holds-foot" : ""}`, { onscroll, tabindex: 0 }, scrolling),
    h("footer", {}, !hasFewLines && blocks(foot), !isShort && actionRow, main && h("div.default", {}, button(main))),
    view.screen.celebrates && confetti(),
  );
}

function confetti() {
  const piece = (_, n) => h("i", { "--n": n, "--x": (n * 0.618) % 1, "--colour": `var(--on-photo-${n % 8})` });
  return h("div.confetti", { "aria-hidden": "true" }, Array.from({ length: 48 }, piece));
}

function sheet(key, title, dismissal, body, controls, isFull) {
  const dismiss = pressing(dismissal);
  const cancel = dismiss && button({ ...dismissal, label: t("Cancel"), icon: "close", is_icon_only: true });
  return h(
    "div.scrim",
    { key, onclick: (event) => event.target === event.currentTarget && dismiss?.(event) },
    h(
      `div.dialog.${isFull ? "full-screen" : ""}`,
      { role: "dialog", "aria-modal": "true", "aria-label": title || state.view.screen.title, tabindex: -1 },
      (title || cancel) && h("header", {}, h("h2", {}, title), cancel),
      h("div.content", {}, body),
      h("div.controls", {}, controls),
    ),
  );
}

function coreSheet(view) {
  const { title, body, controls, insists, is_full: isFull } = view.sheet;
  return sheet(layerOf(view), title, { tap: insists ? [] : view.back }, blocks(body), blocks(controls), isFull);
}

function ownSheet({ title, lines, buttons, close }) {
  const answer = ({ run, staysOpen, ...rest }, place) =>
    button({ ...rest, look: place ? "plain" : "main", run: () => [run?.(), staysOpen || close()] });
  const body = lines.map((line) => (typeof line === "string" ? h("p", {}, line) : line));
  return sheet(title, title, { run: close }, body, (buttons.length ? buttons : [{ label: t("OK") }]).map(answer));
}

// It lies over the bar, where it hides no score and no main button. A tap puts it away.
function notice(view) {
  const told = JSON.stringify(view?.notice);
  if (told !== state.readNotice) state.readNotice = "";
  const showing = state.hint ?? (state.readNotice ? null : view?.notice);
  const onclick = () => change({ hint: null, readNotice: told });
  const card =
    showing && h("div.notice", { onclick }, h("p", {}, showing.text), showing.button && button(showing.button));
  return h("div.notices", { role: "status" }, card);
}
