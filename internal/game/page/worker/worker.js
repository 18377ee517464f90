// Runs hilo off the page's thread. The first message is the compiled program, and each later one a call.
/* global Go, hilo */
importScripts("wasm_exec.js");

let started;
onmessage = async ({ data }) => {
  if (!started) {
    const go = new Go();
    started = WebAssembly.instantiate(data, go.importObject).then((instance) => void go.run(instance));
    return;
  }
  try {
    await started;
    const { body, type, ...answer } = hilo(data.name, data.body);
    postMessage({ ...answer, blob: new Blob([body], { type }) });
  } catch (error) {
    reportError(error);
  }
};
