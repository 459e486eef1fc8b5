// npm run bench [-- PART...]. docs/performance.md has the method and the latest figures.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { everyday, help } from "./everyday.ts";
import { duel, game, melee, memory, warband } from "./long-runs.ts";
import type { Part, Ratio } from "./measure.ts";

const PARTS: Record<string, Part> = {
  duel,
  melee,
  game,
  warband,
  sweep: everyday("run kanuki-vs-thug"),
  journey: everyday("run journey"),
  fight: everyday("fight kanuki vs 3 street-thug"),
  memory,
  help,
};

function rowOf({ what, ratio, atLeast, atMost, from }: Ratio): string {
  const isMet = ratio >= (atLeast ?? 0) && ratio <= (atMost ?? Infinity);
  const bar = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  return `| ${what} | ${ratio.toPrecision(3)} | ${bar} | ${isMet ? "yes" : "NO"} | ${from} |`;
}

async function rowsOf(name: string, scratch: string): Promise<string[]> {
  try {
    return (await PARTS[name](scratch)).map(rowOf);
  } catch (error) {
    const { code, path, message } = error as NodeJS.ErrnoException;
    process.exitCode = 1;
    const cause = code === "ENOENT" ? `\`${path}\` is not installed` : message.trim().replace(/\s+/g, " ");
    return [`| ${name} | | | not measured | ${cause} |`];
  }
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const stranger = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (stranger) throw new Error(`There is no part "${stranger}". Use ${Object.keys(PARTS).join(", ")}.`);

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}\n`);
console.log("| work | ratio | bar | met | from |\n|---|---|---|---|---|");
const scratch = mkdtempSync(join(tmpdir(), "lethality-bench-"));
try {
  for (const name of chosen) console.log((await rowsOf(name, scratch)).join("\n"));
} finally {
  rmSync(scratch, { recursive: true });
}
