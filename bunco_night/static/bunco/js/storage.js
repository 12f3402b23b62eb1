// This party's corner of the phone's storage. Where that is blocked or full, memory stands in.
const prefix = `bunco:${document.body.dataset.party}:`;
const memory = new Map();

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function keep(name, value) {
  const stored = attempt(() => (localStorage.setItem(prefix + name, JSON.stringify(value)), true));
  if (!stored) memory.set(name, value);
}

export function recall(name) {
  return memory.get(name) ?? attempt(() => JSON.parse(localStorage.getItem(prefix + name)));
}

export function forget(name) {
  memory.delete(name);
  attempt(() => localStorage.removeItem(prefix + name));
}

export function namesStarting(start) {
  const stored = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
  return [...stored, ...memory.keys()].filter((name) => name.startsWith(start)).sort();
}
