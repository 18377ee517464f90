// The grid of the table of sub-ranges: a button for each cell, in a box that scrolls by itself.
import { el } from "./dom.js";

export const keyOf = (cell) => `${cell.lo}-${cell.hi}`;

// sideKey is the key of the lower cell that a try reads, for 0, or of the higher, for 1.
export const sideKey = ({ sides }, side) => keyOf({ lo: sides[side].Lo, hi: sides[side].Hi });

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Grid {
  #cells;
  #table;

  // The grid calls onChoose with the index of a cell, and with whether it was clicked or reached by a key.
  constructor({ cells, names, heads, title }, onChoose) {
    this.#cells = cells;
    const arrows = (event, cell) => {
      const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
      const next = this.indexOf(keyOf({ lo: Number(cell.lo) + down, hi: Number(cell.hi) + right }));
      if (next < 0) return;
      event.preventDefault();
      this.buttons[next].focus();
      onChoose(next, false);
    };
    this.buttons = cells.map((cell, i) => el("button", {
      class: cell.right ? "entry wrong" : "entry",
      "data-cell": keyOf(cell),
      onclick: () => onChoose(i, true),
      onkeydown: (event) => arrows(event, cell),
    }, cell.figure));

    // The outcome "none" has no short heading.
    const head = (scope, i) => (heads[i] ?? names[i]) === names[i]
      ? el("th", { scope }, names[i])
      : el("th", { scope, title: names[i] }, el("span", { "aria-hidden": "true" }, heads[i]), el("span", { class: "unseen" }, names[i]));
    const row = (lo) => el("tr", {}, head("row", lo), names.map((_, hi) => el("td", {}, this.buttons[this.indexOf(keyOf({ lo, hi }))])));
    this.#table = el("table", { class: "grid" },
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "lo\\hi"), names.map((_, hi) => head("col", hi)))),
      el("tbody", {}, names.map((_, lo) => row(lo))));
    this.node = el("div", { class: "scroll", role: "group", "aria-label": title }, this.#table);
  }

  indexOf(key) {
    return this.#cells.findIndex((cell) => keyOf(cell) === key);
  }

  // show fills so many cells, and marks the chosen one, whose index is -1 in an empty table.
  show(filled, chosen) {
    this.buttons.forEach((button, i) => {
      const cell = this.#cells[i];
      const entry = i >= filled ? "not filled yet" : cell.figure + (cell.right ? ", wrong" : "");
      button.classList.toggle("blank", i >= filled);
      button.setAttribute("aria-pressed", i === chosen);
      button.setAttribute("aria-label", `${cell.name}: ${entry}`);
      button.tabIndex = i === Math.max(chosen, 0) ? 0 : -1;
    });
  }

  // light marks the two cells that a try reads, if there is a try. One lies to the left of the chosen
  // cell and one below it. The column of the first and the row of the second are pinned, with their
  // headings, so that they stop at the edge of the box and never scroll out of sight.
  light(attempt) {
    const [lower, higher] = [0, 1].map((side) => attempt && this.buttons[this.indexOf(sideKey(attempt, side))]);
    for (const button of this.buttons) {
      button.classList.toggle("lower", button === lower);
      button.classList.toggle("higher", button === higher);
    }
    const column = lower?.closest("td").cellIndex;
    for (const row of this.#table.rows) {
      row.classList.toggle("pinned", row === higher?.closest("tr"));
      for (const cell of row.cells) cell.classList.toggle("pinned", cell.cellIndex === column);
    }
  }

  // follow scrolls the box, but not the page, to a cell. It leaves room for the headings, and for a
  // pinned column and row.
  follow(index) {
    const box = this.node;
    const corner = this.#table.rows[0].cells[0].getBoundingClientRect();
    const origin = this.#table.getBoundingClientRect();
    const cell = this.buttons[Math.max(index, 0)].closest("td").getBoundingClientRect();
    const left = cell.left - origin.left;
    const top = cell.top - origin.top;
    const margin = 4;
    const column = this.#table.querySelector("td.pinned")?.offsetWidth ?? 0;
    const canPin = corner.width + column + cell.width + margin <= box.clientWidth; // If not, it would cover the cell.
    box.style.setProperty("--pin-at", canPin ? corner.width + "px" : "auto");
    const leastLeft = left + cell.width + margin - box.clientWidth;
    const mostLeft = Math.max(leastLeft, left - corner.width - column);
    box.scrollTo(
      clamp(box.scrollLeft, leastLeft, mostLeft),
      clamp(box.scrollTop, top + 2 * cell.height + margin - box.clientHeight, top - corner.height));
  }
}
