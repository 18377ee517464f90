// The game, against the adversary or a hidden number. hilo replays the guesses and says all that follows.
import * as address from "./address.js";
import { Client } from "./api.js";
import { byId, capital, el, field, notes, reveal, share, speak } from "./dom.js";

const movesOf = (game) => game.turns.map((turn) => turn.value);
const drawSeed = () => String(1 + Math.floor(Math.random() * 1e9));
const adversary = { secret: "", seed: "", budget: "" };

// request turns a game, as the address has it, into what hilo reads.
const request = ({ guesses, seed, ...game }) => ({ ...game, seed: seed || "0", guesses: guesses.split(" ").filter(Boolean) });

// A purse is about the worst case, whatever the other views minimise.
const worstCase = ({ controls, signal }, more) => new Client({ ...controls, objective: "", prior: "", ...more }, signal);

export async function play(general) {
  const client = worstCase(general);
  const board = el("div", { class: "play" });
  const { of, secret, seed, budget } = address.game();
  let setup = { secret, seed, budget };
  let shown;

  // A click makes its move in the position that is shown, so the same click twice is still one move.
  const run = client.latest(async (mine, { then = (played) => played, restarts, next = setup, ...more }) => {
    const played = shown ? movesOf(shown) : [];
    const holdsAnotherGame = Object.entries({ ...setup, guesses: played.join(" ") }).some(([name, value]) => address.get(name) !== value);
    if (restarts && next.seed) next = { ...next, seed: drawSeed() };
    shown = await mine.ask("play", { ...request({ ...next, guesses: then(played).join(" ") }), ...more });
    setup = next;
    if (!more.hint) {
      const record = holdsAnotherGame || restarts ? address.startGame : address.set;
      record({ ...setup, guesses: movesOf(shown).join(" "), of: shown.of });
    }
    const focused = document.activeElement?.id;
    const typed = byId("guess")?.value;
    board.replaceChildren(...draw(shown, act, general.controls.objective));
    if (typed && !restarts && byId("guess")) byId("guess").value = typed;
    speak(shown.hint?.text ?? [shown.turns.at(-1)?.text ?? "New game.", shown.caution, shown.result, shown.review].join(" "));
    if (restarts) reveal(board.firstChild);
    refocus(focused);
  });
  // What is typed ahead, a hint and an undo wait their turn instead.
  let pending = Promise.resolve();
  const act = ({ waits, ...choice }) => (pending = waits ? pending.then(() => run(choice)) : run(choice));

  const withForm = () => el("div", {}, board, setupForm(setup, (next) => act({ then: () => [], restarts: true, next })));
  shown = await client.ask("play", request(address.game())).catch((error) => {
    board.append(el("p", { class: "muted" }, "There is no game until the error is mended."));
    throw Object.assign(error, { view: withForm() }); // Another purse or hidden number may mend it.
  });
  if (of && shown.of.startsWith(of)) address.set({ guesses: movesOf(shown).join(" "), of: shown.of });
  else setup = adversary; // Any game in the address is for another problem.
  board.append(...draw(shown, act, general.controls.objective));
  return withForm();
}

// setupForm starts a game with a hidden number or a purse of the user's choice.
function setupForm(setup, start) {
  const input = (id, label, placeholder) => el("div", { class: "field" },
    el("label", { for: id }, label),
    el("input", { id, placeholder, value: setup[id], "aria-describedby": id + "-error", autocapitalize: "off" }),
    el("p", { class: "error", id: id + "-error", role: "alert" }));
  const onsubmit = (event) => {
    event.preventDefault();
    const drawn = event.submitter?.id === "draw";
    if (drawn) byId("secret").value = "";
    start({ secret: byId("secret").value.trim(), seed: drawn ? drawSeed() : "", budget: byId("budget").value.trim() });
  };
  return el("details", { id: "setup", open: Object.values(setup).some(Boolean) && "" },
    el("summary", {}, "Fix or draw a hidden number, or set the purse"),
    el("form", { class: "fields", onsubmit, autocomplete: "off" },
      input("secret", "Hidden number", "the adversary"),
      input("budget", "Purse", "the least safe"),
      el("button", { id: "start" }, "Start"),
      el("button", { id: "draw" }, "Draw a number and start")));
}

