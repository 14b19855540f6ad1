// The voice and the bell.

const BELL = { hertz: 660, seconds: 0.35 };
let sound = null;
let mayBeDead = false;

// A phone neither speaks nor rings unless it first did so during a tap. After a lock or a call, an iPhone's context
// may stay "interrupted" whatever is asked of it, so a new one takes its place.
function wakeSound() {
  if (sound?.state === "running" && !mayBeDead) return;
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  sound?.close().catch(() => null);
  sound = new AudioContext();
  sound.resume().catch(() => null);
  mayBeDead = false;
}
addEventListener("click", wakeSound, true);
document.addEventListener("visibilitychange", () => (mayBeDead = true));

export async function ring() {
  navigator.vibrate?.(BELL.seconds * 1000);
  const context = sound;
  if (!context) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // else an iPhone's silent switch mutes it
  await context.resume().catch(() => null);
  if (context.state !== "running") return;
  const tone = new OscillatorNode(context, { frequency: BELL.hertz });
  tone.connect(context.destination);
  tone.start();
  tone.stop(context.currentTime + BELL.seconds);
}

export function speak({ text, language }) {
  if (!window.speechSynthesis) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), voiceFor(language)));
}

const tagOf = (voice) => voice.lang.replace("_", "-"); // as Android writes it

// Some voices send their text to a server, so one of the device's own is asked for, with the accent of its region.
function voiceFor(language) {
  const all = speechSynthesis.getVoices().filter((voice) => voice.lang.startsWith(language));
  const own = all.filter((voice) => voice.localService);
  const regions = navigator.languages.map((tag) => new Intl.Locale(tag).region);
  const accents = [...navigator.languages, ...regions.map((region) => `${language}-${region}`)];
  const accent = accents.find((tag) => own.some((voice) => tagOf(voice) === tag));
  const fitting = accent ? own.filter((voice) => tagOf(voice) === accent) : own;
  const defaults = fitting.filter((voice) => voice.default);
  const voice = defaults[0] ?? fitting[0];
  if (!voice) return { lang: language };
  // Safari marks every voice as the default, its joke voices too. With none named, it takes the real one.
  const leavesTheChoice = defaults.length > 1 && own.length === all.length;
  return leavesTheChoice ? { lang: tagOf(voice) } : { lang: tagOf(voice), voice };
}
