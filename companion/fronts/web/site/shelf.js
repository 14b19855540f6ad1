// The IndexedDB database: the core's files and their blocks (worker/disk.js), and a few notes for the next start.

// Sites on one host share its storage, so everything is named after the site's own folder.
export const NAME = `domino ${new URL(".", import.meta.url).pathname}`;
const KEYS = { files: "path", blocks: "hash", notes: null };

export const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Kept once the transaction is on the disk. Each has a connection of its own, since Safari drops those that sleep.
// If no new one can be had either, the page must be loaded again: see restarting.js.
export async function transaction(mode, use) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => {
    for (const [name, keyPath] of Object.entries(KEYS)) opening.result.createObjectStore(name, { keyPath });
  };
  const database = await answer(opening);
  const begun = database.transaction(Object.keys(KEYS), mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    begun.oncomplete = resolve;
    begun.onabort = () => reject(begun.error);
  });
  const stores = Object.fromEntries(Object.keys(KEYS).map((name) => [name, begun.objectStore(name)]));
  const used = use(stores).catch((error) => {
    if (!begun.error) begun.abort();
    throw error;
  });
  try {
    return (await Promise.all([used, ended]))[0];
  } finally {
    database.close();
  }
}

export const readNote = (name) => transaction("readonly", async ({ notes }) => answer(notes.get(name)));
export const writeNote = (name, note) => transaction("readwrite", async ({ notes }) => void notes.put(note, name));