// beforeMove shows a view of the position before the move that the address names, if it names one.
export async function beforeMove(client, view) {
  const move = Number(address.get("move"));
  const { guesses, ...game } = request(address.game());
  if (!(move >= 1 && move <= guesses.length)) return view(client);
  const before = await worstCase(client).ask("play", { ...game, guesses: guesses.slice(0, move - 1) });
  if (before.turns.length < move - 1 || before.result) return view(client);

  const position = { range: `${before.open.Lo}..${before.open.Hi}`, "max-fails": Number(before.fails) ? before.fails : "" };
  return el("div", {},
    el("p", { class: "note", id: "before" }, `This is your game before move ${move}, with ${before.span} left and ${before.purse_text} in the purse. `,
      el("a", { href: address.link({ view: "play", move: "", first: "" }) }, "Back to the game")),
    await view(worstCase(client, position)));
}

// refocus puts the keyboard back after a move. It never lands on a move, which a second Enter would make.
function refocus(id) {
  const same = ["guess", "hint", "undo"].includes(id) && byId(id);
  const next = byId("result") ?? (same && !same.disabled ? same : byId("position"));
  next.focus({ preventScroll: true });
  if (byId("caution")) reveal(byId("guess").form);
  reveal(document.querySelector(".result") ?? byId("advice") ?? byId("caution") ?? next);
}

const asking = (value) => ({ then: (played) => [...played, value] });

function draw(game, act, objective) {
  const over = Boolean(game.result);
  const button = (id, text, choice, more = {}) => el("button", { type: "button", id, onclick: () => act(choice), ...more }, text);
  const again = [
    button("undo", "Undo", { then: (played) => played.slice(0, -1), waits: true }, { disabled: game.turns.length === 0 && "" }),
    button("restart", "New game", { then: () => [], restarts: true }, { class: over && "primary" }),
  ];
  const intro = over
    ? [el("div", { class: game.lost ? "result lost" : "result won" },
      el("h3", { id: "result", tabindex: -1 }, game.result), el("p", {}, game.review),
      game.lost && [el("p", { id: "opponent" }, game.rules.at(-1)), el("p", {}, whyLink(game))],
      el("div", { class: "moves" }, again))]
    : [el("p", {}, game.opening), el("div", { id: "rules" }, game.rules.map((rule) => el("p", {}, rule)))];
  const send = (guess) => act({ guess, waits: true });
  return [
    el("h2", {}, `Can you win with ${game.budget_text}?`),
    ...intro,
    ...notes(game.notes),
    ...notes(objective ? ["a purse is about the worst case; the other views use the average"] : []),
    standing(game),
    !over && field("guess", "Your " + game.ask, capital(game.ask), send, button("hint", "Hint", { hint: true, waits: true }), again),
    game.hint && el("div", { class: "note", id: "advice" }, el("p", {}, game.hint.text),
      button("follow", `${capital(game.ask)} ${game.hint.name}`, asking(game.hint.value))),
    game.caution && el("div", { class: "note", id: "caution" }, el("p", {}, game.caution),
      button("safe", `${capital(game.ask)} ${game.safe}`, asking(game.open.Lo))),
    game.cells && cells(game, act),
    game.turns.length > 0 && turns(game),
  ].filter(Boolean);
}

// whyLink leads to the move that lost the guarantee, or to the whole problem if there never was one.
function whyLink(game) {
  const slip = game.turns[game.slip - 1];
  return el("a", { id: "why-lost", href: address.link({ view: "why", move: slip && game.slip, first: slip?.value }) },
    slip ? `See why the ${game.ask} ${slip.name} lost` : "See what a sure win needs");
}

