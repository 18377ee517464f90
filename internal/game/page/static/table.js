// The table of sub-ranges, as a textbook solution fills it. hilo sends every cell with its working.
import * as address from "./address.js";
import { byId, capital, el, notes, reveal, speak } from "./dom.js";
import { Grid, keyOf, sideKey } from "./grid.js";

export async function subRanges(client) {
  const root = el("div");
  let sheet;
  client.signal.addEventListener("abort", () => sheet?.pause());

  // A change of mistakes shows the whole table, with its first wrong cell chosen.
  const toggle = client.latest(async (mine, id) => {
    const ticked = [...root.querySelectorAll(":checked")].map((box) => box.value);
    const data = await mine.ask("table", { mistakes: ticked }).catch((error) => {
      if (!mine.signal.aborted) for (const box of root.querySelectorAll("input")) box.checked = box.defaultChecked;
      throw error;
    });
    address.set({ mistakes: ticked.join(" "), cell: "", filled: "" });
    draw(data);
    byId("mistake-" + id).focus({ preventScroll: true });
    reveal(root.querySelector(".board"));
    if (data.verdict) reveal(byId("remarks")); // Where the window cannot hold both, the reason comes first.
    speak(data.verdict);
  });

  function draw(data) {
    sheet?.pause();
    sheet = new Sheet(data);
    const on = (mistake) => address.list("mistakes").includes(mistake.ID);
    const box = (mistake) => el("label", {},
      el("input", { type: "checkbox", id: "mistake-" + mistake.ID, value: mistake.ID, checked: on(mistake) && "", onchange: () => toggle(mistake.ID) }),
      mistake.Name);
    const reason = (mistake) => el("p", {}, el("strong", {}, capital(mistake.Name), ". "), mistake.Why);
    root.replaceChildren(el("div", {},
      el("h2", {}, data.title),
      el("p", {}, el("code", {}, data.formula)),
      el("p", {}, data.base, " ", data.filling, " Step through it, or choose a cell to see how it is worked out."),
      data.mistakes && el("fieldset", { id: "mistakes" }, el("legend", {}, "Switch on a classic mistake"), data.mistakes.map(box)),
      el("div", { id: "remarks" },
        notes(data.notes),
        data.verdict && el("div", { class: "note", id: "verdict" }, el("p", {}, data.verdict), data.mistakes.filter(on).map(reason))),
      sheet.node));
  }

  const mistakes = address.list("mistakes");
  const data = await client.ask("table", { mistakes });
  for (const id of mistakes) {
    if (data.mistakes?.every((mistake) => mistake.ID !== id)) data.notes.push(`the link asks for “${id}”, which is not one of these mistakes`);
  }
  draw(data);
  return root;
}

// A Sheet is the grid, the buttons that fill it, and the working of the chosen cell. Its buttons never
// scroll the page or change its height, so they stay under the pointer.
class Sheet {
  #data;
  #grid;
  #filled;
  #chosen; // This is the index of a cell, or -1 in an empty table.
  #timer;
  #working = el("section", { id: "working", tabindex: 0, "aria-label": "The working" });
  #progress = el("span", { id: "progress", class: "muted" });
  #player = el("button", { id: "play-table", class: "primary", onclick: () => this.#playOrPause() }, "Play");

