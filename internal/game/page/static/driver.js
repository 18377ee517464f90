// Calls a solution, within its worker.
/* global importScripts */

// driver takes the worker's first message. It is sent there as text, so it can use nothing outside itself.
// It says when it is ready, and then answers each n with the output or the cause of a crash, and with what was printed.
export function driver({ data: { script, call }, ports: [page] }) {
  const [maxLines, maxWidth] = [30, 300];
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  let printed = [];
  let solution;

  const cut = (value) => String(value).slice(0, maxWidth);
  const show = (value) => {
    if (Array.isArray(value)) return `[${value.slice(0, maxWidth).map(show).join(", ")}]`;
    return value?.constructor === Object ? `{${Object.entries(value).map(([key, item]) => `${key}: ${show(item)}`).join(", ")}}` : String(value);
  };
  const print = (...values) => {
    if (printed.length < maxLines) printed.push(cut(values.map(show).join(" ")));
  };
  for (const name of Object.keys(console)) console[name] = () => {};
  Object.assign(console, { log: print, info: print, debug: print, warn: print, error: print, table: print, dir: print });

  // Code that was written for Node may export, and may require a module as long as only its demo uses that.
  const missing = () => {
    throw new Error("the page has no modules to require");
  };
  const standIn = new Proxy(missing, { get: () => standIn });
  self.require = () => standIn;
  self.module = { exports: (self.exports = {}) };

  // load returns the function that a name such as Solution.getMoneyAmount stands for.
  function load() {
    const [outermost, method] = call.split(".");
    const find = () => [(0, eval)(`try { ${outermost} } catch {}`), self.module.exports[outermost], self.module.exports]
      .find((value) => typeof value === "function");
    try {
      importScripts(url);
    } catch (error) {
      if (!find()) throw error; // What fails after the definition is a demo.
    }
    const target = find();
    if (!target) throw new ReferenceError(`there is no function ${call}(n)`);
    return method ? (n) => (method in target ? target : new target())[method](n) : target;
  }

  page.onmessage = ({ data: n }) => {
    try {
      solution ??= load();
      printed = [];
      page.postMessage({ output: cut(solution(n)), printed });
    } catch (error) {
      // Chromium gives the line of a syntax error only if eval meets it, and nothing catches it.
      if (!solution && error instanceof SyntaxError) (0, eval)(script);
      page.postMessage({ cause: cut(error), line: error?.stack?.split(url + ":")[1]?.match(/\d+/)[0], printed });
    }
  };
  addEventListener("error", ({ error, lineno }) => solution || page.postMessage({ unparsed: true, cause: cut(error), line: lineno }));
  page.postMessage({ ready: true });
}
