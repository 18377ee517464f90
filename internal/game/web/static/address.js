// Keeps the whole view in the part of the address after #, so that a link brings it back.

const read = () => new URLSearchParams(location.hash.slice(1));

export const get = (name) => read().get(name) ?? "";

export const list = (name) => get(name).split(" ").filter(Boolean);

// set changes some values, and drops the empty ones. With newEntry, Back undoes it.
export function set(values, newEntry = false) {
  const all = read();
  for (const [name, value] of Object.entries(values)) {
    if (value) all.set(name, value);
    else all.delete(name);
  }
  if ("#" + all !== location.hash) history[newEntry ? "pushState" : "replaceState"](null, "", "#" + all);
}
