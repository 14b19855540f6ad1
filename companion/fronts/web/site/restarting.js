// Loads the page again, and carries over the taps and photos that were not answered. They wait in a cache, the one
// store that WebKit connects to anew after its network process has died.

import { NAME } from "./shelf.js";

const CACHE = `unanswered in ${NAME}`;
const FRESH_MS = 60000; // an older tap would take the player by surprise

export async function restart(requests) {
  for (const [place, request] of requests.entries()) await keep(place, request).catch(console.warn);
  location.reload();
}

// A photo is the body, and the rest is a header.
async function keep(place, { source, ...details }) {
  const photo = source instanceof Blob ? await source.arrayBuffer() : null;
  const note = { time: Date.now(), request: photo ? details : { ...details, source }, hasPhoto: Boolean(photo) };
  const headers = { Note: encodeURIComponent(JSON.stringify(note)) };
  await (await caches.open(CACHE)).put(`request-${place}`, new Response(photo, { headers }));
}

// Each is given once.
export async function carriedOver() {
  if (!(await caches.has(CACHE))) return [];
  const requests = [];
  for (const response of await (await caches.open(CACHE)).matchAll()) {
    const { time, request, hasPhoto } = JSON.parse(decodeURIComponent(response.headers.get("Note")));
    if (hasPhoto) request.source = new Blob([await response.arrayBuffer()]);
    if (Date.now() - time < FRESH_MS) requests.push(request);
  }
  await caches.delete(CACHE);
  return requests;
}
