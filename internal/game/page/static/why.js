// Why the answer is what it is: a bar for each first question, the plans side by side, the adversary.
import * as address from "./address.js";
import { capital, el, notes, reveal, speak } from "./dom.js";
import { labelledTable } from "./labels.js";
import { tree } from "./tree.js";

// tableOf shows the rows that the command prints, in which a tab ends each cell.
function tableOf(caption, lines, words) {
  const [headings, ...rows] = lines.map((line) => line.split("\t").slice(0, -1));
  return labelledTable(caption, headings.map((heading) => capital(heading || "plan")), rows, words);
}

export async function why(client) {
  const linked = address.get("first");
  const { explanation, captions, ...words } = await client.ask("why", { first: /^(0|[1-9]\d{0,18})$/.test(linked) ? linked : null });
  const data = { ...explanation, ...words };
  const { prose } = data;
  const bars = data.bars.map((bar, i) => ({ ...bar, ...captions[i] }));
  if (data.first === null) return el("h2", {}, prose.answer);

  const chosen = el("div", { id: "chosen" });
  const choose = async (mine, bar) => {
    const top = await mine.ask("branch", { first: bar.ask });
    chosen.replaceChildren(el("h3", {}, bar.title), el("p", {}, bar.account), await tree(mine, top, { first: bar.ask }, `w${bar.ask}:`));
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", bars[i] === bar));
    return bar.title;
  };
  const click = client.latest(async (mine, bar) => {
    speak(await choose(mine, bar));
    address.set({ first: bar.ask });
    reveal(chosen);
    reveal(chosen.firstChild);
  });

  const longest = Math.max(...bars.map((bar) => Number(bar.total))) || 1;
  const part = (kind, amount) => el("span", { class: kind, style: { width: (100 * Number(amount)) / longest + "%" } });
  const mark = data.certainty !== "proven" ? "plan" : data.best.length > 1 ? "tie" : "best";
  const buttons = bars.map((bar) => el("button", { class: bar.best ? "bar best" : "bar", "data-value": bar.ask, onclick: () => click(bar) },
    el("span", { class: "name" }, el("span", { class: "unseen" }, capital(data.ask), " "), bar.label, el("span", { class: "unseen" }, ": ")),
    el("span", { class: "parts" }, part("price", bar.price), part("rest", bar.rest)),
    el("span", { class: "total" }, el("small", {}, bar.sum, " "), el("span", {}, bar.total_text, " ", bar.best && el("b", {}, mark)))));
  const wanted = bars.find((bar) => bar.ask === linked);
  const start = wanted ?? bars.find((bar) => bar.ask === data.first);
  if (linked && !wanted) {
    data.notes.push(`the link asks for the first ${data.ask} “${linked}”, which has no bar in this problem`);
    address.set({ first: "" });
  }
  if (start) await choose(client, start);

  const text = Math.max(...bars.map((bar) => (bar.label + bar.sum + bar.total_text).length));
  return el("div", {},
    el("h2", {}, prose.answer),
    notes(data.notes),
    el("div", { class: "pair" },
      el("section", {},
        el("h3", {}, `Why this first ${data.ask}?`),
        el("p", {}, prose.bars, " ", prose.best, bars.length > 0 && " Choose a bar to see the best plan that starts there."),
        bars.length > 0 && el("p", { class: "key" }, el("i", { class: "price" }), "its price", el("i", { class: "rest" }), bars[0].answer ? "its worse side" : "the rest"),
        el("div", { class: text > 52 ? "bars long longer" : text > 26 ? "bars long" : "bars" }, buttons)),
      chosen),
    el("div", { class: "pair" },
      el("section", {},
        el("h3", {}, "Why not binary search?"),
        el("p", {}, prose.plans),
        tableOf("Three plans", data.plan_rows, [0])),
      el("section", {},
        el("h3", {}, "Why is less not enough?"),
        el("p", {}, prose.adversary),
        data.adversary.length > 0 && tableOf("The adversary's answers", data.play_rows, [0, 3]),
        data.adversary_cut && el("p", { class: "note", id: "cut" }, `The play goes on. These are its first ${data.adversary.length} ${data.asks}.`))));
}
