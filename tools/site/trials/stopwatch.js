// Times things inside the page, for speed.py. All times are in seconds.
window.stopwatch = {
  now: () => performance.now() / 1000,
  pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  module: (name) => import(new URL(name, location)),

  // From the beginning of the page's loading: the scoreboard, Python's first answer, and the reading of that photo.
  async start(base64) {
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => document.querySelector("domino-total") && resolve());
      observer.observe(document, { childList: true, subtree: true });
    });
    const scoreboard = this.now();
    const answered = (await this.module("transport.js")).picture("").then(this.now);
    const photo = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const read = window.domino.read(photo).then(this.now);
    return [scoreboard, await answered, await read];
  },

  async fromTheFileUntil(isDone) {
    while (!isDone()) await this.pause(5);
    return this.now() - this.chosenAt;
  },

  // With a camera's menu open, goes to its last entry and back, at odd moments. Gives the wait for each answer.
  async taps(count) {
    const [{ state }, { tap }] = await Promise.all([this.module("state.js"), this.module("transport.js")]);
    const thereAndBack = [state.view.sheet.body.at(-1).tap, state.view.screen.tools.at(-1).tap];
    const waits = [];
    for (let number = 0; number < count; number++) {
      await this.pause(150 + 200 * ((number * 0.618) % 1));
      const [began, title] = [this.now(), state.view.sheet.title];
      await tap(thereAndBack[number % 2]);
      if (state.view.sheet.title === title) throw new Error("the tap changed nothing");
      waits.push(this.now() - began);
    }
    return waits;
  },

  // Goes back to the scoreboard, or to Home if that is what lies behind.
  async leave() {
    const [{ state }, { tap }] = await Promise.all([this.module("state.js"), this.module("transport.js")]);
    while (state.view.sheet || !["Scoreboard", "Home"].includes(state.view.place)) await tap(state.view.back);
  },
};
addEventListener("change", () => (window.stopwatch.chosenAt = window.stopwatch.now()), true);
