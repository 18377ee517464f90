// The game against the adversary. hilo replays the guesses and says all that follows.
import * as address from "./address.js";
import { byId, capital, el, field, notes, reveal, share, speak } from "./dom.js";

const movesOf = (game) => game.turns.map((turn) => turn.value);

export async function play(client) {
  const root = el("div", { class: "play" });
  let shown = await client.ask("play", { guesses: address.list("guesses"), of: address.get("of") });
  if (address.get("of") === shown.of || shown.turns.length > 0) address.set({ guesses: movesOf(shown).join(" "), of: shown.of });

  // A click makes its move in the position that is shown, so the same click twice is still one move.
  const run = client.latest(async (mine, { then = (played) => played, restarts, ...more }) => {
    const holdsAnotherGame = address.get("guesses") !== movesOf(shown).join(" ");
    shown = await mine.ask("play", { guesses: then(movesOf(shown)), ...more });
    if (!more.hint) {
      const record = holdsAnotherGame || restarts ? address.startGame : address.set;
      record({ guesses: movesOf(shown).join(" "), of: shown.of });
    }
    const focused = document.activeElement?.id;
    const typed = byId("guess")?.value;
    root.replaceChildren(...draw(shown, act, client.controls.objective));
    if (typed && !restarts && byId("guess")) byId("guess").value = typed;
    speak(shown.hint?.text ?? [shown.turns.at(-1)?.text ?? "New game.", shown.caution, shown.result, shown.review].join(" "));
    refocus(focused);
  });
  // What is typed ahead, a hint and an undo wait their turn instead.
  let pending = Promise.resolve();
  const act = ({ waits, ...choice }) => (pending = waits ? pending.then(() => run(choice)) : run(choice));

  root.append(...draw(shown, act, client.controls.objective));
  return root;
}

// refocus puts the keyboard back after a move. It never lands on a move, which a second Enter would make.
function refocus(id) {
  const same = ["guess", "hint", "undo"].includes(id) && byId(id);
  const next = byId("result") ?? (same && !same.disabled ? same : byId("position"));
  next.focus({ preventScroll: true });
  reveal(document.querySelector(".result") ?? byId("advice") ?? next);
}

const asking = (value) => ({ then: (played) => [...played, value] });

function draw(game, act, objective) {
  const over = game.result !== "";
  const button = (id, text, choice, more = {}) => el("button", { type: "button", id, onclick: () => act(choice), ...more }, text);
  const again = [
    button("undo", "Undo", { then: (played) => played.slice(0, -1), waits: true }, { disabled: game.turns.length === 0 && "" }),
    button("restart", "New game", { then: () => [], restarts: true }, { class: over && "primary" }),
  ];
  const intro = over
    ? [el("div", { class: game.lost ? "result lost" : "result won" },
      el("h3", { id: "result", tabindex: -1 }, game.result), el("p", {}, game.review), el("div", { class: "moves" }, again))]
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
    game.caution && el("p", { class: "note", id: "caution" }, game.caution),
    game.cells && cells(game, act),
    game.turns.length > 0 && turns(game),
  ].filter(Boolean);
}

// standing shows the purse, how much of the whole range is left, and the last move.
function standing(game) {
  const gauge = (from, to) => el("div", { class: "track", "aria-hidden": "true" },
    el("div", { style: { marginLeft: `min(${100 * from}%, 100% - 4px)`, width: 100 * (to - from) + "%" } }));
  const full = Number(game.budget) > 0 ? Number(game.purse) / Number(game.budget) : 0;
  const lo = BigInt(game.all[0].value);
  const end = BigInt(game.all[1].value) + 1n;
  const last = game.turns.at(-1);
  return el("div", { class: "standing" },
    el("div", { class: "purse" },
      el("div", {}, "Purse ", el("strong", { id: "purse" }, game.purse_text), " of ", game.budget_text),
      gauge(0, full)),
    el("div", { class: "line" },
      el("div", { id: "position", tabindex: -1 }, "Left: ", el("strong", { id: "left" }, game.span)),
      gauge(share(BigInt(game.left[0].value), lo, end), share(BigInt(game.left[1].value) + 1n, lo, end))),
    el("p", { class: "last" }, last ? `${capital(game.ask)} ${last.name}: ${last.text}` : "Your move."));
}

function turns(game) {
  return el("ol", { class: "turns", "aria-label": "Moves" }, game.turns.map((turn, i) => {
    const slip = i + 1 === Number(game.slip);
    return el("li", { class: slip && "slip" }, el("strong", {}, capital(game.ask), " ", turn.name, ": "), turn.text,
      slip && el("em", {}, " The guarantee was lost here."));
  }));
}

// cells shows a button for each value. Together they are one stop of the Tab key, and the arrow keys
// move among them.
function cells(game, act) {
  const within = (value, lo, hi) => BigInt(lo) <= BigInt(value) && BigInt(value) <= BigInt(hi);
  const all = game.cells.map((cell) => {
    const left = within(cell.value, game.left[0].value, game.left[1].value);
    if (!cell.askable) return el("span", { class: left ? "cell none" : "cell none out" }, "or ", cell.name);
    return el("button", {
      class: ["cell", left ? "left" : "out", game.hint?.value === cell.value ? "hinted" : ""].join(" "),
      "data-value": cell.value,
      "aria-label": `${capital(game.ask)} ${cell.name}` + (cell.price ? `, price ${cell.price}` : ""),
      disabled: (game.result !== "" || !within(cell.value, ...game.open)) && "",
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
