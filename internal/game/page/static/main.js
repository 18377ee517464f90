// Connects the controls and the tabs to the address, and shows the view that it names.
import * as address from "./address.js";
import { Client, clearErrors, showError } from "./api.js";
import { byId, el, speak } from "./dom.js";
import { growth } from "./growth.js";
import { beforeMove, play } from "./play.js";
import { solve } from "./solve.js";
import { subRanges } from "./table.js";
import { plan } from "./tree.js";
import { why } from "./why.js";

const views = { play, why: (client) => beforeMove(client, why), plan, table: subRanges, growth, solve };
const names = Object.keys(views);
const fields = ["range", "cost", "game", "objective", "costs", "pass-cost", "fail-cost", "max-fails", "prior"];
let applied;
let leaving = new AbortController();

// enable switches off the fields that the others make meaningless.
function enable() {
  byId("range").disabled = byId("costs").value.trim() !== "";
  for (const name of ["pass-cost", "fail-cost", "max-fails"]) byId(name).disabled = byId("game").value !== "threshold";
  byId("prior").disabled = byId("objective").value !== "average";
}

const changed = () => fields.some((name) => byId(name).value !== applied[name]);

// hold puts the view out of use while the controls say something else.
function hold() {
  enable();
  byId("view").inert = changed();
  byId("pending").hidden = !changed();
}

function fillControls() {
  for (const name of fields) byId(name).value = address.get(name);
  for (const name of ["game", "objective"]) byId(name).selectedIndex = Math.max(byId(name).selectedIndex, 0);
  applied = Object.fromEntries(fields.map((name) => [name, byId(name).value]));
  hold();
}

// nameGame notes which problem the game of a link is for, if the link does not say.
async function nameGame(client) {
  const { of, ...game } = address.game();
  if (!of && Object.values(game).some(Boolean)) address.set({ of: await client.ask("identity") });
}

async function show() {
  fillControls();
  if (fields.slice(4).some((name) => byId(name).value)) byId("more").open = true;

  const current = names.includes(address.get("view")) ? address.get("view") : "play";
  for (const name of names) {
    byId("tab-" + name).setAttribute("aria-selected", name === current);
    byId("tab-" + name).tabIndex = name === current ? 0 : -1;
  }

  leaving.abort();
  leaving = new AbortController();
  const used = fields.filter((name) => !byId(name).disabled && applied[name].trim());
  const client = new Client(Object.fromEntries(used.map((name) => [name, applied[name]])), leaving.signal);
  const panel = byId("view");
  clearErrors();
  panel.setAttribute("aria-labelledby", "tab-" + current);
  panel.replaceChildren();
  await Client.working(async () => {
    let failure;
    const content = await nameGame(client).then(() => views[current](client)).catch((error) => {
      failure = error;
      return error.view ?? el("p", { class: "muted" }, "There is nothing to show until the error is mended.");
    });
    if (client.signal.aborted) return;
    panel.replaceChildren(content);
    if (failure) showError(failure);
    const heading = panel.querySelector("h2")?.textContent;
    document.title = heading ? `${heading} – hilo` : "hilo explorer";
    speak(heading ?? "");
  });
}

// go records the controls and shows a view. A game stays in the address with the name of its
// problem, so that it is back when that is.
function go(view) {
  const values = Object.fromEntries(fields.map((name) => [name, byId(name).value]));
  const stale = { first: "", open: "", shut: "", cell: "", filled: "" };
  const position = address.get("move") ? { move: "", first: "" } : {};
  address.visit({ ...values, view, ...position, ...(changed() ? stale : {}) });
  return show();
}

// showResult scrolls past the controls where they leave no room for the view, unless one has an error.
// The keyboard follows, so that a phone puts its own away.
function showResult() {
  const crowded = matchMedia("(max-width: 640px)").matches || byId("view").getBoundingClientRect().top > innerHeight - 120;
  if (!crowded || changed() || document.querySelector("#controls [aria-invalid]")) return;
  document.querySelector("[aria-selected=true]").focus({ preventScroll: true });
  byId("tabs").scrollIntoView();
}

byId("controls").addEventListener("submit", (event) => {
  event.preventDefault();
  go(address.get("view")).then(showResult);
});
byId("controls").addEventListener("input", (event) => (event.target.tagName === "SELECT" ? go(address.get("view")) : hold()));
byId("revert").addEventListener("click", () => {
  fillControls();
  document.querySelector("[aria-selected=true]").focus();
});

// What is under the pointer may change with the first click of two. So a second click counts only
// on a button that has a name of its own and is still there, such as Step.
let clicked;
byId("view").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail <= 1) clicked = button?.id;
  else if (button && (!button.id || button.id !== clicked)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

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

// arrive shows the entry of the history that a link, Back or Forward has led to. A link opens on its
// view, if the controls would take most of the window. The other two keep their place.
async function arrive() {
  const isLink = location.hash && !history.state;
  address.catchUp();
  await show();
  const top = byId("tabs").getBoundingClientRect().top;
  if (isLink && (top < 0 || top > innerHeight / 2) && !document.querySelector("[aria-invalid]")) byId("tabs").scrollIntoView();
}

// A link within a view stays in the same game, so that Back finds its latest moves.
byId("view").addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(history.state, "", link.hash);
  show().then(() => document.querySelector("[aria-selected=true]").focus());
});
addEventListener("popstate", arrive);
arrive();
