// What must outlast a reload of the page: photos that have not arrived yet, and a visit to the camera app.

export function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function keep(id, pending) {
  return stored((store) => store.put({ time: Date.now(), ...pending, id }, id));
}

export function forget(id) {
  return stored((store) => store.delete(id));
}

// The oldest first.
export async function allKept() {
  const kept = (await stored((store) => store.getAll())) ?? [];
  return kept.filter(({ id }) => id).sort((one, other) => one.time - other.time);
}

// Keeps a photo until `send`, which is given its id, has done with it.
export async function keepWhileSending(pick, file, send) {
  const id = newId();
  const kept = keep(id, { pick, file });
  await send(id);
  await kept;
  await forget(id);
}

const answerOf = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
  );
let database;

// Gives nothing where the browser keeps nothing, as in a private tab.
async function stored(use) {
  try {
    const onupgradeneeded = ({ target }) => target.result.createObjectStore("pending");
    database ??= answerOf(Object.assign(indexedDB.open("domino-picks"), { onupgradeneeded }));
    return await answerOf(use((await database).transaction("pending", "readwrite").objectStore("pending")));
  } catch {
    database = null; // a connection may be lost while the phone sleeps
    return null;
  }
}
