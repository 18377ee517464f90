// Turns a TypeScript solution into JavaScript with Node 22.13 or later, which leaves every line in its place.
"use strict";
const fs = require("fs");
const { stripTypeScriptTypes } = require("module");

const file = "hilo_solution.ts";
try {
  fs.writeFileSync("hilo_solution.js", stripTypeScriptTypes(fs.readFileSync(file, "utf8"), { sourceUrl: file }));
} catch (error) {
  console.error(error.stack.replace(/\n +at .*/g, ""));
  process.exit(1);
}
