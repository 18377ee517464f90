// The cost against n: a plot, and the figures for one n, which the address keeps.
import * as address from "./address.js";
import { el, field, notes, reveal, speak, table } from "./dom.js";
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
  const { title, points } = data;
  const plot = new Plot(data);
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
  const remember = () => address.set({ at: chosen.name });
  slider.addEventListener("input", () => choose(points[slider.value]));
  slider.addEventListener("change", remember);

  // A press or a drag chooses an n. A mouse that only passes over the plot leaves the choice alone.
  const hover = (point) => {
    plot.mark("guide", point);
    hovered.replaceChildren(...(point ? figures(point) : []));
  };
  const follow = (event) => {
    const pressed = event.buttons === 1;
    if (pressed) choose(plot.under(event));
    hover(pressed ? null : plot.under(event));
  };
  plot.node.addEventListener("pointerdown", follow);
  plot.node.addEventListener("pointermove", follow);
  plot.node.addEventListener("pointerup", remember);
  plot.node.addEventListener("pointerleave", () => hover(null));

  const ask = client.latest(async (mine, at) => {
    choose(await mine.ask("growth", { at }));
    remember();
    speak(sentence(chosen));
    reveal(readout);
  });
  const form = field("at", "One n", "Show", ask);

  choose(points.at(-1));
  if (address.get("at")) {
    await client.ask("growth", { at: address.get("at") }).then(choose, (error) => {
      client.signal.throwIfAborted();
      form.querySelector(".error").textContent = error.message;
      address.set({ at: "" });
    });
  }
  return el("div", { class: "growth" }, el("h2", {}, title), notes(data.notes), form, readout,
    el("div", { class: "canvas" }, plot.node, hovered), slider,
    el("p", { class: "muted" }, data.key),
    el("details", {}, el("summary", {}, "The figures"),
      table(title, ["n", "Best plan", "Halving"], points.map((point) => [point.name, point.best_text, point.halving_text || "–"]))));
}
