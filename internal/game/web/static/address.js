// Keeps the whole view in the part of the address after #, so that a link brings it back.

const read = () => new URLSearchParams(location.hash.slice(1));

// The range is kept even when it is empty, since a page without one starts with 10.
export const get = (name) => read().get(name) ?? (name === "range" ? "10" : "");

export const list = (name) => get(name).split(" ").filter(Boolean);

// set changes some values, and drops the empty ones. With newEntry, Back undoes it.
export function set(values, newEntry = false) {
  const all = read();
  for (const [name, value] of Object.entries(values)) {
    if (value || name === "range") all.set(name, value);
    else all.delete(name);
  }
  if ("#" + all !== location.hash) history[newEntry ? "pushState" : "replaceState"](null, "", "#" + all);
}

// include puts an item in a list, or takes it out.
export function include(name, item, wanted) {
  const others = list(name).filter((other) => other !== item);
  set({ [name]: (wanted ? [...others, item] : others).join(" ") });
}
