import { rmSync } from "node:fs";
import { build } from "esbuild";
import packageJson from "../package.json" with { type: "json" };
import { bundleCommandLine, FOR_NODE } from "./bundle-command-line.ts";
import { bundleWorkbench } from "./bundle-workbench.ts";

/** Bundles the command line, its worker, the library and the workbench into dist/. */
export async function bundle(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  await bundleCommandLine();
  await build({
    ...FOR_NODE,
    entryPoints: ["src/index.ts"],
    outdir: "dist",
    splitting: true,
    format: "esm",
    // Some bundled CommonJS packages require Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
    // Whatever else it imports is a devDependency, which its users do not install.
    external: Object.keys(packageJson.dependencies),
  });
  await bundleWorkbench();
}
