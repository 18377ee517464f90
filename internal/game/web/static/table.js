// The table of sub-ranges, as a textbook solution fills it. hilo sends every cell with its working.
import * as address from "./address.js";
import { byId, capital, el, notes, reveal, speak } from "./dom.js";

const keyOf = (cell) => `${cell.lo}-${cell.hi}`;

export async function subRanges(client) {
  const root = el("div");
  let timer;
  const toggle = client.latest(async (mine, id) => {
    const ticked = [...root.querySelectorAll(":checked")].map((box) => box.value);
    const data = await mine.ask("table", { mistakes: ticked }).catch((error) => {
      if (!mine.signal.aborted) for (const box of root.querySelectorAll("input")) box.checked = box.defaultChecked;
      throw error;
    });
    address.set({ mistakes: ticked.join(" "), cell: "" });
    draw(data);
    byId("mistake-" + id).focus({ preventScroll: true });
    reveal(root.querySelector(".entry[aria-pressed=true]") ?? root.querySelector(".entry"));
    speak(data.verdict);
  });
  client.signal.addEventListener("abort", () => clearInterval(timer));

  function draw(data) {
    const { cells } = data;
    const indexOf = (key) => cells.findIndex((cell) => keyOf(cell) === key);
    let filled = Math.min(Math.max(Number.parseInt(address.get("filled") || cells.length) || 0, 0), cells.length);
    let chosen = indexOf(address.get("cell"));
    if (chosen < 0) chosen = cells.findIndex((cell) => cell.right);
    if (chosen < 0 || chosen >= filled) chosen = filled - 1;

    // light marks the two cells that a try reads.
    const light = (attempt) => buttons.forEach((button, i) => {
      ["lower", "higher"].forEach((side, k) => button.classList.toggle(side, Boolean(attempt) && keyOf(attempt.sides[k]) === keyOf(cells[i])));
    });
    const update = () => {
      buttons.forEach((button, i) => {
        button.classList.toggle("blank", i >= filled);
        button.setAttribute("aria-pressed", i === chosen);
        button.setAttribute("aria-label", `${cells[i].name}: ${i >= filled ? "not filled yet" : cells[i].cost + (cells[i].right ? ", wrong" : "")}`);
        button.tabIndex = i === Math.max(chosen, 0) ? 0 : -1;
      });
      light(null);
      working.replaceChildren(...(chosen < 0 ? [el("p", {}, "The table is empty. Step fills its shortest range first.")] : explain(data, cells[chosen], light)));
      progress.textContent = `${filled} of ${cells.length} cells`;
    };
    // follow scrolls the grid, but not the page, to the chosen cell.
    const follow = () => {
      const [box, cell] = [".scroll", "td"].map((around) => buttons[Math.max(chosen, 0)].closest(around));
      const within = (now, from, size, room) => Math.min(Math.max(now, from + 2 * size - room), from - 2 * size);
      box.scrollTo(within(box.scrollLeft, cell.offsetLeft, cell.offsetWidth, box.clientWidth), within(box.scrollTop, cell.offsetTop, cell.offsetHeight, box.clientHeight));
    };
    const remember = () => address.set({ filled: filled < cells.length ? String(filled) : "", cell: chosen < 0 ? "" : keyOf(cells[chosen]) });
    const pause = () => {
      timer = clearInterval(timer);
      player.textContent = "Play";
    };
    const goTo = (count, choice = count - 1) => {
      pause();
      [filled, chosen] = [count, choice];
      update();
      remember();
      follow();
      if (chosen >= 0) speak(`${cells[chosen].name} costs ${cells[chosen].cost}`);
    };
    const choose = (i) => goTo(Math.max(filled, i + 1), i);
    const advance = () => {
      chosen = filled++;
      if (filled === cells.length) goTo(filled);
      else update();
      follow();
    };
    const playOrPause = () => {
      if (timer) return goTo(filled);
      filled %= cells.length;
      player.textContent = "Pause";
      timer = setInterval(advance, cells.length > 80 ? 150 : 500);
      advance();
    };
    const arrows = (event, cell) => {
      const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
      const next = indexOf(`${Number(cell.lo) + down}-${Number(cell.hi) + right}`);
      if (next < 0) return;
      event.preventDefault();
      choose(next);
      buttons[next].focus();
    };

    const buttons = cells.map((cell, i) => el("button", {
      class: cell.right ? "entry wrong" : "entry",
      "data-cell": keyOf(cell),
      onclick: () => {
        choose(i);
        reveal(working.firstChild);
      },
      onkeydown: (event) => arrows(event, cell),
    }, cell.cost));
    const working = el("section", { id: "working" });
    const progress = el("span", { id: "progress", class: "muted" });
    const control = (id, text, action, more) => el("button", {
      id,
      onclick: () => {
        action();
        for (const part of [working.firstChild, board]) reveal(part);
      },
      ...more,
    }, text);
    const player = control("play-table", "Play", playOrPause, { class: "primary" });
    const board = el("div", { class: "board" },
      el("div", { class: "moves" }, player,
        control("step", "Step", () => goTo((filled % cells.length) + 1)),
        control("back", "Back", () => goTo(Math.max(filled - 1, 0))),
        control("empty", "Empty", () => goTo(0)),
        control("fill", "Fill", () => goTo(cells.length)), progress),
      grid(data, (lo, hi) => buttons[indexOf(`${lo}-${hi}`)]));
    board.style.setProperty("--rows", data.names.length + 1);
    pause();
    update();
    requestAnimationFrame(follow); // once it is laid out
    root.replaceChildren(el("div", {},
      el("h2", {}, data.title),
      el("p", {}, el("code", {}, data.formula)),
      el("p", {}, data.base, " Each cell reads only shorter ranges, so the table fills by increasing length. Choose a cell to see how it is worked out."),
      notes(data.notes),
      data.mistakes && el("fieldset", { id: "mistakes" }, el("legend", {}, "Switch on a classic mistake"), data.mistakes.map((m) =>
        el("label", {}, el("input", { type: "checkbox", id: "mistake-" + m.id, value: m.id, checked: m.on && "", onchange: () => toggle(m.id) }), m.name))),
      data.verdict && el("div", { class: "note", id: "verdict" },
        el("p", {}, data.verdict), data.mistakes.filter((m) => m.on).map((m) => el("p", {}, el("strong", {}, capital(m.name), ". "), m.why))),
      el("div", { class: "sheet" }, board, working)));
  }

  draw(await client.ask("table", { mistakes: address.list("mistakes") }));
  return root;
}

