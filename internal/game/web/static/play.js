// The game against the adversary. The server replays the guesses and says all that follows.
import * as address from "./address.js";
import { handler } from "./api.js";
import { byId, capital, el, notes, share, speak } from "./dom.js";

export async function play(client) {
  const root = el("div", { class: "play" });

  async function load(more = {}) {
    const game = await client.ask("play", { guesses: address.list("guesses"), ...more });
    address.set({ guesses: game.turns.map((turn) => turn.value).join(" ") });
    root.replaceChildren(...draw(game, act, client.controls.objective));
    return game;
  }

  // act makes a move, and keeps the keyboard where it was as far as it can.
  const act = handler(async (more) => {
    const focused = document.activeElement?.id;
    const game = await load(more);
    speak(game.hint?.text ?? [game.turns.at(-1)?.text ?? "New game.", game.result, game.review].join(" "));
    const next = game.result ? byId("restart") : (byId(focused) ?? root.querySelector(".cell:enabled") ?? byId("guess"));
    next.focus({ preventScroll: !game.result });
    byId("advice")?.scrollIntoView({ block: "nearest" });
  });

  await load();
  return root;
}

function draw(game, act, objective) {
  const over = game.result !== "";
  const submit = (event) => {
    event.preventDefault();
    if (byId("guess").value.trim()) act({ guess: byId("guess").value });
  };
  const last = game.turns.at(-1);
  const full = Number(game.budget) > 0 ? Number(game.purse) / Number(game.budget) : 0;
  return [
    el("h2", {}, "Can you win with ", game.budget, "?"),
    el("p", {}, game.opening, " The adversary has not chosen yet: it gives whichever answer costs you more."),
    ...notes(game.notes),
    ...notes(objective ? ["a purse is about the worst case; the other views use the average"] : []),
    el("div", { class: "purse" },
      el("span", {}, "Purse ", el("strong", { id: "purse" }, game.purse), " of ", game.budget),
      last && el("span", { class: "last" }, capital(game.ask), " ", last.name, ": ", last.text),
      el("div", { class: "track", "aria-hidden": "true" }, el("div", { style: { width: 100 * full + "%" } }))),
    numberLine(game),
    cells(game, act),
    el("form", { class: "moves", onsubmit: submit, autocomplete: "off" },
      !over && [
        el("label", { for: "guess", class: "unseen" }, "Your ", game.ask),
        el("input", { id: "guess", placeholder: "Your " + game.ask, "aria-describedby": "guess-error", autocapitalize: "off" }),
        el("button", { class: "primary", id: "send" }, capital(game.ask)),
        el("button", { type: "button", id: "hint", onclick: () => act({ hint: true }) }, "Hint"),
      ],
      el("button", { type: "button", id: "restart", class: over && "primary", onclick: () => act({ guesses: [] }) }, "New game")),
    el("p", { class: "error", id: "guess-error", role: "alert" }),
    game.hint && el("p", { class: "note", id: "advice" }, game.hint.text),
    over && el("div", { class: game.lost ? "result lost" : "result won" }, el("h3", { id: "result" }, game.result), el("p", {}, game.review)),
    el("ol", { class: "turns", "aria-label": "Moves" }, game.turns.map((turn, i) => {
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
    el("div", {}, "Left: ", el("strong", { id: "left" }, game.span)),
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
      onclick: () => act({ guesses: [...address.list("guesses"), cell.value] }),
    }, cell.name, cell.price && el("small", {}, cell.price));
  }));
}
