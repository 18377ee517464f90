// The game against the adversary. hilo replays the guesses and says all that follows.
import * as address from "./address.js";
import { byId, capital, el, field, notes, reveal, share, speak } from "./dom.js";

export async function play(client) {
  const root = el("div", { class: "play" });
  const moves = (game) => game.turns.map((turn) => turn.value);
  let shown = await client.ask("play", { guesses: address.list("guesses"), of: address.get("of") });
  if (address.get("of") === shown.of) address.set({ guesses: moves(shown).join(" ") });

  // A click makes its move in the position that is shown, so the same click twice is still one move.
  const run = client.latest(async (mine, { then = (played) => played, restarts, ...more }) => {
    const elsewhere = address.get("guesses") !== moves(shown).join(" "); // in a game of another problem
    shown = await mine.ask("play", { guesses: then(moves(shown)), ...more }).catch((error) => {
      if (more.guess && byId("guess")) byId("guess").value ||= more.guess;
      throw error;
    });
    if (!more.hint) address.set({ guesses: moves(shown).join(" "), of: shown.of }, elsewhere || restarts);
    const [typing, typed] = [document.activeElement?.id, byId("guess")?.value];
    root.replaceChildren(...draw(shown, act, client.controls.objective));
    if (typed && !restarts && byId("guess")) byId("guess").value = typed;
    speak(shown.hint?.text ?? [shown.turns.at(-1)?.text ?? "New game.", shown.result, shown.review].join(" "));

    // The keyboard never lands on a move, which a second Enter would make.
    const stay = ["guess", "hint", "undo"].includes(typing) && byId(typing);
    const next = byId("result") ?? (stay && !stay.disabled ? stay : byId("position"));
    next.focus({ preventScroll: true });
    reveal(root.querySelector(".result") ?? byId("advice") ?? next);
  });
  // What is typed ahead, a hint and an undo wait their turn instead.
  let pending = Promise.resolve();
  const act = ({ waits, ...choice }) => (pending = waits ? pending.then(() => run(choice)) : run(choice));

  root.append(...draw(shown, act, client.controls.objective));
  return root;
}

const asking = (value) => ({ then: (played) => [...played, value] });

function draw(game, act, objective) {
  const over = game.result !== "";
  const last = game.turns.at(-1);
  const full = Number(game.budget) > 0 ? Number(game.purse) / Number(game.budget) : 0;
  const button = (id, text, choice, more = {}) => el("button", { type: "button", id, onclick: () => act(choice), ...more }, text);
  const send = (guess, input) => {
    input.value = "";
    act({ guess, waits: true });
  };
  const again = [
    button("undo", "Undo", { then: (played) => played.slice(0, -1), waits: true }, { disabled: !last && "" }),
    button("restart", "New game", { then: () => [], restarts: true }, { class: over && "primary" }),
  ];
  return [
    el("h2", {}, "Can you win with ", game.budget, game.unit, "?"),
    over
      ? el("div", { class: game.lost ? "result lost" : "result won" },
        el("h3", { id: "result", tabindex: -1 }, game.result), el("p", {}, game.review), el("div", { class: "moves" }, again))
      : el("div", { id: "rules" }, el("p", {}, game.opening, " ", game.rules[0]), el("p", {}, game.rules[1])),
    ...notes(game.notes),
    ...notes(objective ? ["a purse is about the worst case; the other views use the average"] : []),
    el("div", { class: "purse" },
      el("span", {}, "Purse ", el("strong", { id: "purse" }, game.purse, game.unit), " of ", game.budget, game.unit),
      last && el("span", { class: "last" }, capital(game.ask), " ", last.name, ": ", last.text),
      el("div", { class: "track", "aria-hidden": "true" }, el("div", { style: { width: 100 * full + "%" } }))),
    numberLine(game),
    cells(game, act),
    !over && field("guess", "Your " + game.ask, capital(game.ask), send, button("hint", "Hint", { hint: true, waits: true }), again),
    game.hint && el("div", { class: "note", id: "advice" }, el("p", {}, game.hint.text),
      button("follow", `${capital(game.ask)} ${game.hint.name}`, asking(game.hint.value))),
    last && el("ol", { class: "turns", "aria-label": "Moves" }, game.turns.map((turn, i) => {
      const slip = i + 1 === Number(game.slip);
      return el("li", { class: slip && "slip" }, el("strong", {}, capital(game.ask), " ", turn.name, ": "), turn.text,
        slip && el("em", {}, " The guarantee was lost here."));
    })),
  ].filter(Boolean);
}

// numberLine shows how much of the whole range is left.
function numberLine(game) {
  const lo = BigInt(game.all[0].value);
  const end = BigInt(game.all[1].value) + 1n;
  const from = share(BigInt(game.left[0].value), lo, end);
  const to = share(BigInt(game.left[1].value) + 1n, lo, end);
  return el("div", { class: "line" },
    el("div", { id: "position", tabindex: -1 }, "Left: ", el("strong", { id: "left" }, game.span)),
    el("div", { class: "track", "aria-hidden": "true" },
      el("div", { style: { marginLeft: `min(${100 * from}%, 100% - 4px)`, width: 100 * (to - from) + "%" } })),
    !game.cells && el("div", { class: "ends", "aria-hidden": "true" }, game.all.map((side) => el("span", {}, side.name))));
}

function cells(game, act) {
  const within = (value, lo, hi) => BigInt(lo) <= BigInt(value) && BigInt(value) <= BigInt(hi);
  return game.cells && el("div", { class: "cells", role: "group", "aria-label": "Values" }, game.cells.map((cell) => {
    const left = within(cell.value, game.left[0].value, game.left[1].value);
    if (!cell.askable) return el("span", { class: left ? "cell none" : "cell none out" }, "or ", cell.name);
    return el("button", {
      class: ["cell", left ? "left" : "out", game.hint?.value === cell.value ? "hinted" : ""].join(" "),
      "data-value": cell.value,
      "aria-label": `${capital(game.ask)} ${cell.name}` + (cell.price ? `, price ${cell.price}` : ""),
      disabled: (game.result !== "" || !within(cell.value, ...game.open)) && "",
      onclick: () => act(asking(cell.value)),
    }, cell.name, cell.price && el("small", {}, " ", cell.price));
  }));
}
