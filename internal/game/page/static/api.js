// Asks hilo, which sends every number as a string, and shows its errors.
import { byId, reveal } from "./dom.js";
import { send } from "./transport.js";

export function clearErrors() {
  for (const line of document.querySelectorAll(".error")) line.textContent = "";
  for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
}

// showError puts an error next to its field, or else at the foot of the window.
export function showError(error) {
  if (error.name === "AbortError") return;
  const field = error.field === "range" && byId("range").disabled ? "costs" : error.field;
  const line = byId(field + "-error") ?? byId("page-error");
  line.textContent = error.message;
  line.closest("details")?.setAttribute("open", "");
  if (field) byId(field)?.setAttribute("aria-invalid", "true");
  reveal(line.closest(".field") ?? line);
}

// A Client asks about one problem, one call at a time. Its signal abandons them, which stops their work.
export class Client {
  static #busy = 0;
  #last = Promise.resolve();

  constructor(controls, signal) {
    this.controls = controls;
    this.signal = signal;
  }

  // working marks the view as busy until action ends.
  static async working(action) {
    byId("view").setAttribute("aria-busy", ++Client.#busy > 0);
    try {
      await action();
    } finally {
      byId("view").setAttribute("aria-busy", --Client.#busy > 0);
    }
  }

  async #post(name, more) {
    const turn = this.#last.then(() => send(name, JSON.stringify({ ...this.controls, ...more }), this.signal));
    this.#last = turn.catch(() => {});
    const answer = await turn;
    if (answer.ok) return answer;
    const { field, error } = await this.#read(answer);
    throw Object.assign(new Error(error), { field });
  }

  async #read(answer) {
    const text = await answer.blob.text();
    this.signal.throwIfAborted();
    return JSON.parse(text);
  }

  async ask(name, more) {
    return this.#read(await this.#post(name, more));
  }

  async download(more) {
    const { file, blob } = await this.#post("download", more);
    const link = document.createElement("a");
    link.download = file;
    link.href = URL.createObjectURL(blob);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  // handler wraps what a click does, so that its error is shown.
  handler(action) {
    return (...args) => Client.working(() => {
      clearErrors();
      return action(...args).catch(showError);
    });
  }

  // latest is handler for a choice. A new one takes the place of one that is still waiting, so the
  // action gets a client of its own.
  latest(action) {
    let waiting;
    return this.handler((...args) => {
      waiting?.abort();
      waiting = new AbortController();
      return action(new Client(this.controls, AbortSignal.any([this.signal, waiting.signal])), ...args);
    });
  }
}
