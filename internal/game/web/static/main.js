// Connects the controls and the tabs to the address, and shows the view that it names.
import * as address from "./address.js";
import { Client, clearErrors, showError } from "./api.js";
import { byId, el, speak } from "./dom.js";
import { growth } from "./growth.js";
import { play } from "./play.js";
import { plan } from "./tree.js";
import { why } from "./why.js";

const views = { play, why, plan, growth };
const names = Object.keys(views);
const fields = ["range", "cost", "game", "objective", "costs", "pass-cost", "fail-cost", "max-fails", "prior"];
let client;

// enable switches off the fields that the others make meaningless.
function enable() {
  byId("range").disabled = byId("costs").value.trim() !== "";
  for (const name of ["pass-cost", "fail-cost", "max-fails"]) byId(name).disabled = byId("game").value !== "threshold";
  byId("prior").disabled = byId("objective").value !== "average";
}

async function show() {
  for (const name of fields) byId(name).value = address.get(name);
  for (const name of ["game", "objective"]) byId(name).selectedIndex = Math.max(byId(name).selectedIndex, 0);
  byId("range").value ||= "10";
  enable();
  if (fields.slice(4).some((name) => byId(name).value)) byId("more").open = true;

  const current = names.includes(address.get("view")) ? address.get("view") : "play";
  for (const name of names) {
    byId("tab-" + name).setAttribute("aria-selected", name === current);
    byId("tab-" + name).tabIndex = name === current ? 0 : -1;
  }

  const panel = byId("view");
  const used = fields.filter((name) => !byId(name).disabled && byId(name).value.trim());
  client?.close();
  const mine = (client = new Client(Object.fromEntries(used.map((name) => [name, byId(name).value]))));
  clearErrors();
  panel.setAttribute("aria-labelledby", "tab-" + current);
  panel.setAttribute("aria-busy", true);
  let content;
  try {
    content = await views[current](mine);
  } catch (error) {
    if (mine !== client || !showError(error)) return;
    content = el("p", { class: "muted" }, "There is nothing to show until the error above is mended.");
  }
  if (mine !== client) return;
  panel.replaceChildren(content);
  panel.setAttribute("aria-busy", false);
  const heading = panel.querySelector("h2")?.textContent;
  document.title = heading ? `${heading} – hilo` : "hilo explorer";
  speak(heading ?? "");
}

// go records the controls and shows a view. A new problem starts with a clean slate.
function go(view) {
  const values = Object.fromEntries(fields.map((name) => [name, byId(name).value]));
  const same = (name) => values[name] === (address.get(name) || (name === "range" ? "10" : ""));
  address.set({ ...values, view, ...(fields.every(same) ? {} : { guesses: "", first: "", open: "" }) }, true);
  show();
}

byId("controls").addEventListener("submit", (event) => {
  event.preventDefault();
  go(address.get("view"));
});
byId("controls").addEventListener("input", (event) => {
  enable();
  if (event.target.tagName === "SELECT") go(address.get("view"));
});
names.forEach((name, i) => {
  const tab = byId("tab-" + name);
  tab.addEventListener("click", () => go(name));
  tab.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const target = names.at(next % names.length);
    byId("tab-" + target).focus();
    go(target);
  });
});
addEventListener("hashchange", show);
show();
