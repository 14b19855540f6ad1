// Python's memory, as it is once the core has been imported. A later start copies it in, which is several times as
// quick as importing. It is made on the device, since it would add a third to the download, and it goes with its build.

import { NAME } from "./shelf.js";

const PATH = new URL("snapshot", import.meta.url);
const LEAST_ROOM = 300e6; // bytes; on a phone that is nearly full, the scores have more need of them

// What Python has learnt of its surroundings by then. A snapshot from other ones is made anew.
const surroundings = () => encodeURI([navigator.userAgent, navigator.language, timeZone()].join(" "));
const timeZone = () => [0, 6].map((month) => new Date(2000, month).getTimezoneOffset());

export class Snapshot {
  #cacheName;

  constructor(build) {
    this.#cacheName = `${NAME} ${build}`;
  }

  // A response, or nothing if none can be used.
  async find() {
    const kept = await caches.match(PATH, { cacheName: this.#cacheName });
    return kept?.headers.get("ETag") === surroundings() ? kept : undefined;
  }

  async keep(memory) {
    const { quota, usage } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage < LEAST_ROOM) return;
    const response = new Response(memory, { headers: { ETag: surroundings() } });
    await (await this.#cache())?.put(PATH, response);
  }

  async drop() {
    await (await this.#cache())?.delete(PATH);
  }

  // Opening one that has been deleted would make it anew.
  async #cache() {
    return (await caches.has(this.#cacheName)) ? caches.open(this.#cacheName) : null;
  }
}
