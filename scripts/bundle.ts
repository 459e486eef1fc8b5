import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { bundleWorkbench } from "./bundle-workbench.ts";

/** Bundles the command line, its worker, the library and the workbench into dist/. */
export async function bundle(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  await build({
    entryPoints: { cli: "src/cli/main.ts", worker: "src/node/worker.ts", index: "src/index.ts" },
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    // Puts constants in place, which the simulator's inner loops need: a bundle's own would be variables.
    minifySyntax: true,
    logLevel: "warning",
  });
  chmodSync("dist/cli.js", 0o755);
  await bundleWorkbench();
}
