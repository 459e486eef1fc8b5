#!/usr/bin/env node
// The package's `bin`. It runs the bundle of main.ts from the bytecode that the build kept, which takes a third off a
// short command. V8 sets that aside, and compiles as usual, if another version of Node made it.
const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
const { Script }: typeof import("node:vm") = require("node:vm");

const filename = require.resolve("./main.cjs");
const bytecode = `${filename}.bytecode`;
const script = new Script(`(function (require, __filename, importLate) {${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});
// A script from bytecode cannot `import()` by itself.
script.runInThisContext()(require, filename, (name: string) => import(name));

module.exports = { script, bytecode };
