// Carries a call to hilo as WebAssembly in a worker. In the page without a server, this takes the
// place of the file that uses HTTP.

const seconds = 30; // that one call may take
let program;
let worker;
let last = Promise.resolve();

async function compile() {
  try {
    const response = await fetch("hilo.wasm"); // not streamed, since some hosts give it the wrong type
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    program = undefined;
    throw new Error("The program of this page cannot be loaded; check the connection, and try again.", { cause });
  }
}

// A worker that is busy cannot hear that it should stop, so it is ended, and the next call starts another.
async function call(name, body, signal) {
  const compiled = await (program ??= compile());
  signal.throwIfAborted();
  if (!worker) {
    worker = new Worker("worker.js");
    worker.postMessage(compiled);
  }
  const over = new AbortController();
  let timer;
  try {
    return await new Promise((resolve, reject) => {
      const tooLong = new Error(`this takes more than the page's ${seconds}s; try a smaller range`);
      timer = setTimeout(() => reject(Object.assign(tooLong, { field: "range" })), 1000 * seconds);
      signal.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
      worker.onerror = () => reject(new Error("The program of this page has stopped. It may have run out of memory; try a smaller range."));
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage({ name, body });
    });
  } catch (error) {
    worker.terminate();
    worker = undefined;
    throw error;
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}

// send returns whether the call was answered, its body as a Blob, and its name if it is a file.
export function send(name, body, signal) {
  const turn = last.then(() => call(name, body, signal));
  last = turn.catch(() => {});
  return turn;
}
