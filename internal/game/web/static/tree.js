// Plans as trees whose branches are fetched when they are opened.
import * as address from "./address.js";
import { handler } from "./api.js";
import { el, notes, speak } from "./dom.js";

// tree draws an answer of the server. The nodes that the address lists are opened again.
export async function tree(client, top, halving, name) {
  async function draw(node, lit) {
    lit &&= node.dearest;
    const key = `${name}${node.lo}-${node.hi}${Number(node.fails) ? `-${node.fails}` : ""}`;
    const known = node.lo === node.hi;
    const closed = !known && !node.children;
    const fetchBranch = async () => {
      const { root } = await client.ask("branch", { halving, lo: node.lo, hi: node.hi, spent: node.spent, fails: node.fails });
      return draw({ ...root, answer: node.answer }, lit);
    };
    if (closed && address.list("open").includes(key)) return fetchBranch();

    const open = handler(async () => {
      const opened = await fetchBranch();
      address.set({ open: [...address.list("open"), key].join(" ") });
      item.replaceWith(opened);
      (opened.querySelector("li.lit > button") ?? opened.querySelector("button") ?? opened.firstChild).focus();
      speak("Opened: " + opened.querySelector("strong").textContent);
    });
    const item = el("li", { class: lit && "lit" },
      el(closed ? "button" : "div", closed ? { class: "node closed", onclick: open } : { class: known ? "node known" : "node", tabindex: -1 },
        node.answer && el("em", {}, node.answer, " "),
        el("strong", {}, closed ? "open +" : node.headline),
        node.details.map((detail) => el("small", {}, " ", detail.split(/(?<=\.\.)/).flatMap((part) => [part, el("wbr")]))),
        lit && el("span", { class: "unseen" }, ", on the dearest path")));
    if (node.children) {
      const list = el("ul");
      for (const child of node.children) list.append(await draw(child, lit));
      item.append(list);
    }
    return item;
  }
  const short = top.root.details[0].length <= 14;
  return el("div", { class: "scroll" }, el("ul", { class: short ? "tree chart" : "tree" }, await draw(top.root, true)));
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
      onclick: handler(() => client.download({ halving, format })),
    }, "↓ ", format.toUpperCase());
    remarks ??= top.notes;
    sides.push(el("section", { id: name },
      el("h2", {}, top.title),
      el("div", { class: "moves" }, save("svg"), save("json")),
      await tree(client, top, halving, name[0])));
  }
  return el("div", {}, notes(remarks), el("div", { class: "pair" }, sides),
    el("p", { class: "muted" }, "The dearest path is lit, where it is known. A dashed box opens. A download of a large plan holds its top levels, and says so."));
}
