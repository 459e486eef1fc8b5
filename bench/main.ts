// npm run bench [-- PART...]. docs/performance.md has the method and the latest figures.
import { cpus } from "node:os";
import { duel } from "./duel.ts";
import type { Ratio } from "./measure.ts";
import { cells, fighters, memory, startUp } from "./scaling.ts";
import { unusedRules } from "./unused-rules.ts";

const PARTS: Record<string, () => Promise<Ratio[]>> = {
  duel,
  fighters,
  cells,
  memory,
  "start-up": startUp,
  "unused-rules": unusedRules,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const stranger = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (stranger) throw new Error(`There is no part "${stranger}". Use ${Object.keys(PARTS).join(", ")}.`);

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}\n`);
console.log("| work | ratio | bar | met | from |\n|---|---|---|---|---|");
for (const name of chosen) {
  try {
    for (const { what, ratio, atLeast, atMost, from } of await PARTS[name]()) {
      const isMet = ratio >= (atLeast ?? 0) && ratio <= (atMost ?? Infinity);
      const bar = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
      console.log(`| ${what} | ${ratio.toPrecision(3)} | ${bar} | ${isMet ? "yes" : "NO"} | ${from} |`);
    }
  } catch (error) {
    const { code, path } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT") throw error;
    console.log(`| ${name}: not measured, as \`${path}\` is not installed | | | | |`);
  }
}
