// Draws the cost against n. Floats only place the points; the figures that are shown are hilo's.
import { share, svg } from "./dom.js";

const exponential = (n, places) => n.toExponential(places).replace(".0e", "e").replace("+", "");
const brief = (n) => (n >= 1e6 ? exponential(n, 1) : String(Number(n.toPrecision(3))));

// roundStep returns the round number of which up to count cover size.
function roundStep(size, count) {
  const power = 10 ** Math.floor(Math.log10(size / count));
  return power * [1, 2, 5, 10, 20].find((k) => size / (k * power) <= count);
}

// marks returns the values to name along an axis of some width: round ones, or else some of the points.
function marks({ points, labelled }, width) {
  const lo = BigInt(points[0].value);
  const hi = BigInt(points.at(-1).value);
  if (labelled || lo > 1000n * (hi - lo)) {
    const stride = Math.ceil((points.length - 1) / Math.max(1, Math.floor(width / 170))) || 1; // These names are longer than round ones.
    return points.filter((_, i) => (points.length - 1 - i) % stride === 0);
  }
  const count = Math.max(3, Math.floor(width / 125));
  const [digit, zeros] = Math.max(1, roundStep(Number(hi - lo) || 1, count)).toExponential(0).split("e");
  const step = BigInt(digit) * 10n ** BigInt(zeros);
  const all = [];
  for (let n = ((lo + step - 1n) / step) * step; n <= hi; n += step) {
    all.push({ value: n, tick: n < 1000000n ? String(n) : exponential(Number(n)) });
  }
  return all;
}

export class Plot {
  #data;
  #points;
  #left = 56;
  #right = 1000; // It is set by each drawing.
  #marked = {};
  #lines = { cursor: svg("line", { class: "cursor" }), guide: svg("line", { class: "guide" }) };

  // A plot is drawn anew whenever its size changes, until the signal says that its view is gone.
  constructor(data, signal) {
    this.#data = data;
    this.#points = data.points;
    this.node = svg("svg", { class: "plot", role: "img", "aria-label": data.title + ", for the best plan and for halving" });
    const watcher = new ResizeObserver(() => this.#draw(this.node.getBoundingClientRect()));
    watcher.observe(this.node);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  #draw({ width, height }) {
    const { points, unit } = this.#data;
    this.#right = width - 14;
    const top = 28;
    const bottom = height - 44;

    const most = Math.max(...points.flatMap((point) => [Number(point.best), Number(point.halving ?? 0)])) || 1;
    const step = roundStep(most, 6);
    const costs = Array.from({ length: Math.ceil(most / step) + 1 }, (_, i) => i * step);
    const y = (cost) => bottom - ((bottom - top) * Number(cost)) / costs.at(-1);

    const level = (cost) => svg("g", {},
      svg("line", { x1: this.#left, x2: this.#right, y1: y(cost), y2: y(cost) }),
      svg("text", { x: this.#left - 8, y: y(cost) + 4, "text-anchor": "end" }, brief(cost)));
    const label = (mark) => {
      const x = this.#x(mark);
      return svg("g", { class: "mark" },
        svg("line", { x1: x, x2: x, y1: top, y2: bottom + 5 }),
        svg("text", { x, y: bottom + 20, "text-anchor": x > this.#right - 20 ? "end" : "middle" }, mark.tick));
    };
    const curve = (key) => {
      const known = points.filter((point) => point[key] !== null);
      return svg("g", { class: key },
        svg("polyline", { points: known.map((point) => `${this.#x(point)},${y(point[key])}`).join(" ") }),
        points.length <= 40 && known.map((point) => svg("circle", { cx: this.#x(point), cy: y(point[key]), r: 3.5 })));
    };
    for (const [name, line] of Object.entries(this.#lines)) {
      line.setAttribute("y1", top);
      line.setAttribute("y2", bottom);
      this.mark(name, this.#marked[name]);
    }
    this.node.replaceChildren(svg("g", {},
      costs.map(level),
      marks(this.#data, width).map(label),
      svg("text", { x: 0, y: 13 }, "cost", unit && ", in" + unit),
      svg("text", { x: (this.#left + this.#right) / 2, y: height - 4, "text-anchor": "middle" }, "n"),
      Object.values(this.#lines), curve("halving"), curve("best")));
  }

  #x(point) {
    const [value, lo, hi] = [point, this.#points[0], this.#points.at(-1)].map((p) => BigInt(p.value));
    return this.#left + (this.#right - this.#left) * share(value, lo, hi);
  }

  #nearestTo(x) {
    return this.#points.reduce((a, b) => (Math.abs(this.#x(b) - x) < Math.abs(this.#x(a) - x) ? b : a));
  }

  // holds reports whether a point lies between the ends of the plot.
  holds(point) {
    return BigInt(this.#points[0].value) <= BigInt(point.value) && BigInt(point.value) <= BigInt(this.#points.at(-1).value);
  }

  // nearest returns the point of the plot that is nearest to any other.
  nearest(point) {
    return this.#nearestTo(this.#x(point));
  }

  // under returns the point of the plot that is nearest to the pointer.
  under(event) {
    return this.#nearestTo(event.clientX - this.node.getBoundingClientRect().left);
  }

  // mark moves the line "cursor" or "guide" to a point, or hides it if that is null or off the plot.
  mark(name, point) {
    const line = this.#lines[name];
    this.#marked[name] = point;
    const shown = point && this.holds(point);
    line.setAttribute("visibility", shown ? "visible" : "hidden");
    if (shown) for (const end of ["x1", "x2"]) line.setAttribute(end, this.#x(point));
  }
}
