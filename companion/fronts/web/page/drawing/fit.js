// What style sheets cannot do: shrink a text until it fits.
//
// An element of the class "measured" is told its size, as --width and --height and through `onmeasured`. One of the class "fits" gets the
// largest --fit at which nothing overflows it; if there is none, it is marked data-tight, and tried again. A "filler" is
// hidden where it overflows.

const SCALES = [1, 0.93, 0.86, 0.79, 0.72, 0.65, 0.58, 0.5];
const fitted = new WeakMap();

function overflows(element) {
  return element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;
}

function circumstances(element) {
  const looks = Object.values(document.documentElement.dataset);
  return [element.textContent, element.clientWidth, element.clientHeight, innerWidth, looks].join();
}

// All of them take each step together, since each step lays the page out anew. Gives those that still overflow.
function shrink(elements, isTight) {
  for (const element of elements) element.toggleAttribute("data-tight", isTight);
  return SCALES.reduce((left, scale) => {
    for (const element of left) element.style.setProperty("--fit", scale);
    return left.filter(overflows);
  }, elements);
}

function dropCrampedFillers(root) {
  for (const filler of root.querySelectorAll(".filler")) {
    filler.hidden = false;
    filler.hidden = overflows(filler);
  }
}

export function fitAll(root) {
  measure(root);
  dropCrampedFillers(root);
  measure(root);
  const changed = [...root.querySelectorAll(".fits")].filter((one) => fitted.get(one) !== circumstances(one));
  shrink(shrink(changed, false), true);
  for (const element of changed) fitted.set(element, circumstances(element));
}

function measure(root) {
  const sizes = [...root.querySelectorAll(".measured")].map((one) => [one, one.clientWidth, one.clientHeight]);
  for (const [element, width, height] of sizes) {
    element.style.setProperty("--width", `${width}px`);
    element.style.setProperty("--height", `${height}px`);
    element.onmeasured?.(element, width, height);
  }
}
