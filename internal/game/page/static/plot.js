// Draws the cost against n. Floats only place the points; the figures that are shown are hilo's.
import { share, svg } from "./dom.js";

const exponential = (n, places) => n.toExponential(places).replace(".0e", "e").replace("+", "");
const brief = (n) => (n >= 1e6 ? exponential(n, 1) : String(Number(n.toPrecision(3))));

// roundStep returns the round number of which up to count cover size.
function roundStep(size, count) {
  const power = 10 ** Math.floor(Math.log10(size / count));
  return power * [1, 2, 5, 10, 20].find((k) => size / (k * power) <= count);
}

// marks returns about count values to name along the axis: round ones, or else some of the points.
function marks({ points, labelled }, count) {
  const lo = BigInt(points[0].value);
  const hi = BigInt(points.at(-1).value);
  if (labelled || lo > 1000n * (hi - lo)) {
    const stride = Math.ceil((points.length - 1) / Math.min(count - 1, 6)) || 1; // These names are longer than round ones.
    return points.filter((_, i) => (points.length - 1 - i) % stride === 0);
  }
  const [digit, zeros] = Math.max(1, roundStep(Number(hi - lo) || 1, count)).toExponential(0).split("e");
  const step = BigInt(digit) * 10n ** BigInt(zeros);
  const all = [];
  for (let n = ((lo + step - 1n) / step) * step; n <= hi; n += step) {
    all.push({ value: n, tick: n < 1000000n ? String(n) : exponential(Number(n)) });
  }
  return all;
}

export class Plot {
  #points;
  #width;
  #left = 56;
  #right;
  #lines;

  constructor(data) {
    const { title, points, unit } = data;
    const narrow = document.documentElement.clientWidth < 640;
    const [width, height] = narrow ? [340, 280] : [1000, 400];
    this.#points = points;
    this.#width = width;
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
    const upright = (name) => svg("line", { class: name, y1: top, y2: bottom, visibility: "hidden" });
    this.#lines = { cursor: upright("cursor"), guide: upright("guide") };

    this.node = svg("svg", { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title + ", for the best plan and for halving" },
      costs.map(level),
      marks(data, narrow ? 3 : 8).map(label),
      svg("text", { x: 0, y: 13 }, "cost", unit && ", in" + unit),
      svg("text", { x: (this.#left + this.#right) / 2, y: height - 4, "text-anchor": "middle" }, "n"),
      Object.values(this.#lines), curve("halving"), curve("best"));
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
    const box = this.node.getBoundingClientRect();
    return this.#nearestTo(((event.clientX - box.left) * this.#width) / box.width);
  }

  // mark moves the line "cursor" or "guide" to a point, or hides it if that is null or off the plot.
  mark(name, point) {
    const line = this.#lines[name];
    const shown = point && this.holds(point);
    line.setAttribute("visibility", shown ? "visible" : "hidden");
    if (shown) for (const end of ["x1", "x2"]) line.setAttribute(end, this.#x(point));
  }
}
