// npm start: plays every bundled experiment, prints its answer, and rewrites its report.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { bundle } from "./bundle.ts";
import { EXPERIMENTS } from "./experiments.ts";

await bundle();
for (const { args } of EXPERIMENTS) {
  console.log(`\n$ lethality ${args.join(" ")}\n`);
  const { status } = spawnSync(process.execPath, [join("dist", "cli.cjs"), ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}
const first = join("reports", EXPERIMENTS[0].folder, "report.html");
console.log(`\nThe ${EXPERIMENTS.length} reports are under reports/. Open ${first} first.`);
