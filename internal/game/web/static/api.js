// Talks to the server, which sends every number as a string, and shows its errors.
import { byId } from "./dom.js";

export function clearErrors() {
  for (const line of document.querySelectorAll(".error")) line.textContent = "";
  for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
}

// showError puts an error next to its field, and reports whether there was one to show.
export function showError(error) {
  if (error.name === "AbortError") return false;
  const field = error.field === "range" && byId("range").disabled ? "costs" : error.field;
  const line = byId(field + "-error") ?? byId("page-error");
  line.textContent = error.field === undefined ? "The server does not answer; is hilo serve still running?" : error.message;
  line.closest("details")?.setAttribute("open", "");
  if (field) byId(field)?.setAttribute("aria-invalid", "true");
  return true;
}

// A Client asks about one problem. Closing it abandons its requests, which stops their work.
export class Client {
  #abort = new AbortController();

  constructor(controls) {
    this.controls = controls;
  }

  close() {
    this.#abort.abort();
  }

  async #post(name, more) {
    const body = JSON.stringify({ ...this.controls, ...more });
    const response = await fetch("api/" + name, { method: "POST", body, signal: this.#abort.signal });
    if (response.ok) return response;
    const { field, error } = await response.json();
    throw Object.assign(new Error(error), { field });
  }

  async ask(name, more) {
    return (await this.#post(name, more)).json();
  }

  async download(more) {
    const response = await this.#post("download", more);
    const link = document.createElement("a");
    link.download = response.headers.get("Content-Disposition").split("=")[1];
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }
}

// handler wraps what a click does, so that its error is shown and it runs once at a time.
export function handler(action) {
  let running = false;
  return async (...args) => {
    if (running) return;
    running = true;
    byId("view").setAttribute("aria-busy", true);
    clearErrors();
    try {
      await action(...args);
    } catch (error) {
      showError(error);
    } finally {
      running = false;
      byId("view").setAttribute("aria-busy", false);
    }
  };
}
