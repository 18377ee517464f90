// Keeps the whole view in the part of the address after #, so that a link brings it back.
import { keep, recall } from "./store.js";

const read = () => new URLSearchParams(location.hash.slice(1));

// The range is kept even when it is empty, since a page without one starts with 10.
export const get = (name) => read().get(name) ?? (name === "range" ? "10" : "");

export const list = (name) => get(name).split(" ").filter(Boolean);

// These values make up a game.
const ofGame = ["guesses", "of", "secret", "seed", "budget"];
export const game = () => Object.fromEntries(ofGame.map((name) => [name, get(name)]));

// One game runs through many entries of the browser's history, and each holds only the moves that
// were made by then. So an entry names its game in its state, and the tab's storage, which outlasts a
// reload as the history does, holds each game's latest moves.
const newGame = () => Math.random();

// link returns an address that has some values in the place of those of all, and none that is empty.
export function link(values, all = read()) {
  for (const [name, value] of Object.entries(values)) {
    if (value || name === "range") all.set(name, value);
    else all.delete(name);
  }
  return "#" + all;
}

// write changes some values, in this entry or in a new one.
function write(values, method, id) {
  const hash = link(values);
  if (hash !== location.hash || id !== history.state?.game) history[method]({ game: id }, "", hash);
  keep("sessionStorage", "game " + id, game());
}

// set changes some values.
export const set = (values) => write(values, "replaceState", history.state?.game);

// visit is set in a new entry, so that Back undoes it.
export const visit = (values) => write(values, "pushState", history.state?.game);

// startGame is visit for the first moves of another game. Back finds the one before it.
export const startGame = (values) => write(values, "pushState", newGame());

// catchUp gives the entry that was just reached the latest moves of its game. A link starts its own.
export function catchUp() {
  const id = history.state?.game ?? newGame();
  write(recall("sessionStorage", "game " + id) ?? {}, "replaceState", id);
}

// include puts an item in a list, or takes it out.
export function include(name, item, wanted) {
  const others = list(name).filter((other) => other !== item);
  set({ [name]: (wanted ? [...others, item] : others).join(" ") });
}
