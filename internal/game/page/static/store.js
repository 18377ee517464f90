// Keeps values in the browser's storage. If the browser refuses that, they last until the page is left.

const unsaved = new Map();

// A store is named "localStorage" or "sessionStorage", since even reading one of those may be refused.
export function recall(store, key) {
  try {
    return unsaved.get(key) ?? JSON.parse(window[store].getItem("hilo " + key));
  } catch {
    return null;
  }
}

// keep reports whether the value will survive a reload.
export function keep(store, key, value) {
  try {
    window[store].setItem("hilo " + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return !unsaved.has(key);
}