// brief cuts the middle out of a long label, since either end may be what tells it from the others.
function brief(label) {
  const letters = [...label];
  return letters.length > 14 && /\D/.test(label) ? [...letters.slice(0, 5), "…", ...letters.slice(-6)].join("") : label;
}

// standing shows the purse, how much of the whole range is left, and the last move.
function standing(game) {
  const gauge = (from, to) => el("div", { class: "track", "aria-hidden": "true" },
    el("div", { style: { marginLeft: `min(${100 * from}%, 100% - 4px)`, width: 100 * (to - from) + "%" } }));
  const full = Number(game.budget) > 0 ? Number(game.purse) / Number(game.budget) : 0;
  const lo = BigInt(game.all.Lo);
  const end = BigInt(game.all.Hi) + 1n;
  const last = game.turns.at(-1);
  return el("div", { class: "standing" },
    el("div", { class: "purse" },
      el("div", {}, "Purse ", el("strong", { id: "purse" }, game.purse_text), " of ", game.budget_text),
      gauge(0, full)),
    el("div", { class: "line" },
      el("div", { id: "position", tabindex: -1 }, "Left: ", el("strong", { id: "left", title: game.span }, game.span.split(/(\.\.| or none$)/).map(brief).join(""))),
      gauge(share(BigInt(game.left.Lo), lo, end), share(BigInt(game.left.Hi) + 1n, lo, end))),
    el("p", { class: "last" }, last ? `${capital(game.ask)} ${brief(last.name)}: ${last.text}` : "Your move."));
}

function turns(game) {
  return el("ol", { class: "turns", "aria-label": "Moves" }, game.turns.map((turn, i) => {
    const slip = game.result && i + 1 === Number(game.slip);
    return el("li", { class: slip && "slip" }, el("strong", {}, capital(game.ask), " ", turn.name, ": "), turn.text,
      slip && el("em", {}, " The guarantee was lost here."));
  }));
}

// cells shows a button for each value. Together they are one stop of the Tab key, and the arrow keys
// move among them.
function cells(game, act) {
  const within = (value, { Lo, Hi }) => BigInt(Lo) <= BigInt(value) && BigInt(value) <= BigInt(Hi);
  const all = game.cells.map((cell) => {
    const left = within(cell.value, game.left);
    if (!cell.askable) return el("span", { class: left ? "cell none" : "cell none out" }, "or ", cell.name);
    return el("button", {
      class: ["cell", left ? "left" : "out", game.hint?.value === cell.value ? "hinted" : ""].join(" "),
      "data-value": cell.value,
      "aria-label": `${capital(game.ask)} ${cell.name}` + (cell.price ? `, price ${cell.price}` : ""),
      disabled: (Boolean(game.result) || !within(cell.value, game.open)) && "",
      onclick: () => act(asking(cell.value)),
    }, cell.name, cell.price && el("small", {}, " ", cell.price));
  });
  const live = all.filter((cell) => cell.matches(":enabled"));
  const makeStop = (stop) => live.forEach((cell) => (cell.tabIndex = cell === stop ? 0 : -1));
  makeStop(live.find((cell) => cell.matches(".hinted")) ?? live[0]);

  const onkeydown = (event) => {
    const i = live.indexOf(event.target);
    const perRow = all.filter((cell) => cell.offsetTop === all[0].offsetTop).length;
    const next = live[{ ArrowLeft: i - 1, ArrowRight: i + 1, ArrowUp: i - perRow, ArrowDown: i + perRow, Home: 0, End: live.length - 1 }[event.key]];
    if (!next || event.altKey) return;
    event.preventDefault();
    makeStop(next);
    next.focus({ preventScroll: true });
    reveal(next);
  };
  return el("div", { class: "cells", role: "toolbar", "aria-label": "Values", onkeydown }, all);
}
