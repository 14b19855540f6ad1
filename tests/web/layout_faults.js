() => {
  // Lists what is wrong with the looks of whatever is on top.
  const top = document.querySelector("[role=dialog]") ?? document.querySelector(".screen");
  const layers = [top, ...document.querySelectorAll(".notice, .warning")];
  const all = (selector) =>
    layers.flatMap((one) => [...one.querySelectorAll(selector)]).filter((one) => one.offsetParent);
  const named = (fault) => (one) => `${fault}: ${one.className} ${one.ariaLabel ?? one.textContent.slice(0, 40)}`;
  const isTooWide = (one) => one.scrollWidth > one.clientWidth + 1;
  const isTooTall = (one) => one.scrollHeight > one.clientHeight + 1;
  const ownTexts = (one) => [...one.childNodes].filter((node) => node.data?.trim());

  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  const behind = (one) => {
    const colour = channels(getComputedStyle(one).backgroundColor);
    return colour[3] === 0 ? behind(one.parentElement) : colour;
  };
  const isFaint = (one) => {
    const lights = [channels(getComputedStyle(one).color), behind(one)].map((colour) => luminance(colour) + 0.05);
    return Math.max(...lights) / Math.min(...lights) < 4.5;
  };

  const breaksAWord = (node) =>
    [...node.data.matchAll(/\p{L}+|\d+(-\d+)?/gu)].some((word) => {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      return range.getClientRects().length > 1;
    });
  const isOutOfSight = (one) => one.getBoundingClientRect().bottom > top.getBoundingClientRect().bottom;
  const isEnlarged = document.documentElement.dataset.text === "largest"; // many totals may then have to scroll
  const isNameless = (one) => !one.ariaLabel && !one.textContent && !one.querySelector("[aria-label]");
  const written = all("*").filter((one) => ownTexts(one).length);

  return [
    ...all("button, main, .hero, .content, .words, .text, header").filter(isTooWide).map(named("too wide")),
    ...all(".fits")
      .filter((one) => isTooWide(one) || isTooTall(one))
      .map(named("clipped")),
    ...all(`.controls button, footer button, .whole .total th${isEnlarged ? "" : ", .full .side"}`)
      .filter(isOutOfSight)
      .map(named("out of sight")),
    ...all("button:not(.label)")
      .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 48)
      .map(named("small")),
    ...all("button").filter(isNameless).map(named("nameless")),
    ...written.filter(isFaint).map(named("faint")),
    ...written.filter((one) => ownTexts(one).some(breaksAWord)).map(named("broken word")),
  ];
};
