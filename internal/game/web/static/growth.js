// A plot of the cost against n. Floats only place the points; the figures shown are the server's.
import { el, notes, share, svg, table } from "./dom.js";

export async function growth(client) {
  const { title, points, notes: remarks } = await client.ask("growth");
  const narrow = document.documentElement.clientWidth < 640;
  const [width, height] = narrow ? [340, 280] : [1000, 400];
  const [left, right, top, bottom] = [56, width - 14, 12, height - 32];
  const lo = BigInt(points[0].value);
  const hi = BigInt(points.at(-1).value);

  const most = Math.max(...points.flatMap((p) => [Number(p.best), Number(p.halving ?? 0)])) || 1;
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = power * [1, 2, 5, 10].find((k) => most / (k * power) <= 6);
  const ticks = Array.from({ length: Math.ceil(most / step) + 1 }, (_, i) => i * step);
  const x = (point) => left + (right - left) * share(BigInt(point.value), lo, hi);
  const y = (cost) => bottom - ((bottom - top) * Number(cost)) / ticks.at(-1);
  const brief = (n) => (n >= 1e6 ? n.toExponential(1).replace(".0", "").replace("+", "") : String(Number(n.toPrecision(3))));

  const best = (p) => (p.proven ? "" : "about ") + p.best;
  const room = (narrow ? 30 : 100) - Math.min(points[0].name.length, narrow ? 15 : 50);
  const clip = (name) => (name.length > room ? name.slice(0, room - 1) + "…" : name);

  const curve = (key) => {
    const known = points.filter((p) => p[key] !== null);
    return svg("g", { class: key },
      svg("polyline", { points: known.map((p) => `${x(p)},${y(p[key])}`).join(" ") }),
      points.length <= 40 && known.map((p) => svg("circle", { cx: x(p), cy: y(p[key]), r: 3.5 })));
  };
  const cursor = svg("line", { class: "cursor", y1: top, y2: bottom });
  const readout = el("p", { id: "readout", class: "key" });
  const point = (i) => {
    const p = points[i];
    const halving = p.halving ?? "too large to add up";
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(p));
    readout.replaceChildren(el("span", {}, "n = ", el("strong", {}, p.name)),
      el("span", {}, el("i", { class: "best" }), "best plan ", el("strong", {}, best(p))),
      el("span", {}, el("i", { class: "halving" }), "halving ", el("strong", {}, halving)));
    slider.value = i;
    slider.setAttribute("aria-valuetext", `n = ${p.name}: best plan ${best(p)}, halving ${halving}`);
  };
  const slider = el("input", { type: "range", min: 0, max: points.length - 1, "aria-label": "n", oninput: () => point(Number(slider.value)) });
  const hover = (event) => {
    const box = plot.getBoundingClientRect();
    const along = (((event.clientX - box.left) * width) / box.width - left) / (right - left);
    point(Math.round(Math.min(Math.max(along, 0), 1) * (points.length - 1)));
  };
  const plot = svg("svg", { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title + ", for the best plan and for halving", onpointermove: hover },
    ticks.map((tick) => svg("g", { class: "tick" },
      svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, brief(tick)))),
    svg("text", { x: left, y: height - 8 }, clip(points[0].name)),
    svg("text", { x: right, y: height - 8, "text-anchor": "end" }, clip(points.at(-1).name)),
    cursor, curve("halving"), curve("best"));
  point(points.length - 1);

  return el("div", { class: "growth" }, el("h2", {}, title), notes(remarks), readout, plot, slider,
    el("details", {}, el("summary", {}, "The figures"),
      table(title, ["n", "Best plan", "Halving"], points.map((p) => [p.name, best(p), p.halving ?? "–"]))));
}
