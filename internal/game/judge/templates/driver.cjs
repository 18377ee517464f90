// Calls a JavaScript solution. The arguments are its folder, its function, and the values of n.
"use strict";
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const vm = require("vm");

const file = "hilo_solution.cjs";
const [folder, fullName, ...values] = process.argv.slice(2);
const [outermost, method] = fullName.split(".");

globalThis.require = createRequire(path.join(folder, file));
globalThis.exports = {};
globalThis.module = { exports: globalThis.exports };
for (const print of ["log", "info", "debug", "table", "dir"]) {
  console[print] = () => {};
}

/**
 * Returns the function or the class that is to be judged, if the file has defined it.
 * @returns {any}
 */
function find() {
  const declared = vm.runInThisContext(`try { ${outermost} } catch { undefined }`);
  return declared ?? globalThis.module.exports[outermost] ?? globalThis.module.exports;
}

/**
 * @param {any} target
 * @param {number} n
 * @returns {unknown}
 */
function call(target, n) {
  if (method === undefined) {
    return target(n);
  }
  return method in target ? target[method](n) : new target()[method](n);
}

try {
  vm.runInThisContext(fs.readFileSync(file, "utf8"), { filename: file });
} catch (error) {
  // What fails after the definition is a demo.
  if (typeof find() !== "function") {
    throw error;
  }
}
const target = find();
for (const n of values) {
  fs.writeSync(1, `<hilo-answer>${call(target, Number(n))}</hilo-answer>\n`);
}
process.exit(0); // A demo may have left callbacks waiting.
