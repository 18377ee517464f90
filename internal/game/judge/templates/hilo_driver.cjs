// Calls a solution in JavaScript, or from TypeScript. The arguments are its folder, its function, and the values of n.
"use strict";
const fs = require("fs");
const { createRequire, SourceMap } = require("module");
const path = require("path");
const vm = require("vm");

const file = "hilo_solution.js";
const [folder, fullName, ...values] = process.argv.slice(2);
const [outermost, ...inner] = fullName.split(".");

globalThis.require = requireIfThere;
globalThis.exports = {};
globalThis.module = { exports: globalThis.exports };
for (const print of ["log", "info", "debug", "table", "dir"]) {
  console[print] = () => {};
}

/**
 * Loads a module. One that is missing fails only when it is called, since only a demo may need it.
 * @param {string} name
 * @returns {any}
 */
function requireIfThere(name) {
  try {
    return createRequire(path.join(folder, file))(name);
  } catch (error) {
    const fail = () => {
      throw error;
    };
    const standIn = new Proxy(fail, { get: () => standIn });
    return standIn;
  }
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
 * Returns the function to call, on a new object if it is a method.
 * @param {any} target
 * @returns {(n: number) => unknown}
 */
function resolve(target) {
  let owner;
  for (const name of inner) {
    owner = name in target ? target : new target();
    target = owner[name];
  }
  return target.bind(owner);
}

/**
 * Returns a stack trace with the lines of the TypeScript, if tsc has moved them.
 * @param {string} stack
 * @returns {string}
 */
function withOwnLines(stack) {
  if (!fs.existsSync(`${file}.map`)) {
    return stack;
  }
  const map = new SourceMap(JSON.parse(fs.readFileSync(`${file}.map`, "utf8")));
  const ownPlace = (_, line, column) => `${file}:${map.findEntry(line - 1, column - 1).originalLine + 1}`;
  return stack.replace(/hilo_solution\.js:(\d+):(\d+)/g, ownPlace);
}

function serve() {
  try {
    vm.runInThisContext(fs.readFileSync(file, "utf8"), { filename: file, displayErrors: false });
  } catch (error) {
    // What fails after the definition is a demo.
    if (typeof find() !== "function") {
      throw error;
    }
  }
  const target = find();
  for (const n of values) {
    fs.writeSync(1, `<hilo-answer>${resolve(target)(Number(n))}</hilo-answer>\n`);
  }
}

// The process is ended here, since a demo may have left callbacks waiting.
try {
  serve();
  process.exit(0);
} catch (error) {
  fs.writeSync(2, withOwnLines(String(error?.stack ?? error)));
  process.exit(1);
}
