// A plain editor with line numbers. Tab leaves it, so that the keyboard is never trapped.
import { el, reveal } from "./dom.js";

export class Editor {
  #numbers = el("pre", { "aria-hidden": "true" });
  #area = el("textarea", {
    id: "code", wrap: "off", spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off",
    "aria-describedby": "code-help code-error",
  });
  node = el("div", { class: "editor" }, this.#numbers, this.#area);

  constructor(text, changed, submit) {
    const area = this.#area;
    area.value = text;
    area.addEventListener("input", () => {
      this.#number();
      changed(area.value);
    });
    area.addEventListener("scroll", () => (this.#numbers.scrollTop = area.scrollTop));
    area.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      submit();
    });
    area.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      this.#breakLine();
    });
    this.#number();
  }

  get text() {
    return this.#area.value;
  }

  #number() {
    const count = this.text.split("\n").length;
    this.#numbers.textContent = Array.from({ length: count }, (_, i) => i + 1).join("\n");
    this.#area.rows = Math.min(Math.max(count + 1, 10), 28);
  }

  // breakLine keeps the indent. Only execCommand makes a change that the browser can undo.
  #breakLine() {
    const line = this.text.slice(0, this.#area.selectionStart).split("\n").at(-1);
    document.execCommand("insertText", false, "\n" + line.match(/^\s*/)[0] + (line.endsWith("{") ? "  " : ""));
  }

  // goTo puts the cursor at the start of the code on a line, which counts from 1.
  goTo(line) {
    const lines = this.text.split("\n").slice(0, line);
    const at = lines.join("\n").length - lines.at(-1).trimStart().length;
    this.#area.setSelectionRange(at, at);
    this.#area.focus();
    this.#area.scrollTo(0, (line - 4) * Number.parseFloat(getComputedStyle(this.#area).lineHeight));
    reveal(this.node);
  }
}
