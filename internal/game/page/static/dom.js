// Builds elements. Text is only ever added as text nodes, so a label is never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const notes = (list) => list.map((note) => el("p", { class: "note" }, capital(note) + "."));

// speak tells a screen reader what just happened.
export function speak(text) {
  byId("spoken").textContent = text;
}

// share returns how far value lies from lo to end, from 0 to 1. All three are BigInts.
export const share = (value, lo, end) => (end > lo ? Number(((value - lo) * 1000000n) / (end - lo)) / 1e6 : 0);

// reveal scrolls as little as it takes to bring a node into sight.
export const reveal = (node) => node.scrollIntoView({ block: "nearest", inline: "nearest" });

// table lines figures up. The columns that words lists may wrap, so that the figures stay in sight.
export function table(caption, headings, rows, words = [0]) {
  const cell = (content, i) => el(i ? "td" : "th", { scope: i === 0 && "row", class: words.includes(i) && "words" }, content);
  return el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": caption },
    el("table", {},
      el("thead", {}, el("tr", {}, headings.map((heading, i) => el("th", { scope: "col", class: words.includes(i) && "words" }, heading)))),
      el("tbody", {}, rows.map((row) => el("tr", {}, row.map(cell))))));
}

// field is a one-line form, with a place for its error. Sending it empties it, even if the text is
// then refused, so that what is typed next never joins on to that.
export function field(id, label, action, submit, ...more) {
  const input = el("input", { id, placeholder: label, "aria-label": label, "aria-describedby": id + "-error", autocapitalize: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    if (text.trim()) submit(text);
  };
  return el("form", { onsubmit, autocomplete: "off" },
    el("div", { class: "moves" }, input, el("button", { class: "primary", id: id + "-send" }, action), ...more),
    el("p", { class: "error", id: id + "-error", role: "alert" }));
}
