import { chmodSync, readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { noticesOf } from "./notices.ts";

export const FOR_NODE = {
  platform: "node",
  target: "node20",
  bundle: true,
  // Puts constants in place, which the simulator's inner loops need: a bundle's own would be variables.
  minifySyntax: true,
  logLevel: "warning",
} satisfies BuildOptions;

/** Large or native, and loaded only by the commands that need them. The other packages are bundled. */
const LOADED_LATE = ["@resvg/resvg-js", "cli-progress", "esbuild", "tinypool", "tsx", "zod"];

/** CommonJS starts sooner, and V8 takes its functions for constants, as it never does those of an ES module. */
const AS_COMMONJS = {
  ...FOR_NODE,
  format: "cjs",
  external: LOADED_LATE,
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  lineLimit: 200,
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  metafile: true,
} satisfies BuildOptions;

/**
 * Some modules in a file of their own, which Node reads only when one of them is imported. They all start together:
 * esbuild turns the constants of a module that starts late, and of all that it imports, into variables, which makes a
 * large fight a fifth slower.
 */
function chunkOf(file: string, resolveDir: string, modules: readonly string[]): BuildOptions {
  const contents = modules.map((path) => `export * as "${basename(path)}" from "${path}";`).join("\n");
  return { outfile: `dist/${file}`, stdin: { contents, resolveDir } };
}

/** Takes the imports that match from a chunk. esbuild splits only ES modules by itself. */
function fromChunk(file: string, filter: RegExp): Plugin {
  return {
    name: file,
    setup(bundler) {
      bundler.onResolve({ filter: /./, namespace: file }, ({ path }) => ({ path, external: true }));
      bundler.onResolve({ filter }, ({ path }) => ({ path: basename(path), namespace: file }));
      bundler.onLoad({ filter: /./, namespace: file }, ({ path }) => ({
        contents: `module.exports = require("./${file}")["${path}"]`,
      }));
    },
  };
}

/** The bin holds only the flags, so that `--help` reads no more. Vega loads far sooner from one file than from hundreds. */
export async function bundleCommandLine(): Promise<void> {
  const commands = readdirSync("src/cli/commands").map((name) => `./${name}`);
  const bundles: BuildOptions[] = [
    {
      entryPoints: ["src/cli/main.ts"],
      outfile: "dist/cli.cjs",
      plugins: [fromChunk("commands.cjs", /^\.\.\/commands\//)],
    },
    {
      ...chunkOf("commands.cjs", "src/cli/commands", commands),
      plugins: [fromChunk("charts.cjs", /^vega(-lite)?$/)],
    },
    // As for a browser, since its build for Node awaits an optional canvas that SVG does not need.
    { ...chunkOf("charts.cjs", ".", ["vega", "vega-lite"]), platform: "browser", minify: true },
    { entryPoints: ["src/node/worker.ts"], outfile: "dist/engine.cjs" },
  ];
  const built = await Promise.all(bundles.map((options) => build({ ...AS_COMMONJS, ...options })));
  const inputs = Object.assign({}, ...built.map(({ metafile }) => metafile?.inputs));
  writeFileSync("dist/NOTICES.txt", noticesOf({ inputs, outputs: {} }));
  // The pool imports this, and Node searches the whole of an imported CommonJS file for its exports.
  writeFileSync("dist/worker.cjs", 'exports.work = require("./engine.cjs").work;\n');
  chmodSync("dist/cli.cjs", 0o755);
}
