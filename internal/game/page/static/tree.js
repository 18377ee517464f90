// Plans as trees whose branches open and close, and are fetched when they are first opened.
import * as address from "./address.js";
import { el, notes, reveal, speak } from "./dom.js";
import { breakable } from "./labels.js";

// tree draws the top of the plan that a request has named. The address lists the nodes that were opened or shut.
export async function tree(client, top, request, name) {
  async function draw(node, lit) {
    lit &&= node.dearest;
    const key = `${name}${node.lo}-${node.hi}`;
    const known = node.lo === node.hi;
    const fetchBranch = async () => {
      if (node.children) return;
      const { root } = await client.ask("branch", { ...request, lo: node.lo, hi: node.hi });
      Object.assign(node, { headline: root.headline, children: root.children, fetched: true });
    };
    if (!known && address.list("open").includes(key)) await fetchBranch();
    const open = Boolean(node.children) && !address.list("shut").includes(key);

    const toggle = client.handler(async () => {
      await fetchBranch();
      address.include("shut", key, open && !node.fetched);
      address.include("open", key, !open && node.fetched);
      if (open && node.fetched) node.children = null;
      const drawn = await draw(node, lit);
      if (!item.isConnected) return;
      item.replaceWith(drawn);
      fit();
      drawn.firstChild.focus({ preventScroll: true });
      for (const part of [...drawn.querySelectorAll(":scope > ul > li > .node"), drawn.firstChild]) reveal(part);
      speak((open ? "Closed: " : "Opened: ") + node.details[0]);
    });
    const item = el("li", { class: lit && "lit" },
      el(known ? "div" : "button", known ? { class: "node known" } : { class: open ? "node" : "node closed", "aria-expanded": String(open), onclick: toggle },
        node.answer && el("em", {}, node.answer, " "),
        el("strong", {}, known || open ? node.headline : "open +"),
        node.details.map((detail) => el("small", {}, " ", breakable(detail))),
        lit && el("span", { class: "unseen" }, ", on the dearest path")));
    if (open) {
      const list = el("ul");
      for (const child of node.children) list.append(await draw(child, lit));
      item.append(list);
    }
    return item;
  }

  // A tree is a chart where that fits in its box, and else an outline.
  function fit() {
    box.style.minHeight = box.offsetHeight + "px"; // so that trying it does not scroll the page
    list.classList.add("chart");
    list.classList.toggle("chart", box.scrollWidth <= box.clientWidth);
    box.style.minHeight = "";
  }
  const list = el("ul", { class: "tree" }, await draw(top.root, true));
  const ruler = el("div"); // as wide as the box, whatever the tree's height
  const box = el("div", { class: "scroll" }, ruler, list);
  const watcher = new ResizeObserver(fit);
  watcher.observe(ruler);
  client.signal.addEventListener("abort", () => watcher.disconnect());
  return box;
}

export async function plan(client) {
  const sides = [];
  let remarks;
  for (const halving of [false, true]) {
    const top = await client.ask("branch", { halving });
    const name = halving ? "halving" : "best";
    const save = (format) => el("button", {
      id: `save-${name}-${format}`,
      "aria-label": `Download the ${name} plan as ${format.toUpperCase()}`,
      onclick: client.handler(() => client.download({ halving, format })),
    }, "↓ ", format.toUpperCase());
    remarks ??= top.notes;
    sides.push(el("section", { id: name },
      el("h2", {}, top.title),
      el("div", { class: "moves" }, save("svg"), save("json")),
      await tree(client, top, { halving }, name[0])));
  }
  return el("div", {}, notes(remarks), el("div", { class: "pair" }, sides),
    el("p", { class: "muted" }, "The dearest path is lit, where it is known. Choose a box to open or close its branch. A download of a large plan holds its top levels, and says so."));
}
