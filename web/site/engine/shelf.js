// Keeps solved tables in the browser for the next visit. Where that is not allowed, nothing is kept.

const NAME = 'arrange-line-tables';

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest} use */
async function withStore(mode, use) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  const database = await resultOf(opening);
  const request = use(database.transaction(NAME, mode).objectStore(NAME));
  database.close();
  return resultOf(request);
}

/** @param {string} key @returns {Promise<Uint8Array | undefined>} */
export const keptTable = (key) => withStore('readonly', (store) => store.get(key)).catch(() => undefined);

/** @param {string} key @param {Uint8Array | null} bytes */
export const keepTable = (key, bytes) =>
  withStore('readwrite', (store) => store.put(bytes, key)).catch(() => {});
