import { chmodSync, existsSync, rmSync } from "node:fs";
import { build } from "esbuild";

const ENTRIES = { cli: "src/cli/main.ts", worker: "src/node/worker.ts", index: "src/index.ts" };

/** Bundles the command line, its worker and the library into dist/. */
export async function bundle(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  await build({
    entryPoints: Object.fromEntries(Object.entries(ENTRIES).filter(([, file]) => existsSync(file))),
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    logLevel: "warning",
  });
  if (existsSync("dist/cli.js")) chmodSync("dist/cli.js", 0o755);
}