  constructor(data) {
    const count = data.cells.length;
    this.#data = data;
    this.#grid = new Grid(data, (i, clicked) => {
      this.#goTo(Math.max(this.#filled, i + 1), i);
      if (clicked) reveal(this.#working.firstChild);
    });
    this.#filled = Math.min(Math.max(Number.parseInt(address.get("filled") || count) || 0, 0), count);
    this.#chosen = this.#grid.indexOf(address.get("cell"));
    if (this.#chosen < 0) this.#chosen = data.cells.findIndex((cell) => cell.right);
    if (this.#chosen < 0 || this.#chosen >= this.#filled) this.#chosen = this.#filled - 1;

    const control = (id, text, filled) => el("button", { id, onclick: () => this.#goTo(filled()) }, text);
    const controls = el("div", { class: "moves" },
      this.#player,
      control("step", "Step", () => (this.#filled % count) + 1),
      control("back", "Back", () => Math.max(this.#filled - 1, 0)),
      control("empty", "Empty", () => 0),
      control("fill", "Fill", () => count),
      this.#progress);
    this.node = el("div", { class: "sheet" }, el("div", { class: "board" }, this.#grid.node, controls), this.#working);
    this.node.style.setProperty("--rows", data.names.length + 1);
    this.#update();
    new ResizeObserver(() => this.#grid.follow(this.#chosen)).observe(this.#grid.node); // It is first called once the grid is laid out.
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.#player.textContent = "Play";
  }

  #update() {
    const cell = this.#data.cells[this.#chosen];
    const light = (attempt) => {
      this.#grid.light(attempt);
      this.#grid.follow(this.#chosen);
    };
    this.#grid.show(this.#filled, this.#chosen);
    if (cell) {
      this.#working.replaceChildren(...explain(this.#data, cell, light));
    } else {
      this.#working.replaceChildren(el("p", {}, "The table is empty. Step fills its first cell."));
      light(null);
    }
    this.#working.scrollTop = 0;
    this.#progress.textContent = `${this.#filled} of ${this.#data.cells.length} cells`;
  }

  #goTo(filled, chosen = filled - 1) {
    const { cells } = this.#data;
    const cell = cells[chosen];
    this.pause();
    this.#filled = filled;
    this.#chosen = chosen;
    this.#update();
    address.set({ filled: filled < cells.length ? String(filled) : "", cell: cell && keyOf(cell) });
    if (cell) speak(`${cell.name} costs ${cell.figure}`);
  }

  #playOrPause() {
    const count = this.#data.cells.length;
    if (this.#timer) return this.#goTo(this.#filled);
    const advance = () => {
      this.#chosen = this.#filled;
      this.#filled++;
      if (this.#filled === count) this.#goTo(count);
      else this.#update();
    };
    this.#filled %= count;
    this.#player.textContent = "Pause";
    this.#timer = setInterval(advance, count > 80 ? 150 : 500);
    advance();
  }
}

// explain lists each try of a cell. Choosing one lights the cells that it reads.
function explain(data, cell, light) {
  const select = (i) => {
    light(cell.tries[i]);
    tries.forEach((button, k) => button.setAttribute("aria-pressed", k === i));
  };
  const side = (attempt, k) => {
    const read = data.cells.find((other) => keyOf(other) === sideKey(attempt, k)) ?? { name: "nothing", figure: "0" };
    const value = read.figure.startsWith("≈") ? read.figure : "= " + read.figure;
    const text = attempt.early && k === 1 ? "is not filled yet, and reads 0" : value;
    return el("span", { class: ["lower", "higher"][k] }, `${data.sides[k]}: cost(${read.name}) ${text}`);
  };
  const tries = cell.tries.map((attempt, i) => el("button", { class: attempt.taken ? "try taken" : "try", onclick: () => select(i) },
    el("span", { class: "name" }, capital(data.ask), " ", attempt.name), " ",
    el("span", { class: "sum" }, attempt.sum, " ", attempt.taken && el("b", {}, data.pick)), " ",
    el("small", {}, side(attempt, 0), " ", side(attempt, 1))));
  select(cell.tries.findIndex((attempt) => attempt.taken));
  const name = cell.lo === cell.hi ? "The single value " + cell.name : cell.name;
  const correction = cell.right && el("span", { class: "lost" }, `, but should cost ${cell.right}${data.unit}`);
  return [
    el("div", {}, el("h3", {}, `${name} costs ${cell.figure}${data.unit}`, correction), el("p", {}, `The recurrence ${cell.account}.`)),
    el("div", { class: "tries" }, tries),
  ];
}
