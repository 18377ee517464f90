// Runs a solution for hilo's judge, which says what to run, and gives the verdict.
import { el } from "./dom.js";
import { driver } from "./driver.js";

export const last = 200; // The solution is judged on 1 to last.
const limit = 10000; // Each n may take so many milliseconds, as in hilo judge.
const stint = 1000; // After so many, the judge is asked whether it has seen enough.

// A Sandbox is a worker within a frame that has no origin and no network. Removing the frame ends the worker.
class Sandbox {
  #frame = el("iframe", { src: "sandbox.html", sandbox: "allow-scripts", hidden: "" });
  #channel = new MessageChannel();
  #signal;
  #lastTook = Infinity;

  constructor(signal) {
    this.#signal = signal;
  }

  // reply returns the worker's next message, or null if that does not come in time.
  #reply() {
    let timer;
    return new Promise((resolve, reject) => {
      this.#signal.throwIfAborted();
      this.#signal.onabort = () => reject(this.#signal.reason);
      this.#channel.port1.onmessage = ({ data }) => resolve(data);
      timer = setTimeout(resolve, limit, null);
    }).finally(() => clearTimeout(timer));
  }

  async start(script, call) {
    const program = `addEventListener("message", ${driver})`;
    this.#frame.onload = () => this.#frame.contentWindow.postMessage({ program, task: { script, call } }, "*", [this.#channel.port2]);
    document.body.append(this.#frame);
    if (!(await this.#reply())) throw new Error("The page cannot start a worker for your code; check the connection, and try again.");
  }

  async run(n) {
    const start = performance.now();
    this.#channel.port1.postMessage(n);
    const run = (await this.#reply()) ?? { timedOut: `${limit / 1000}s`, sudden: this.#lastTook < limit / 100 };
    this.#lastTook = performance.now() - start;
    return run;
  }

  end() {
    this.#frame.remove();
  }
}

// judge returns the verdict on some code. If that is about one run, it also has the line at which the run
// stopped, and what it printed. Of several attempts it names the chosen one. progress is told each n before it is run.
export async function judge(client, code, progress) {
  const lines = code.split("\n");
  const place = (line) => (lines[line - 1] === undefined ? "" : `line ${line}: ${lines[line - 1].trim()}`);
  const workers = [];
  const details = new Map(); // This has the first run of each n, or the first that crashed.
  let syntaxError;
  let sandbox;
  try {
    for (;;) {
      const step = await client.ask("judge", { code, workers, syntaxError });
      if (!step.Due) return { ...details.get(syntaxError ? "1" : step.Verdict.n), ...step.Verdict, chosen: step.Attempts > 1 && step.Call };
      if (!workers[step.Worker]) {
        sandbox?.end();
        sandbox = new Sandbox(client.signal);
        await sandbox.start(step.Script, step.Call || "getMoneyAmount");
        workers.push([]);
      }
      const pause = performance.now() + stint;
      for (const n of step.Due) {
        progress(n, workers.length > 1);
        const { line, printed, unparsed, ...run } = await sandbox.run(Number(n));
        const crashed = run.cause !== undefined;
        if (unparsed) syntaxError = `${place(line)}\n${run.cause}`.trim();
        if (crashed || !details.has(n)) details.set(n, { line: place(line) && line, printed });
        workers.at(-1).push(crashed ? { ...run, crash: "it throws an error", place: place(line) } : run);
        if (!Number.isFinite(Number.parseFloat(run.output)) || performance.now() > pause) break;
      }
    }
  } finally {
    sandbox?.end();
  }
}
