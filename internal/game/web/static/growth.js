// A plot of the cost against n. Floats only place the points; the figures shown are hilo's.
import { el, field, notes, reveal, share, speak, svg, table } from "./dom.js";

const brief = (n) => (n >= 1e6 ? n.toExponential(1).replace(".0", "").replace("+", "") : String(Number(n.toPrecision(3))));

// roundStep returns the round number of which up to count cover size.
function roundStep(size, count) {
  const power = 10 ** Math.floor(Math.log10(size / count));
  return power * [1, 2, 5, 10, 20].find((k) => size / (k * power) <= count);
}

// marks returns about count values to name along the axis: round ones, or else some of the points.
function marks({ points, labelled }, count) {
  const [lo, hi] = [points[0], points.at(-1)].map((p) => BigInt(p.value));
  if (labelled || lo > 1000n * (hi - lo)) {
    const some = Math.max(1, Math.min(count, Math.floor((count * 12) / Math.max(...points.map((p) => p.name.length)))));
    return [...new Set(Array.from({ length: some + 1 }, (_, i) => points[Math.round((i * (points.length - 1)) / some)]))];
  }
  const [digit, zeros] = Math.max(1, roundStep(Number(hi - lo) || 1, count)).toExponential(0).split("e");
  const step = BigInt(digit) * 10n ** BigInt(zeros);
  const all = [];
  for (let n = ((lo + step - 1n) / step) * step; n <= hi; n += step) all.push({ value: n, name: n < 1000000n ? String(n) : Number(n).toExponential().replace("+", "") });
  return all;
}

export async function growth(client) {
  const data = await client.ask("growth");
  const { title, points, unit } = data;
  const narrow = document.documentElement.clientWidth < 640;
  const [width, height] = narrow ? [340, 280] : [1000, 400];
  const [left, right, top, bottom] = [56, width - 14, 28, height - 44];
  const [lo, hi] = [points[0], points.at(-1)].map((p) => BigInt(p.value));

  const most = Math.max(...points.flatMap((p) => [Number(p.best), Number(p.halving ?? 0)])) || 1;
  const step = roundStep(most, 6);
  const ticks = Array.from({ length: Math.ceil(most / step) + 1 }, (_, i) => i * step);
  const x = (point) => left + (right - left) * share(BigInt(point.value), lo, hi);
  const y = (cost) => bottom - ((bottom - top) * Number(cost)) / ticks.at(-1);
  const best = (p) => (p.proven ? "" : "about ") + p.best + unit;
  const halving = (p, missing) => (p.halving === null ? missing : p.halving + unit);

  const named = marks(data, narrow ? 3 : 8);
  const room = Math.floor((narrow ? 36 : 110) / named.length);
  const label = (mark) => svg("g", { class: "mark" },
    svg("line", { x1: x(mark), x2: x(mark), y1: top, y2: bottom + 5 }),
    svg("text", { x: x(mark), y: bottom + 20, "text-anchor": x(mark) > right - 20 ? "end" : x(mark) < left + 20 ? "start" : "middle" },
      mark.name.length > room ? mark.name.slice(0, room - 1) + "…" : mark.name));
  const curve = (key) => {
    const known = points.filter((p) => p[key] !== null);
    return svg("g", { class: key },
      svg("polyline", { points: known.map((p) => `${x(p)},${y(p[key])}`).join(" ") }),
      points.length <= 40 && known.map((p) => svg("circle", { cx: x(p), cy: y(p[key]), r: 3.5 })));
  };

  const cursor = svg("line", { class: "cursor", y1: top, y2: bottom });
  const readout = el("p", { id: "readout", class: "key" });
  const nearest = (at) => points.reduce((a, b) => (Math.abs(x(b) - at) < Math.abs(x(a) - at) ? b : a));
  const show = (p) => {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(p));
    readout.replaceChildren(el("span", {}, "n = ", el("strong", {}, p.name)),
      el("span", {}, el("i", { class: "best" }), "best plan ", el("strong", {}, best(p))),
      el("span", {}, el("i", { class: "halving" }), "halving ", el("strong", {}, halving(p, "too large to add up"))));
    slider.value = points.indexOf(points.includes(p) ? p : nearest(x(p)));
    slider.setAttribute("aria-valuetext", `n = ${p.name}: best plan ${best(p)}, halving ${halving(p, "unknown")}`);
  };
  const slider = el("input", { type: "range", min: 0, max: points.length - 1, "aria-label": "n", oninput: () => show(points[slider.value]) });
  const point = (event) => {
    const box = plot.getBoundingClientRect();
    show(nearest(((event.clientX - box.left) * width) / box.width));
  };
  const ask = client.latest(async (mine, at) => {
    show(await mine.ask("growth", { at }));
    speak(slider.getAttribute("aria-valuetext"));
    reveal(readout);
  });
  const plot = svg("svg", {
    class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title + ", for the best plan and for halving",
    onpointerdown: point, onpointermove: point,
  },
  ticks.map((tick) => svg("g", {},
    svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
    svg("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, brief(tick)))),
  named.map(label),
  svg("text", { x: 0, y: 13 }, "cost", unit && ", in" + unit),
  svg("text", { x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, "n"),
  cursor, curve("halving"), curve("best"));
  show(points.at(-1));

  return el("div", { class: "growth" }, el("h2", {}, title), notes(data.notes), field("at", "One n", "Show", ask), readout, plot, slider,
    el("p", { class: "muted" }, data.key),
    el("details", {}, el("summary", {}, "The figures"),
      table(title, ["n", "Best plan", "Halving"], points.map((p) => [p.name, best(p), halving(p, "–")]))));
}
