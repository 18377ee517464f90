// The puzzle, an editor for its solution, hints, and the verdict of hilo's judge. The draft is kept in
// the browser and never in the address, so no link can bring code.
import * as address from "./address.js";
import { Client, clearErrors, showError } from "./api.js";
import { byId, el, notes, reveal, speak } from "./dom.js";
import { Editor } from "./editor.js";
import { judge, last } from "./runner.js";
import { keep, recall } from "./store.js";

const maxCode = 50000; // So many characters fit in a request, beside the runs.

const stub = `function getMoneyAmount(n) {
  // Return the least money.

}
`;

const examples = [
  [1, 0, "You know the number, so you pay nothing."],
  [4, 4, "Guess 1, and if that is wrong, guess 3. Then you know the number, and have paid at most 1 + 3."],
  [10, 16, "Guess 7. If the number is higher, guess 9, which makes 16. If it is lower, guess 3 and then 1 or 5, which makes at most 15."],
];

const hints = [
  ["The adversary", "Luck is no help, since the money must be enough for every hidden number. So picture an adversary who picks no number, but gives whichever answer costs you more. You choose the guess, and it chooses the answer."],
  ["What is left", "After a wrong guess you face the same puzzle on a shorter range, which need not start at 1. So ask for the cost of any range lo..hi. What does a range of one number cost, or of none?"],
  ["One guess", "A guess costs its own price, and then as much as the dearer of the two ranges beside it. The middle is not always best, since high numbers are dearer. Try every guess in the range, and keep the cheapest."],
  ["The order of filling", "The same ranges come up again and again, so keep each cost in a table. A range reads only shorter ones, so fill the table by increasing length, or let a recursion look there first."],
];
const freeHints = 2; // The others wait for an attempt.

// The draft, the count of open hints, and whether an attempt was submitted each have a key of their own,
// so that a hint in one tab never overwrites the draft of another.
const saved = (key) => recall("localStorage", key);
const save = (key, value) => keep("localStorage", key, value);

let judged; // This is the last verdict, which is still there after a look at another view.

export async function solve({ controls, signal }) {
  const verdict = el("div", { id: "judged" });
  const bar = el("progress", { max: last, "aria-labelledby": "running" });
  const running = el("span", { id: "running", class: "muted" });
  const stop = el("button", { id: "stop", onclick: () => attempt.abort() }, "Stop");
  const busy = el("div", { id: "judging", hidden: "" }, stop, bar, running);
  const unsaved = el("p", { class: "note", hidden: "" }, "This browser does not let the page store your draft, so a reload would lose it.");
  const editor = new Editor(saved("draft") ?? stub, (text) => (unsaved.hidden = save("draft", text)), submit);
  const help = el("section", { id: "hints" }, hintList());
  let attempt;
  if (judged) verdict.append(report(judged, editor));

  function progress(n, again) {
    bar.value = again ? last : n - 1;
    running.textContent = again ? `Running n = ${n} again` : `Running n = ${n} of ${last}`;
  }

  async function submit() {
    attempt?.abort();
    const mine = (attempt = new AbortController());
    const client = new Client({ range: String(last) }, AbortSignal.any([signal, mine.signal]));
    clearErrors();
    if (editor.text.length > maxCode) return showError({ field: "code", message: `the page takes up to ${maxCode} characters of code; hilo judge takes more` });
    save("submitted", true);
    help.replaceChildren(...hintList());
    judged = null;
    verdict.replaceChildren();
    bar.removeAttribute("value");
    running.textContent = "Starting";
    busy.hidden = false;
    reveal(busy);
    speak("Judging your solution.");
    try {
      const found = await judge(client, editor.text, progress);
      judged = { ...found, mistakes: await shownMistakes(client, found) };
      verdict.replaceChildren(report(judged, editor));
      speak(found.text[0]);
    } catch (error) {
      if (attempt === mine) verdict.replaceChildren(el("p", { class: "note" }, mine.signal.aborted ? "Stopped, with no verdict." : error.message));
    }
    if (attempt !== mine || signal.aborted) return;
    if (document.activeElement === stop) byId("submit").focus();
    busy.hidden = true;
    if (document.activeElement !== byId("code")) reveal(verdict);
    reveal(verdict.querySelector("h3") ?? verdict);
  }

  const others = Object.keys(controls).some((name) => name !== "range");
  return el("div", { class: "solve" },
    el("h2", {}, "Write a solution"),
    notes(others ? ["this view is always about the classic game, whatever the controls say"] : []),
    puzzle(),
    el("section", { id: "attempt" },
      el("h3", {}, el("label", { for: "code" }, "Your solution, in JavaScript")),
      editor.node,
      el("p", { class: "error", id: "code-error", role: "alert" }),
      unsaved,
      el("div", { class: "moves" }, el("button", { id: "submit", class: "primary", onclick: submit }, "Submit"), busy),
      verdict,
      el("p", { id: "code-help", class: "muted" }, `Submit, or Ctrl+Enter, runs it in your browser for n = 1 to ${last}. `,
        "For Python, Java, C++ and other languages, install hilo and run ", el("code", {}, "hilo judge FILE"), ".")),
    help);
}

