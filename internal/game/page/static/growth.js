// The cost against n: a plot, and the figures for one n, which the address keeps.
import * as address from "./address.js";
import { el, field, notes, reveal, speak } from "./dom.js";
import { labelledTable } from "./labels.js";
import { Plot } from "./plot.js";

// figures writes what is known of a point.
const figures = (point) => [
  el("span", {}, "n = ", el("strong", {}, point.name)),
  el("span", {}, el("i", { class: "best" }), "best plan ", el("strong", {}, point.best_text)),
  el("span", {}, el("i", { class: "halving" }), "halving ", el("strong", {}, point.halving_text || "too large to add up")),
];

const sentence = (point) => `n = ${point.name}: best plan ${point.best_text}, halving ${point.halving_text || "unknown"}`;

export async function growth(client) {
  const data = await client.ask("growth");
  const { title, labelled } = data;

  // A label may stand in several rows, so the page and the address name the row too.
  const withRow = (point) => (labelled ? { ...point, name: `${point.name} (#${point.value})` } : point);
  const points = data.points.map(withRow);
  const plot = new Plot({ ...data, points }, client.signal);
  const readout = el("p", { id: "readout", class: "key" });
  const hovered = el("p", { id: "hovered", class: "key", "aria-hidden": "true" });
  const slider = el("input", { type: "range", min: 0, max: points.length - 1, "aria-label": "n" });

  let chosen;
  const choose = (point) => {
    chosen = point;
    plot.mark("cursor", point);
    readout.replaceChildren(...figures(point));
    if (!plot.holds(point)) readout.append(el("span", { class: "muted" }, "This n is off the plot; change Range to take it in."));
    slider.value = points.indexOf(plot.nearest(point));
    slider.setAttribute("aria-valuetext", sentence(point));
  };
  const remember = () => address.set({ at: !labelled && chosen.value, row: labelled && chosen.value });
  slider.addEventListener("input", () => choose(points[slider.value]));
  slider.addEventListener("change", remember);

  // The pointer shows the figures under it. A press chooses them only when it is let go, since a touch
  // may yet turn out to be a scroll.
  const hover = (point) => {
    plot.mark("guide", point);
    hovered.replaceChildren(...(point ? figures(point) : []));
  };
  plot.node.addEventListener("pointermove", (event) => hover(plot.under(event)));
  plot.node.addEventListener("pointerdown", (event) => event.button === 0 && plot.node.setPointerCapture(event.pointerId));
  plot.node.addEventListener("pointerup", (event) => {
    if (!plot.node.hasPointerCapture(event.pointerId)) return;
    hover(null);
    choose(plot.under(event));
    remember();
  });
  plot.node.addEventListener("pointerleave", () => hover(null));

  const dropped = el("div");
  const ask = client.latest(async (mine, at) => {
    choose(withRow(await mine.ask("growth", { at })));
    dropped.remove();
    remember();
    speak(sentence(chosen));
    reveal(readout);
  });
  const form = field("at", "One n", "Show", ask);

  choose(points.at(-1));
  const row = address.get("row");
  const at = row || address.get("at");
  if (at) {
    await client.ask("growth", { at, row: Boolean(row) }).then(withRow).then(choose, () => {
      client.signal.throwIfAborted();
      dropped.append(...notes([`the earlier choice, n = ${row && "#"}${at}, does not fit this problem`]));
      address.set({ at: "", row: "" });
    });
  }
  return el("div", { class: "growth" }, el("h2", {}, title), notes(data.notes), dropped, form, readout,
    el("div", { class: "canvas" }, plot.node, hovered), slider,
    el("p", { class: "muted" }, data.key),
    el("details", {}, el("summary", {}, "The figures"),
      labelledTable(title, ["n", "Best plan", "Halving"], points.map((point) => [point.name, point.best_text, point.halving_text || "–"]))));
}
