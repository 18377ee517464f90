// Lays labels out, which may be long, without splitting their words.
import { el, table } from "./dom.js";

// breakable lets a line end after the dots of a range.
export const breakable = (text) => text.split(/(?<=\.\.)/).flatMap((part) => [part, el("wbr")]);

// labelledTable is a table whose columns of words hold labels. If its rows are long, a narrow window
// gives each label a line of its own.
export function labelledTable(caption, headings, rows, words = [0]) {
  const cell = (text, i) => (words.includes(i) ? el("span", { "data-heading": headings[i] }, breakable(text)) : text);
  const node = table(caption, headings, rows.map((row) => row.map(cell)), words);
  node.classList.add("labelled");
  node.classList.toggle("stacked", rows.some((row) => row.join("").length > 28));
  return node;
}
