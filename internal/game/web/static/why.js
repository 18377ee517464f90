// Why the answer is what it is: a bar for each first question, the plans side by side, the adversary.
import * as address from "./address.js";
import { handler } from "./api.js";
import { capital, el, notes, speak, table } from "./dom.js";
import { tree } from "./tree.js";

export async function why(client) {
  const data = await client.ask("why");
  const { prose, bars } = data;
  if (data.first === null) return el("h2", {}, prose.answer);

  const about = data.certainty === "proven" ? "" : "about ";
  const chosen = el("div", { id: "chosen" });
  const choose = async (bar) => {
    const top = await client.ask("branch", { first: bar.ask });
    const title = `Starting with ${bar.label} costs ${about}${bar.total}`;
    chosen.replaceChildren(el("h3", {}, title), await tree(client, top, false, "w"));
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", bars[i] === bar));
    return title;
  };
  const click = handler(async (bar) => {
    address.set({ first: bar.ask });
    speak(await choose(bar));
    chosen.scrollIntoView({ block: "nearest" });
  });

  const longest = Math.max(...bars.map((bar) => Number(bar.total))) || 1;
  const part = (kind, amount) => el("span", { class: kind, style: { width: (100 * Number(amount)) / longest + "%" } });
  const mark = data.certainty !== "proven" ? "plan" : data.best.length > 1 ? "tie" : "best";
  const buttons = bars.map((bar) => el("button", {
    class: bar.best ? "bar best" : "bar",
    "data-value": bar.ask,
    title: `${bar.price} + ${bar.rest}` + (bar.answer ? ` after "${bar.answer}"` : ""),
    onclick: () => click(bar),
  }, el("span", { class: "name" }, el("span", { class: "unseen" }, capital(data.ask), " "), bar.label,
      el("span", { class: "unseen" }, `: price ${bar.price} plus ${bar.rest} is `)),
    el("span", { class: "parts" }, part("price", bar.price), part("rest", bar.rest)),
    el("span", { class: "total" }, about, bar.total, " ", bar.best && el("b", {}, mark))));
  const start = bars.find((bar) => bar.ask === address.get("first")) ?? bars.find((bar) => bar.ask === data.first);
  if (start) await choose(start);

  const text = Math.max(...bars.map((bar) => (bar.label + about + bar.total).length));
  const dash = (value) => value ?? "–";
  return el("div", {},
    el("h2", {}, prose.answer),
    notes(data.notes),
    el("div", { class: "pair" },
      el("section", {},
        el("h3", {}, `Why this first ${data.ask}?`),
        el("p", {}, prose.bars, " ", prose.best, " Choose a bar to see the best plan that starts there."),
        el("p", { class: "key" }, el("i", { class: "price" }), "its price", el("i", { class: "rest" }), bars[0]?.answer ? "its worse side" : "the rest"),
        el("div", { class: text > 52 ? "bars long longer" : text > 24 ? "bars long" : "bars" }, buttons)),
      chosen),
    el("div", { class: "pair" },
      el("section", {},
        el("h3", {}, "Why not binary search?"),
        el("p", {}, prose.plans),
        table("Three plans", ["Plan", "Worst cost", "Mean cost", `Most ${data.asks}`],
          data.plans.map((p) => [p.name, dash(p.worst), dash(p.mean), dash(p.questions)]))),
      el("section", {},
        el("h3", {}, "Why is less not enough?"),
        el("p", {}, prose.adversary),
        data.adversary.length > 0 && table("The adversary's answers", [capital(data.ask), "Answer", "Spent", "Left", "Still needs"],
          data.adversary.map((step) => [step.label, step.answer, step.spent, step.left, step.rest])))));
}
