// What ends on this device: speech, the bell, files and sharing.

import { h } from "../drawing/dom.js";
import { ask, hint } from "../state.js";
import { t } from "../words.js";
import { probe } from "./probe.js";
import { ring, speak } from "./sound.js";

const DOWNLOAD_MS = 60000;

export const DELIVERERS = {
  Speak: speak,
  Ring: ring,
  Probe: probe,
  SaveFile: ({ name, mime_type: type, data }) => save(new File([data], name, { type })),
  ShareText: shareText,
  SharePicture: sharePicture,
};

export function deliver(delivery) {
  DELIVERERS[delivery.type](delivery);
}

// In an iPhone's Home Screen app a download saves nothing, or opens a page with no way back.
const savesBySharing = (file) => navigator.standalone && navigator.canShare?.({ files: [file] });

function save(file) {
  if (savesBySharing(file)) share({ files: [file] }, t("To keep {name}, share it and choose “Save to Files”.", file));
  else download(file);
}

function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

// A browser shares only over HTTPS, and only just after a tap. Else the thing is shown, with another way to take it.
async function share(data, shown, otherWay) {
  const canShare = navigator.canShare?.(data);
  const attempt = () => navigator.share(data).then(() => true, (error) => error.name === "AbortError"); // prettier-ignore
  if (canShare && (await attempt())) return;
  await ask(
    t("Share"),
    [shown],
    [canShare && { label: t("Share"), icon: "share", run: attempt }, otherWay].filter(Boolean),
  );
}

function shareText({ text }) {
  const run = () => {
    getSelection().selectAllChildren(document.querySelector(".shared"));
    // The newer clipboard needs HTTPS too.
    if (document.execCommand("copy")) hint(t("Copied. Paste it into a message."));
  };
  share({ text }, h("p.shared", {}, text), { label: t("Copy"), icon: "list", run });
}

async function sharePicture({ name, png }) {
  const file = new File([png], name, { type: "image/png" });
  const src = URL.createObjectURL(file);
  const saving = !savesBySharing(file) && { label: t("Save"), icon: "save", run: () => download(file) };
  await share({ files: [file] }, h("img.shared", { src, alt: name }), saving);
  URL.revokeObjectURL(src);
}
