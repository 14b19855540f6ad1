// Parts of a phone's browser that behave as their makers, or their bug trackers, say. Each function installs one.
window.doubles = {
  iPhone({ isOnHomeScreen }) {
    Object.defineProperty(navigator, "standalone", { value: isOnHomeScreen });
  },

  // It shares only while a tap is fresh.
  shareSheet() {
    window.shared = [];
    let isInATap = false;
    addEventListener("click", () => ((isInATap = true), setTimeout(() => (isInATap = false))), true);
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
      if (!isInATap) throw new DOMException("", "NotAllowedError");
      shared.push([file.name, await file.text()]);
    };
  },

  // Asked for the back, it opens the first back lens. It opens one at a time.
  lenses(focusModes) {
    window.opened = [];
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    const device = (deviceId, facing) => ({
      kind: "videoinput",
      deviceId,
      getCapabilities: () => ({ facingMode: [facing] }),
    });
    navigator.mediaDevices.enumerateDevices = async () => [
      device("front", "user"),
      ...Object.keys(focusModes).map((name) => device(name, "environment")),
    ];
    navigator.mediaDevices.getUserMedia = async ({ video }) => {
      const deviceId = video.deviceId?.exact ?? Object.keys(focusModes)[0];
      if (!(deviceId in focusModes)) throw new DOMException("", "OverconstrainedError");
      if (opened.some((track) => track.readyState === "live")) throw new DOMException("", "NotReadableError");
      const stream = await open({ video: true });
      const getCapabilities = () => ({ focusMode: focusModes[deviceId] });
      opened.push(Object.assign(stream.getTracks()[0], { getCapabilities, getSettings: () => ({ deviceId }) }));
      return stream;
    };
    window.lensesOpened = () => opened.map((track) => track.getSettings().deviceId).join();
  },

  // After `interrupt()`, as by a call, the contexts that there are never run again.
  sound() {
    window.rung = 0;
    const contexts = [];
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        contexts.push(this);
      }
    };
    window.interrupt = () => {
      for (const context of contexts.splice(0))
        Object.defineProperties(context, {
          state: { value: "interrupted" },
          resume: { value: () => new Promise(() => {}) },
        });
    };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () {
      rung += this.context.state === "running";
      start.call(this);
    };
  },

  voices(voices) {
    window.SpeechSynthesisUtterance = class {
      constructor(text) {
        this.text = text;
      }
    };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = ({ text, lang, voice }) => text && (window.spoken = [lang, voice?.name ?? null]);
  },

  // Counts the entries for which Chrome's Back button would skip the whole page, and keeps the newest CloseWatcher.
  backButton() {
    window.pushedUntapped = 0;
    let isTapped = false;
    addEventListener("click", () => (isTapped = true), true);
    addEventListener("popstate", () => (isTapped = false));
    const push = history.pushState.bind(history);
    history.pushState = (...given) => ((pushedUntapped += !isTapped), push(...given));
    window.CloseWatcher = class extends CloseWatcher {
      constructor() {
        super();
        window.watcher = this;
      }
    };
  },
};
