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
    return (await Promise.all([committed, workOrAbort(work, transaction)]))[1];
  } catch (error) {
    // Safari can drop a connection while the device sleeps.
    connection = undefined;
    throw error;
  }
}

// An exception alone would leave what came before it to be committed.
async function workOrAbort(work, transaction) {
  try {
    return work(transaction.objectStore(STORE));
  } catch (error) {
    transaction.abort();
    throw error;
  }
}

export class StoredFolder {
  #FS;
  #path;
  #saves = 0;
  // By name, each file as it was last stored. A file that has been replaced has another node.
  #stored = new Map();
  // By node, the numbers of the blocks that have been written since.
  #written = new WeakMap();

  constructor(FS, path) {
    [this.#FS, this.#path] = [FS, path];
  }

  async load() {
    const everything = (store) => Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
    const [keys, values] = await inTransaction(everything);
    this.#FS.mkdirTree(this.#path);
    // A file's blocks come in order.
    keys.forEach((key, index) => {
      if (key === SAVE) this.#saves = values[index];
      else if (key !== FILLER) this.#FS.writeFile(`${this.#path}/${key[0]}`, values[index], { flags: "a" });
    });
    this.#files().forEach((file) => this.#markStored(file));
    this.#watchWrites();
  }

  // Resolves to whether there was anything to store.
  async save() {
    const changed = this.#files().filter((file) => this.#changedBlocks(file).length);
    if (!changed.length) return false;
    await inTransaction((store) => {
      // Should a browser ever run two workers, the one that is behind must not overwrite the other.
      const saves = store.get(SAVE);
      saves.onsuccess = () => (saves.result ?? 0) !== this.#saves && store.transaction.abort();
      store.put(this.#saves + 1, SAVE);
      for (const file of changed) this.#put(store, file);
    });
    this.#saves += 1;
    changed.forEach((file) => this.#markStored(file));
    return true;
  }

  // Throws unless a few taps would fit.
  async checkRoom() {
    const filler = Array.from({ length: BLOCKS_OF_ROOM }, () => crypto.getRandomValues(new Uint8Array(BLOCK_BYTES)));
    await inTransaction((store) => store.put(filler, FILLER));
    await inTransaction((store) => store.delete(FILLER));
  }

  // Comparing the whole database instead would slow each tap by more with every night played.
  #watchWrites() {
    const { write } = this.#FS;
    this.#FS.write = (stream, buffer, offset, length, position, ...more) => {
      const count = write(stream, buffer, offset, length, position, ...more);
      const start = position ?? stream.position - count;
      for (const number of blocksBetween(start, start + count)) this.#written.get(stream.node)?.add(number);
      return count;
    };
  }

  #files() {
    return this.#FS.readdir(this.#path).flatMap((name) => {
      const path = `${this.#path}/${name}`;
      const { mode, size } = this.#FS.stat(path);
      return this.#FS.isFile(mode) ? [{ name, path, size, node: this.#FS.lookupPath(path).node }] : [];
    });
  }

  #markStored(file) {
    this.#stored.set(file.name, file);
    this.#written.set(file.node, new Set());
  }

  // Those that now lie past its end are included.
  #changedBlocks({ name, node, size }) {
    const before = this.#stored.get(name) ?? { size: 0 };
    const [shorter, longer] = [Math.min(size, before.size), Math.max(size, before.size)];
    if (node !== before.node) return blocksBetween(0, longer);
    return [...new Set([...this.#written.get(node), ...blocksBetween(shorter, longer)])];
  }

  #put(store, file) {
    const stream = this.#FS.open(file.path, "r");
    for (const number of this.#changedBlocks(file)) {
      const block = new Uint8Array(BLOCK_BYTES);
      const count = this.#FS.read(stream, block, 0, BLOCK_BYTES, number * BLOCK_BYTES);
      if (count) store.put(block.slice(0, count), [file.name, number]);
      else store.delete([file.name, number]);
    }
    this.#FS.close(stream);
  }
}

function blocksBetween(start, end) {
  const first = Math.floor(start / BLOCK_BYTES);
  const count = start < end ? Math.ceil(end / BLOCK_BYTES) - first : 0;
  return Array.from({ length: count }, (_, index) => first + index);
}