function grid({ names, title }, buttonOf) {
  return el("div", { class: "scroll", role: "group", "aria-label": title },
    el("table", { class: "grid" },
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "lo\\hi"), names.map((name) => el("th", { scope: "col" }, el("span", {}, name))))),
      el("tbody", {}, names.map((name, lo) =>
        el("tr", {}, el("th", { scope: "row" }, el("span", {}, name)), names.map((_, hi) => el("td", {}, hi >= lo && buttonOf(lo, hi))))))));
}

// explain lists each try of a cell. Choosing one lights the cells that it reads.
function explain(data, cell, light) {
  const select = (i) => {
    light(cell.tries[i]);
    tries.forEach((button, k) => button.setAttribute("aria-pressed", k === i));
  };
  const side = (read, k) => el("span", { class: ["lower", "higher"][k] }, `${data.sides[k]}: cost(${read.name}) = ${read.cost}`);
  const tries = cell.tries.map((attempt, i) => el("button", { class: attempt.taken ? "try taken" : "try", onclick: () => select(i) },
    el("span", { class: "name" }, capital(data.ask), " ", attempt.name), " ",
    el("span", { class: "sum" }, attempt.sum, " ", attempt.taken && el("b", {}, data.pick)), " ",
    el("small", {}, side(attempt.sides[0], 0), " ", side(attempt.sides[1], 1))));
  select(cell.tries.findIndex((attempt) => attempt.taken));
  return [
    el("div", {}, el("h3", {}, `${cell.lo === cell.hi ? "The single value " : ""}${cell.name} costs ${cell.cost}${data.unit}`, cell.right && el("span", { class: "lost" }, `, but should cost ${cell.right}${data.unit}`)), el("p", {}, cell.account)),
    el("div", { class: "tries" }, tries),
  ];
}