function puzzle() {
  return el("section", { id: "puzzle" },
    el("p", {}, "A whole number from 1 to n is hidden. After each wrong guess you are told whether it is higher or lower, ",
      "and you pay as much as the number that you guessed. The right guess is free."),
    el("p", {}, "Write ", el("code", {}, "getMoneyAmount(n)"), ". It returns the least money with which you are sure to find the number, whichever it is."),
    el("dl", {}, examples.flatMap(([n, cost, why]) => [el("dt", {}, `n = ${n} gives ${cost}`), el("dd", {}, why)])));
}

// hintList shows the hints that are open, and the way to the next.
function hintList() {
  const count = Number(saved("hints"));
  const locked = count >= freeHints && !saved("submitted");
  const open = () => {
    save("hints", count + 1);
    byId("hints").replaceChildren(...hintList());
    byId("hints").querySelector("li:last-child").focus();
  };
  return [
    el("h3", {}, "Hints"),
    count > 0 && el("ol", {}, hints.slice(0, count).map(([title, text]) => el("li", { tabindex: -1 }, el("strong", {}, title, ". "), text))),
    locked && el("p", { class: "muted" }, "The last two hints open once you have submitted an attempt, right or wrong."),
    !locked && count < hints.length && el("button", { id: `open-hint-${count + 1}`, onclick: open }, `Open hint ${count + 1} of ${hints.length}`),
  ].filter(Boolean);
}

// shownMistakes returns the mistakes that a verdict names, each with a range in whose table it shows. One
// that only shows in a larger table than the page's is left out.
async function shownMistakes(client, verdict) {
  const shown = [];
  for (const id of verdict.mistake ? [verdict.mistake] : verdict.candidates ?? []) {
    for (const range of ["10", "20"]) {
      const table = await client.ask("table", { range, mistakes: [id] });
      if (!table.cells.some((cell) => cell.right)) continue;
      shown.push({ id, name: table.mistakes.find((mistake) => mistake.ID === id).Name, range });
      break;
    }
  }
  return shown;
}

// tableLink leads to a mistake in the classic game. Of the address it keeps only the game that is being played.
function tableLink({ id, name, range }) {
  const href = address.link({ range, view: "table", mistakes: id, ...address.game() }, new URLSearchParams());
  return el("p", {}, el("a", { href }, `See “${name}” in the Table view`));
}

// report shows a verdict. The lines after the first of a paragraph are a list, or are laid out as they stand.
function report({ result, text, n, line, printed, chosen, mistakes }, editor) {
  const block = (lines) => el("pre", {}, lines.map((one) => el("span", {}, one.replace(/^ {2}/, ""), "\n")));
  const [headline, ...rest] = text.flatMap((paragraph) => {
    const [first, ...lines] = paragraph.split("\n");
    const items = paragraph.split("\n- ").slice(1).map((item) => el("li", {}, item));
    if (lines.length === 0) return [el("p", {}, first)];
    return [el("p", {}, first), lines[0].startsWith("- ") ? el("ul", {}, items) : block(lines)];
  });
  return el("div", { class: result === "right" ? "result won" : "result lost" },
    el("h3", {}, headline.textContent),
    chosen && el("p", {}, `Your code has several attempts, and this is about the last, ${chosen}.`),
    rest,
    mistakes.map(tableLink),
    printed?.length > 0 && [el("p", {}, `For n = ${n}, its prints begin:`), block(printed)],
    line && el("button", { id: "go-to-line", onclick: () => editor.goTo(Number(line)) }, `Go to line ${line}`));
}
