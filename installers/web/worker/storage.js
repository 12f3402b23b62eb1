// Keeps the files of Python's data folder in IndexedDB, as blocks, so that a tap stores only those it changed.
// Every later build must be able to read this: [file, number] is a block, and SAVE counts the saves.
const BLOCK_BYTES = 16 * 1024;
const STORE = "blocks";
const SAVE = "save";
const FILLER = "filler";
const BLOCKS_OF_ROOM = 16;

let connection;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const opening = indexedDB.open(`bunco-night ${new URL(registration.scope).pathname}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return outcome(opening);
}

// All of it or none, and on the disk by the time that this resolves.
async function inTransaction(work) {
  try {
    const transaction = (await (connection ??= connect())).transaction(STORE, "readwrite", { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The storage was changed from elsewhere."));
    });
    return (await Promise.all([committed, work(transaction.objectStore(STORE))]))[1];
  } catch (error) {
    // Safari can drop a connection while the device sleeps.
    connection = undefined;
    throw error;
  }
}

export class StoredFolder {
  // Each file's blocks, as last stored.
  #stored = new Map();
  #saves = 0;

  constructor(FS, path) {
    Object.assign(this, { FS, path });
  }

  async load() {
    const everything = (store) => Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
    const [keys, values] = await inTransaction(everything);
    keys.forEach((key, index) => {
      if (key === SAVE) this.#saves = values[index];
      else if (key[1] === 0) this.#stored.set(key[0], [values[index]]);
      else if (key !== FILLER) this.#stored.get(key[0]).push(values[index]);
    });
    this.FS.mkdirTree(this.path);
    for (const [name, blocks] of this.#stored) {
      const file = this.FS.open(`${this.path}/${name}`, "w");
      for (const block of blocks) this.FS.write(file, block, 0, block.length);
      this.FS.close(file);
      this.#markStored(name);
    }
  }

  // Resolves to whether there was anything to store.
  async save() {
    const written = new Map(this.#namesWritten().map((name) => [name, this.#blocksOf(name)]));
    if (!written.size) return false;
    await inTransaction((store) => {
      // Should a browser ever run two workers, the one that is behind must not overwrite the other.
      const saves = store.get(SAVE);
      saves.onsuccess = () => (saves.result ?? 0) !== this.#saves && store.transaction.abort();
      store.put(this.#saves + 1, SAVE);
      for (const [name, blocks] of written) {
        const before = this.#stored.get(name) ?? [];
        blocks.forEach((block, number) => block !== before[number] && store.put(block, [name, number]));
        if (blocks.length < before.length) store.delete(IDBKeyRange.bound([name, blocks.length], [name, Infinity]));
      }
    });
    this.#saves += 1;
    for (const [name, blocks] of written) {
      this.#stored.set(name, blocks);
      this.#markStored(name);
    }
    return true;
  }

  // Throws unless a few taps would fit.
  async checkRoom() {
    const filler = Array.from({ length: BLOCKS_OF_ROOM }, () => crypto.getRandomValues(new Uint8Array(BLOCK_BYTES)));
    await inTransaction((store) => store.put(filler, FILLER));
    await inTransaction((store) => store.delete(FILLER));
  }

  // Any write then gives it a time again, however coarse the browser's clock.
  #markStored(name) {
    this.FS.utime(`${this.path}/${name}`, 0, 0);
  }

  #namesWritten() {
    return this.FS.readdir(this.path).filter((name) => {
      const { mode, mtime } = this.FS.stat(`${this.path}/${name}`);
      return this.FS.isFile(mode) && mtime > 0;
    });
  }

  // A block that is unchanged is the very one that was stored.
  #blocksOf(name) {
    const bytes = this.FS.readFile(`${this.path}/${name}`);
    return Array.from({ length: Math.ceil(bytes.length / BLOCK_BYTES) }, (_, number) => {
      const block = bytes.subarray(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES);
      const before = this.#stored.get(name)?.[number];
      return before && areEqual(block, before) ? before : block.slice();
    });
  }
}

function areEqual(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}
